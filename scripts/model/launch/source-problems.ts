import { own, type Path } from '../../core/json.ts';
import { isLoopback } from '../../core/network.ts';
import { parsesAsUrl } from '../../core/parses-as-url.ts';
import { hasUnclosedReference } from '../template.ts';
import type { Input, PackageSource, Source } from '../types.generated.ts';
import { parseImage } from './image.ts';
import { mayBeUnset, type SourceValue, valuesOf } from './source-values.ts';
import { parseVolume } from './volume.ts';

export interface SourceProblem {
  /** From the source down to the value. */
  path: Path;
  message: string;
  hint?: string;
  /** The input whose declaration is part of the problem. */
  input?: string;
}

// These also keep a package name from being read as an option, a path or a URL by its launcher.
const PACKAGE_NAMES: Record<PackageSource['type'], RegExp> = {
  npm: /^(@[a-z0-9~][\w.~-]*\/[\w~][\w.~-]*|[a-z0-9~][\w.~-]*)$/i,
  pypi: /^[a-z0-9]([\w.-]*[a-z0-9])?(\[[\w.,-]+\])?$/i,
  nuget: /^\w[\w.-]*$/,
  cargo: /^[a-z0-9][\w-]*$/i,
};

export function isPackageName(type: PackageSource['type'], name: string): boolean {
  return PACKAGE_NAMES[type].test(name);
}

// A launch cannot leave these out or repeat them.
const SINGLE_FIELDS = new Set<string | number | undefined>(['url', 'command', 'endpoint']);

/** Everything that keeps a source from yielding a launch plan, apart from references to undeclared inputs. */
export function sourceProblems(
  source: Source,
  inputs: Readonly<Record<string, Input>> | undefined,
  values: readonly SourceValue[] = valuesOf(source),
): SourceProblem[] {
  const problems: SourceProblem[] = [];
  const add = (path: Path, message: string, hint?: string): void => {
    problems.push({ path, message, hint });
  };

  for (const { path, text, inputs: used } of values) {
    if (hasUnclosedReference(text)) {
      add(path, 'a "${" is never closed', 'close it with "}", or write "$${" for the literal text');
    }
    if (text.includes('\0')) add(path, 'a process cannot take a NUL character');
    for (const name of SINGLE_FIELDS.has(path[0]) ? used : []) {
      const input = own(inputs, name);
      if (mayBeUnset(input)) {
        const message = `"${path[0]}" uses ${name}, which may have no value`;
        problems.push({ path, message, hint: 'give the input a default, or make it required', input: name });
      }
      if (input?.multiple) add(path, `"${path[0]}" uses ${name}, which takes several values`);
    }
  }

  if (source.type === 'remote') {
    if (!isAddress(source.url)) add(['url'], `"${source.url}" is not a valid address`);
    return problems;
  }
  const servesHttp = (source.transport ?? 'stdio') !== 'stdio';
  if (servesHttp && source.endpoint === undefined) {
    add(['transport'], `a local ${source.transport} server needs "endpoint"`, 'add the loopback URL it listens on');
  } else if (source.endpoint !== undefined && !servesHttp) {
    add(['endpoint'], '"endpoint" is not used over stdio', 'set "transport" to streamable-http or sse, or remove it');
  } else if (source.endpoint !== undefined && !(isLoopback(source.endpoint) && isAddress(source.endpoint))) {
    add(['endpoint'], `"${source.endpoint}" is not a loopback URL`, 'use http://127.0.0.1:PORT/…, or a remote source');
  }

  if ('package' in source && !isPackageName(source.type, source.package)) {
    add(['package'], `"${source.package}" is not a valid ${source.type} package name`, packageHint(source.package));
  }
  if ('command' in source && startsWithBareProgram(source.command ?? '')) {
    add(['command'], '"command" is one executable, and no shell splits it', 'move the rest to "args"');
  }
  if (source.type === 'mcpb' && (source.url.includes('${') || !parsesAsUrl(source.url))) {
    add(['url'], `"${source.url}" is not a fixed download address`);
  }
  if (source.type === 'image') {
    const image = parseImage(source.image);
    if (!image)
      add(['image'], `"${source.image}" is not a valid image`, 'write [host/]name:tag, with the name in lower case');
    if (image?.digest && source.build) add(['image'], 'a built image takes a tag, not a digest');
    for (const [index, text] of source.volumes?.entries() ?? []) {
      const volume = parseVolume(text);
      if ('problem' in volume) add(['volumes', index], `"${text}" is not a valid volume`, volume.problem);
    }
    const networks = source.docker?.networks ?? [];
    if (networks.includes('none') && (networks.length > 1 || servesHttp)) {
      add(['docker', 'networks'], 'a container with the network "none" can neither join another nor serve HTTP');
    }
  }
  return problems;
}

function packageHint(text: string): string | undefined {
  if (!/^([a-z+]+:\/\/|git@)/i.test(text)) return /.(@|==)/.test(text) ? 'put the version in "version"' : undefined;
  // The pages of npm, PyPI, NuGet and crates, and of the private indexes that follow them.
  const name = /\/(?:packages?|project|crates)\/((?:@[\w.-]+\/)?[\w.-]+)/.exec(text)?.[1];
  if (name !== undefined) return `write its name alone, "${name}"`;
  return 'write its name; a repository is a source of the type git, and a running server one of the type remote';
}

/** Whether a command is a name with no folder, and then more. */
export function startsWithBareProgram(command: string): boolean {
  return /^[\w.-]+ +\S/.test(command);
}

/** A reference may stand for the whole address. */
export function isAddress(url: string): boolean {
  return url.startsWith('${') || parsesAsUrl(sampleAddress(url));
}

/** An address with a port or a name in place of each reference. */
export function sampleAddress(url: string): string {
  if (!url.includes('${')) return url;
  return url.replace(/:\$\{[^}]*\}/g, ':1').replace(/\$\{[^}]*\}/g, 'a');
}
