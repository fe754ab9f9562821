import type { Path } from '../../core/json.ts';
import { parsesAsUrl } from '../../core/parses-as-url.ts';
import type { Source } from '../types.generated.ts';
import { addressValuesOf, type Fetch, fetchesOf } from './fetches.ts';
import { splitRegistry } from './image.ts';
import type { Invocation } from './invocation.ts';

export interface Host {
  /** Undefined when the user decides it, or when it cannot be read. */
  name: string | undefined;
  /** From the source down to where it is named. */
  path: Path;
}

const SHORTHANDS: Record<string, string> = { github: 'github.com', gitlab: 'gitlab.com', bitbucket: 'bitbucket.org' };

/** The hosts that a source names, to contact or to fetch from. Ask it of each variant. */
export function hostsOf(source: Source, invocation: Invocation | undefined): Host[] {
  const hosts: Host[] = [];
  for (const { text, path, isPackage } of addressValuesOf(source, invocation)) {
    // An index variable may hold several, each perhaps after a name.
    const urls = 'url' in source ? [text] : (text.match(/[a-z]+:\/\/\S*/gi) ?? []);
    for (const url of urls) hosts.push({ name: hostOfUrl(url), path });
    if (urls.length === 0 && !isPackage && text.includes('${')) hosts.push({ name: undefined, path });
  }
  for (const fetch of fetchesOf(source, invocation)) {
    if (fetch.kind !== 'package') hosts.push({ name: hostOfFetch(fetch), path: fetch.path });
  }
  // An image or a package that the user names whole could come from anywhere.
  const { target } = invocation ?? {};
  if (target?.text.startsWith('${')) hosts.push({ name: undefined, path: target.path });
  const allowed = source.type === 'image' ? (source.docker?.allow_hosts ?? []) : [];
  for (const [index, host] of allowed.entries()) {
    hosts.push({ name: hostOfUrl(`https://${host}`), path: ['docker', 'allow_hosts', index] });
  }
  return hosts;
}

/** In lower case and Punycode, with no port and no final dot. */
function hostOfUrl(url: string): string | undefined {
  // A value is not encoded before the path, so a reference anywhere there can lead to any host.
  const [start = url] = /^[^/]*\/\/+[^/?#\\]*/.exec(url) ?? [];
  const address = start.replace(/^(?!https?:)[\w+]+:\/\//i, 'https://');
  if (start.includes('${') || !parsesAsUrl(address)) return undefined;
  return new URL(address).hostname.replace(/\.$/, '') || undefined;
}

function hostOfFetch({ kind, name }: Fetch): string | undefined {
  if (kind === 'image')
    return name.split('/')[0]?.includes('${') ? undefined : hostOfUrl(`https://${splitRegistry(name).registry}`);
  // git does not end a host at a backslash, as a browser does.
  if (name.includes('\\')) return undefined;
  const [url] = /[\w+]+:\/\/.*/.exec(name) ?? [];
  if (url !== undefined) return hostOfUrl(url);
  const [, prefix = 'github'] = /([^@:]+):/.exec(name) ?? [];
  return Object.hasOwn(SHORTHANDS, prefix) ? SHORTHANDS[prefix] : hostOfUrl(`https://${prefix}`);
}
