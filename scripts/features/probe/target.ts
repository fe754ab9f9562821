import { ProtocolError, ProtocolErrorCode, type Transport } from '@modelcontextprotocol/client';
import { RosterError } from '../../core/errors.ts';
import { lateError, plainMessage } from '../../runtime/failures.ts';
import type { Verdict } from './result.ts';

/** Why a probe ended early. The message may quote the server, and is masked later. */
export class ProbeFailure extends Error {
  readonly verdict: Verdict;
  /** The address gave no connection, or hid the server, as a private one would. */
  isOutOfReach = false;

  constructor(verdict: Verdict, ...lines: (string | false | undefined)[]) {
    super(lines.filter(Boolean).join('\n'));
    this.verdict = verdict;
  }

  outOfReachIf(isSo: boolean): this {
    this.isOutOfReach = isSo;
    return this;
  }
}

/** What each step of a probe is held to. */
export interface Limits {
  /** Milliseconds. */
  timeout: number;
  signal: AbortSignal;
}

/** Whether the server has yet to show that it speaks MCP. */
export type Step = 'handshake' | 'request';

/** A server that is ready to be connected to, however it is reached. */
export interface Target {
  /** A new connection. On stdio that is a new process. */
  open(): Transport | Promise<Transport>;
  /** The verdict for an error on the latest connection. */
  explain(error: unknown, step: Step): Promise<ProbeFailure>;
  /** What is worth knowing even though the server worked. */
  notes?(): string[];
  /** Resolves once nothing that it started is running. */
  close(): Promise<void>;
}

/** Gives `work` a signal that also aborts, with a `lateError`, when the time is up. The work must heed it. */
export async function within<T>({ timeout, signal }: Limits, work: (signal: AbortSignal) => Promise<T>): Promise<T> {
  const deadline = new AbortController();
  const timer = setTimeout(() => deadline.abort(lateError(timeout)), timeout);
  const either = AbortSignal.any([signal, deadline.signal]);
  try {
    return await work(either);
  } catch (error) {
    either.throwIfAborted();
    throw error;
  } finally {
    clearTimeout(timer);
  }
}

/** For a server that answered in time, but not with what was asked. */
export function verdictOfRefusal(error: unknown, step: Step): Verdict {
  const isUnknownMethod = error instanceof ProtocolError && error.code === ProtocolErrorCode.MethodNotFound;
  return isUnknownMethod && step === 'handshake' ? 'not-mcp' : 'unhealthy';
}

export function withHint(error: unknown): string {
  if (error instanceof ProtocolError) return `the server answered with error ${error.code}: ${error.message}`;
  return error instanceof RosterError && error.hint ? `${error.message}; ${error.hint}` : plainMessage(error);
}
