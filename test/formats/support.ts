import { join } from 'node:path';
import { parse } from 'yaml';
import { exportServers } from '../../scripts/features/export/export.ts';
import { importFiles } from '../../scripts/features/import/import.ts';
import { checkPaths } from '../../scripts/features/validate/check-paths.ts';
import { planLaunch } from '../../scripts/model/launch/plan.ts';
import { fitsPlatform, PLATFORMS } from '../../scripts/model/platform.ts';
import { loadRegistryCatalog } from '../../scripts/workspace/catalog-source.ts';
import { toValidation, validate } from '../../scripts/workspace/validate.ts';
import { makeRegistry, readFile, scratch, writeTree } from '../support/registry.ts';

export const DECISIONS = { domain: 'code', status: 'testing', safetyLevel: 'low' };
export const FLAGS = ['--domain', 'code', '--status', 'testing', '--safety-level', 'low'];
export const SHA = 'ab'.repeat(32);

/** Assembled here, so that the repository holds nothing shaped like a token. */
export const TOKEN = ['ghp', 'Zq8Lw3Rt7Yp2Vb6Nm4Kd9Hs5Gf1Jc0Xa8Ue3'].join('_');

/** A file in a scratch folder. */
export function saved(name, content, others = {}) {
  return join(writeTree(scratch(), { [name]: content, ...others }), name);
}

export function diagnosticsOf(name, content, options = {}) {
  return toValidation(checkPaths([saved(name, content, options.beside)], options)).diagnostics;
}

/** Every finding of a file, as "severity rule pointer". */
export function findingsOf(name, content, options) {
  return diagnosticsOf(name, content, options).map(({ severity, rule, pointer }) => `${severity} ${rule} ${pointer}`);
}

export function entryIn(root, id) {
  return parse(readFile(root, 'registry/servers', id, 'server.yaml'));
}

/** Imports one file, and insists that the registry passes afterwards. */
export async function imported(name, content, { root = makeRegistry(), beside, ...options } = {}) {
  const result = await importFiles([saved(name, content, beside)], { root, ...DECISIONS, ...options });
  const errors = validate({ root }).diagnostics.filter(({ severity }) => severity === 'error');
  if (errors.length > 0) throw new Error(`the import left errors: ${JSON.stringify(errors)}`);
  const said = (rule) => result.diagnostics.filter((one) => one.rule === rule).map(({ message }) => message);
  return { ...result, root, said, entry: (id = result.imported[0]) => entryIn(root, id) };
}

/** A server.json with no findings, with these fields changed. */
export function record(fields = {}) {
  return {
    $schema: 'https://static.modelcontextprotocol.io/schemas/2025-12-11/server.schema.json',
    name: 'com.example/ledger',
    description: 'Reads the ledger.',
    version: '1.4.0',
    packages: [npmPackage()],
    ...fields,
  };
}

export function npmPackage(fields = {}) {
  return {
    registryType: 'npm',
    identifier: '@example/ledger',
    version: '1.4.0',
    transport: { type: 'stdio' },
    ...fields,
  };
}

/** How a server starts on each platform: with nothing supplied, and with a value for every input. */
function plansOf(server) {
  const sampleFor = (name, { choices, multiple }) =>
    choices?.at(-1) ?? (multiple ? [`/${name}`, '/second'] : `/${name}`);
  const values = Object.fromEntries(
    Object.entries(server.inputs).map(([name, input]) => [name, sampleFor(name, input)]),
  );
  const plan = (source, options) => {
    const { inputs, undecided = [], notices: _, ...rest } = planLaunch(server, source, options);
    return { ...rest, inputs: inputs.toSorted(), undecided: undecided.toSorted() };
  };
  return PLATFORMS.map((platform) =>
    server.sources
      .filter((source) => fitsPlatform(source, platform))
      .map((source) => [plan(source, { platform }), plan(source, { platform, values })]),
  );
}

// These losses cannot excuse a difference in how a server starts.
const HARMLESS =
  /^there is no place for ("(name|description|domain|status|safety_level|tags|version|official_name|repository|homepage|icon|auth|health_test|startup_timeout)"|the descriptions)|is cut to|its name starts with|its auth is|an icon must|unused input|its category|"bin" is written|has to exist|is not expanded/;

/**
 * Exports a registry and imports the result into a new one. `pairs` has the launch plans, before and after, of each
 * server for which the export reported no loss that touches them.
 */
export async function roundTrip(root, to, options = {}) {
  const out = join(scratch(), to === 'server-json' ? 'out' : to === 'manager' ? 'out.yaml' : 'out.json');
  const exported = await exportServers([], { root, to, out, ...options });
  const next = makeRegistry();
  if (exported.count === 0) return { exported, next, refused: [], pairs: [] };
  const { refused } = await importFiles([out], { root: next, ...DECISIONS, addDomains: true });
  const excused = new Set(
    [...exported.leftOut, ...exported.losses.filter(({ message }) => !HARMLESS.test(message))].map(({ id }) => id),
  );
  const after = loadRegistryCatalog({ root: next }).servers;
  const pairs = loadRegistryCatalog({ root })
    .servers.filter(({ id }) => !excused.has(id))
    .map((server) => {
      const isNamed = to === 'server-json' && server.official_name;
      const twin = after.find((one) => (isNamed ? one.official_name === server.official_name : one.id === server.id));
      return { id: server.id, before: plansOf(server), after: twin && plansOf(twin) };
    });
  return { exported, next, refused, pairs };
}
