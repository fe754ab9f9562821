import { commentText } from '../comment.ts';
import { type Compound, type Form, type Type, typesIn } from './type.ts';

const DEEPEST = 24;
const SHORT = 60;

export interface Declaration {
  name: string;
  type: Type;
  description?: string;
}

/**
 * The code of these types, and of those inside them that need a name: a type that is used twice is written once, which
 * also ends every cycle.
 */
export function printTypes(wanted: readonly Declaration[], nameFor: (hint: string) => string): string[] {
  const declarations = [...wanted];
  const names = new Map<Type, string>();
  for (const { name, type } of wanted) if (typeof type !== 'string' && !names.has(type)) names.set(type, name);
  const shared = sharedTypes(wanted.map(({ type }) => type));

  const named = (type: Compound): string => {
    if (!names.has(type)) {
      const name = nameFor(type.hint);
      names.set(type, name);
      declarations.push({ name, type });
    }
    return names.get(type) as string;
  };

  /** In either `place`, a union or an intersection needs brackets. */
  const use = (type: Type, indent: string, depth: number, place?: 'operand' | 'tail'): string => {
    if (typeof type === 'string') return type;
    // TypeScript resolves a list in a tuple's optional or rest element eagerly, so there only a name can recur.
    const needsName = (shared.has(type) || depth > DEEPEST || place === 'tail') && !isShort(type.form);
    if (needsName || names.has(type)) return named(type);
    const code = write(type.form, indent, depth + 1);
    return place && 'types' in type.form ? `(${code})` : code;
  };

  const write = (form: Form, indent: string, depth: number): string => {
    if (form.kind === 'object') {
      const inner = `${indent}  `;
      const lines = form.members.map(
        ({ key, type, description }) => `${comment(description, inner)}${inner}${key}: ${use(type, inner, depth)};\n`,
      );
      return `{\n${lines.join('')}${indent}}`;
    }
    if (form.kind === 'list') {
      const { required, optional, rest } = form;
      if (rest && required.length + optional.length === 0) return `${use(rest, indent, depth, 'operand')}[]`;
      const items = [
        ...required.map((type) => use(type, indent, depth)),
        ...optional.map((type) => `${use(type, indent, depth, 'tail')}?`),
        ...(rest ? [`...${use(rest, indent, depth, 'tail')}[]`] : []),
      ];
      return `[${items.join(', ')}]`;
    }
    return form.types.map((type) => use(type, indent, depth)).join(form.kind === 'union' ? ' | ' : ' & ');
  };

  const code: string[] = [];
  for (const { name, type, description } of declarations) {
    const body = typeof type !== 'string' && names.get(type) === name ? write(type.form, '', 0) : use(type, '', 0);
    code.push(`${comment(description, '')}export type ${name} = ${body};\n`);
  }
  return code;
}

function sharedTypes(roots: readonly Type[]): Set<Type> {
  const seen = new Set(roots);
  const shared = new Set<Type>();
  for (const type of seen) {
    if (typeof type === 'string') continue;
    for (const inner of typesIn(type.form)) (seen.has(inner) ? shared : seen).add(inner);
  }
  return shared;
}

function isShort(form: Form): boolean {
  const types = typesIn(form);
  return form.kind !== 'object' && types.every((type) => typeof type === 'string') && types.join().length < SHORT;
}

function comment(description: string | undefined, indent: string): string {
  const lines = commentText(description ?? '').split('\n');
  if (lines.length === 1) return lines[0] ? `${indent}/** ${lines[0]} */\n` : '';
  return `${indent}/**\n${lines.map((line) => `${indent} * ${line}`.trimEnd()).join('\n')}\n${indent} */\n`;
}
