import { UsageError } from '../../core/errors.ts';
import type { SiteLocation } from './site-data.ts';

/** `--base-path` and `--url`. Neither path ends in a slash, unless it is the URL's only one. */
export interface LocationOptions {
  basePath?: string;
  url?: URL;
}

export function locationOf({ url, basePath: given }: LocationOptions): SiteLocation {
  const inUrl = url?.pathname.replace(/\/$/, '') ?? '';
  const basePath = given ?? inUrl;
  if (inUrl !== '' && inUrl !== basePath) {
    throw new UsageError(`--url has the path ${inUrl}, but --base-path is ${basePath || '/'}`, 'leave out --base-path');
  }
  return { basePath, url: url && url.origin + basePath };
}
