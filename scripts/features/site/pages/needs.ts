import { html } from 'hono/html';
import { needsCredentials, statedCredential } from '../../../model/auth.ts';
import { isRequired } from '../../../model/launch/source-values.ts';
import { findServer } from '../../../model/selection.ts';
import type { Auth, CatalogServer } from '../../../model/types.generated.ts';
import type { Markup } from '../shared/markup.ts';
import type { SiteData } from '../site-data.ts';
import { codeList, factList, fieldList, joined } from './parts.ts';

const SIGN_IN: Record<Auth['type'], string> = {
  none: 'No sign-in.',
  api_key: 'An API key.',
  bearer: 'A bearer token.',
  oauth: 'A sign-in with OAuth. Your client opens a browser the first time.',
};

function describeSignIn(server: CatalogServer): string {
  if (needsCredentials(server) && !statedCredential(server)) return 'A secret, among its settings.';
  return server.auth ? SIGN_IN[server.auth.type] : 'The entry does not say whether it needs a sign-in.';
}

/** What a user has to supply or start first. */
export function needs(server: CatalogServer, site: SiteData): Markup {
  const linksTo = (ids: readonly string[] = []): Markup =>
    joined(
      ids.map((id) => {
        const other = findServer(site.catalog, id);
        return other ? html`<a href="../${other.id}/">${other.name}</a>` : id;
      }),
    );
  const inputs = Object.entries(server.inputs).map(([name, input]) => ({
    ...input,
    name,
    type: input.multiple ? 'one or more' : undefined,
    required: isRequired(input),
  }));
  return html`<p>${describeSignIn(server)} ${inputs.length > 0 ? 'It takes these settings:' : 'It has no settings.'}</p>
${inputs.length > 0 && html`<div class="panel">${fieldList(inputs)}</div>`}${factList([
  ['Scopes', codeList(server.auth?.scopes ?? [])],
  ['Requires', linksTo(server.dependencies?.required)],
  ['Works with', linksTo(server.dependencies?.optional)],
])}`;
}
