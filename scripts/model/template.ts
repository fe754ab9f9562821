import { RosterError } from '../core/errors.ts';

/** Stands for the value of an input. */
export interface Reference {
  input: string;
}

/** A value as literal text and references. Neighbouring text is always one part, and no part is empty. */
export type Template = (string | Reference)[];

export function isInputName(name: string): boolean {
  return /^[A-Z_][A-Z0-9_]*$/.test(name);
}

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

/** Reads an entry's value, where `${NAME}` is a reference and `$${` a literal `${`. An unclosed `${` stays text. */
export function parseTemplate(text: string): Template {
  const template: Template = [];
  let literal = '';
  let done = 0;
  for (let open = text.indexOf('${'); open >= 0; open = text.indexOf('${', done)) {
    if (open > done && text[open - 1] === '$') {
      literal += `${text.slice(done, open)}{`;
      done = open + 2;
      continue;
    }
    const close = text.indexOf('}', open);
    if (close < 0) break;
    literal += text.slice(done, open);
    if (literal !== '') template.push(literal);
    template.push({ input: text.slice(open + 2, close) });
    literal = '';
    done = close + 1;
  }
  literal += text.slice(done);
  if (literal !== '') template.push(literal);
  return template;
}

export function hasUnclosedReference(text: string): boolean {
  if (!text.includes('${')) return false;
  const lastClose = text.lastIndexOf('}');
  return text.lastIndexOf('${') > lastClose && /(?<!\$)\$\{/.test(text.slice(lastClose + 1));
}

/** The inverse of `parseTemplate`. */
export function formatTemplate(parts: Template): string {
  return templateOf(...parts)
    .map((part, index, template) => {
      if (typeof part !== 'string') return `\${${part.input}}`;
      if (part.endsWith('$') && index < template.length - 1) {
        throw new RosterError('a literal "$" cannot stand right before a reference');
      }
      return escapeLiteral(part);
    })
    .join('');
}

/** Literal text as an entry spells it. */
export function escapeLiteral(text: string): string {
  return text.includes('${') ? text.split('${').join('$${') : text;
}

/** The text of a template, with each reference spelt by `spell`. */
export function renderTemplate(template: Template, spell: (input: string) => string): string {
  let text = '';
  for (const part of template) text += typeof part === 'string' ? part : spell(part.input);
  return text;
}

export function inputsOf(template: Template): string[] {
  const inputs: string[] = [];
  for (const part of template) if (typeof part !== 'string') inputs.push(part.input);
  return inputs;
}

/** The text of a template that holds no reference. */
export function literalOf(template: Template): string | undefined {
  return template.every((part) => typeof part === 'string') ? template.join('') : undefined;
}
