import { isIP } from 'node:net';
import { isUrl } from '../../core/download.ts';
import { UsageError } from '../../core/errors.ts';
import { parsesAsUrl } from '../../core/parses-as-url.ts';
import { type ImageName, parseImage } from '../../model/launch/image.ts';
import { type PackageSpec, readPackageSpec } from '../../model/launch/package-spec.ts';
import { toServerId } from '../../model/server-id.ts';

export type PackageTarget = { kind: 'npm' | 'pypi' } & PackageSpec;

/** What `add` is asked to look up. */
export type Target = PackageTarget | ({ kind: 'image' } & ImageName) | { kind: 'url'; url: string };

const FORMS = 'give npm:NAME, pypi:NAME, image:REF, a URL, or an id for the new server';

/** Undefined for an id, which never has a colon. */
export function readTarget(text: string): Target | undefined {
  if (isUrl(text)) return readUrl(text);
  const [, kind, rest = ''] = /^([^:]*):(.*)$/s.exec(text) ?? [];
  if (kind === undefined) return undefined;
  if (kind === 'npm' || kind === 'pypi') {
    const spec = readPackageSpec(kind, rest);
    if (spec) return { kind, ...spec };
    throw new UsageError(`"${rest}" is not a valid ${kind} package`, `write ${kind}:NAME or ${kind}:NAME@VERSION`);
  }
  if (kind !== 'image') throw new UsageError(`add cannot look up "${kind}:"`, FORMS);
  const image = parseImage(rest);
  if (image) return { kind, ...image };
  throw new UsageError(`"${rest}" is not a valid image`, 'write image:OWNER/NAME, perhaps with a host and a tag');
}

function readUrl(url: string): Target {
  if (url.includes('${')) {
    throw new UsageError('an address with a reference cannot be looked up', 'give an id, and the address with --url');
  }
  if (!parsesAsUrl(url)) throw new UsageError('that is not a valid address');
  const { username, password } = new URL(url);
  if (username || password) {
    throw new UsageError('the address holds a user or a password', 'leave them out, and use --header or --auth');
  }
  return { kind: 'url', url };
}

const FILLER = /^(mcp|server|servers|modelcontextprotocol|www|api|library)$/;

/** The part of a name that tells this server from others: `memory` for server-memory, `acme` for @acme/mcp. */
export function idOf(target: Target): string {
  for (const name of namesIn(target)) {
    const words = name.toLowerCase().split(/[-_]/);
    const telling = words.filter((word) => word !== '' && !FILLER.test(word));
    if (telling.length > 0) return toServerId(telling.join('-'));
  }
  throw new UsageError('add needs --id', 'no id can be told from that name');
}

/** Most telling first. */
function namesIn(target: Target): string[] {
  if (target.kind !== 'url') {
    const name = target.kind === 'image' ? target.name : target.package.replace(/^@|\[.*/g, '');
    return name.split('/').reverse().slice(0, 2);
  }
  const { hostname } = new URL(target.url);
  return isIP(hostname) ? [] : hostname.split('.').slice(0, -1);
}
