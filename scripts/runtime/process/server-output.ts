import { stringifyExact } from '../../core/exact-json.ts';
import { asList, valueAt } from '../../core/json.ts';
import { ANSWER_BYTES, formatBytes } from '../../core/limits.ts';
import { errorAnswer } from '../envelope.ts';
import { byMessageLine } from '../stdio/message-lines.ts';
import type { OutputReader } from './supervise.ts';

interface Destinations {
  /** Takes a JSON-RPC message, as the server wrote it. */
  message(line: string): void;
  /** Takes any other line, such as a banner. */
  log(line: string): void;
}

/** Sorts what a server on stdio prints on stdout. */
export function sortOutput({ message, log }: Destinations): OutputReader {
  let hasSpoken = false;
  /** The first answer, if it had other text before it. That may have been a log of it, with the answer still to come. */
  let rescued: string | undefined;
  const line = (text: string): void => {
    const trimmed = text.trim();
    if (trimmed === rescued) return;
    if (messageIn(trimmed)) {
      hasSpoken = true;
      rescued = undefined;
      message(trimmed);
      return;
    }
    // A banner with no line break of its own runs into the first answer.
    const start = hasSpoken ? -1 : trimmed.indexOf('{"');
    if (start < 0 || valueAt(messageIn(trimmed.slice(start)), ['result']) === undefined) {
      log(text.replace(/\r$/, ''));
      return;
    }
    hasSpoken = true;
    rescued = trimmed.slice(start);
    log(trimmed.slice(0, start));
    message(rescued);
  };
  return byMessageLine(ANSWER_BYTES, {
    line,
    tooLong(envelopes) {
      const reason = `the server sent a message of more than ${formatBytes(ANSWER_BYTES)}`;
      log(`A line was left out: ${reason}`);
      for (const { id, isRequest } of envelopes) if (!isRequest) message(stringifyExact(errorAnswer(id, reason)));
    },
  });
}

/** The message, or the first of a batch. Whether it is well formed is for the client to judge. */
function messageIn(text: string): unknown {
  if (!/^[{[]/.test(text)) return undefined;
  try {
    const [first] = asList(JSON.parse(text));
    return valueAt(first, ['jsonrpc']) === undefined ? undefined : first;
  } catch {
    return undefined;
  }
}
