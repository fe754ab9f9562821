import type { JSONRPCMessage, Transport } from '@modelcontextprotocol/client';
import { messageOf } from '../../core/errors.ts';
import { parseExact, stringifyExact } from '../../core/exact-json.ts';
import { isObject } from '../../core/json.ts';
import { FILE_BYTES, formatBytes } from '../../core/limits.ts';
import { isLate } from '../../runtime/failures.ts';
import { toMessage } from '../../runtime/messages.ts';
import type { PreparedServer } from './launch.ts';
import { ServerProcess } from './server-process.ts';
import { ProbeFailure, type Step, type Target, verdictOfRefusal, withHint } from './target.ts';
import { Transcript } from './transcript.ts';

const MAX_LINES = 200_000;

/** The SDK's own stdio transport stops only the first process, and does not say how it ended or what else it printed. */
class ProcessTransport implements Transport {
  onmessage: Transport['onmessage'];
  onclose: Transport['onclose'];
  readonly process: ServerProcess;
  /** The lines on stdout that were not messages. */
  readonly stray: Transcript;
  hasSpoken = false;
  /** The limit that its output went past. */
  flood: string | undefined;
  #partial = '';
  #size = 0;
  #lines = 0;

  constructor(process: ServerProcess, secrets: readonly string[]) {
    this.process = process;
    this.stray = new Transcript(secrets);
    process.stdout.on('data', (text: string) => this.#receive(text));
  }

  async start(): Promise<void> {
    void this.process.ended.then(() => {
      this.stray.add(this.#partial);
      this.onclose?.();
    });
  }

  async send(message: JSONRPCMessage): Promise<void> {
    this.process.running.child.stdin?.write(`${stringifyExact(message)}\n`);
  }

  close(): Promise<void> {
    return this.process.stop();
  }

  #receive(text: string): void {
    const lines = text.split('\n');
    lines[0] = this.#partial + lines[0];
    this.#partial = lines.pop() ?? '';
    for (const line of lines) this.#read(line);
    this.#size += text.length;
    this.#lines += lines.length;
    if (this.#size <= FILE_BYTES && this.#lines <= MAX_LINES) return;
    this.flood = this.#size > FILE_BYTES ? formatBytes(FILE_BYTES) : `${MAX_LINES} lines`;
    this.process.stdout.pause();
    void this.close();
  }

  #read(line: string): void {
    try {
      // A flood has many lines, so slow work is kept for the ones that matter. No probe waits for a notification.
      const value = line.includes('jsonrpc') ? parseExact(line) : undefined;
      if (isObject(value) && value.jsonrpc === '2.0') {
        if ('id' in value) this.onmessage?.(toMessage(value));
        this.hasSpoken = true;
        return;
      }
    } catch {
      // Then it is not a message.
    }
    this.stray.add(`${line}\n`);
  }
}

export function stdioTarget(launch: PreparedServer): Target {
  let latest: ProcessTransport | undefined;
  return {
    async open() {
      await latest?.close();
      latest = undefined;
      latest = new ProcessTransport(await ServerProcess.start(launch), launch.secrets);
      return latest;
    },
    async explain(error, step) {
      await latest?.close();
      return latest ? explain(error, step, latest) : new ProbeFailure('crashed', messageOf(error));
    },
    notes() {
      const stray = latest?.stray.quote('it printed other text on stdout, which some clients refuse');
      return stray === undefined ? [] : [stray];
    },
    close: async () => latest?.close(),
  };
}

function explain(error: unknown, step: Step, { process, stray, hasSpoken, flood }: ProcessTransport): ProbeFailure {
  const output = [stray.quote('stdout'), process.log.quote('stderr')];
  if (flood) {
    return new ProbeFailure(hasSpoken ? 'unhealthy' : 'not-mcp', `it flooded stdout with over ${flood}`, ...output);
  }
  if (process.exit?.code === 0 && !hasSpoken && !stray.isEmpty) {
    return new ProbeFailure('not-mcp', 'it printed no MCP message, and exited with code 0', ...output);
  }
  if (process.exitMessage) return new ProbeFailure('crashed', process.exitMessage, ...output);
  if (isLate(error)) return new ProbeFailure('timed-out', messageOf(error), ...output);
  return new ProbeFailure(verdictOfRefusal(error, step), withHint(error), ...output);
}
