import { RosterError } from '../core/errors.ts';

/** Stands for the value of an input. */
export interface Reference {
  input: string;
}

/** A value as literal text and references. Neighbouring text is always one part, and no part is empty. */
export type Template = (string | Reference)[];

const SYNTAX = /\$\$\{|\$\{([^}]*)\}/g;

/** Joins parts into a template. */
export function templateOf(...parts: (string | Reference)[]): Template {
  const template: Template = [];
  for (const part of parts) {
    const last = template.at(-1);
    if (typeof part === 'string' && typeof last === 'string') template[template.length - 1] = last + part;
    else if (part !== '') template.push(part);
  }
  return template;
}

/** Reads an entry's value, where `${NAME}` is a reference and `$${` a literal `${`. */
export function parseTemplate(text: string): Template {
  if (!text.includes('${')) return templateOf(text);
  const parts: Template = [];
  let done = 0;
  for (const match of text.matchAll(SYNTAX)) {
    parts.push(text.slice(done, match.index), match[1] === undefined ? '${' : { input: match[1] });
    done = match.index + match[0].length;
  }
  return templateOf(...parts, text.slice(done));
}

export function hasUnclosedReference(text: string): boolean {
  return text.replace(SYNTAX, ' ').includes('${');
}

/** The inverse of `parseTemplate`. */
export function formatTemplate(parts: Template): string {
  return templateOf(...parts)
    .map((part, index, template) => {
      if (typeof part !== 'string') return `\${${part.input}}`;
      if (part.endsWith('$') && index < template.length - 1) {
        throw new RosterError('a literal "$" cannot stand right before a reference');
      }
      return part.split('${').join('$${');
    })
    .join('');
}

/** The text of a template, with each reference spelt by `spell`. */
export function renderTemplate(template: Template, spell: (input: string) => string): string {
  return template.map((part) => (typeof part === 'string' ? part : spell(part.input))).join('');
}

export function inputsOf(template: Template): string[] {
  return template.filter((part) => typeof part !== 'string').map((part) => part.input);
}

/** The text of a template that holds no reference. */
export function literalOf(template: Template): string | undefined {
  return template.every((part) => typeof part === 'string') ? template.join('') : undefined;
}
