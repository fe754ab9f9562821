import type { Client } from '@modelcontextprotocol/client';
import type { ListedTool } from '../../model/lock.ts';
import type { CatalogServer } from '../../model/types.generated.ts';
import { connectClient } from '../../runtime/connect.ts';
import { listTools } from '../../runtime/list-tools.ts';
import { Health } from './health.ts';
import type { Proof, Verdict } from './result.ts';
import { type Limits, ProbeFailure, type Step, type Target, within } from './target.ts';

/** What came of trying one source, before any comparison with the registry. */
export interface Observation {
  verdict: Verdict;
  /** Absent when nothing was shown. */
  proof?: Proof;
  /** It failed while it was being fetched or built. */
  unfetched?: boolean;
  protocol?: string;
  tools?: ListedTool[];
  /** Each may be several lines, and may quote the server. */
  notes: string[];
}

/** Runs the health test, connects, and lists the tools. Whatever happens, nothing is left running. */
export async function examine(server: CatalogServer, target: Target, limits: Limits): Promise<Observation> {
  const health = new Health(server.health_test, target, limits);
  let client: Client | undefined;
  let protocol: string | undefined;
  try {
    await health.checkGreetings();
    client = await connectClient(target.open, limits);
    protocol = client.getNegotiatedProtocolVersion();
    await health.checkRunning(client);
    const found = server.capabilities?.introspect === false ? UNLISTED : await list(client, limits);
    return {
      ...found,
      proof: 'started',
      protocol,
      notes: [...found.notes, ...health.notes, ...(target.notes?.() ?? [])],
    };
  } catch (error) {
    limits.signal.throwIfAborted();
    const step: Step = client ? 'request' : 'handshake';
    const { verdict, message } = error instanceof ProbeFailure ? error : await target.explain(error, step);
    return { verdict, proof: client ? 'started' : 'none', protocol, notes: [message] };
  } finally {
    await client?.close();
    await target.close();
  }
}

const UNLISTED: Observation = { verdict: 'ok', notes: ['its tools were not listed, since "introspect" is false'] };

async function list(client: Client, limits: Limits): Promise<Observation> {
  const { items, dropped, incomplete } = await within(limits, (signal) => listTools(client, { ...limits, signal }));
  const notes = dropped.map(({ name, reason }) => `the tool ${name} is malformed: ${reason}`);
  if (incomplete) notes.unshift(`the list of tools is incomplete: ${incomplete}`);
  return { verdict: notes.length > 0 ? 'unhealthy' : 'ok', tools: items, notes };
}
