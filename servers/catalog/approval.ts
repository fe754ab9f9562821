import type { Server } from '@modelcontextprotocol/server';
import { RosterError } from '../../scripts/core/errors.ts';
import { NO_TIMEOUT } from '../../scripts/core/limits.ts';
import { oneLine } from '../../scripts/core/printable.ts';
import type { Offered } from './directory.ts';

/** Asks the user whether a restricted server may be enabled, if the client can ask. Throws unless they agree. */
export async function askToEnable(gateway: Server, { id, name }: Offered, signal: AbortSignal): Promise<void> {
  if (!gateway.getClientCapabilities()?.elicitation?.form) return;
  const message = `${id} is a restricted server (${oneLine(name)}). Let the agent use its tools?`;
  const question = { mode: 'form', message, requestedSchema: { type: 'object', properties: {} } } as const;
  const answer = await gateway.elicitInput(question, { signal, timeout: NO_TIMEOUT }).catch(() => undefined);
  if (answer?.action === 'accept') return;
  const reason = answer ? 'the user did not agree' : 'the user could not be asked';
  throw new RosterError(`${id} is restricted, and was not enabled because ${reason}`, 'go on without it');
}
