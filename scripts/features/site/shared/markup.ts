import type { HtmlEscapedString } from 'hono/utils/html';
import { printable } from '../../../core/printable.ts';

/** What the `html` tag gives. The tag escapes every value that is not itself markup. */
export type Markup = HtmlEscapedString | Promise<HtmlEscapedString>;

/** Finished HTML, in which invisible and direction-changing characters show as escapes. */
export function toHtml(markup: Markup): string {
  return printable(String(markup), '\n\r\t');
}
