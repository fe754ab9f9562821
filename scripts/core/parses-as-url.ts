/** `URL.canParse` starts to refuse hosts such as "é.example" on Node 20, once its caller has been optimised. */
export function parsesAsUrl(text: string, base?: string): boolean {
  return URL.parse(text, base) !== null;
}
