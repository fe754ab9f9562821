import type { Client } from '@modelcontextprotocol/client';
import { RosterError, UsageError } from '../../core/errors.ts';
import type { ListedTool } from '../../model/lock.ts';
import type { CatalogServer } from '../../model/types.generated.ts';
import { type ClientKind, connectClient } from '../../runtime/connect.ts';
import { listTools } from '../../runtime/list-tools.ts';
import { Health } from './health.ts';
import type { Proof, Verdict } from './result.ts';
import { type Limits, ProbeFailure, type Step, type Target, withHint, within } from './target.ts';

/** What came of trying one source, before any comparison with the registry. */
export interface Observation {
  verdict: Verdict;
  /** Absent when nothing was shown. */
  proof?: Proof;
  /** It failed while it was being fetched or built. */
  unfetched?: boolean;
  protocol?: string;
  tools?: ListedTool[];
  /** What other kinds of client are shown, if they were tried. */
  otherTools?: ListedTool[];
  /** Each may be several lines, and may quote the server. */
  notes: string[];
  /** As in `ProbeFailure`. */
  isOutOfReach?: boolean;
}

export interface Examination {
  observation: Observation;
  /** Resolves once nothing of the server is running. */
  close(): Promise<void>;
}

/** Runs the health test, connects, and lists the tools. The server runs on until it is closed, unless this throws. */
export async function examine(
  server: CatalogServer,
  target: Target,
  limits: Limits,
  kind?: ClientKind,
): Promise<Examination> {
  const health = new Health(server.health_test, target, limits);
  let client: Client | undefined;
  let protocol: string | undefined;
  const close = async (): Promise<void> => {
    await client?.close();
    await target.close();
  };
  try {
    await health.checkGreetings();
    client = await connectClient(target.open, { ...limits, ...kind });
    protocol = client.getNegotiatedProtocolVersion();
    await health.checkRunning(client);
    const found = server.capabilities?.introspect === false ? UNLISTED : await list(client, limits);
    const notes = [...found.notes, ...health.notes, ...(target.notes?.() ?? [])];
    return { observation: { ...found, proof: 'started', protocol, notes }, close };
  } catch (error) {
    try {
      limits.signal.throwIfAborted();
      const step: Step = client ? 'request' : 'handshake';
      const failure = error instanceof ProbeFailure ? error : await target.explain(error, step);
      const seen = observationOf(failure, limits.signal);
      const observation: Observation = client ? { ...seen, proof: 'started', protocol, isOutOfReach: false } : seen;
      return { observation, close: async () => {} };
    } finally {
      await close();
    }
  }
}

/** What a failure says of a source. An interruption, or a fault of ours, is thrown on. */
export function observationOf(error: unknown, signal: AbortSignal): Observation {
  signal.throwIfAborted();
  if (error instanceof ProbeFailure) {
    return { verdict: error.verdict, notes: [error.message], isOutOfReach: error.isOutOfReach };
  }
  if (!(error instanceof RosterError)) throw error;
  return { verdict: error instanceof UsageError ? 'missing-input' : 'crashed', notes: [withHint(error)] };
}

const UNLISTED: Observation = { verdict: 'ok', notes: ['its tools were not listed, since "introspect" is false'] };

async function list(client: Client, limits: Limits): Promise<Observation> {
  const { items, dropped, incomplete } = await within(limits, (signal) => listTools(client, { ...limits, signal }));
  const notes = dropped.map(({ name, reason }) => `the tool ${name} is malformed: ${reason}`);
  if (incomplete) notes.unshift(`the list of tools is incomplete: ${incomplete}`);
  return { verdict: notes.length > 0 ? 'unhealthy' : 'ok', tools: items, notes };
}
