import { randomInt } from 'node:crypto';
import getPort from 'get-port';

/**
 * A port that stays free until a test's server takes it, if ever. The system could give one of its own choosing to the
 * next program that asks, so this is from below the range that it chooses in.
 */
export function freePort() {
  return getPort({ host: '127.0.0.1', port: Array.from({ length: 20 }, () => randomInt(20_000, 32_000)) });
}
