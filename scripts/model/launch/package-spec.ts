import { isPackageName } from './source-problems.ts';

export interface PackageSpec {
  package: string;
  version?: string;
}

const VERSION = /^[A-Za-z0-9^~<>=*!][A-Za-z0-9.+_^~<>=*!|, -]*$/;

function checked(type: 'npm' | 'pypi', name: string, version: string | undefined): PackageSpec | undefined {
  if (!isPackageName(type, name)) return undefined;
  if (version === undefined) return { package: name };
  return VERSION.test(version) ? { package: name, version } : undefined;
}

/** Reads a package as npx or uvx would be given it. A path, a tarball or a git address is not a package. */
export function readPackageSpec(type: 'npm' | 'pypi', text: string): PackageSpec | undefined {
  return type === 'npm' ? readNpmSpec(text) : readPythonSpec(text);
}

/** Reads name[@version]. */
function readNpmSpec(text: string): PackageSpec | undefined {
  const [, name = '', version] = /^(@?[^@]+)(?:@(.*))?$/s.exec(text) ?? [];
  return /\.(tgz|tar\.gz)$/.test(name) ? undefined : checked('npm', name, version);
}

/** Reads name[extras] followed by @version, ==version or a range. */
function readPythonSpec(text: string): PackageSpec | undefined {
  const [, name = '', rest] = /^([^@<>=!~]+)(.+)?$/s.exec(text) ?? [];
  return /\.(whl|tar\.gz|py)$/.test(name) ? undefined : checked('pypi', name, rest?.replace(/^(@|==(?!=))/, ''));
}
