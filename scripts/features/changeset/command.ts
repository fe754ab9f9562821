import { createRequire } from 'node:module';
import { join } from 'node:path';
import spawn from 'cross-spawn';
import { RosterError } from '../../core/errors.ts';
import { isObject, type JsonObject } from '../../core/json.ts';
import { writeFile } from '../../core/write.ts';
import { readDocument, savedText } from '../../documents/document.ts';
import { editEntry } from '../../documents/edit/entry.ts';
import { onEndingSignals } from '../../runtime/process/interruption.ts';
import type { Terminal } from '../../terminal/terminal.ts';
import { findRoot } from '../../workspace/root.ts';

/**
 * Runs the registry's own copy of changesets. Where there are workspaces, changesets sees only those, and the catalog's
 * version is the root package's. So the root is listed as a workspace for as long as it runs.
 */
export async function changesetCommand(args: string[], options: { root?: string }, terminal: Terminal): Promise<void> {
  const root = findRoot(options.root);
  const program = changesetsOf(root);
  const isListed = editWorkspaces(root, (folders) => (folders.includes('.') ? undefined : [...folders, '.']));
  const child = spawn(process.execPath, [program, ...args], { cwd: root, stdio: 'inherit' });
  const stopForwarding = onEndingSignals((signal) => child.kill(signal));
  try {
    terminal.exitCode = await new Promise((resolve, reject) => {
      child.on('error', reject).on('close', (code) => resolve(code ?? 1));
    });
  } finally {
    if (isListed) editWorkspaces(root, (folders) => folders.filter((folder) => folder !== '.'));
    stopForwarding();
  }
}

function changesetsOf(root: string): string {
  try {
    return createRequire(join(root, 'package.json')).resolve('@changesets/cli/bin.js');
  } catch {
    throw new RosterError('@changesets/cli is not installed in the registry', 'run: npm install');
  }
}

/** Whether package.json had a list of workspaces, and it was changed. */
function editWorkspaces(root: string, change: (folders: unknown[]) => unknown[] | undefined): boolean {
  const path = join(root, 'package.json');
  const { document } = readDocument(path, 'package.json');
  const manifest: JsonObject = isObject(document.value) ? document.value : {};
  const setting = manifest.workspaces;
  const before = isObject(setting) ? setting.packages : setting;
  const after = Array.isArray(before) && change(before);
  if (!after) return false;
  const edited = editEntry(document, {
    ...manifest,
    workspaces: isObject(setting) ? { ...setting, packages: after } : after,
  });
  if (edited) writeFile(path, savedText(edited));
  return edited !== undefined;
}
