import { RosterError, UsageError } from '../../core/errors.ts';
import { compact } from '../../core/json.ts';
import { parsesAsUrl } from '../../core/parses-as-url.ts';
import { printable } from '../../core/printable.ts';
import { Lookups } from '../../runtime/indexes/lookups.ts';
import { type IndexFailure, IndexFault, type Release } from '../../runtime/indexes/release.ts';
import type { Terminal } from '../../terminal/terminal.ts';
import { learnImage } from './learn-image.ts';
import { learnPackage } from './learn-package.ts';
import { learnRemote } from './learn-remote.ts';
import type { Inquiry, Learnt } from './learnt.ts';
import { type Answers, SOURCE_KINDS } from './scaffold.ts';
import type { Target } from './target.ts';

const FAILURES: Record<IndexFailure, string> = {
  absent: 'was not found',
  refused: 'does not exist, or its index wants credentials',
  unreachable: 'could not be looked up, since its index did not answer',
  'rate-limited': 'could not be looked up, since its index limits our rate',
  'not-asked': 'cannot be looked up',
};

interface LookUpOptions {
  given: Partial<Answers>;
  minAgeDays: number;
  /** Why an entry with these answers would not pass. */
  problemWith(answers: Partial<Answers>): string | undefined;
}

/** The given answers, and those that the server's index or address adds. None of the server's code is run. */
export async function lookUp(target: Target, options: LookUpOptions, terminal: Terminal): Promise<Partial<Answers>> {
  const { given, minAgeDays, problemWith } = options;
  const other = SOURCE_KINDS.find((kind) => given[kind] !== undefined);
  if (other) throw new UsageError(`give something to look up or --${other}, not both`);
  const lookups = new Lookups({ env: process.env, signal: new AbortController().signal, report: terminal.notice });
  const { answers, about } = await learn(target, { given, minAgeDays, lookups, terminal });

  const told = Object.entries(publishersAnswers(about)).filter(([field, value]) => {
    if (Object.hasOwn(given, field)) return false;
    const problem = printable(value) === value ? problemWith({ [field]: value }) : 'it has invisible characters';
    if (problem) terminal.notice(`Its publisher's ${field} was left out: ${problem}`);
    return !problem;
  });
  return { status: 'experimental', ...Object.fromEntries(told), ...compact(answers), ...given };
}

async function learn(target: Target, inquiry: Inquiry): Promise<Learnt> {
  if (target.kind === 'url') return learnRemote(target.url, inquiry);
  try {
    return await (target.kind === 'image' ? learnImage(target, inquiry) : learnPackage(target, inquiry));
  } catch (error) {
    if (!(error instanceof IndexFault)) throw error;
    const [name, form] = target.kind === 'image' ? [target.name, 'NAME:TAG'] : [target.package, 'NAME@VERSION'];
    const offline = `to write the entry without a lookup, give an id and --${target.kind} ${form}`;
    const spelling = target.kind === 'image' ? 'check its name and tag' : 'check its spelling, or name its --index';
    throw new RosterError(
      `${name} ${FAILURES[error.kind]}: ${error.message}`,
      error.kind === 'absent' ? spelling : offline,
    );
  }
}

function publishersAnswers(about: Release['about'] = {}): Record<string, string> {
  const { description, repository, homepage, license } = about;
  const line = (value: unknown): string => (typeof value === 'string' ? value.replace(/\s+/g, ' ').trim() : '');
  const fields = {
    description: line(description),
    repository: httpsRepository(line(repository)),
    homepage: line(homepage),
    // npm's way to point at a file, which an entry does not have.
    license: line(license).replace(/^SEE LICEN[SC]E IN .*/i, ''),
  };
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== ''));
}

const SHORTHAND_HOSTS: Record<string, string> = {
  github: 'github.com',
  gitlab: 'gitlab.com',
  bitbucket: 'bitbucket.org',
};

/** Publishers write git+ssh://git@host/a/b.git, git@host:a/b, github:a/b and a/b for https://host/a/b. */
function httpsRepository(text: string): string {
  const [, service = 'github', path] = /^(?:(github|gitlab|bitbucket):)?([\w-]+\/[\w.-]+)(#.*)?$/.exec(text) ?? [];
  const address = path
    ? `https://${SHORTHAND_HOSTS[service]}/${path}`
    : text.replace(/^git\+/, '').replace(/^(?:ssh:\/\/)?git@([^:/]+):(?!\d+\/)/, 'ssh://$1/');
  if (!parsesAsUrl(address)) return text;
  const { protocol, host, hostname, pathname } = new URL(address);
  return `https://${protocol === 'https:' ? host : hostname}${pathname.replace(/(\.git)?\/?$/, '')}`;
}
