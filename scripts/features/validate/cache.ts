import { hash } from 'node:crypto';
import { readdirSync, readFileSync, realpathSync } from 'node:fs';
import { join, sep } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { codeOf, RosterError, UsageError } from '../../core/errors.ts';
import { packageRoot, packageVersion } from '../../core/package.ts';
import { realPathOf } from '../../core/real-path.ts';
import { cachePath, nameFor } from '../../core/user-folders.ts';
import { writeFile } from '../../core/write.ts';
import type { Document } from '../../documents/finding.ts';
import { type EntryCache, type Inspection, inspectRegistry } from '../../workspace/validate.ts';

/** Of a SHA-256 digest in base64url. */
const DIGEST_LENGTH = 43;
/** Judging an entry again costs about as much as saving this many, so a few new ones are not worth a save. */
const SAVED_PER_JUDGED = 100;

const digestOf = (data: string | Buffer): string => hash('sha256', data, 'base64url');

/** Like `inspectRegistry`, but an entry that had no finding is neither parsed nor judged again while it is the same. */
export function inspectWithCache(root: string, warn: (message: string) => void): Inspection {
  const path = cachePath('validate', nameFor(realpathSync(root)));
  if (realPathOf(path).startsWith(realpathSync(root) + sep)) {
    throw new UsageError(
      'the cache would be inside the registry, where a pull request could supply it',
      'set ROSTER_HOME to a folder outside it',
    );
  }
  // Builds share a version number, but the names of their files hold hashes of the code.
  const build = digestOf(JSON.stringify([packageVersion, readdirSync(join(packageRoot, 'dist')).sort()]));
  const known = readCache(path, build);
  const recalled = new Map<Document, string>();
  const unknown = new Map<Document, string>();
  const passedNow = new Set<Document>();
  const cache: EntryCache = {
    recall(common) {
      const setting = digestOf(JSON.stringify(common.map(({ file, text }) => [file, text])));
      return (entry, lock) => {
        const key = digestOf(`${setting} ${lock && digestOf(lock.text)} ${entry.bom} ${entry.file}\0${entry.text}`);
        const json = known.get(key);
        (json === undefined ? unknown : recalled).set(entry, key);
        return json && JSON.parse(json);
      };
    },
    has: (entry) => recalled.has(entry),
    add: (entry) => void passedNow.add(entry),
  };
  const inspection = inspectRegistry(root, undefined, cache);

  for (const { place } of [...inspection.findings, ...(inspection.waived ?? [])]) passedNow.delete(place.document);
  const news = [...unknown].flatMap(([entry, key]) => {
    const json = passedNow.has(entry) ? faithfulJson(entry.value) : undefined;
    return json === undefined ? [] : [key + json];
  });
  if (news.length * SAVED_PER_JUDGED > recalled.size) {
    const kept = [...recalled.values()].map((key) => key + known.get(key));
    writeCache(path, build, [...kept, ...news], warn);
  }
  return inspection;
}

/** YAML has values that JSON would change, such as `.inf`. */
function faithfulJson(value: unknown): string | undefined {
  const json = JSON.stringify(value);
  return isDeepStrictEqual(JSON.parse(json), value) ? json : undefined;
}

/** The file is the build's digest, the digest of the rest, and a line for each entry: its key, then its value. */
function readCache(path: string, build: string): Map<string, string> {
  try {
    const bytes = readFileSync(path);
    const body = bytes.subarray(2 * DIGEST_LENGTH);
    if (bytes.toString('utf8', 0, 2 * DIGEST_LENGTH) !== build + digestOf(body)) return new Map();
    const lines = body.toString().split('\n');
    return new Map(lines.map((line) => [line.slice(0, DIGEST_LENGTH), line.slice(DIGEST_LENGTH)]));
  } catch (error) {
    if (!codeOf(error)) throw error;
    return new Map();
  }
}

function writeCache(path: string, build: string, lines: string[], warn: (message: string) => void): void {
  const body = lines.join('\n');
  try {
    writeFile(path, build + digestOf(body) + body, { ownerOnly: true });
  } catch (error) {
    if (!(error instanceof RosterError)) throw error;
    warn(`the cache was not saved: ${error.message}`);
  }
}
