import type { CallToolResult } from '@modelcontextprotocol/client';
import { RosterError, UsageError } from '../../core/errors.ts';
import { parseExact, stringifyExact } from '../../core/exact-json.ts';
import { printable } from '../../core/printable.ts';
import { requireServer } from '../../model/selection.ts';
import { endBy, Interruption, interruptibly } from '../../runtime/process/interruption.ts';
import { maskDeep } from '../../secrets/masking.ts';
import type { Terminal } from '../../terminal/terminal.ts';
import { openCatalog } from '../../workspace/catalog-source.ts';
import { browserSignIn, type StartFlags, startupFromFlags } from '../run/index.ts';
import { Session } from './session.ts';
import { checkArguments, checkResult, requireTool, sendCall, textOf } from './tool-call.ts';

export interface CallOptions extends StartFlags {
  args?: string;
  format: 'pretty' | 'json';
}

export async function callCommand(id: string, options: CallOptions, terminal: Terminal): Promise<void> {
  const opened = await openCatalog(options);
  const tool = requireTool(opened.catalog, id);
  const args = checkArguments(tool, parseArguments(options.args), terminal.warn);
  const startup = startupFromFlags(requireServer(opened.catalog, tool.server), opened, options, terminal);

  const answer = await interruptibly(async (signal) => {
    const session = new Session(startup, { signal, log: terminal.notice, signIn: browserSignIn(terminal.notice) });
    await session.open();
    return sendCall(session, tool, args, signal).finally(() => session.close());
  });
  if (answer instanceof Interruption) return endBy(answer.signal, terminal);

  // A token that the tool was asked to fetch has to pass.
  const result = maskDeep(answer, startup.inputs.secrets, { tokens: false });
  if (options.format === 'json') terminal.print(`${stringifyExact(result, 2)}\n`);
  else if (!result.isError) terminal.print(`${printable(forPeople(result), '\n\t')}\n`);
  if (result.isError) throw new RosterError(`${id} failed: ${textOf(result)}`);
  checkResult(tool, answer, terminal.warn);
}

function parseArguments(text = '{}'): unknown {
  try {
    return parseExact(text);
  } catch {
    // The parser's message would quote the text, which may hold a secret.
    throw new UsageError('--args is not valid JSON', `put it in single quotes, as in --args '{"query": "invoices"}'`);
  }
}

function forPeople(result: CallToolResult): string {
  return result.structuredContent === undefined ? textOf(result) : stringifyExact(result.structuredContent, 2);
}
