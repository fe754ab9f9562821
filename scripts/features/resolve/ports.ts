import getPort, { portNumbers } from 'get-port';

const FIRST_PORT = 8100;
const LAST_PORT = 65535;

function isOurs(port: unknown): port is number {
  return typeof port === 'number' && Number.isInteger(port) && port >= FIRST_PORT && port <= LAST_PORT;
}

/**
 * Adds a free port for each name that has none among the `earlier` ones, of which the first claim wins. An earlier
 * port is kept even if it is in use, since the server itself may be using it.
 */
export async function assignPorts(
  names: Iterable<string>,
  earlier: Iterable<readonly [name: string, port: unknown]>,
): Promise<Map<string, number>> {
  const ports = new Map<string, number>();
  const taken = new Set<number>();
  for (const [name, port] of earlier) {
    if (!isOurs(port) || ports.has(name) || taken.has(port)) continue;
    ports.set(name, port);
    taken.add(port);
  }
  let next = FIRST_PORT;
  for (const name of names) {
    if (ports.has(name)) continue;
    while (taken.has(next)) next++;
    const port = await getPort({ port: portNumbers(next, LAST_PORT), exclude: taken });
    ports.set(name, port);
    next = port + 1;
  }
  return ports;
}
