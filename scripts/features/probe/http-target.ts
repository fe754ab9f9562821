import { SdkError, SdkErrorCode, type Transport } from '@modelcontextprotocol/client';
import { messageOf } from '../../core/errors.ts';
import type { HttpTransport } from '../../model/launch/plan.ts';
import { connectClient } from '../../runtime/connect.ts';
import { isLate } from '../../runtime/failures.ts';
import { requireFreeEndpoint, waitUntilListening } from '../../runtime/process/local-http.ts';
import type { RemoteTarget } from '../../runtime/remote/endpoint.ts';
import { RemoteError } from '../../runtime/remote/errors.ts';
import { type RemoteOptions, remoteTransport } from '../../runtime/remote/transport.ts';
import type { PreparedServer } from './launch.ts';
import { ServerProcess } from './server-process.ts';
import { type Limits, ProbeFailure, type Target, verdictOfRefusal, withHint, within } from './target.ts';

const SECOND_OPINION_MS = 5000;
/** How a company's front door hides a server: it sends strangers to a sign-in page, or says that nothing is there. */
const HIDING_STATUSES = [302, 303, 307, 404];

/** A server that is already running at an address. */
export function httpTarget(address: RemoteTarget, options: RemoteOptions, limits: Limits): Target {
  const other: HttpTransport = address.transport === 'sse' ? 'streamable-http' : 'sse';
  const speaksTheOther = async (): Promise<boolean> => {
    const open = (): Transport => remoteTransport({ ...address, transport: other }, options);
    const client = await connectClient(open, { ...limits, timeout: Math.min(limits.timeout, SECOND_OPINION_MS) }).catch(
      () => undefined,
    );
    await client?.close();
    return client !== undefined;
  };

  return {
    open: () => remoteTransport(address, options),
    async explain(error, step) {
      const reason = withHint(error);
      const remoteError = error instanceof RemoteError ? error : undefined;
      const kind = remoteError?.kind;
      if (kind === 'needs-auth') return new ProbeFailure('needs-auth', reason);
      const wasDropped = error instanceof SdkError && error.code === SdkErrorCode.ConnectionClosed;
      if (kind === 'unreachable' || wasDropped || isOutage(remoteError?.status))
        return new ProbeFailure('unreachable', reason).outOfReachIf(true);
      // A streamable server may answer the GET of an SSE client with a stream that stays empty.
      const mayBeOther = step === 'handshake' && (kind !== undefined || (isLate(error) && other !== 'sse'));
      if (mayBeOther && (await speaksTheOther())) {
        const advice = `it speaks ${other}, not ${address.transport}: set "transport: ${other}"`;
        return new ProbeFailure('wrong-transport', advice, reason);
      }
      if (isLate(error)) return new ProbeFailure('timed-out', reason).outOfReachIf(true);
      const verdict = kind && step === 'handshake' ? 'not-mcp' : verdictOfRefusal(error, step);
      return new ProbeFailure(verdict, reason).outOfReachIf(HIDING_STATUSES.includes(remoteError?.status ?? 0));
    },
    close: async () => {},
  };
}

function isOutage(status = 0): boolean {
  return status >= 500 || status === 408 || status === 429;
}

/** Starts a process that serves HTTP, and waits until it listens. */
export async function localHttpTarget(
  launch: PreparedServer,
  { transport, url }: NonNullable<PreparedServer['serves']>,
  limits: Limits,
): Promise<Target> {
  await requireFreeEndpoint(url).catch((error) => {
    throw new ProbeFailure('skipped', withHint(error));
  });
  const process = await ServerProcess.start(launch);
  const failure = async ({ verdict, message }: ProbeFailure): Promise<ProbeFailure> => {
    // A connection breaks a moment before the exit that broke it is known.
    if (verdict === 'unreachable') await process.endsSoon();
    await process.stop();
    const log = process.log.quote('output');
    return process.exitMessage
      ? new ProbeFailure('crashed', process.exitMessage, log)
      : new ProbeFailure(verdict, message, log);
  };
  try {
    await within(limits, (signal) => waitUntilListening(url, process.running, signal));
  } catch (error) {
    throw await failure(new ProbeFailure('timed-out', `nothing listens on ${new URL(url).host}: ${messageOf(error)}`));
  }
  const { open, explain } = httpTarget({ transport, url: [url] }, { auth: { type: 'none' } }, limits);
  return { open, explain: async (error, step) => failure(await explain(error, step)), close: () => process.stop() };
}
