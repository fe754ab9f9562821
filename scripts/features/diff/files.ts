import { type JsonObject, valueAt } from '../../core/json.ts';
import { listOf } from '../../core/words.ts';
import type { Catalog } from '../../model/types.generated.ts';
import { THIS_TOOL } from '../../model/vocabulary.ts';
import { type ChangedFiles, NODE_INSTALL_FILE } from '../../workspace/changed-files.ts';
import type { ReportChange, ReportFor } from './change.ts';
import { describeChange } from './quote.ts';

const MOST_FILES_NAMED = 20;
// GitHub reads these at the top of the repository, which may be above the registry.
const WORKFLOW = /^(\.\.\/)*\.github\/(workflows|actions)\//;
const CODE_OWNERS = /^(\.\.\/)*(\.github\/|docs\/)?CODEOWNERS$/;
const NPM_LOCKFILE = /^(\.\.\/)*(package-lock|npm-shrinkwrap)\.json$/;
/** What this tool is built and checked from, in its own repository. */
const OWN_CODE = ['scripts', 'servers/catalog', 'schemas/format', 'templates', 'tsconfig.json', '.ci'];

/** Reports the changed files that no catalog shows: servers' code, and whatever decides how a pull request is checked. */
export function diffFiles(changed: ChangedFiles, { servers, tools }: Catalog, reportFor: ReportFor): void {
  if (changed.paths.length === 0) return;
  for (const server of servers) reportFiles('its code', changed.codeOf(server), reportFor(server.id));
  for (const { id, server, mcp_server_path: path } of tools) {
    if (server === null && path !== null) reportFiles('its code', changed.codeOf({ path }), reportFor(null, id));
  }
  const report = reportFor();
  const matching = (pattern: RegExp): string[] => changed.paths.filter((path) => pattern.test(path));
  reportFiles('the workflows', matching(WORKFLOW), report);
  reportFiles('who must review', matching(CODE_OWNERS), report);
  reportFiles('what the checks install and run', matching(NODE_INSTALL_FILE), report);

  const [before, after] = changed.json('package.json');
  reportVersion(`the dependency on ${THIS_TOOL}`, dependencyIn(before), dependencyIn(after), report);
  for (const path of matching(NPM_LOCKFILE)) {
    const [old, now] = changed.json(path).map((lock) => valueAt(lock, ['packages', `node_modules/${THIS_TOOL}`]));
    for (const field of ['version', 'resolved', 'integrity']) {
      reportVersion(`${path}: the ${field} of ${THIS_TOOL}`, valueAt(old, [field]), valueAt(now, [field]), report);
    }
  }
  // A registry that `init` made keeps the tool in its own repository, as a tarball.
  const copy = /^(?:file:|link:|(?=\.))(.+)/.exec(String(dependencyIn(after) ?? ''))?.[1];
  const isOwnRepository = before.name === THIS_TOOL || after.name === THIS_TOOL;
  const places = [...(isOwnRepository ? OWN_CODE : []), ...(copy ? [copy] : [])];
  const files = places.flatMap((place) => changed.under(place));
  reportFiles(`the code of ${THIS_TOOL}`, files, report);
}

function dependencyIn(manifest: JsonObject): unknown {
  const fields = ['overrides', 'optionalDependencies', 'devDependencies', 'dependencies'];
  return fields.map((field) => valueAt(manifest, [field, THIS_TOOL])).find((spec) => spec !== undefined);
}

function reportVersion(name: string, before: unknown, after: unknown, report: ReportChange): void {
  if (JSON.stringify(before) !== JSON.stringify(after)) report('review', describeChange(name, before, after));
}

function reportFiles(what: string, files: readonly string[], report: ReportChange): void {
  if (files.length === 0) return;
  const rest = files.length > MOST_FILES_NAMED ? [`${files.length - MOST_FILES_NAMED} more`] : [];
  report('review', `${what} changed: ${listOf([...files.slice(0, MOST_FILES_NAMED), ...rest])}`);
}
