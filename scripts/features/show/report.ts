import { compact } from '../../core/json.ts';
import type { Paint } from '../../core/paint.ts';
import { oneLine, printable } from '../../core/printable.ts';
import { formatYaml } from '../../documents/yaml-text.ts';
import { isRequired } from '../../model/launch/source-values.ts';
import { PLATFORMS, platformsOf } from '../../model/platform.ts';
import { successorNote } from '../../model/selection.ts';
import { describeCost } from '../../model/token-cost.ts';
import type { CatalogServer, CatalogTool, Input } from '../../model/types.generated.ts';
import { table } from '../../terminal/table.ts';

function traitsOf(input: Input): string {
  return [
    isRequired(input) ? 'required' : input.default === undefined ? 'optional' : `default ${input.default}`,
    input.secret && 'secret',
    input.multiple && 'multiple',
    input.choices && `one of ${input.choices.join(' | ')}`,
    input.example && `such as ${input.example}`,
  ]
    .filter(Boolean)
    .join(', ');
}

function yamlLines(value: object): string[] {
  return Object.keys(value).length === 0 ? [] : printable(formatYaml(value), '\n').trimEnd().split('\n');
}

/** One server in full, for a terminal. */
export function prettyServer(server: CatalogServer, tools: readonly CatalogTool[], paint: Paint): string {
  const {
    id,
    name,
    description,
    domain,
    subdomain,
    status,
    safety_level,
    auth,
    tags,
    inputs,
    sources,
    tokens,
    replaced_by: _successor,
    ...rest
  } = server;
  const platforms = platformsOf(sources);
  const facts = [
    ['Domain', [domain, subdomain].filter(Boolean).join(' / ') || 'not stated'],
    ['Status', `${status ?? 'not stated'}${successorNote(server)}`],
    ['Safety', safety_level ?? 'not stated'],
    ['Auth', auth?.type ?? 'not stated'],
    ['Runs on', platforms.length === PLATFORMS.length ? 'every platform' : platforms.join(', ')],
    ['Cost', tokens ? `${describeCost(tokens)} in each request` : ''],
    ['Tags', tags.join(', ')],
  ].filter(([, value]) => value);
  const section = (title: string, lines: string[]): string[] =>
    lines.length === 0 ? [] : ['', paint('bold', title), ...lines.map((line) => `  ${line}`)];
  const { type: _type, ...oauth } = auth ?? {};
  const lines = [
    `${paint('bold', oneLine(name))} (${id})`,
    printable(description.trim(), '\n'),
    '',
    ...table(facts),
    ...section(
      'Inputs',
      table(Object.entries(inputs).map(([key, input]) => [key, traitsOf(input), input.description ?? ''])),
    ),
    ...section('Sources', yamlLines(sources)),
    ...section(
      'Tools',
      table(
        tools.map((tool) => [
          tool.listed_name ?? tool.id,
          tool.safety_level ?? '',
          [tool.effect, tool.blocked ? 'blocked' : tool.tokens && `${tool.tokens} tokens`].filter(Boolean).join(', '),
          tool.description ?? '',
        ]),
      ),
    ),
    ...section('More', yamlLines(compact({ ...rest, oauth }))),
  ];
  return `${lines.join('\n')}\n`;
}
