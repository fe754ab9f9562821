export interface ImageName {
  /** The host, if any, and the path. */
  name: string;
  tag?: string;
  digest?: string;
}

const LABEL = '[a-zA-Z0-9](?:[a-zA-Z0-9-]*[a-zA-Z0-9])?';
const HOST = String.raw`(?:${LABEL}(?:\.${LABEL})+(?::\d+)?|${LABEL}:\d+)`;
const COMPONENT = '[a-z0-9]+(?:(?:[._]|__|-+)[a-z0-9]+)*';
const IMAGE = new RegExp(
  String.raw`^((?:${HOST}/)?${COMPONENT}(?:/${COMPONENT})*)(?::(\w[\w.-]{0,127}))?(?:@(sha256:[0-9a-f]{64}|sha512:[0-9a-f]{128}))?$`,
);
const MAX_LENGTH = 512;

export const DEFAULT_IMAGE_REGISTRY = 'docker.io';

/** Reads an OCI image reference. A lone word is refused: it is far more often a slip than an official image. */
export function parseImage(text: string): ImageName | undefined {
  const [, name, tag, digest] = (text.length <= MAX_LENGTH && IMAGE.exec(text)) || [];
  return name && (tag || digest || name.includes('/')) ? { name, tag, digest } : undefined;
}

/** The registry that an image's name starts with, as Docker reads it, and the rest of the name. */
export function splitRegistry(name: string): { registry: string; path: string } {
  const [first = '', ...rest] = name.split('/');
  const hasHost = rest.length > 0 && (/[.:]/.test(first) || first === 'localhost');
  return hasHost ? { registry: first, path: rest.join('/') } : { registry: DEFAULT_IMAGE_REGISTRY, path: name };
}

export function formatImage({ name, tag, digest }: ImageName): string {
  return `${name}${tag ? `:${tag}` : ''}${digest ? `@${digest}` : ''}`;
}
