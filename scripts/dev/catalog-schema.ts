import { formatJson, type JsonObject } from '../core/json.ts';
import { walkSchema } from '../model/json-schema/walk.ts';
import { withSharedDefinitions } from '../model/shared-definitions.ts';

const orNull = (definition: string, description: string): JsonObject => ({
  description,
  anyOf: [{ $ref: `#/definitions/${definition}` }, { type: 'null' }],
});

/** The fields that `catalogServer()` fills in, so that they are always there. */
const ALWAYS_PRESENT = [
  ...['id', 'name', 'description', 'domain', 'status', 'safety_level'],
  ...['tags', 'auth', 'inputs', 'sources', 'startup_timeout'],
];

/** A catalog's server has every field of an entry. Only the differences are written here. */
function catalogServerSchema(entry: JsonObject): JsonObject {
  const { $schema: _schema, tools: _tools, ...fields } = entry.properties as JsonObject;
  return {
    description: "A server's entry with its id and defaults filled in, and without its tools.",
    type: 'object',
    required: ALWAYS_PRESENT,
    properties: {
      id: { description: 'Its id.', $ref: '#/definitions/serverId' },
      ...fields,
      domain: { description: 'Its domain id. Null when the source format cannot say.', type: ['string', 'null'] },
      status: orNull('status', 'Null when the source format cannot say.'),
      safety_level: orNull('safetyLevel', 'Null when the source format cannot say.'),
      auth: orNull('auth', 'Null when not stated.'),
      defined_in: {
        description:
          'Where the entry is, relative to the registry root: its folder, or the file it shares with others.',
        type: 'string',
      },
      locked_source: { description: 'The type of the source that its lock speaks for, if it has one.', type: 'string' },
      tokens: {
        description: 'The estimated cost of its locked tools that are not blocked. Absent when its lock does not say.',
        type: 'integer',
      },
    },
  };
}

/** The published schema stands alone and allows fields from later releases, so it holds open copies of what it shares. */
export function renderCatalogSchema(schemas: ReadonlyMap<string, JsonObject>): string {
  const catalog = schemas.get('catalog') ?? {};
  const definitions = {
    catalogServer: catalogServerSchema(schemas.get('server') ?? {}),
    catalogTool: (catalog.definitions as JsonObject).catalogTool,
  };
  const schema = withSharedDefinitions('catalog', new Map([...schemas, ['catalog', { ...catalog, definitions }]]));
  walkSchema(schema, (part) => {
    if (part.additionalProperties === false) delete part.additionalProperties;
  });
  return formatJson(schema);
}
