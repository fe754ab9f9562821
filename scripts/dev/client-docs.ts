import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Client, LocalServer, OAuthSettings, RemoteServer } from '../clients/client.ts';
import { toClientEntry } from '../clients/client-entry.ts';
import { shownPaths } from '../clients/common.ts';
import { CLIENTS } from '../clients/index.ts';
import { packageRoot } from '../core/package.ts';

const TABLE = /^\| `--client` \|.*\n(\|.*\n)+/m;
const SYSTEMS = ['linux', 'darwin', 'win32'] as const;
const LOCAL: LocalServer = { command: ['server'], args: [], env: {} };
const REMOTE: RemoteServer = { transport: 'streamable-http', url: ['https://example.com/mcp'], headers: {}, oauth: {} };
const OAUTH: Record<string, OAuthSettings> = {
  'client id': {},
  secret: { clientSecret: [{ input: 'SECRET' }] },
  scopes: { scopes: ['read'] },
  port: { callbackPort: 8123 },
};

const code = (text: string): string => `\`${text}\``;
const yesOrNo = (isSo: boolean): string => (isSo ? 'yes' : 'no');

function canWrite(client: Client, server: LocalServer | RemoteServer): boolean {
  return (
    typeof toClientEntry(client, server, {
      serverId: 'id',
      onWindows: false,
      quiet: new Set(),
      inputs: {},
    }) !== 'string'
  );
}

function files(client: Client): string {
  return [...new Set(SYSTEMS.flatMap((os) => shownPaths(client, os)))].map(code).join(', ');
}

function reference(client: Client): string {
  if (client.reference) return code(client.reference('NAME', 'id')) + (client.prompts ? ', which prompts' : '');
  return client.forwardsVariables ? 'by name' : 'none';
}

function oauthSettings(client: Client): string {
  const taken = Object.entries(OAUTH).filter(([, settings]) =>
    canWrite(client, { ...REMOTE, oauth: { clientId: ['app'], ...settings } }),
  );
  return taken.map(([name]) => name).join(', ') || 'none';
}

const COLUMNS: Record<string, (client: Client) => string> = {
  '`--client`': ({ id }) => code(id),
  File: files,
  Comments: ({ syntax }) => yesOrNo(syntax !== 'json'),
  Reference: reference,
  'Working folder': (client) => yesOrNo(canWrite(client, { ...LOCAL, cwd: ['/folder'] })),
  Remotes: (client) => yesOrNo(canWrite(client, REMOTE)),
  SSE: (client) => yesOrNo(canWrite(client, { ...REMOTE, transport: 'sse' })),
  'OAuth settings': oauthSettings,
  'Tool filter': ({ filterKeys = {} }) => Object.values(filterKeys).map(code).join(', ') || 'none',
  'Starts a batch file': ({ needsCmd }) => (needsCmd ? 'with `cmd /c`' : 'itself'),
};

/** docs/clients.md, with its table of clients filled in by asking each client what it can write. */
export function renderClientDocs(): string {
  const row = (cells: string[]): string => `| ${cells.join(' | ')} |\n`;
  const headings = Object.keys(COLUMNS);
  const rows = CLIENTS.map((client) => row(Object.values(COLUMNS).map((cell) => cell(client))));
  const table = `${row(headings)}${'|---'.repeat(headings.length)}|\n${rows.join('')}`;
  const page = readFileSync(join(packageRoot, 'docs/clients.md'), 'utf8');
  if (!TABLE.test(page)) throw new Error('docs/clients.md has lost its table of clients');
  return page.replace(TABLE, () => table);
}
