// Short ways to write the files of a fixture.
import { entryText, LEDGER } from '../support/marked.ts';

export const ledger = (lines, others = {}) => ({ [LEDGER]: entryText(lines), ...others });
export const server = (id, lines) => ({ [`registry/servers/${id}/server.yaml`]: entryText(lines) });
export const sources = (...flows) => `sources:\n${flows.map((flow) => `  - { ${flow} }`).join('\n')}`;
export const npm = (more = '') => `type: npm, package: ledger, version: 1.0.0, ${more}`;
export const image = (more = '') => `type: image, image: "example/ledger:1", ${more}`;
export const config = (text) => ledger('', { 'registry/config.yaml': text });
const LOCK = 'registry/servers/ledger/tools.lock.json';

export const schema = (text, others = {}, role = 'input') =>
  ledger(`tools:\n  post: { description: Posts., ${role}_schema: schemas/post.json }`, {
    'schemas/post.json': text,
    ...others,
  });
export const object = (properties, more = '') => `{ "type": "object", "properties": { ${properties} }${more} }`;
export const lock = (...tools) => {
  const rows = tools.map(
    ([name, input = '{ "type": "object" }']) =>
      `{ "name": ${name}, "inputSchema": ${input}, "digest": "sha256:${'a'.repeat(64)}" }`,
  );
  return {
    [LOCK]: `{ "schema_version": 1, "source": "npm", "protocol": "2025-06-18", "tools": [\n${rows.join(',\n')}\n] }`,
  };
};

/** tools_registry.json, with each tool given as the JSON members that differ from a valid one. */
export function tools(...changes) {
  const valid = {
    id: 'books.post',
    name: 'Post',
    description: 'Posts.',
    domain: 'finance',
    status: 'active',
    safety_level: 'low',
    auth_required: false,
    mcp_server_path: 'servers/books',
  };
  const rows = changes.map((members) => {
    const rest = Object.entries(valid).filter(([key]) => !members.includes(`"${key}"`));
    return `{ ${[...rest.map(([key, value]) => `"${key}": ${JSON.stringify(value)}`), members].filter(Boolean).join(', ')} }`;
  });
  return {
    'registry/tools_registry.json': `{ "version": "1", "last_updated": "2026-01-31T09:00:00Z", "tools": [\n${rows.join(',\n')}\n] }`,
    'servers/books/main.py': '',
  };
}
