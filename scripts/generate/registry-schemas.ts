import catalog from '../../schemas/format/catalog.schema.json' with { type: 'json' };
import config from '../../schemas/format/config.schema.json' with { type: 'json' };
import server from '../../schemas/format/server.schema.json' with { type: 'json' };
import taxonomy from '../../schemas/format/taxonomy.schema.json' with { type: 'json' };
import toolsLock from '../../schemas/format/tools-lock.schema.json' with { type: 'json' };
import toolsRegistry from '../../schemas/format/tools-registry.schema.json' with { type: 'json' };
import type { JsonObject } from '../core/json.ts';

/**
 * The formats of generated/types.ts, imported so that they travel with a bundle of the library. The catalog is last so
 * that shared definitions keep their closed form.
 */
export const REGISTRY_SCHEMAS: ReadonlyMap<string, JsonObject> = new Map<string, JsonObject>([
  ['server', server],
  ['taxonomy', taxonomy],
  ['config', config],
  ['tools-lock', toolsLock],
  ['tools-registry', toolsRegistry],
  ['catalog', catalog],
]);

export const REGISTRY_FORMATS = [...REGISTRY_SCHEMAS.keys()];
