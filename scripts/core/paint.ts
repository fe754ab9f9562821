import { styleText } from 'node:util';

export type Paint = (style: Parameters<typeof styleText>[0], text: string) => string;

export const plain: Paint = (_, text) => text;

/** Colour only on a terminal, and never under NO_COLOR. */
export function paintFor(stream: { isTTY?: boolean }): Paint {
  return stream.isTTY && !process.env.NO_COLOR
    ? (style, text) => styleText(style, text, { validateStream: false })
    : plain;
}
