import { text } from '@clack/prompts';
import type { Domain } from '../../generated/types.ts';
import { oneLine } from '../core/printable.ts';
import { type Answers, SOURCE_KINDS, type SourceKind } from '../model/scaffold.ts';
import { AUTH_TYPES, SAFETY_LEVELS, STATUSES } from '../model/vocabulary.ts';
import { answered, askChoice } from './prompts.ts';

const SOURCES: Record<SourceKind | 'none', string> = {
  npm: 'an npm package, as name@version',
  pypi: 'a PyPI package, as name@version',
  image: 'a container image, as name:tag',
  url: 'the address of a hosted server',
  command: 'an installed executable',
  none: 'nothing yet: it is a stub',
};

function askText(message: string, initialValue?: string): Promise<string> {
  const validate = (value: string | undefined): string | undefined => (value?.trim() ? undefined : 'This is required.');
  return answered<string>(text({ message, initialValue, validate, output: process.stderr })).then((answer) =>
    answer.trim(),
  );
}

/** Asks for whatever the flags left out. */
export async function askForAnswers(id: string, given: Partial<Answers>, domains: readonly Domain[]): Promise<Answers> {
  const name = given.name ?? (await askText('What is it called?', id));
  const description = given.description ?? (await askText('What does it do?'));
  const domain =
    given.domain ??
    (await askChoice('Which domain?', Object.fromEntries(domains.map((known) => [known.id, oneLine(known.name)]))));
  const safetyLevel = given.safetyLevel ?? (await askChoice('How risky is it?', SAFETY_LEVELS));
  const answers = { ...given, name, description, domain, safetyLevel };

  if (SOURCE_KINDS.every((kind) => given[kind] === undefined)) {
    const kind = await askChoice('Where does it come from?', SOURCES);
    if (kind === 'none') return { ...answers, status: given.status ?? 'stub' };
    answers[kind] = await askText(`Give ${SOURCES[kind]}`);
    if (kind === 'url') answers.auth ??= await askChoice('How do users prove who they are?', AUTH_TYPES);
    if (kind === 'url' && answers.auth === 'api_key') {
      answers.header ??= [await askText('Which header carries the key?', 'X-Api-Key: ${API_KEY}')];
    } else if (kind !== 'url' && !given.env) {
      const message = 'Which environment variables does it need? Give names only, or nothing.';
      answers.env = (await answered<string>(text({ message, defaultValue: '', output: process.stderr })))
        .split(/[\s,]+/)
        .filter(Boolean);
    }
  }
  return { ...answers, status: given.status ?? (await askChoice('How far along is it?', STATUSES)) };
}
