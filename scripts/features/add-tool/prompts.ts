import { text } from '@clack/prompts';
import { oneLine } from '../../core/printable.ts';
import type { Domain } from '../../model/types.generated.ts';
import { SAFETY_LEVELS } from '../../model/vocabulary.ts';
import { answered, askChoice } from '../../terminal/prompts.ts';
import type { Terminal } from '../../terminal/terminal.ts';
import type { ToolAnswers } from './describe.ts';

/** Asks for what neither the flags nor the tool's server could tell. */
export async function askAboutTool(
  terminal: Terminal,
  known: Partial<ToolAnswers>,
  domains: readonly Domain[],
): Promise<Partial<ToolAnswers>> {
  const validate = (value = ''): string | undefined => (value.trim() === '' ? 'This is required.' : undefined);
  const question = { message: 'What does it do?', validate, input: terminal.stdin, output: terminal.stderr };
  const choices = Object.fromEntries(domains.map(({ id, name }) => [id, oneLine(name)]));
  return {
    description: known.description ?? (await answered<string>(text(question))).trim(),
    domain: known.domain ?? (await askChoice(terminal, 'Which domain?', choices)),
    safetyLevel: known.safetyLevel ?? (await askChoice(terminal, 'How risky is it?', SAFETY_LEVELS)),
  };
}
