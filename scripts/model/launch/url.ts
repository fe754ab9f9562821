import { encodeComponent, encodePath, keepEscapes } from '../../core/percent-encoding.ts';
import { renderTemplate, type Template, templateOf } from '../template.ts';

export interface UrlValue {
  text: string;
  isSecret: boolean;
}

type UrlPlace = 'host' | 'user' | 'path' | 'query';

/** Stands for a value that is not known, while the places of the others are worked out. */
const UNKNOWN = 'x';

/** Puts the known values into a URL, each encoded for its place. The other references stay. */
export function fillUrl(url: Template, lookup: (input: string) => UrlValue | undefined): Template {
  const filled: Template = [];
  for (const [index, part] of url.entries()) {
    const value = typeof part === 'string' ? undefined : lookup(part.input);
    if (value) filled.push(encodeFor(placeBetween(textOf(filled), textOf(url.slice(index + 1))), value));
    else filled.push(part);
  }
  return templateOf(...filled);
}

function textOf(parts: Template): string {
  return renderTemplate(parts, () => UNKNOWN);
}

/** A reference that starts the URL counts as its host, and a fragment is encoded like a query. */
function placeBetween(before: string, after: string): UrlPlace {
  if (before === '') return 'host';
  if (/[?#]/.test(before)) return 'query';
  const afterScheme = before.replace(/^[^/]*:\/\//, '');
  if (afterScheme.includes('/')) return 'path';
  return /^[^/?#]*@/.test(after) ? 'user' : 'host';
}

function encodeFor(place: UrlPlace, { text, isSecret }: UrlValue): string {
  if (place === 'host') return text;
  if (place === 'path') return keepEscapes(encodePath(text));
  // A person may have encoded a setting already, but a %41 in a key is three of its characters.
  if (place === 'query' && isSecret) return encodeComponent(text);
  return keepEscapes(encodeComponent(text));
}
