import { once } from 'node:events';
import { connect } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { codeOf, RosterError } from '../../core/errors.ts';
import { SINGLE_USE, sendRequest } from '../../core/http.ts';
import { describeExit, type Exit, type RunningProcess } from './start.ts';

const POLL_MS = 100;
// Docker accepts a connection to a published port, then drops it while nothing listens inside the container.
const NOT_YET = new Set<string | undefined>(['ECONNREFUSED', 'ECONNRESET', 'EPIPE', 'EADDRNOTAVAIL', 'UND_ERR_SOCKET']);

/** Call before starting a server: whatever already holds its port would be taken for it. */
export async function requireFreeEndpoint(url: string): Promise<void> {
  const { hostname, port, protocol, host } = new URL(url);
  const socket = connect(Number(port || (protocol === 'https:' ? 443 : 80)), hostname.replace(/^\[|\]$/g, ''));
  const isTaken = await once(socket, 'connect').then(
    () => true,
    () => false,
  );
  socket.destroy();
  if (isTaken) {
    throw new RosterError(`another program already listens on ${host}`, 'stop it, or give the server another port');
  }
}

/** Resolves once the process answers at `url`. Rejects if it ends first, or with the signal's reason. */
export async function waitUntilListening(url: string, server: RunningProcess, signal: AbortSignal): Promise<void> {
  let exit: Exit | undefined;
  void server.exited.then((ended) => {
    exit = ended;
  });
  while (!(await answers(url, signal))) {
    if (exit) throw new RosterError(`the server ${describeExit(exit)} before it listened on ${new URL(url).host}`);
    await sleep(POLL_MS);
  }
}

async function answers(url: string, signal: AbortSignal): Promise<boolean> {
  try {
    // OPTIONS opens no session and no event stream.
    const response = await sendRequest(url, { method: 'OPTIONS', headers: SINGLE_USE, signal });
    await response.body?.cancel();
    return true;
  } catch (error) {
    signal.throwIfAborted();
    // Any other fault means that something is there, and connecting will say what is wrong with it.
    return !NOT_YET.has(codeOf((error as Error).cause));
  }
}
