import { UsageError } from '../../core/errors.ts';
import { compact } from '../../core/json.ts';
import { readPackageSpec } from '../../model/launch/package-spec.ts';
import type { HttpTransport } from '../../model/launch/plan.ts';
import { inputsUsedBy } from '../../model/launch/source-values.ts';
import { guessTransport } from '../../model/launch/transport.ts';
import { formatTemplate } from '../../model/template.ts';
import type { Auth, Input, Platform, SafetyLevel, ServerEntry, Source, Status } from '../../model/types.generated.ts';
import { isCredentialName } from '../../secrets/names.ts';

export const SOURCE_KINDS = ['npm', 'pypi', 'image', 'url', 'command'] as const;
export type SourceKind = (typeof SOURCE_KINDS)[number];

/** What `add` learns from flags, a lookup or prompts. */
export interface Answers extends Partial<Record<SourceKind, string>> {
  name: string;
  description: string;
  domain: string;
  status: Status;
  safetyLevel: SafetyLevel;
  auth?: Auth['type'];
  repository?: string;
  homepage?: string;
  license?: string;
  bin?: string;
  index?: string;
  architecture?: Platform[];
  transport?: HttpTransport;
  tag?: string[];
  arg?: string[];
  env?: string[];
  secret?: string[];
  header?: string[];
}

/** An entry from answers. Every input that its sources use is declared. */
export function scaffoldEntry(id: string, answers: Answers): ServerEntry {
  const { name, description, domain, status, safetyLevel, auth, repository, homepage, license, secret = [] } = answers;
  const variables = [...new Set([...(answers.env ?? []), ...secret])];
  if (variables.some((variable) => variable.includes('='))) {
    throw new UsageError('--env and --secret take a name only', 'users supply the value when they start the server');
  }
  const local = {
    architecture: answers.architecture,
    args: answers.arg,
    env: Object.fromEntries(variables.map((input) => [input, formatTemplate([{ input }])])),
  };
  const sources = SOURCE_KINDS.flatMap((kind): Source[] => {
    const text = answers[kind];
    if (text === undefined) return [];
    if (kind === 'url') return [remoteSource(id, text, answers)];
    if (kind === 'image') return [{ type: kind, image: text, ...local }];
    if (kind === 'command') return [{ type: kind, command: text, ...local }];
    // Text that is no package is kept whole, for the rules to refuse.
    const spec = readPackageSpec(kind, text) ?? { package: text };
    return [{ type: kind, ...spec, bin: answers.bin, index: answers.index, ...local }];
  }).map(compact);
  if (answers.header && answers.url === undefined) throw new UsageError('--header needs --url');
  if ((answers.bin ?? answers.index) && !(answers.npm ?? answers.pypi))
    throw new UsageError('--bin and --index need an npm or PyPI package');
  if (answers.arg && sources.every(({ type }) => type === 'remote')) throw new UsageError('--arg needs a local source');

  const names = new Set([...variables, ...sources.flatMap(inputsUsedBy)]);
  const declare = (input: string): [string, Input] => [
    input,
    secret.includes(input) || isCredentialName(input) ? { secret: true } : {},
  ];
  const inputs = Object.fromEntries([...names].map(declare));
  const optional = compact({
    tags: answers.tag,
    repository,
    homepage,
    license,
    auth: auth && { type: auth },
    inputs,
    sources,
  });
  return { name, description, domain, status, safety_level: safetyLevel, ...optional };
}

function remoteSource(
  id: string,
  url: string,
  { header = [], auth, secret, transport = guessTransport(url) }: Answers,
): Source {
  const headers = Object.fromEntries(
    header.map((line) => {
      const [, name, value] = /^([^:]+):\s*(.*)$/s.exec(line) ?? [];
      if (name === undefined || value === undefined) throw new UsageError('--header takes "Name: value"');
      return [name.trim(), value];
    }),
  );
  if (auth === 'bearer' && header.length === 0) {
    const input = secret?.[0] ?? `${id.toUpperCase().replace(/\W/g, '_').replace(/^\d/, '_$&')}_TOKEN`;
    headers.Authorization = formatTemplate(['Bearer ', { input }]);
  }
  return { type: 'remote', url, transport: transport === 'sse' ? transport : undefined, headers };
}
