import { statSync } from 'node:fs';
import { join } from 'node:path';
import { RosterError } from '../../core/errors.ts';
import { formatJson, isObject, valueAt } from '../../core/json.ts';
import { writeFiles } from '../../core/write.ts';
import { readDocument } from '../../documents/document.ts';
import type { McpServersEntry } from '../../formats/mcp-servers/entry.ts';
import type { SetupContext } from '../../runtime/setup/context.ts';
import { withSetupLock } from '../../runtime/setup/folders.ts';
import { type CatalogMatch, installCatalogEntry } from './catalog-entry.ts';
import { installCommandEntry } from './direct-command.ts';
import { installRepository } from './github.ts';
import type { InstallContext, Installed } from './install.ts';
import { installPackage } from './npm-package.ts';
import { assignPorts } from './ports.ts';

/** One server of an input that has passed its checks. */
export interface RequestedServer {
  name: string;
  entry: Exclude<McpServersEntry, { form: 'remote' }> | ({ form: 'catalog' } & CatalogMatch);
  /** The token at the top of its file. */
  fileToken?: string;
  /** What its relative paths start from. An input from a URL has no such folder. */
  folder?: string;
}

interface ResolveOptions extends SetupContext {
  installDir: string;
  out?: string;
  warn(message: string): void;
  /** Takes each server's failure, so that one run shows them all. */
  fail(name: string, error: RosterError): void;
}

/** Installs every server, then writes all the metadata at once and gives its text. After a failure it writes none. */
export function resolveServers(
  servers: readonly RequestedServer[],
  options: ResolveOptions,
): Promise<string | undefined> {
  const { installDir, out, signal } = options;
  const portsFile = join(installDir, 'ports.json');
  return withSetupLock(portsFile, options, async () => {
    const installed = new Map<string, Installed>();
    for (const server of servers) {
      const { name } = server;
      try {
        installed.set(
          name,
          await installServer(server, { ...options, name, warn: (text) => options.warn(`${name}: ${text}`) }),
        );
      } catch (error) {
        if (signal.aborted || !(error instanceof RosterError)) throw error;
        options.fail(name, error);
      }
    }
    if (installed.size < servers.length) return undefined;

    const ports = await assignPorts(installed.keys(), [
      ...entriesIn(out, 'mcpServers').map(([name, server]) => [name, valueAt(server, ['port'])] as const),
      ...entriesIn(portsFile),
    ]);
    const resolved: Record<string, unknown> = Object.create(null);
    const files: [path: string, text: string][] = [];
    for (const [name, { command, args, env, path }] of installed) {
      resolved[name] = { command, args, env, port: ports.get(name), install_path: path };
      files.push([join(path, 'metadata.json'), formatJson({ mcpServers: { [name]: resolved[name] } })]);
    }
    const text = formatJson({ mcpServers: resolved });
    if (out !== undefined) files.unshift([out, text]);
    files.push([portsFile, formatJson(Object.fromEntries(ports))]);
    signal.throwIfAborted();
    writeFiles(files, { ownerOnly: true });
    return text;
  });
}

function installServer(
  { entry, fileToken, folder }: RequestedServer,
  context: InstallContext,
): Installed | Promise<Installed> {
  switch (entry.form) {
    case 'catalog':
      return installCatalogEntry(entry, context);
    case 'package':
      return installPackage(entry.package, entry.version, context);
    case 'github':
      return installRepository(entry, fileToken, context);
    case 'command':
      return installCommandEntry(entry, folder, context);
  }
}

/** An object in a file from an earlier run. A file that is missing or damaged has nothing to keep. */
function entriesIn(file: string | undefined, ...path: string[]): [string, unknown][] {
  // Reading a pipe or a terminal, such as /dev/stdout, would wait for ever.
  if (file === undefined || !statSync(file, { throwIfNoEntry: false })?.isFile()) return [];
  const value = valueAt(readDocument(file, file, { syntax: 'json' }).document.value, path);
  return isObject(value) ? Object.entries(value) : [];
}
