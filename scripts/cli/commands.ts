import type { Define } from './command.ts';
import { define as defineValidate } from './commands/validate.ts';

interface CommandEntry {
  summary: string;
  load(): Promise<{ define: Define }>;
}

/** Every command under its heading, in the order of `--help`. */
export const COMMAND_GROUPS: Record<string, Record<string, CommandEntry>> = {
  'Contributors, who change the list:': {
    validate: {
      summary: 'check the registry, or files in any known format',
      // Imported outright, so that the build keeps its code together and it starts from a few files, not dozens.
      load: async () => ({ define: defineValidate }),
    },
    generate: {
      summary: 'write the catalog and its types to generated/',
      load: () => import('./commands/generate.ts'),
    },
    check: { summary: 'do everything that a pull request must pass', load: () => import('./commands/check.ts') },
    add: { summary: 'look a server up, and write its entry', load: () => import('./commands/add.ts') },
    'add-tool': { summary: 'add a tool to tools_registry.json', load: () => import('./commands/add-tool.ts') },
    import: { summary: 'write entries from files in other formats', load: () => import('./commands/import.ts') },
  },
  'Reviewers, who keep it true:': {
    diff: {
      summary: 'classify what changed since a git ref or a published catalog',
      load: () => import('./commands/diff.ts'),
    },
    probe: {
      summary: 'start or contact servers and compare their tools with the lock',
      load: () => import('./commands/probe.ts'),
    },
    outdated: { summary: 'compare pins with their indexes', load: () => import('./commands/outdated.ts') },
    update: {
      summary: 'move pins to new versions, and prove that they start',
      load: () => import('./commands/update.ts'),
    },
    changeset: {
      summary: 'run changesets for the registry, with or without npm workspaces',
      load: () => import('./commands/changeset.ts'),
    },
  },
  'Consumers, who use it in programs:': {
    search: { summary: 'find servers or tools', load: () => import('./commands/search.ts') },
    show: { summary: 'print one server in full', load: () => import('./commands/show.ts') },
    call: { summary: 'call a tool, and print its result', load: () => import('./commands/call.ts') },
    resolve: { summary: 'turn an mcpServers file into runtime metadata', load: () => import('./commands/resolve.ts') },
    gateway: { summary: 'serve the catalog as one MCP server', load: () => import('./commands/gateway.ts') },
  },
  'Engineers, whose clients follow it:': {
    sync: { summary: "keep clients' files in step with the list", load: () => import('./commands/sync.ts') },
    audit: { summary: "compare clients' files with the list", load: () => import('./commands/audit.ts') },
    config: { summary: "print or write a client's config", load: () => import('./commands/config.ts') },
    run: { summary: 'start a server on stdio', load: () => import('./commands/run.ts') },
  },
  'Administrators, who publish and enforce it:': {
    init: { summary: 'start a new registry', load: () => import('./commands/init.ts') },
    export: { summary: 'write servers in another format', load: () => import('./commands/export.ts') },
    site: { summary: 'write a static site and registry API', load: () => import('./commands/site.ts') },
    serve: { summary: 'serve the site and the registry API', load: () => import('./commands/serve.ts') },
  },
};

export const COMMANDS: Record<string, CommandEntry> = Object.assign({}, ...Object.values(COMMAND_GROUPS));
