import type { Template } from '../template.ts';
import type { PackageSource } from '../types.generated.ts';
import type { LauncherParts } from './plan.ts';

function literals(...words: (string | false | undefined)[]): Template[] {
  return words.filter((word) => typeof word === 'string').map((word) => [word]);
}

function option(flag: string, value: string | undefined): Template[] {
  return value === undefined ? [] : literals(flag, value);
}

export function packageLaunch(source: PackageSource, runtimeArgs: Template[], args: Template[]): LauncherParts {
  const { package: name, version, bin, index } = source;
  const versioned = version === undefined ? name : `${name}@${version}`;
  switch (source.type) {
    case 'npm': {
      const target = bin === undefined ? literals(versioned) : literals('--package', versioned, bin);
      return { command: ['npx'], args: [['-y'], ...option('--registry', index), ...runtimeArgs, ...target, ...args] };
    }
    case 'pypi':
      return {
        command: ['uvx'],
        args: [...option('--default-index', index), ...runtimeArgs, ...pythonTarget(source, versioned), ...args],
      };
    case 'nuget': {
      // dnx knows no "latest", and a tool package has one executable.
      const own = [...literals(version === 'latest' ? name : versioned, '--yes'), ...option('--source', index)];
      return {
        command: ['dnx'],
        args: [...runtimeArgs, ...own, ...literals(args.length > 0 && '--'), ...args],
        notices: bin === undefined ? [] : ['dnx starts the only executable of a package, so "bin" is not used'],
      };
    }
    case 'cargo':
      return {
        setup: [{ type: 'cargo-install', package: name, version, index, args: runtimeArgs }],
        command: [bin ?? name],
        args,
      };
  }
}

/** uvx takes `name@version` only for an exact version of a package that is named after its executable. */
function pythonTarget({ package: name, version, bin }: PackageSource, versioned: string): Template[] {
  const isRange = /^[<>=!~]|\*/.test(version ?? '');
  const bareName = name.replace(/\[.*/, '');
  if (bin === undefined && !isRange && bareName === name) return literals(versioned);
  const operator = /^[<>=!~]/.test(version ?? '') ? '' : '==';
  const requirement =
    version === undefined || version === 'latest' || version === '*' ? name : `${name}${operator}${version}`;
  return literals('--from', requirement, bin ?? bareName);
}
