import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { displayUrl, download } from '../../core/download.ts';
import { messageOf, RosterError } from '../../core/errors.ts';
import { cachePath } from '../../core/user-folders.ts';
import type { SetupContext } from './context.ts';
import { fillOnce } from './folders.ts';
import { unzip } from './unzip.ts';

const DOWNLOAD_BYTES = 256 * 1024 ** 2;
const DOWNLOAD_SECONDS = 600;

interface Bundle {
  url: string;
  sha256: string;
}

export function bundleFolder({ sha256 }: Bundle): string {
  return cachePath('bundles', sha256);
}

/** Downloads, verifies and unpacks a bundle, unless one with its digest is in the cache. Gives its folder. */
export async function fetchBundle(bundle: Bundle, context: SetupContext): Promise<string> {
  const { signal } = context;
  const name = displayUrl(bundle.url);
  const folder = bundleFolder(bundle);
  await fillOnce(folder, context, async (draft) => {
    context.report(`Downloading ${name}`);
    const bytes = await download(bundle.url, {
      limit: DOWNLOAD_BYTES,
      timeout: DOWNLOAD_SECONDS,
      allowHttp: true,
      signal,
    });
    const digest = createHash('sha256').update(bytes).digest('hex');
    if (digest !== bundle.sha256) {
      throw new RosterError(
        `the SHA-256 of ${name} is ${digest}, but the entry says ${bundle.sha256}`,
        'nothing was unpacked; if the file was replaced on purpose, review it and update "sha256"',
      );
    }
    try {
      await unzip(withoutSignature(bytes), draft, signal);
    } catch (error) {
      throw new RosterError(`cannot unpack ${name}: ${reasonOf(error)}`);
    }
    if (!existsSync(join(draft, 'manifest.json'))) {
      throw new RosterError(`${name} is not an MCP bundle: it has no manifest.json at the top`);
    }
  });
  return folder;
}

/** `mcpb sign` appends its signature to the archive, where zip readers do not expect anything. */
function withoutSignature(bytes: Buffer): Buffer {
  const start = bytes.subarray(-64).includes('MCPB_SIG_END') ? bytes.lastIndexOf('MCPB_SIG_V1') : -1;
  return start < 0 ? bytes : bytes.subarray(0, start);
}

function reasonOf(error: unknown): string {
  return messageOf(error)
    .replace(/^end of central directory.*/is, 'it is not a zip archive')
    .replace(/^(?:invalid relative|absolute) path: (.*)/s, '$1 would leave its folder')
    .replace(/^too many bytes in the stream.*/s, 'a file is larger than the archive states');
}
