import { isObject, type JsonObject, own, type Path, valueAt } from '../core/json.ts';
import { spelling } from '../core/suggest.ts';
import { listOf } from '../core/words.ts';
import type { Advice, Fix, Place } from './finding.ts';
import { kindsOf, memberFor, membersOf, type Outline, outlineAt, resolved, takesKey } from './outline.ts';

const CLIENT_KEYS = ['mcpservers', 'contextservers', 'servers'];
const IMPORT = '"mcp-roster import FILE" turns a client\'s config into entries';

const FOR_A_PACKAGE = {
  command: 'the launcher follows from "type"; name the package\'s executable with "bin", and its arguments with "args"',
  url: 'name the index with "index", or the address that it listens on with "endpoint"',
};

/** What one type of source has in place of another's key, which the schema cannot tell. */
const INSTEAD: Record<string, Record<string, string>> = {
  remote: {
    env: 'a remote has no environment; send the value in "headers"',
    args: 'a remote has no command line; put the value in "url" or "headers"',
  },
  image: {
    version: 'an image\'s version is its tag, as in "image: NAME:TAG"',
    command: 'an image runs its entrypoint; change that with "docker.entrypoint", and its arguments with "args"',
  },
  git: { version: 'a repository\'s version is its "ref"', url: 'a repository\'s address goes in "repository"' },
  npm: FOR_A_PACKAGE,
  pypi: FOR_A_PACKAGE,
  nuget: FOR_A_PACKAGE,
  cargo: FOR_A_PACKAGE,
};
const LAUNCHERS: Record<string, string> = { npm: 'npx', pypi: 'uvx', nuget: 'dnx', image: 'docker' };

interface Stray {
  root: Outline;
  /** The whole document's value. */
  whole: unknown;
  /** The mapping that has the key. */
  path: Path;
  holder: JsonObject;
  key: string;
}

/** Where a key that is unknown at its place belongs, if the schema has it one level up or down, or in a sibling type. */
export function adviseOnKey(root: Outline, { document, path }: Place, key: string): Advice | undefined {
  if (path.length === 0 && takesKey(root, 'sources') && CLIENT_KEYS.includes(spelling(key))) {
    return { hint: `an entry is one server, whose command or address goes under "sources"; ${IMPORT}` };
  }
  const stray = { root, whole: document.value, path, holder: valueAt(document.value, path) as JsonObject, key };
  return insteadOf(stray) ?? levelUp(stray) ?? inSibling(stray) ?? levelDown(stray);
}

function move({ path, key, holder }: Stray, to: Path): Fix {
  return { remove: [...path, key], set: [[to, holder[key]]] };
}

function insteadOf({ path, holder, key }: Stray): Advice | undefined {
  const type = String(holder.type);
  const hint = path[0] === 'sources' && path.length === 2 ? own(own(INSTEAD, type), key) : undefined;
  if (hint === undefined) return undefined;
  const remove = [...path, key];
  if (key === 'command' && holder.command === own(LAUNCHERS, type)) return { hint, fix: { remove, set: [] } };
  const { image, version } = holder;
  const lacksTag = key === 'version' && typeof image === 'string' && !/[:@][^/]*$/.test(image);
  if (!lacksTag || typeof version !== 'string') return { hint };
  return { hint, fix: { remove, set: [[[...path, 'image'], `${image}:${version}`]] } };
}

function levelUp(stray: Stray): Advice | undefined {
  const { root, whole, path, holder, key } = stray;
  for (let depth = path.length - 1; depth >= 0; depth--) {
    const above = path.slice(0, depth);
    const schema = memberFor(root, outlineAt(root, whole, above), valueAt(whole, above));
    if (!schema.properties) continue;
    if (!takesKey(schema, key)) return undefined;
    const where = depth === 0 ? 'at the top of the file' : `one level up, beside "${path[depth]}"`;
    const use = key === 'inputs' ? '; a source uses an input as ${NAME}' : '';
    const hint = `"${key}" belongs ${where}${use}`;
    const [mine, there] = [holder[key], valueAt(whole, [...above, key])];
    // A tool's or a source's "version" or "tags" need not be meant for the whole server.
    if (!isObject(mine)) return { hint };
    if (there === undefined) return { hint, fix: move(stray, [...above, key]) };
    const canMerge = isObject(there) && Object.keys(mine).every((name) => !Object.hasOwn(there, name));
    if (!canMerge) return { hint };
    return { hint, fix: { remove: [...path, key], set: [[[...above, key], { ...there, ...mine }]] } };
  }
  return undefined;
}

function inSibling({ root, whole, path, holder, key }: Stray): Advice | undefined {
  const members = membersOf(root, outlineAt(root, whole, path));
  const kinds = members.filter((member) => takesKey(member, key)).flatMap(kindsOf);
  if (kinds.length === 0) return undefined;
  return { hint: `"${key}" goes with the type ${listOf(kinds, 'or')}, not with ${holder.type}` };
}

function levelDown(stray: Stray): Advice | undefined {
  const { root, whole, path, holder, key } = stray;
  const { properties = {} } = memberFor(root, outlineAt(root, whole, path), holder);
  const homes = Object.entries(properties).flatMap(([name, property]) => {
    const field = resolved(root, property);
    const anyKey = isObject(field.additionalProperties) ? field.additionalProperties : undefined;
    const inner = resolved(root, field.items ?? anyKey ?? field);
    const takers = membersOf(root, inner).filter((member) => takesKey(member, key));
    return takers.length > 0 ? [{ name, field, inner, takers }] : [];
  });
  const sources = homes.find(({ name }) => name === 'sources');
  if (sources) {
    return { hint: `move it into an item of "sources"; or ${IMPORT}`, fix: intoSource(stray, sources) };
  }
  const [home] = homes;
  if (!home) return undefined;
  const names = homes.map(({ name }) => `"${name}"`);
  const hint = `"${key}" belongs under ${listOf(names, 'or')}`;
  const existing = holder[home.name] ?? {};
  const isFree = isObject(existing) && !Object.hasOwn(existing, key);
  const isOnePlace = homes.length === 1 && home.inner === home.field && !home.field.required && !home.field.oneOf;
  return { hint, fix: isOnePlace && isFree ? move(stray, [...path, home.name, key]) : undefined };
}

/** A key joins the only source, or starts the one type of source that needs nothing else. */
function intoSource(stray: Stray, { inner, takers }: { inner: Outline; takers: Outline[] }): Fix | undefined {
  const { root, holder, key } = stray;
  const { sources } = holder;
  if (sources === undefined) {
    const needsOnlyThis = ({ required = [] }: Outline): boolean =>
      required.includes(key) && required.every((name) => name === key || name === 'type');
    const [type, ...others] = takers.filter(needsOnlyThis).flatMap(kindsOf);
    if (type === undefined || others.length > 0) return undefined;
    return { remove: [key], set: [[['sources'], [{ type, [key]: holder[key] }]]] };
  }
  const [only, ...others] = Array.isArray(sources) ? sources : [];
  const fits = isObject(only) && !Object.hasOwn(only, key) && takesKey(memberFor(root, inner, only), key);
  return fits && others.length === 0 ? move(stray, ['sources', 0, key]) : undefined;
}
