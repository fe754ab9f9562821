import { formatJson } from '../../core/json.ts';
import { paintFor } from '../../core/paint.ts';
import { printable } from '../../core/printable.ts';
import { formatYaml } from '../../documents/yaml-text.ts';
import { findServer, requireServer } from '../../model/selection.ts';
import type { Terminal } from '../../terminal/terminal.ts';
import { type CatalogOptions, openCatalog } from '../../workspace/catalog-source.ts';
import { prettyServer } from './report.ts';

export interface ShowOptions extends CatalogOptions {
  format: 'pretty' | 'json';
}

export async function showCommand(id: string, options: ShowOptions, terminal: Terminal): Promise<void> {
  const { catalog } = await openCatalog(options);
  const asJson = options.format === 'json';
  const tool = findServer(catalog, id) ? undefined : catalog.tools.find((candidate) => candidate.id === id);
  if (tool) return terminal.print(asJson ? formatJson(tool) : printable(formatYaml(tool), '\n'));

  const server = requireServer(catalog, id);
  if (server.id !== id.toLowerCase()) terminal.notice(`${id} is now called ${server.id}.`);
  const tools = catalog.tools.filter((candidate) => candidate.server === server.id);
  terminal.print(asJson ? formatJson({ ...server, tools }) : prettyServer(server, tools, paintFor(terminal.stdout)));
}
