import { asList, compact, isObject, mapValues, type Path, valueAt } from '../../core/json.ts';
import { finding, keyOf, type Place } from '../../documents/finding.ts';
import type { Checked } from '../../documents/shape.ts';
import { typedSource } from '../../model/launch/command-line.ts';
import { guessTransport } from '../../model/launch/transport.ts';
import { parseTemplate } from '../../model/template.ts';
import type { Auth, Source } from '../../model/types.generated.ts';
import { formatRules } from '../../rules/outside-formats.ts';
import { isCredentialName } from '../../secrets/names.ts';
import { isPlaceholder } from '../../secrets/placeholders.ts';
import type { Draft } from '../draft.ts';
import { derivedName, variableName } from '../inputs.ts';
import { type McpServersEntry, URL_KEYS } from './entry.ts';
import { type Dialect, readValue } from './references.ts';
import type { McpServer } from './types.generated.ts';

const COMMON_KEYS = ['type', 'transport', 'description'];
const PROCESS_KEYS = [...COMMON_KEYS, 'command', 'args', 'env', 'environment'];

/** The keys of each form that reach the entry. */
const KEPT: Record<McpServersEntry['form'], readonly string[]> = {
  package: [],
  command: [...PROCESS_KEYS, 'cwd'],
  github: [...PROCESS_KEYS, 'github_repo', 'branch'],
  remote: [...COMMON_KEYS, ...URL_KEYS, 'headers', 'oauth'],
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
  hideToken(at('github_token'), draft);
  if (!entry) return;

  if (entry.form === 'github') {
    draft.set('repository', entry.repository, at('github_repo'));
    const fileToken = { document: at().document, path: ['github_token'] };
    if (fields.github_token === undefined && hideToken(fileToken, draft)) draft.drop(fileToken);
  }
  if (entry.form === 'remote' && isObject(fields.oauth)) draft.set('auth', readOauth(at('oauth'), draft), at('oauth'));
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

function readSource(entry: McpServersEntry, fields: McpServer, { at, cite, dialect, draft }: Context): Source {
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
    const headers = map('headers', entry.headers, (name) => ['headers', name]);
    return { type: 'remote', url, transport: looksLikeSse || entry.transport === 'sse' ? 'sse' : undefined, headers };
  }

  const { command: written } = fields;
  const inner = isObject(written) ? ['command'] : [];
  const inCommand = Array.isArray(written) ? written.length - 1 : 0;
  const args = entry.args.map((text, index) =>
    index < inCommand ? value(text, 'command', index + 1) : value(text, ...inner, 'args', index - inCommand),
  );
  const env = map('env', entry.env, (name) => [
    ...inner,
    fields.environment?.[name] === undefined ? 'env' : 'environment',
    name,
  ]);
  const command = entry.command === undefined ? undefined : value(entry.command, 'command');
  if (entry.form === 'github')
    return { type: 'git', repository: entry.repository, ref: entry.branch, command, args, env };
  const cwd = entry.cwd === undefined ? undefined : value(entry.cwd, 'cwd');
  return typedSource(
    { type: 'command', command: command ?? '', args, cwd, env },
    {
      passOn: (name) => draft.value([draft.declare(variableName(draft.id, name), {}, at('args'))], at('args')),
      infer: (message) => draft.infer(at('command'), message),
    },
  );
}

/** The OAuth settings of Claude Code, Gemini CLI and OpenCode. */
function readOauth(place: Place, draft: Draft): Auth {
  const { clientId, clientSecret, scopes, scope, callbackPort, ...others } = valueAt(
    place.document.value,
    place.path,
  ) as Record<string, unknown>;
  const at = (key: string): Place => ({ ...place, path: [...place.path, key] });
  for (const key of Object.keys(others)) if (key !== 'enabled') draft.drop(at(key));
  const isText = (value: unknown): value is string => typeof value === 'string' && value !== '';
  const hasFixedId = isText(clientId) && !/[${]/.test(clientId);
  if (!hasFixedId && clientId !== undefined) draft.drop(at('clientId'));
  const secret = isText(clientSecret)
    ? draft.declare(derivedName(draft.id, 'client_secret'), { secret: true }, at('clientSecret'))
    : undefined;
  if (secret) draft.hide(at('clientSecret'), `the client secret becomes the secret input ${secret.input}`);
  return compact({
    type: 'oauth',
    client_id: hasFixedId ? clientId : undefined,
    client_secret: secret && draft.value([secret], at('clientSecret')),
    scopes: asList(scopes ?? scope).flatMap((item) => (isText(item) ? item.split(' ').filter(Boolean) : [])),
    callback_port: typeof callbackPort === 'number' ? callbackPort : undefined,
  });
}
