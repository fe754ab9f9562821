import { isObject, mapValues, type Path, valueAt } from '../../core/json.ts';
import { finding, keyOf, type Place } from '../../documents/finding.ts';
import type { Checked } from '../../documents/shape.ts';
import { whyCannotStart } from '../../model/launch/cannot-start.ts';
import { typedSource } from '../../model/launch/command-line.ts';
import { isRelativePath } from '../../model/launch/local-paths.ts';
import { guessTransport } from '../../model/launch/transport.ts';
import { parseTemplate } from '../../model/template.ts';
import type { CommandSource, Source } from '../../model/types.generated.ts';
import { formatRules } from '../../rules/outside-formats.ts';
import { isCredentialName } from '../../secrets/names.ts';
import { isPlaceholder } from '../../secrets/placeholders.ts';
import type { Draft } from '../draft.ts';
import { variableName } from '../inputs.ts';
import { type McpServersEntry, URL_KEYS } from './entry.ts';
import { NAMING_KEYS, namedHeaders, namedVariables } from './named-variables.ts';
import { readOauth } from './oauth.ts';
import { type Dialect, readValue } from './references.ts';
import { SWITCH_KEYS, unreadSwitches } from './switches.ts';
import type { McpServer } from './types.generated.ts';

const COMMON_KEYS = ['type', 'transport', 'name', 'description', 'startup_timeout_sec', ...SWITCH_KEYS, ...NAMING_KEYS];
const PROCESS_KEYS = [...COMMON_KEYS, 'command', 'args', 'env', 'environment'];

const MAX_TIMEOUT = 86_400;
const NO_ENV_FILE =
  'an entry has no "envFile", so the server now gets none of its variables; list them under "env" as inputs, and give the file to config with --env-file';

/** The keys of each form that reach the entry. */
const KEPT: Record<McpServersEntry['form'], readonly string[]> = {
  package: [],
  command: [...PROCESS_KEYS, 'cwd', 'envFile'],
  github: [...PROCESS_KEYS, 'github_repo', 'branch'],
  remote: [...COMMON_KEYS, ...URL_KEYS, 'headers', 'oauth', 'auth', 'scopes'],
};

/** Fills a draft from an entry, which is undefined when it has no form. */
export function translateEntry(
  name: string,
  entry: McpServersEntry | undefined,
  part: Checked<string | McpServer>,
  dialect: Dialect,
  draft: Draft,
): void {
  const { at } = part;
  const fields = typeof part.value === 'string' ? {} : part.value;
  draft.describe(name.trim() || draft.id, keyOf(at()), fields.description, at('description'));
  draft.extend({ ...part, value: fields });
  const kept = entry ? KEPT[entry.form] : COMMON_KEYS;
  for (const key of Object.keys(fields)) if (!kept.includes(key) && !key.startsWith('x-')) draft.drop(at(key));
  for (const key of unreadSwitches({ ...fields })) draft.drop(at(key));
  if (typeof fields.startup_timeout_sec === 'number') {
    draft.set(
      'startup_timeout',
      Math.min(Math.max(fields.startup_timeout_sec, 1), MAX_TIMEOUT),
      at('startup_timeout_sec'),
    );
  }
  if (entry?.form === 'command' && fields.envFile) draft.lose(keyOf(at('envFile')), NO_ENV_FILE);
  hideToken(at('github_token'), draft);
  if (!entry) return;

  if (entry.form === 'github') {
    draft.set('repository', entry.repository, at('github_repo'));
    const fileToken = { document: at().document, path: ['github_token'] };
    if (fields.github_token === undefined && hideToken(fileToken, draft)) draft.drop(fileToken);
  }
  if (entry.form === 'remote') draft.set('auth', readOauth(at(), draft), at(fields.oauth ? 'oauth' : 'auth'));
  draft.source(at(), (cite) => readSource(entry, fields, { at, cite, dialect, draft }));
}

/** Keeps a GitHub token out of every report, and says whether there is one. */
function hideToken(place: Place, draft: Draft): boolean {
  const token = valueAt(place.document.value, place.path);
  if (typeof token !== 'string') return false;
  if (isPlaceholder(token)) return true;
  const hint = 'to keep it out of the file, set FMCP_GITHUB_TOKEN or GITHUB_TOKEN';
  draft.report(
    finding(formatRules.githubToken, place, 'a GitHub token is written in the file', { hint, secret: true }),
  );
  return true;
}

interface Context {
  at: (...path: Path) => Place;
  cite: (path: Path, place: Place) => void;
  dialect: Dialect;
  draft: Draft;
}

function readSource(
  entry: McpServersEntry,
  fields: McpServer,
  { at, cite, dialect, draft }: Context,
): Source | undefined {
  const value = (text: string, ...path: Path): string => readValue(text, at(...path), dialect, draft);
  const map = (field: string, record: Record<string, string>, base: (key: string) => Path): Record<string, string> =>
    mapValues(record, (text, key) => {
      cite([field, key], at(...base(key)));
      return readValue(text, at(...base(key)), dialect, draft, isCredentialName(key));
    });

  if (entry.form === 'package') return { type: 'npm', package: entry.package, version: entry.version };
  if (entry.form === 'remote') {
    const key = URL_KEYS.find((name) => fields[name] !== undefined) ?? 'url';
    const looksLikeSse = entry.transport === undefined && guessTransport(entry.url) === 'sse';
    if (looksLikeSse) draft.infer(at(key), 'the transport is taken to be sse, because the address ends in /sse');
    const url = value(entry.url, key);
    draft.require(parseTemplate(url));
    const headers = {
      ...map('headers', entry.headers, (name) => ['headers', name]),
      ...namedHeaders(fields, at, draft),
    };
    return { type: 'remote', url, transport: looksLikeSse || entry.transport === 'sse' ? 'sse' : undefined, headers };
  }

  const { command: written } = fields;
  const inner = isObject(written) ? ['command'] : [];
  const inCommand = Array.isArray(written) ? written.length - 1 : 0;
  const args = entry.args.map((text, index) =>
    index < inCommand ? value(text, 'command', index + 1) : value(text, ...inner, 'args', index - inCommand),
  );
  const envKey = (name: string): string => (fields.environment?.[name] === undefined ? 'env' : 'environment');
  const env = {
    ...namedVariables(fields, at, draft),
    ...map('env', entry.env, (name) => [...inner, envKey(name), name]),
  };
  const command = entry.command === undefined ? undefined : value(entry.command, 'command');
  if (entry.form === 'github')
    return { type: 'git', repository: entry.repository, ref: entry.branch, command, args, env };
  const cwd = entry.cwd === undefined ? undefined : value(entry.cwd, 'cwd');
  const line = inProject({ type: 'command', command: command ?? '', args, cwd, env });
  const problem = whyCannotStart(line);
  if (problem) return draft.giveUp(at('args'), `${problem}, so it cannot have started`);
  return typedSource(line, {
    passOn: (name) => draft.value([draft.declare(variableName(draft.id, name), {}, at('args'))], at('args')),
    infer: (message) => draft.infer(at('command'), message),
  });
}

/** A client reads a relative path from the user's project, and an entry from the registry. */
function inProject(line: CommandSource): CommandSource {
  const anchored = (path: string): string =>
    `\${workspaceFolder}/${path.replaceAll('\\', '/')}`.replace(/\/\.(?=\/|$)/, '');
  if (line.cwd !== undefined) return isRelativePath(line.cwd) ? { ...line, cwd: anchored(line.cwd) } : line;
  const isPath = /^\S*[\\/]/.test(line.command) && isRelativePath(line.command);
  return isPath ? { ...line, command: anchored(line.command) } : line;
}
