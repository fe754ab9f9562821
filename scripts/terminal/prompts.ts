import { isCancel, select } from '@clack/prompts';
import { RosterError } from '../core/errors.ts';
import type { Terminal } from './terminal.ts';

export async function answered<T>(question: Promise<T | symbol>): Promise<T> {
  const answer = await question;
  if (isCancel(answer)) throw new RosterError('cancelled; nothing was written');
  return answer as T;
}

/** `choices` maps each value to what it means. */
export function askChoice<T extends string>(
  terminal: Terminal,
  message: string,
  choices: Readonly<Record<T, string>>,
): Promise<T> {
  const options = Object.entries<string>(choices).map(([value, hint]) => ({ value, hint }));
  return answered<string>(select({ message, options, input: terminal.stdin, output: terminal.stderr })) as Promise<T>;
}
