// One spelling for each thing that a source can fetch, so that two names for it compare equal.
import { DEFAULT_IMAGE_REGISTRY, parseImage, splitRegistry } from './image.ts';

/** Only npm tells letter case apart. PyPI also reads "-", "_" and "." alike, and extras name no other package. */
export function canonicalPackage(type: string, name: string): string {
  if (type === 'npm') return name;
  const lower = name.toLowerCase();
  return type === 'pypi' ? lower.replace(/\[.*/, '').replace(/[-_.]+/g, '-') : lower;
}

/** With no tag or digest, and without what Docker assumes. */
export function canonicalImage(image: string): string {
  const { registry, path } = splitRegistry(parseImage(image)?.name ?? image);
  return registry === DEFAULT_IMAGE_REGISTRY ? path.replace(/^library\//, '') : `${registry.toLowerCase()}/${path}`;
}

export function canonicalRepository(url: string): string {
  return url.toLowerCase().replace(/(\.git)?\/?$/, '');
}
