import { typedSource } from '../../model/launch/command-line.ts';
import { parseImage } from '../../model/launch/image.ts';
import type { BundleSource, GitSource, ImageSource, PackageSource, Source } from '../../model/types.generated.ts';
import { MissingProgramError } from '../process/start.ts';
import type { SetupContext } from '../setup/context.ts';
import { findBundle } from './bundle.ts';
import { findCrate } from './crates.ts';
import { findRevision } from './git.ts';
import { findNpmPackage } from './npm.ts';
import { findNugetPackage } from './nuget.ts';
import { findImage, repositoryOf } from './oci.ts';
import { requireOneIndex } from './other-indexes.ts';
import { findPythonPackage } from './pypi.ts';
import { type IndexFailure, IndexFault, type Release } from './release.ts';

/** A source that is fetched from somewhere. */
export type IndexedSource = PackageSource | ImageSource | GitSource | BundleSource;

/** A command line that runs npx, uvx or docker is looked up as the source that it stands for. */
export function indexedSource(source: Source): IndexedSource | undefined {
  const typed = source.type === 'command' ? typedSource(source, { passOn: () => '', infer: () => {} }) : source;
  return typed.type === 'command' || typed.type === 'remote' ? undefined : typed;
}

export type IndexAnswer = { outcome: 'found'; release: Release } | { outcome: IndexFailure; reason: string };

/** Asks a source's index what its launcher would get. None of its code is run. It throws only when the signal aborts. */
export async function askIndex(source: IndexedSource, context: SetupContext): Promise<IndexAnswer> {
  try {
    return { outcome: 'found', release: await find(source, context) };
  } catch (error) {
    context.signal.throwIfAborted();
    if (error instanceof MissingProgramError) return { outcome: 'not-asked', reason: error.message };
    if (error instanceof IndexFault) return { outcome: error.kind, reason: error.message };
    throw error;
  }
}

function find(source: IndexedSource, context: SetupContext): Promise<Release> {
  const { signal } = context;
  if ('package' in source) requireOneIndex(source);
  switch (source.type) {
    case 'npm':
      return findNpmPackage(source, context);
    case 'pypi':
      return findPythonPackage(source, context);
    case 'nuget':
      return findNugetPackage(source, signal);
    case 'cargo':
      return findCrate(source, signal);
    case 'image':
      return source.build ? findRevision(source.build, context) : findImage(source.image, signal);
    case 'git':
      return findRevision(source, context);
    case 'mcpb':
      return findBundle(source.url, signal);
  }
}

/** Whether the source names the host that it is fetched from, and does not leave that to its launcher. */
export function namesItsIndex(source: IndexedSource): boolean {
  if ('package' in source) return source.index !== undefined;
  if (source.type !== 'image' || source.build) return true;
  return !repositoryOf(parseImage(source.image)?.name ?? '').isDefault;
}
