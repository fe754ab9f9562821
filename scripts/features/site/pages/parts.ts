import { html } from 'hono/html';
import { parsesAsUrl } from '../../../core/parses-as-url.ts';
import { UNKNOWN_ADDRESS } from '../shared/address.ts';
import type { Markup } from '../shared/markup.ts';
import type { SiteData } from '../site-data.ts';

const SCROLLS = html`tabindex="0"`;
const WRAPS = html`class="one-line"`;

/** Text to copy. One line wraps to stay in view. Several scroll, which keeps their indentation. */
export function snippet(caption: Markup | string, text: string): Markup {
  return html`<figure class="snippet"><figcaption><span>${caption}</span><button type="button" class="button needs-script" data-copy>Copy</button></figcaption><pre ${text.includes('\n') ? SCROLLS : WRAPS}><code>${text}</code></pre></figure>`;
}

/** A link for an http(s) address, and plain text for anything else. */
export function webLink(address: string): Markup {
  if (!/^https?:\/\//i.test(address) || !parsesAsUrl(address)) return html`${address}`;
  return html`<a href="${address}" rel="nofollow noopener">${breakable(address.replace(/^https:\/\//, ''))}</a>`;
}

/** Lets a long address wrap after a slash rather than in the middle of a word. */
export function breakable(text: string): Markup {
  return joined(text.split(/(?<=\/)/), html`<wbr>`);
}

export function joined(items: readonly (Markup | string)[], separator: Markup | string = ', '): Markup {
  return html`${items.map((item, index) => [index > 0 && separator, item])}`;
}

export function codeList(items: readonly string[]): Markup {
  return joined(items.map((item) => html`<code>${item}</code>`));
}

export type Fact = [term: string, detail: Markup | string | false | null | undefined];

/** A list of terms, without those that have nothing to say. */
export function factList(facts: Fact[]): Markup | false {
  const stated = facts.filter(([, detail]) => detail && String(detail) !== '');
  return (
    stated.length > 0 &&
    html`<dl class="fact-list">${stated.map(([term, detail]) => html`<div><dt>${term}</dt><dd>${detail}</dd></div>`)}</dl>`
  );
}

/** An input of a server, or a parameter of a tool. */
export interface Field {
  name: string;
  /** Shown as words, not as code. */
  isLabel?: boolean;
  type?: string;
  required: boolean;
  secret?: boolean;
  description?: string;
  choices?: readonly string[];
  default?: string;
  example?: string;
  /** Short remarks, after the others. */
  remarks?: Markup[];
  /** What it holds, across the row's whole width. */
  inside?: Markup | false;
}

export function fieldList(fields: readonly Field[]): Markup {
  const row = ({
    name,
    isLabel,
    type,
    required,
    secret,
    description,
    choices = [],
    remarks = [],
    inside,
    ...values
  }: Field): Markup =>
    html`<div><dt>${isLabel ? name : html`<code>${name}</code>`} <small>${type} ${required ? html`<b>required</b>` : type === undefined && 'optional'} ${secret && html`<b>secret</b>`}</small></dt><dd>${[
      description && html`<p dir="auto">${description}</p>`,
      choices.length > 0 && html`<small>One of ${codeList(choices)}</small>`,
      values.default !== undefined && html`<small>Default <code>${values.default}</code></small>`,
      values.example !== undefined && html`<small>For example <code>${values.example}</code></small>`,
      remarks.map((remark) => html`<small>${remark}</small>`),
    ]}</dd>${inside && html`<dd class="inside">${inside}</dd>`}</div>`;
  return html`<dl class="fields">${fields.map(row)}</dl>`;
}

/** Explains the stand-in for the site's address, until a script has replaced it. */
export function addressNote({ address }: SiteData): Markup | false {
  return (
    address === UNKNOWN_ADDRESS &&
    html`<p class="note" id="address-note">Replace <code>${address}</code> with the address of this site.</p>`
  );
}
