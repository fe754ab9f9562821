/** Text as one value of a URL's query. */
export function encodeComponent(text: string): string {
  // A lone surrogate would make the encoder throw.
  return encodeURIComponent(text.toWellFormed());
}

/** Text as part of a URL's path, where "/" keeps its meaning. */
export function encodePath(text: string): string {
  return encodeURI(text.toWellFormed()).replace(/[?#]/g, encodeURIComponent);
}

/** Undoes the second encoding of each %XX that the text had before it was encoded. */
export function keepEscapes(encoded: string): string {
  return encoded.replace(/%25(?=[\dA-F]{2})/gi, '%');
}
