import { isObject, type JsonObject, mapValues, valueAt } from '../core/json.ts';
import { mayBeCredentialName } from '../secrets/names.ts';
import type { Advice, Place } from './finding.ts';
import { kindsOf, membersOf, type Outline, outlineAt, resolved, takesKey } from './outline.ts';

const VARIABLE = /^[A-Z_][A-Z0-9_]*$/;
const SHOWN_MEMBERS = 3;

/** The right shape for a value that has the right content. `root` is absent for a format that has no outline. */
export function adviseOnShape(root: Outline | undefined, place: Place): Advice | undefined {
  const { document, path } = place;
  const value = valueAt(document.value, path);
  const field = String(path.at(-1));
  if (/^(in|out)put_schema$/.test(field) && isObject(value)) {
    const file = `schemas/tools/TOOL.${field.replace('_schema', '')}.json`;
    return { hint: `save the schema in a file such as ${file}, and give that path here` };
  }
  if (!root) return undefined;
  const schema = outlineAt(root, document.value, path);
  if (Array.isArray(value) && isObject(schema.additionalProperties))
    return listAsMapping(place, value, resolved(root, schema.additionalProperties));
  if (typeof value === 'string') return wordAsMapping(place, value, membersOf(root, schema));
  if (isObject(value) && schema.type === 'string') return declaredInPlace(root, place, value);
  return undefined;
}

/** `auth: oauth` for `auth: { type: oauth }`. */
function wordAsMapping({ path }: Place, type: string, members: Outline[]): Advice | undefined {
  const member = members.find((each) => kindsOf(each).includes(type));
  if (!member) return undefined;
  return { hint: `write ${path.at(-1)}: { type: ${type} }`, fix: { set: [[path, { type }]] } };
}

/** `env: { TOKEN: { secret: true } }`, where the input's declaration stands in for its reference. */
function declaredInPlace(root: Outline, { document, path }: Place, value: JsonObject): Advice | undefined {
  const input = outlineAt(root, {}, ['inputs', 'NAME']);
  if (path[0] !== 'sources' || !Object.keys(value).some((key) => takesKey(input, key))) return undefined;
  const key = String(path.at(-1));
  const name = path.at(-2) === 'env' && VARIABLE.test(key) ? key : undefined;
  const hint = `declare ${name ?? 'NAME'} under "inputs" at the top of the file, and write \${${name ?? 'NAME'}} here`;
  const inputs = valueAt(document.value, ['inputs']) ?? {};
  const isWhole = Object.keys(value).every((each) => takesKey(input, each));
  if (name === undefined || !isWhole || !isObject(inputs) || Object.hasOwn(inputs, name)) return { hint };
  return {
    hint,
    fix: {
      set: [
        [['inputs', name], value],
        [path, `\${${name}}`],
      ],
    },
  };
}

function listAsMapping({ path }: Place, list: unknown[], member: Outline): Advice {
  const pairs = list.map((item) => pairOf(item, member));
  const field = path.at(-1);
  if (!pairs.every((pair) => pair !== undefined)) {
    return { hint: `write ${field}: { NAME: ${member.type === 'string' ? 'value' : '{ … }'} }, with no "- "` };
  }
  const mapping = Object.fromEntries(pairs);
  const lacking = (value: unknown): string[] =>
    (member.required ?? []).filter((key) => valueAt(value, [key]) === undefined);
  const isComplete = pairs.every(([, value]) => lacking(value).length === 0);
  const example = mapValues(mapping, (value) =>
    isObject(value) ? { ...value, ...Object.fromEntries(lacking(value).map((key) => [key, '…'])) } : value,
  );
  const hasOneMeaning = isComplete && Object.keys(mapping).length === list.length;
  return { hint: `write ${field}: ${flow(example)}`, fix: hasOneMeaning ? { set: [[path, mapping]] } : undefined };
}

/** An item as other tools list it: NAME, NAME=value, "Name: value", { name, … } or { NAME: … }. */
function pairOf(item: unknown, member: Outline): [name: string, value: unknown] | undefined {
  const takesText = member.type === 'string';
  if (typeof item === 'string') {
    if (!takesText) return /^[\w.-]+$/.test(item) ? [item, {}] : undefined;
    const [, name, value] = /^([\w.-]+)(?:=|: )(.*)$/s.exec(item) ?? [];
    if (name !== undefined) return [name, value];
    return VARIABLE.test(item) ? [item, `\${${item}}`] : undefined;
  }
  if (!isObject(item)) return undefined;
  const { name, ...rest } = item;
  const [only, ...others] = Object.entries(typeof name === 'string' ? rest : item);
  if (typeof name !== 'string') return others.length === 0 ? only : undefined;
  if (!takesText) return [name, rest];
  return only?.[0] === 'value' && others.length === 0 ? [name, only[1]] : undefined;
}

/** The start of a mapping on one line, without what could be a credential. */
function flow(value: unknown, key = ''): string {
  if (!isObject(value)) {
    const text = JSON.stringify(value);
    const isHarmless = typeof value === 'boolean' || /^"(Bearer )?\$\{\w+\}"$/.test(text);
    const isHidden = value === '…' || (!isHarmless && (key === 'default' || mayBeCredentialName(key)));
    return isHidden ? '…' : text;
  }
  const members = Object.entries(value).map(([name, child]) => `${name}: ${flow(child, name)}`);
  if (members.length > SHOWN_MEMBERS) members.splice(SHOWN_MEMBERS, members.length, '…');
  return members.length === 0 ? '{}' : `{ ${members.join(', ')} }`;
}
