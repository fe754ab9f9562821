import { setMaxListeners } from 'node:events';
import pLimit from 'p-limit';
import { canonicalPackage } from '../../model/launch/canonical-names.ts';
import type { PackageSource } from '../../model/types.generated.ts';
import { MissingProgramError } from '../process/start.ts';
import type { SetupContext } from '../setup/context.ts';
import type { Revision } from '../setup/git.ts';
import { findBundle } from './bundle.ts';
import { listCrate } from './crates.ts';
import { findRevision, listRefs, type Refs } from './git.ts';
import type { History } from './history.ts';
import { describeNpmPackage, listNpmPackage } from './npm.ts';
import { NpmSettings } from './npm-settings.ts';
import { listNugetPackage } from './nuget.ts';
import { ImageRepository } from './oci.ts';
import { requireOneIndex } from './other-indexes.ts';
import { describePythonPackage, listPythonPackage } from './pypi.ts';
import { IndexFault, type Release } from './release.ts';

const AT_ONCE = 16;
const LOOKUP_SECONDS = 120;

/**
 * One command's questions about versions. Each is asked once, however many entries share it, and a few are asked at a
 * time. A question that gets no answer rejects with an `IndexFault`.
 */
export class Lookups {
  readonly #context: SetupContext;
  readonly #limit = pLimit(AT_ONCE);
  readonly #answers = new Map<string, Promise<unknown>>();
  readonly #images = new Map<string, ImageRepository>();
  #npmSettings: Promise<NpmSettings> | undefined;

  constructor(context: SetupContext) {
    this.#context = context;
    setMaxListeners(0, context.signal);
  }

  async history(source: PackageSource): Promise<History> {
    requireOneIndex(source);
    const name = canonicalPackage(source.type, source.package);
    return this.#once([source.type, name, source.index], async (context) => {
      if (source.type === 'npm') return listNpmPackage(source, await this.#npm(), context.signal);
      if (source.type === 'pypi') return listPythonPackage(source, context);
      return source.type === 'nuget' ? listNugetPackage(source, context.signal) : listCrate(source, context.signal);
    });
  }

  /** All that can be learnt of one exact version of an npm or PyPI package. */
  describePackage(source: PackageSource): Promise<Release> {
    return this.#once(['describe', source], async (context) =>
      source.type === 'npm'
        ? describeNpmPackage(source, await this.#npm(), context.signal)
        : describePythonPackage(source, context),
    );
  }

  tags(image: string): Promise<string[]> {
    return this.#once(['tags', image], ({ signal }) => this.#image(image).tags(signal));
  }

  /** `reference` is a tag or a digest. */
  digest(image: string, reference: string): Promise<string> {
    return this.#once(['digest', image, reference], ({ signal }) => this.#image(image).digest(reference, signal));
  }

  describeImage(image: string, reference: string): Promise<Release> {
    return this.#once(['describe', image, reference], ({ signal }) => this.#image(image).describe(reference, signal));
  }

  refs(repository: string): Promise<Refs> {
    return this.#once(['refs', repository], (context) => listRefs(repository, context));
  }

  revision({ repository, ref }: Revision): Promise<Release> {
    return this.#once(['revision', repository, ref], (context) => findRevision({ repository, ref }, context));
  }

  bundle(url: string): Promise<Release> {
    return this.#once(['bundle', url], ({ signal }) => findBundle(url, signal));
  }

  #npm(): Promise<NpmSettings> {
    this.#npmSettings ??= this.#inTime((context) => NpmSettings.read(context));
    return this.#npmSettings;
  }

  #image(name: string): ImageRepository {
    const repository = this.#images.get(name) ?? new ImageRepository(name);
    this.#images.set(name, repository);
    return repository;
  }

  #once<T>(question: unknown[], ask: (context: SetupContext) => Promise<T>): Promise<T> {
    const key = JSON.stringify(question);
    const answer = this.#answers.get(key) ?? this.#limit(() => this.#inTime(ask));
    this.#answers.set(key, answer);
    return answer as Promise<T>;
  }

  async #inTime<T>(ask: (context: SetupContext) => Promise<T>): Promise<T> {
    const outer = this.#context.signal;
    outer.throwIfAborted();
    const deadline = new AbortController();
    const timer = setTimeout(() => deadline.abort(), LOOKUP_SECONDS * 1000);
    try {
      return await ask({ ...this.#context, signal: AbortSignal.any([outer, deadline.signal]) });
    } catch (error) {
      outer.throwIfAborted();
      if (deadline.signal.aborted) throw new IndexFault('unreachable', `no answer within ${LOOKUP_SECONDS} seconds`);
      throw error instanceof MissingProgramError ? new IndexFault('not-asked', error.message) : error;
    } finally {
      clearTimeout(timer);
    }
  }
}
