import { type Paint, plain } from '../../core/paint.ts';
import { oneLine, printable } from '../../core/printable.ts';
import { countOf } from '../../core/words.ts';
import { annotation } from '../../documents/reporters/github.ts';
import { isFailure, type ProbeResult, VERDICTS } from './result.ts';

const VERDICT_WIDTH = Math.max(...VERDICTS.map((verdict) => verdict.length));
const COLOURS = { notice: 'green', warning: 'yellow', error: 'red' } as const;

function levelOf(result: ProbeResult): keyof typeof COLOURS {
  if (isFailure(result)) return 'error';
  return result.verdict === 'ok' && !result.warning ? 'notice' : 'warning';
}

export function factsOf({ source, protocol, tools, outage }: ProbeResult): string {
  const facts = [source, tools && countOf(tools.length, 'tool'), protocol && `protocol ${protocol}`];
  return oneLine([...facts, outage && 'outage allowed'].filter(Boolean).join(', '));
}

function headline(result: ProbeResult, paint: Paint): string {
  const colour = COLOURS[levelOf(result)];
  const facts = factsOf(result);
  return `${paint(colour, result.verdict.padEnd(VERDICT_WIDTH))} ${result.id}${facts && paint('dim', ` (${facts})`)}\n`;
}

export function prettyResult(result: ProbeResult, paint: Paint): string {
  const lines = result.detail?.split('\n') ?? [];
  return headline(result, paint) + lines.map((line) => `    ${printable(line, '\t')}\n`).join('');
}

/** A server's own text reaches the log only inside an annotation, where the runner takes none of it for a command. */
export function githubResult(result: ProbeResult, place: Record<string, string | number>): string {
  const line = headline(result, plain).replaceAll('##[', '## [');
  if (result.detail === undefined) return line;
  return line + annotation(levelOf(result), result.detail, { ...place, title: `${result.id}: ${result.verdict}` });
}
