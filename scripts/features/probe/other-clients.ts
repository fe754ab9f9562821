import type { ClientKind } from '../../runtime/connect.ts';
import type { Observation } from './examine.ts';

const EVERY_CAPABILITY = {
  roots: { listChanged: true },
  sampling: { context: {}, tools: {} },
  elicitation: { form: {}, url: {} },
  tasks: { list: {}, cancel: {}, requests: { sampling: { createMessage: {} }, elicitation: { create: {} } } },
  extensions: { 'io.modelcontextprotocol/ui': { mimeTypes: ['text/html;profile=mcp-app'] } },
};

/**
 * Adds what a server lists to a client with every capability, on each generation of the protocol. An enforced lock
 * that lacked those definitions would keep them from such clients for good.
 */
export async function withOtherClients(
  seen: Observation,
  observeAs: (kind: ClientKind) => Promise<Observation>,
): Promise<Observation> {
  if (seen.verdict !== 'ok' || !seen.tools) return seen;
  const onOld = await observeAs({ capabilities: EVERY_CAPABILITY, triesNewRevision: false });
  const onNew = await observeAs({ capabilities: EVERY_CAPABILITY, triesNewRevision: true });
  // Many a server cannot be asked on the generation that it does not speak.
  const working = [onOld, onNew].filter(({ verdict }) => verdict === 'ok');
  if (working.length === 0) return { ...onOld, notes: ['it fails for a client with every capability', ...onOld.notes] };
  return { ...seen, otherTools: working.flatMap(({ tools = [] }) => tools) };
}
