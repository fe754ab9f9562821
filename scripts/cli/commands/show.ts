import { formatJson } from '../../core/json.ts';
import { paintFor } from '../../core/paint.ts';
import { printable } from '../../core/printable.ts';
import { formatYaml } from '../../documents/yaml-text.ts';
import { prettyServer } from '../../features/show/report.ts';
import { findServer, requireServer } from '../../model/selection.ts';
import { notice, print } from '../../terminal/terminal.ts';
import { type CatalogOptions, openCatalog } from '../../workspace/catalog-source.ts';
import { catalogOption, type Define, examples, formatOption, rootOption } from '../command.ts';

export const define: Define = (command) => {
  command
    .description('print one server, or one tool, in full')
    .argument('<id>', 'a server id, a former one, or a tool id')
    .addOption(rootOption())
    .addOption(catalogOption())
    .addOption(formatOption('pretty', 'json'))
    .addHelpText('after', examples('show github', 'show memory.read_graph --format json'))
    .action(async (id: string, options: CatalogOptions & { format: string }) => {
      const { catalog } = await openCatalog(options);
      const asJson = options.format === 'json';
      const tool = findServer(catalog, id) ? undefined : catalog.tools.find((candidate) => candidate.id === id);
      if (tool) return print(asJson ? formatJson(tool) : printable(formatYaml(tool), '\n'));

      const server = requireServer(catalog, id);
      if (server.id !== id.toLowerCase()) notice(`${id} is now called ${server.id}.`);
      const tools = catalog.tools.filter((candidate) => candidate.server === server.id);
      print(asJson ? formatJson({ ...server, tools }) : prettyServer(server, tools, paintFor(process.stdout)));
    });
};
