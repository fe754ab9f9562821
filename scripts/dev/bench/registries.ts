import { createHash } from 'node:crypto';
import { join } from 'node:path';
import { dump } from 'js-yaml';
import { formatJson } from '../../core/json.ts';
import { writeFiles } from '../../core/write.ts';
import type { ServerEntry, Source, ToolsLock } from '../../model/types.generated.ts';

const DOMAINS = 'code data cloud design finance knowledge messaging monitoring search security'.split(' ');
const THINGS =
  'invoice ticket branch cluster dataset calendar contract shipment incident dashboard playlist recipe patient sensor lesson payroll survey'.split(
    ' ',
  );
const VERBS = 'list search create update archive export compare summarise approve watch'.split(' ');

function pick<T>(items: readonly T[], number: number): T {
  return items[number % items.length] as T;
}

export function serverId(number: number): string {
  return `${pick(THINGS, number)}-${pick(VERBS, number >> 2)}-${number.toString(36)}`;
}

/** An entry of about 1 KB with no findings: a remote and a package or an image, three inputs and a tool. */
export function sampleEntry(number: number, version = '1.4.0'): ServerEntry {
  const id = serverId(number);
  const [thing, other] = [pick(THINGS, number), pick(THINGS, number * 7 + 3)];
  const token = `${id.toUpperCase().replaceAll('-', '_')}_TOKEN`;
  const local = { args: ['--read-only', ['--page-size', '${PAGE_SIZE}']], env: { [token]: `\${${token}}` } };
  const locals: Source[] = [
    { type: 'npm', package: `@example/${id}`, version, ...local },
    { type: 'pypi', package: id, version, ...local },
    { type: 'image', image: `images.example.com/mcp/${id}:${version}`, volumes: ['~/exports:/exports:ro'], ...local },
  ];
  return {
    name: `${thing} ${pick(VERBS, number >> 2)} ${number}`,
    description: `Lets an agent ${pick(VERBS, number)} and ${pick(VERBS, number * 3 + 1)} each ${thing} of team ${number}, and link it to the ${other} that it belongs to.`,
    domain: pick(DOMAINS, number),
    status: pick(['active', 'active', 'experimental', 'testing'], number),
    safety_level: pick(['low', 'medium', 'high'], number >> 1),
    tags: [thing, other, pick(VERBS, number)],
    repository: `https://git.example.com/mcp/${id}`,
    auth: { type: 'bearer' },
    inputs: {
      [token]: { secret: true, description: 'A personal token from the settings page.' },
      REGION: { default: 'north', choices: ['north', 'south'] },
      PAGE_SIZE: { required: false },
    },
    sources: [
      {
        type: 'remote',
        url: `https://\${REGION}.example.com/${id}/mcp`,
        headers: { Authorization: `Bearer \${${token}}` },
      },
      pick(locals, number),
    ],
    tools: { [`list_${thing}`]: { description: `Lists every ${thing} that the user may see.` } },
  };
}

function sampleLock(number: number): ToolsLock {
  const thing = pick(THINGS, number);
  const tools = VERBS.toSorted().map((verb) => {
    const name = `${verb}_${thing}`;
    const properties = {
      id: { type: 'string', description: `The ${thing} to ${verb}, in team ${number}.` },
      fields: { type: 'array', items: { enum: ['title', 'owner', 'state'] } },
      limit: { type: 'integer', minimum: 1, maximum: 100 },
    };
    return {
      name,
      description: `Will ${verb} one ${thing} and give back its current state.`,
      inputSchema: { type: 'object', properties, required: ['id'] },
      annotations: { readOnlyHint: verb === 'list' },
      digest: `sha256:${createHash('sha256').update(`${number} ${name}`).digest('hex')}`,
    };
  });
  return { schema_version: 1, source: 'remote', protocol: '2025-11-25', tools };
}

export function entryFile(
  root: string,
  number: number,
  syntax: 'yaml' | 'json',
  version?: string,
): [path: string, text: string] {
  const entry = sampleEntry(number, version);
  return [
    join(root, 'registry/servers', serverId(number), `server.${syntax}`),
    syntax === 'yaml' ? dump(entry, { lineWidth: 120 }) : formatJson(entry),
  ];
}

/** Writes a registry of `size` entries; with `locks`, every tenth has a lock of 10 tools. */
export function writeRegistry(root: string, size: number, syntax: 'yaml' | 'json', locks = false): string {
  const files: [string, string][] = [
    [
      join(root, 'domains_taxonomy.json'),
      formatJson({ version: '1', domains: DOMAINS.map((id) => ({ id, name: id })) }),
    ],
    [join(root, 'registry/config.yaml'), 'namespace: com.example\n'],
  ];
  for (let number = 0; number < size; number++) {
    files.push(entryFile(root, number, syntax));
    if (locks && number % 10 === 0)
      files.push([join(root, 'registry/servers', serverId(number), 'tools.lock.json'), formatJson(sampleLock(number))]);
  }
  writeFiles(files);
  return root;
}
