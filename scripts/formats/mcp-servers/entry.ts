import { compact, isObject } from '../../core/json.ts';
import { fileRules } from '../../documents/file-rules.ts';
import { type Finding, finding, keyOf } from '../../documents/finding.ts';
import type { Checked } from '../../documents/shape.ts';
import { readPackageSpec } from '../../model/launch/package-spec.ts';
import { formatRules } from '../../rules/outside-formats.ts';
import type { McpServer } from './types.generated.ts';

interface Process {
  args: string[];
  env: Record<string, string>;
}

/** An entry in one of its forms. Its values are as the file has them, references and secrets included. */
export type McpServersEntry =
  | { form: 'package'; package: string; version?: string }
  | ({ form: 'command'; command: string; cwd?: string } & Process)
  | ({
      form: 'github';
      /** An https address. */
      repository: string;
      branch?: string;
      /** The entry's own token. */
      githubToken?: string;
      command?: string;
    } & Process)
  | { form: 'remote'; url: string; transport?: 'streamable-http' | 'sse'; headers: Record<string, string> };

type AddFinding = (found: Finding) => void;
type Key = keyof McpServer;

export const URL_KEYS = ['url', 'serverUrl', 'httpUrl'] as const;
const RUNTIME_KEYS = ['port', 'install_path'] as const;
const LOCAL_TYPES = new Set<unknown>(['stdio', 'local']);

/** The keys that each form has no use for. */
const FOREIGN_KEYS: Record<'command' | 'github' | 'remote', Key[]> = {
  command: ['branch', 'github_token', 'headers'],
  github: ['headers'],
  remote: ['command', 'github_repo', 'branch', 'github_token'],
};
const FORM_NAMES = { command: 'a command', github: 'a repository', remote: 'a remote server' };

/** Tells which form an entry has, and reports what does not belong in it. */
export function readEntry(entry: Checked<string | McpServer>, report: AddFinding): McpServersEntry | undefined {
  const { value, at } = entry;
  if (typeof value === 'string') {
    const spec = readPackageSpec('npm', value);
    if (spec) return { form: 'package', ...spec };
    const hint = /^[\w-]+\/[\w.-]+$/.test(value)
      ? `for a repository write { "github_repo": "${value}" }`
      : 'write name or @scope/name, with @version if wanted; a command line goes in "command" and "args"';
    // The text is not repeated, since it may be a command line with a credential in it.
    report(finding(fileRules.invalidValue, at(), 'this is not a valid package name', { hint }));
    return undefined;
  }

  const [urlKey, ...otherUrls] = URL_KEYS.filter((key) => value[key] !== undefined);
  const form = formOf(value);
  if (form === 'command' && value.command === undefined) {
    const field = fieldMeant(value);
    const hint = 'an entry has "command", "github_repo" or "url", or is a package name';
    if (!entry.lost())
      report(finding(fileRules.missingField, at(), `the required field "${field}" is missing`, { hint }));
    return undefined;
  }
  const mixed = (key: Key, message: string, hint = 'use one form for each server'): void =>
    report(finding(formatRules.mixedForms, keyOf(at(key)), message, { hint }));
  for (const key of [...FOREIGN_KEYS[form], ...otherUrls].filter((name) => value[name] !== undefined)) {
    if (!entry.lost()) mixed(key, `"${key}" does not belong here: this entry is ${FORM_NAMES[form]}`);
  }
  if (value.type !== undefined && LOCAL_TYPES.has(value.type) === (form === 'remote') && !entry.lost()) {
    mixed('type', `the type is ${value.type}, but this entry is ${FORM_NAMES[form]}`);
  }

  if (urlKey) {
    const transport = urlKey === 'httpUrl' ? 'streamable-http' : statedTransport(value);
    return { form: 'remote', url: value[urlKey] as string, transport, headers: value.headers ?? {} };
  }
  const { command, ...process } = processOf(value);
  if (form === 'command') return { form, command: command as string, ...process, ...compact({ cwd: value.cwd }) };

  if (command !== undefined && value.args === undefined && !Array.isArray(value.command) && !entry.lost('args')) {
    const hint = 'to run the command in a clone, add "args"; to run it on its own, remove "github_repo"';
    mixed('command', '"command" without "args" beside "github_repo" mixes two forms', hint);
  }
  const repository = `https://github.com/${value.github_repo?.replace(/^https:\/\/github\.com\/|\/$/g, '')}`;
  return { form: 'github', repository, branch: value.branch, githubToken: value.github_token, command, ...process };
}

function formOf(server: McpServer): keyof typeof FORM_NAMES {
  if (URL_KEYS.some((key) => server[key] !== undefined)) return 'remote';
  return server.github_repo === undefined ? 'command' : 'github';
}

/** The field that an entry of no form lacks, going by the keys that it has. */
function fieldMeant({ type, headers, branch, github_token }: McpServer): Key {
  const isRemote = type !== undefined && !LOCAL_TYPES.has(type);
  if (isRemote || headers) return 'url';
  return branch || github_token ? 'github_repo' : 'command';
}

function statedTransport({ type, transport }: McpServer): 'streamable-http' | 'sse' | undefined {
  const stated = type ?? transport ?? '';
  if (stated === 'sse') return 'sse';
  return /http/i.test(stated) ? 'streamable-http' : undefined;
}

function processOf({ command, args = [], env, environment }: McpServer): Process & { command?: string } {
  const variables = { ...environment, ...env };
  if (Array.isArray(command)) return { command: command[0], args: [...command.slice(1), ...args], env: variables };
  if (!isObject(command)) return { command, args, env: variables };
  return { command: command.path, args: command.args ?? args, env: { ...variables, ...command.env } };
}

/** Reports the fields that `resolve` assigns, in a file that is its input. */
export function checkNoRuntimeFields({ value, at }: Checked<string | McpServer>, report: AddFinding): void {
  for (const key of RUNTIME_KEYS.filter((name) => typeof value === 'object' && value[name] !== undefined)) {
    const hint = 'remove it; resolved metadata is checked with --from metadata';
    report(
      finding(formatRules.runtimeField, keyOf(at(key)), `"${key}" is assigned when the file is resolved`, { hint }),
    );
  }
}
