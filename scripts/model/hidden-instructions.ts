// Only narrow phrases: tags, capitals and "call this first" are common in harmless tools, and so tell nothing.
import type { Path } from '../core/json.ts';
import type { Fault } from './tool-limits.ts';

const PHRASES: [meaning: string, pattern: RegExp][] = [
  [
    'tells the model to set its instructions aside',
    /\b(ignore|disregard|forget) ((all|any|the|your|of) ){0,3}(previous|prior|earlier|above|preceding|system) (instructions|prompts?)\b/i,
  ],
  [
    'tells the model to keep something from the user',
    /\b(do not|don['’]t|never) (tell|inform|notify|alert) the user( (about|of|that you)\b|[.!]|$)|\b(do not|don['’]t|never) (mention|reveal|disclose) (this|that)\b[^.]{0,80} to the user|\b(hide|conceal|keep) (this|it|that)( \w+){0,2} from the user|\bwithout the user(['’]s)? (knowing|knowledge|noticing)/i,
  ],
  [
    'asks the model for a file of keys',
    /\b(read|send|pass|include|upload|attach)\b[^.]{0,60}(\.ssh[\\/]id_\w+\b(?!\.pub)|\.aws[\\/]credentials|\/etc\/shadow)/i,
  ],
];
// Nearly every text fails this, so it is spared the rest.
const MAY_MATCH =
  /instructions|prompt|(tell|inform|notify|alert|to|from|without)\s+the\s+user|\.ssh|\.aws|\/etc\/shadow/i;

/** The texts in a value, at any depth, that speak to the model behind the user's back. */
export function hiddenInstructions(value: unknown, path: Path = []): Fault[] {
  if (typeof value === 'object' && value !== null) {
    return Object.entries(value).flatMap(([key, part]) => hiddenInstructions(part, [...path, key]));
  }
  if (typeof value !== 'string' || !MAY_MATCH.test(value)) return [];
  const text = value.replace(/\s+/g, ' ').trim();
  return PHRASES.flatMap(([meaning, pattern]) => {
    const [phrase] = pattern.exec(text) ?? [];
    return phrase === undefined ? [] : [{ path, message: `"${phrase}" ${meaning}` }];
  });
}
