const PLAIN_WEB_ADDRESS = /^https?:\/\/([a-z][a-z0-9]*[.-])*[a-z][a-z0-9]*(\/\S*)?$/;

/** The usual address, with an ordinary host and no port. It is right without being parsed. */
export function isPlainWebAddress(text: string): boolean {
  return PLAIN_WEB_ADDRESS.test(text);
}

/** `URL.canParse` starts to refuse hosts such as "é.example" on Node 20, once its caller has been optimised. */
export function parsesAsUrl(text: string, base?: string): boolean {
  return (base === undefined && isPlainWebAddress(text)) || URL.parse(text, base) !== null;
}
