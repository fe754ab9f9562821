import { isObject, type JsonObject } from '../../core/json.ts';
import { validator } from '../../documents/shape.ts';

const IGNORED = ['server_type', 'features', 'placeholders'];
const OLD_HEALTH_KEYS = ['parse_mode', 'path', 'expected_status'];

function without(object: JsonObject, keys: readonly string[]): JsonObject {
  return Object.fromEntries(Object.entries(object).filter(([key]) => !keys.includes(key)));
}

/** A test that names a method and no type is a JSON-RPC one. A malformed one stays typeless, and so is only dropped. */
function withType(health: unknown): unknown {
  if (!isObject(health) || health.type !== undefined || health.method === undefined) return health;
  const typed = { type: 'stdio_jsonrpc', ...health };
  const server = { name: '-', description: '-', category: '_', source: { type: 'registry', image: '-' } };
  const fits = validator('manager')({ servers: { any: { ...server, health_test: without(typed, OLD_HEALTH_KEYS) } } });
  return fits ? typed : health;
}

/** A server without the fields of the older format that do not change its launch, and their names. */
export function dropOldFields(server: unknown): { server: unknown; dropped: string[] } {
  if (!isObject(server)) return { server, dropped: [] };
  const { source } = server;
  const health = withType(server.health_test);
  const isOldHealth = isObject(health) && (health.type === undefined || health.type === 'remote_connectivity');
  const dropped = Object.keys(server).filter(
    (key) =>
      IGNORED.includes(key) ||
      (key === 'capabilities' && Array.isArray(server[key])) ||
      (key === 'health_test' && isOldHealth),
  );
  const current = without(server, dropped);
  const dropInner = (field: string, object: JsonObject, keys: string[]): void => {
    dropped.push(...keys.filter((key) => key in object).map((key) => `${field}.${key}`));
    current[field] = without(object, keys);
  };
  if (isObject(health) && !isOldHealth)
    dropInner('health_test', health, health.type === 'http' ? ['parse_mode'] : OLD_HEALTH_KEYS);
  if (isObject(source)) dropInner('source', source, ['proxy_command']);
  return { server: current, dropped };
}
