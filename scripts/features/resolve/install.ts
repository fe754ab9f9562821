import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { withDraftFolderAsync } from '../../core/draft-folder.ts';
import type { SetupContext } from '../../runtime/setup/context.ts';
import { folderName } from '../../runtime/setup/folders.ts';
import type { StartConfig } from '../../runtime/setup/start-config.ts';

/** What resolving one server works with. */
export interface InstallContext extends SetupContext {
  /** The server's name in its file. */
  name: string;
  installDir: string;
  warn(message: string): void;
}

/** A server that is ready to start from `path`. */
export interface Installed extends StartConfig {
  path: string;
}

interface Filled {
  /** What tells this content from any other, such as a repository and a commit. */
  identity: unknown[];
  /** The server's folder inside the install. */
  inner?: string;
  config: StartConfig;
}

/** A server's folder. Each content gets one of its own, so resolving never changes files that earlier output points to. */
export function installFolder({ installDir, name }: InstallContext, ...identity: unknown[]): string {
  return join(installDir, folderName(name, name, ...identity));
}

/** Fetches into a draft, which becomes the install unless there is one with the same content already. */
export function install(context: InstallContext, fill: (draft: string) => Promise<Filled>): Promise<Installed> {
  return withDraftFolderAsync(join(context.installDir, '.install.draft'), async (draft) => {
    const { identity, inner = '', config } = await fill(draft.path);
    const folder = installFolder(context, ...identity);
    // `resolve` writes its own metadata.json here, and must not follow a link that came with the files.
    rmSync(join(draft.path, inner, 'metadata.json'), { recursive: true, force: true });
    if (!existsSync(folder)) draft.publish(folder);
    return { ...config, path: join(folder, inner) };
  });
}
