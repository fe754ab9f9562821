import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { packageRoot } from '../../core/package.ts';
import { type Comparison, compare, type Job } from './measure.ts';
import { serverId, writeRegistry } from './registries.ts';
import { printHeading, printRow, ROSTER } from './rows.ts';

const SCHEMA = join(packageRoot, 'schemas/format/server.schema.json');
const AJV = join(packageRoot, 'node_modules/ajv-cli/dist/index.js');
// The executable itself: its npm wrapper would add Node's start-up to the peer's time.
const SOURCEMETA = join(
  packageRoot,
  `node_modules/@sourcemeta/jsonschema/build/github-releases/jsonschema-${process.platform}-${process.arch === 'x64' ? 'x86_64' : process.arch}`,
);

const CASES = [
  { size: 30, syntax: 'yaml', ratio: 0.35, rounds: 61 },
  { size: 10_000, syntax: 'yaml', ratio: 1, rounds: 7 },
  { size: 10_000, syntax: 'json', ratio: 0.7, rounds: 7 },
] as const;

/** Every rule of ours against a schema check alone, on the same entry files and our own schema. */
export function benchPeers(scratch: string): void {
  printHeading('Ours', 'Peer');
  for (const { size, syntax, ratio, rounds } of CASES) {
    const cwd = writeRegistry(join(scratch, `${size}-${syntax}`), size, syntax);
    const peers = [
      [process.execPath, AJV, 'validate', '-s', SCHEMA, '-d', `registry/servers/*/server.${syntax}`],
      [SOURCEMETA, 'validate', SCHEMA, 'registry/servers'],
    ].map((command) => ({ cwd, command }));
    const [ajv, sourcemeta] = compare({ cwd, command: [...ROSTER, 'validate', '--strict'] }, peers, rounds) as [
      Comparison,
      Comparison,
    ];
    const work = `validate ${size.toLocaleString('en')} ${syntax.toUpperCase()} entries`;
    printRow(`${work}, ajv-cli`, ajv, { ratio });
    printRow(`${work}, sourcemeta`, sourcemeta);
    if (size > 30 && syntax === 'yaml') benchCache(cwd, join(scratch, 'home'), peers.slice(1));
  }
}

/** The first of its runs fills the cache, and the median passes over it. */
function benchCache(cwd: string, home: string, peers: Job[]): void {
  const command = ['env', `ROSTER_HOME=${home}`, ...ROSTER, 'validate', '--strict', '--cache'];
  const reset = (): void => appendFileSync(join(cwd, 'registry/servers', serverId(1), 'server.yaml'), '# Edited.\n');
  const [sourcemeta] = compare({ cwd, command, reset }, peers, 7) as [Comparison];
  printRow('validate --cache after one edit among them, sourcemeta', sourcemeta, { ratio: 0.6 });
}
