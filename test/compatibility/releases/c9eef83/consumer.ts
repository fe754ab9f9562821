// A user's program. It runs in the registry's folder, and prints what the library gave it.
import {
  type Catalog,
  type CatalogServer,
  type CatalogTool,
  chooseSource,
  createSearch,
  type Diagnostic,
  findServer,
  generate,
  type LaunchPlan,
  loadCatalog,
  loadRegistryCatalog,
  type PlanOptions,
  type Platform,
  planLaunch,
  RosterError,
  renderTemplate,
  type Source,
  type Template,
  type Validation,
  ValidationError,
  validate,
} from 'mcp-roster';
import type { ToolId, ToolInput, ToolMap } from 'mcp-roster/tools';
import type { ServerEntry } from 'mcp-roster/types';

export type Call<Id extends ToolId> = (input: ToolInput<Id>) => ToolMap[Id]['output'];
export const entry: ServerEntry = { name: 'A', description: 'B', domain: 'code', status: 'stub', safety_level: 'low' };

const catalog: Catalog = await loadCatalog('generated/catalog.json');
const ledger: CatalogServer | undefined = findServer(catalog, 'books');
if (!ledger) throw new Error('The former id is not found');

const platform: Platform = 'linux-amd64';
const options: PlanOptions = { platform, values: { PAGE_SIZE: ['20'] }, use: ['REGION'], home: '/home/me' };
const spell = (template: Template): string => renderTemplate(template, (input) => `<${input}>`);

function describe(plan: LaunchPlan) {
  if (plan.kind === 'remote') {
    return [plan.transport, spell(plan.url), Object.values(plan.headers).map(spell), plan.inputs];
  }
  const words = [plan.command ?? [], ...plan.args].map(spell);
  return [words, Object.keys(plan.env), plan.setup.map((step) => step.type), plan.undecided, plan.inputs];
}

const sources: Source[] = [chooseSource(ledger, { platform }), chooseSource(ledger, { platform, type: 'npm' })];
const tools: CatalogTool[] = catalog.tools;
const validation: Validation = validate({ root: '.', strict: false });
const errors: Diagnostic[] = validation.diagnostics.filter(({ severity }) => severity === 'error');
const outOfDate = await generate({ root: '.', check: true });
const refusal: unknown = await loadCatalog('package.json').catch((error: unknown) => error);

console.log(
  JSON.stringify({
    found: ledger.id,
    searched: createSearch(catalog)('ledgr')[0]?.id,
    plans: sources.map((source) => describe(planLaunch(ledger, source, options))),
    tools: tools.map(({ id, server, digest }) => [id, server, digest]),
    servers: loadRegistryCatalog({ root: '.' }).servers.map(({ id }) => id),
    validation: [validation.ok, validation.counts.servers, errors.length],
    generateGivesAList: Array.isArray(outOfDate),
    refusal: [refusal instanceof RosterError, refusal instanceof ValidationError && refusal.diagnostics.length > 0],
  }),
);
