import type { Trial } from '../checkout.ts';
import { withGateway } from '../gateway.ts';

interface Schema {
  properties?: Record<string, Schema>;
  items?: Schema;
}

function schemaKeys(path: string, { properties = {}, items }: Schema = {}): string[] {
  const members = Object.entries(properties).flatMap(([key, schema]) => schemaKeys(`${path}.${key}`, schema));
  return [path, ...members, ...(items ? schemaKeys(`${path}[]`, items) : [])];
}

/** The gateway's own tools, with the keys of their input and output. */
export async function observeGatewayTools(trial: Trial): Promise<string[]> {
  const { tools } = await withGateway(trial, ['--call-tool'], (client) => client.listTools());
  return tools.flatMap(({ name, inputSchema, outputSchema }) => [
    ...schemaKeys(`${name} input`, inputSchema as Schema),
    ...(outputSchema ? schemaKeys(`${name} output`, outputSchema as Schema) : []),
  ]);
}
