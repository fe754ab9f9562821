import { homedir } from 'node:os';
import { resolve } from 'node:path';
import { type ConfigOptions, portableOptions } from '../../clients/options.ts';
import { envFileFor } from '../../core/user-folders.ts';
import type { InputOptions } from '../../model/launch/given-inputs.ts';
import { installedLauncher } from '../../model/launch/this-installation.ts';
import { currentPlatform } from '../../model/platform.ts';
import type { Platform } from '../../model/types.generated.ts';
import { CATALOG_TOKEN } from '../../model/vocabulary.ts';
import { type OpenCatalog, publishedAddress } from '../../workspace/catalog-source.ts';

export interface ConfigFlags extends InputOptions {
  use?: string[];
  envFile?: string;
  portable?: boolean;
  registryNames?: boolean;
}

export function configOptions(opened: OpenCatalog, flags: ConfigFlags): ConfigOptions {
  const { use, source, registryNames, platform = currentPlatform() } = flags;
  // Some clients pass a server only the variables that its entry names.
  const launcherVariables = process.env[CATALOG_TOKEN] && publishedAddress(opened) ? [CATALOG_TOKEN] : [];
  const shared = { use, source, registryNames, platform, launcherVariables, catalog: opened.catalog };
  if (flags.portable) return { ...shared, ...portableOptions(publishedAddress(opened)) };
  return {
    ...shared,
    pinPlatform: flags.platform !== undefined,
    home: isThisSystem(flags.platform) ? homedir() : undefined,
    root: opened.root,
    envFile: flags.envFile && resolve(flags.envFile),
    launcher: installedLauncher(opened.locator),
    defaultEnvFile: (id) => envFileFor(id),
  };
}

export function isThisSystem(platform: Platform | undefined): boolean {
  return platform === undefined || platform.split('-')[0] === currentPlatform().split('-')[0];
}
