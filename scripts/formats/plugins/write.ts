import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { claudeCode } from '../../clients/claude-code.ts';
import type { ConfiguredServer } from '../../clients/configure.ts';
import { portableConfigs } from '../../clients/portable.ts';
import { UsageError } from '../../core/errors.ts';
import { asList, formatJson, type JsonObject, valueAt } from '../../core/json.ts';
import { oneLine } from '../../core/printable.ts';
import { listOf } from '../../core/words.ts';
import { readDocument } from '../../documents/document.ts';
import { requireServer, successorNote } from '../../model/selection.ts';
import type { Catalog, CatalogServer } from '../../model/types.generated.ts';
import type { Loss } from '../adapter.ts';
import type { ExportJob, ExportOutput } from '../export-job.ts';
import { refusalsAsLosses } from '../losses.ts';
import { agentPlugin } from './agent-plugin.ts';

const MARKETPLACE = '.claude-plugin/marketplace.json';
const SCHEMAS = 'https://agent-plugins.org/schemas/1.0.0';
const NAME_LENGTH = 64;
const PLUGIN_FILES = ['.claude-plugin/plugin.json', '.mcp.json', 'plugin.json', 'mcp.json'] as const;

/** The form of name that all three clients take. */
function slugOf(text: string): string {
  const words = text.toLowerCase().match(/[a-z0-9]+/g) ?? ['mcp-servers'];
  return words.join('-').slice(0, NAME_LENGTH).replace(/-$/, '');
}

export function exportPlugins(job: ExportJob): ExportOutput {
  const { catalog, out } = job;
  if (out === undefined) throw new UsageError('a marketplace is a folder of files', 'name it with --out');
  const forClaude = portableConfigs(claudeCode, job.servers, job);
  const forOthers = portableConfigs(agentPlugin, job.servers, job);
  const leftOut = refusalsAsLosses(new Map([...forOthers.refused, ...forClaude.refused]));
  const losses: Loss[] = [];
  const documents = new Map<string, string>();
  const listed = new Map<string, JsonObject>();

  for (const [id, [claude]] of forClaude.configs) {
    const [other, ...elsewhere] = forOthers.configs.get(id) ?? [];
    if (!other) continue;
    const name = slugOf(id);
    // An id that is a name as it stands has the better claim.
    if (listed.has(name) || (name !== id && forClaude.configs.has(name))) {
      leftOut.push({ id, message: `another plugin is called ${name}` });
      continue;
    }
    const server = requireServer(catalog, id);
    const description = describe(server);
    const files = pluginFiles({ name, description }, claude, other, catalog);
    for (const file of PLUGIN_FILES) documents.set(join(out, 'plugins', name, file), formatJson(files[file]));
    listed.set(name, { name, source: `./plugins/${name}`, description });
    losses.push(...cautions(server, other, elsewhere.length > 0).map((message) => ({ id, message })));
  }

  const marketplace = {
    name: slugOf(catalog.name),
    owner: { name: catalog.name },
    metadata: { description: `The reviewed servers of ${catalog.name}.` },
    plugins: [...listed.values()],
  };
  const gone = earlierPlugins(out).filter((name) => !listed.has(name));
  const obsolete = gone.flatMap((name) => PLUGIN_FILES.map((file) => join(out, 'plugins', name, file)));
  documents.set(join(out, MARKETPLACE), formatJson(marketplace));
  const notes = [`Its plugins are installed as NAME@${marketplace.name}.`];
  return { documents, obsolete, count: listed.size, leftOut, losses, notes };
}

function describe(server: CatalogServer): string {
  const warning = server.status === 'deprecated' ? `Deprecated${successorNote(server)}. ` : '';
  return oneLine(warning + (server.description || server.name));
}

function pluginFiles(
  { name, description }: { name: string; description: string },
  claude: ConfiguredServer,
  other: ConfiguredServer,
  catalog: Catalog,
): Record<(typeof PLUGIN_FILES)[number], JsonObject> {
  // Clients keep an installed plugin until its version changes, which the catalog's does only at a release.
  const digest = createHash('sha256')
    .update(JSON.stringify([claude.entry, other.entry]))
    .digest('hex');
  const manifest = {
    name,
    version: `${catalog.version.split('+')[0]}+${digest.slice(0, 8)}`,
    description,
    author: { name: catalog.name },
  };
  return {
    '.claude-plugin/plugin.json': manifest,
    '.mcp.json': { mcpServers: { [claude.key]: claude.entry } },
    'plugin.json': { $schema: `${SCHEMAS}/plugin.schema.json`, ...manifest },
    'mcp.json': { $schema: `${SCHEMAS}/mcp.schema.json`, mcpServers: { [other.key]: other.entry } },
  };
}

function cautions(
  { dependencies }: CatalogServer,
  { envFile }: ConfiguredServer,
  differsByPlatform: boolean,
): string[] {
  const required = dependencies?.required ?? [];
  return [
    envFile && 'in Copilot and Codex it takes its values from a file, which it names when it first fails to start',
    required.length > 0 && `it also needs the plugin of ${listOf(required)}`,
    differsByPlatform && 'it starts differently on some platform, which needs an export with --platform',
  ].filter((message) => typeof message === 'string');
}

/** The plugins of the marketplace that this one replaces. */
function earlierPlugins(out: string): string[] {
  const path = join(out, MARKETPLACE);
  if (!existsSync(path)) return [];
  const names = asList(valueAt(readDocument(path, path).document.value, ['plugins'])).map((plugin) =>
    valueAt(plugin, ['name']),
  );
  return names.filter((name): name is string => typeof name === 'string' && name === slugOf(name));
}
