import { configureServer } from '../../scripts/clients/configure.ts';
import { CLIENTS } from '../../scripts/clients/index.ts';
import { catalogServer } from '../../scripts/model/catalog.ts';
import { entry } from '../support/registry.ts';

export const CLIENT_IDS = CLIENTS.map(({ id }) => id);

export const clientOf = (id) => CLIENTS.find((client) => client.id === id);

const LAUNCHER = {
  command: ['/bin/node', '/tool/cli.js'],
  locator: ['--root', '/team'],
};
const defaultEnvFile = (id) => `/state/${id}.env`;

/** What a client gets for a server with these fields. */
export function configure(client, fields, { id = 'ledger', ...options } = {}) {
  const defaults = {
    catalog: { servers: [], tools: [] },
    platform: 'linux-amd64',
    launcher: LAUNCHER,
    defaultEnvFile,
    root: '/team',
    home: '/home/me',
  };
  return configureServer(clientOf(client), catalogServer(id, entry(fields)), { ...defaults, ...options });
}

/** The command and arguments of an entry in any client's form. */
export const commandLine = ({ command, args = [] }) => [command, ...args].flat();

/** The clients that start a server with these fields through `run`. */
export function launchedIn(fields, options) {
  return CLIENT_IDS.filter((client) => configure(client, fields, options).usesLauncher);
}
