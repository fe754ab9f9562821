/** Each command's summary. Its code is commands/<name>.ts. */
export const COMMANDS: Record<string, string> = {
  validate: 'check the registry, or files in any known format',
  generate: 'write the catalog and its types to generated/',
  add: 'write a new server entry',
  search: 'find servers',
  show: 'print one server in full',
  import: 'write entries from files in other formats',
  export: 'write servers in another format',
  config: "print or write a client's config",
  run: 'start a server on stdio',
  resolve: 'turn an mcpServers file into runtime metadata',
  probe: 'start or contact servers and compare their tools with the lock',
  diff: 'classify what changed since a git ref or a published catalog',
  gateway: 'serve the catalog as one MCP server',
  init: 'start a new registry',
  site: 'write a static site and registry API',
  serve: 'serve the site and the registry API',
};
