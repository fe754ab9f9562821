import stringWidth from 'fast-string-width';
import type { Paint } from '../../core/paint.ts';
import { printable } from '../../core/printable.ts';
import { type Diagnostic, excerptOf } from '../diagnostic.ts';

type Located = NonNullable<Diagnostic['related']>;

/** Each diagnostic with its source line, as a compiler shows one. */
export function prettyDiagnostics(diagnostics: readonly Diagnostic[], paint: Paint): string {
  return diagnostics.map((diagnostic) => `${prettyDiagnostic(diagnostic, paint)}\n\n`).join('');
}

function prettyDiagnostic(diagnostic: Diagnostic, paint: Paint): string {
  const { severity, rule, message, hint, related, line } = diagnostic;
  const colour = severity === 'error' ? 'red' : 'yellow';
  const width = Math.max(String(line).length, String(related?.line ?? '').length) + 1;
  const gutter = (label: string, edge = '|'): string => paint('blue', `${label.padStart(width)} ${edge}`);
  const shown = (text: string): string => printable(text.replaceAll('\t', '    '));

  const frame = (located: Located, arrow: string, mark: string): string[] => {
    const address = `${' '.repeat(width)}${paint('blue', arrow)} ${printable(located.file)}:${located.line}:${located.column}`;
    const excerpt = excerptOf(located);
    if (!excerpt) return [address];
    const [before, marked] = [shown(excerpt.before), shown(excerpt.marked)];
    const underline = paint(colour, mark.repeat(Math.max(stringWidth(marked), 1)));
    return [
      address,
      gutter(''),
      `${gutter(String(located.line))} ${before}${marked}${shown(excerpt.after)}`,
      `${gutter('')} ${' '.repeat(stringWidth(before))}${underline}`,
    ];
  };

  return [
    `${paint([colour, 'bold'], `${severity}[${rule}]`)}${paint('bold', `: ${printable(message)}`)}`,
    ...frame(diagnostic, '-->', '^'),
    ...(related ? frame(related, ':::', '-') : []),
    ...(hint ? [`${gutter('', '=')} help: ${printable(hint)}`] : []),
  ].join('\n');
}
