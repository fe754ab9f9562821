import type { Rule } from './rule.ts';

const NOT_ASCII = /[^\t\n\r -~]/;
const SUSPECT = String.raw`[[\p{Default_Ignorable_Code_Point}\p{Cc}\p{Zl}\p{Zp}]--[\t\n\r]]`;
// Joiners and selectors that emoji and many scripts are spelt with.
const ORDINARY = [
  String.raw`\p{RGI_Emoji}\uFE0F?`,
  String.raw`\p{Emoji}[\uFE0E\uFE0F](?<![#*0-9].)`,
  String.raw`(?<=[\p{Extended_Pictographic}\p{Emoji_Modifier}]\uFE0F?)\u200D(?=\p{Extended_Pictographic})`,
  String.raw`(?<=[[\p{L}\p{M}]--[\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}\p{Default_Ignorable_Code_Point}]])[\u200C\u200D]`,
  String.raw`(?<=[\p{sc=Thai}\p{sc=Khmer}\p{sc=Lao}\p{sc=Myanmar}])\u200B`,
  String.raw`(?<=\p{sc=Han})\p{Variation_Selector}`,
  String.raw`(?<=\p{sc=Mongolian})[\u180B-\u180F]`,
].join('|');
// Compiling these takes longer than checking a small registry, so it waits for text that needs them.
let suspect: RegExp | undefined;
let ordinary: RegExp | undefined;

// In a schema these hold data, where a control character can be meant.
const DATA_KEYWORDS = new Set<unknown>(['pattern', 'enum', 'const']);

function firstSuspectIn(text: string): string | undefined {
  if (!NOT_ASCII.test(text)) return undefined;
  suspect ??= new RegExp(SUSPECT, 'v');
  return suspect.exec(text)?.[0];
}

function hiddenIn(text: string): string | undefined {
  if (!firstSuspectIn(text)) return undefined;
  ordinary ??= new RegExp(ORDINARY, 'gv');
  const code = firstSuspectIn(text.replace(ordinary, ''))?.codePointAt(0);
  return code === undefined ? undefined : `U+${code.toString(16).toUpperCase().padStart(4, '0')}`;
}

export const invisibleCharacter: Rule = {
  id: 'invisible-character',
  severity: 'error',
  summary:
    'A name, description or other value holds an invisible or direction-changing character, which a reviewer cannot see. Ordinary text in any script, and emoji, pass.',
  document(document, report) {
    if (!document.text.includes('\\') && !firstSuspectIn(document.text)) return;
    const path: string[] = [];
    const check = (text: string, key?: true): void => {
      const character = hiddenIn(text);
      if (!character) return;
      report({ document, path: [...path], key }, `this has the invisible character ${character}`, {
        hint: 'remove it, or type the text again',
      });
    };
    const visit = (value: unknown): void => {
      if (typeof value === 'string') check(value);
      if (typeof value !== 'object' || value === null) return;
      for (const key of Object.keys(value)) {
        const isData = DATA_KEYWORDS.has(key) && path.at(-1) !== 'properties';
        path.push(key);
        check(key, true);
        if (!isData) visit(value[key as keyof object]);
        path.pop();
      }
    };
    visit(document.value);
  },
};
