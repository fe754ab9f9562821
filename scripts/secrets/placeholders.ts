const PLACEHOLDER_WORD = /(?<![a-z])(your|my|here|example|sample|dummy|fake|todo|insert|replace|enter)(?![a-z])/i;
const PLACEHOLDER_TEXT =
  /your[-_a-z]*(key|token|secret|pass)|example|placeholder|change_?me|redacted|x{4}|\*{3}|\.{3}/i;
const GENERIC_WORD = /^(api[-_]?)?(key|token|secret|pass|passwd|password|pwd|none|null)$/i;

/** Whether a value only stands in for a real one: `your-key-here`, `<token>`, `${TOKEN}`, `xxxx`. */
export function isPlaceholder(value: string): boolean {
  return (
    /^\s*$|^[<[{$%]|\$\{|\{\{/.test(value) ||
    PLACEHOLDER_WORD.test(value) ||
    PLACEHOLDER_TEXT.test(value) ||
    GENERIC_WORD.test(value)
  );
}
