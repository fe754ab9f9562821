import { text } from '@clack/prompts';
import { oneLine } from '../../core/printable.ts';
import type { Domain } from '../../model/types.generated.ts';
import { AUTH_TYPES, SAFETY_LEVELS, STATUSES } from '../../model/vocabulary.ts';
import { answered, askChoice } from '../../terminal/prompts.ts';
import type { Terminal } from '../../terminal/terminal.ts';
import { type Answers, SOURCE_KINDS, type SourceKind } from './scaffold.ts';

const SOURCES: Record<SourceKind | 'none', string> = {
  npm: 'an npm package, as name@version',
  pypi: 'a PyPI package, as name@version',
  image: 'a container image, as name:tag',
  url: 'the address of a hosted server',
  command: 'an installed executable',
  none: 'nothing yet: it is a stub',
};

type Objection = (answer: string) => string | undefined;

async function askText(
  terminal: Terminal,
  message: string,
  objection: Objection,
  initialValue?: string,
): Promise<string> {
  const validate = (value = ''): string | undefined => objection(value.trim());
  const answer = text({
    message,
    initialValue,
    defaultValue: '',
    validate,
    input: terminal.stdin,
    output: terminal.stderr,
  });
  return (await answered<string>(answer)).trim();
}

const namesIn = (answer: string): string[] => answer.split(/[\s,]+/).filter(Boolean);

/**
 * Asks for whatever the flags left out. `problemWith` says why an entry with these answers would not pass, so that a
 * slip is mended at its question and does not cost all the other answers.
 */
export async function askForAnswers(
  terminal: Terminal,
  id: string,
  given: Partial<Answers>,
  domains: readonly Domain[],
  problemWith: (answers: Partial<Answers>) => string | undefined,
  wasLookedUp: boolean,
): Promise<Answers> {
  const required =
    (toAnswers: (answer: string) => Partial<Answers>): Objection =>
    (answer) =>
      answer === '' ? 'This is required.' : problemWith(toAnswers(answer));
  const name =
    given.name ??
    (await askText(
      terminal,
      'What is it called?',
      required((name) => ({ name })),
      id,
    ));
  const description =
    given.description ??
    (await askText(
      terminal,
      'What does it do?',
      required((description) => ({ description })),
    ));
  const domain =
    given.domain ??
    (await askChoice(
      terminal,
      'Which domain?',
      Object.fromEntries(domains.map((known) => [known.id, oneLine(known.name)])),
    ));
  const safetyLevel = given.safetyLevel ?? (await askChoice(terminal, 'How risky is it?', SAFETY_LEVELS));
  const answers = { ...given, name, description, domain, safetyLevel };

  const hasSource = SOURCE_KINDS.some((kind) => given[kind] !== undefined);
  if (!hasSource) {
    const kind = await askChoice(terminal, 'Where does it come from?', SOURCES);
    if (kind === 'none') return { ...answers, status: given.status ?? 'stub' };
    answers[kind] = await askText(
      terminal,
      `Give ${SOURCES[kind]}`,
      required((answer) => ({ [kind]: answer })),
    );
  }
  // A source that flags gave is complete as it is.
  if (!hasSource || wasLookedUp) {
    const isRemote = answers.url !== undefined;
    if (isRemote) answers.auth ??= await askChoice(terminal, 'How do users prove who they are?', AUTH_TYPES);
    if (isRemote && answers.auth === 'api_key') {
      const objection = required((header) => ({ url: answers.url, header: [header] }));
      answers.header ??= [await askText(terminal, 'Which header carries the key?', objection, 'X-Api-Key: ${API_KEY}')];
    } else if (!isRemote && !given.env) {
      const message = 'Which environment variables does it need? Give names only, or nothing.';
      answers.env = namesIn(await askText(terminal, message, (answer) => problemWith({ env: namesIn(answer) })));
    }
  }
  return { ...answers, status: given.status ?? (await askChoice(terminal, 'How far along is it?', STATUSES)) };
}
