import { asList, compact, isObject, own, valueAt } from '../../core/json.ts';
import { spelling } from '../../core/suggest.ts';
import type { Place } from '../../documents/finding.ts';
import type { Auth } from '../../model/types.generated.ts';
import type { Draft } from '../draft.ts';
import { derivedName } from '../inputs.ts';

const isText = (value: unknown): value is string => typeof value === 'string' && value !== '';

/** An entry's OAuth settings, which Cursor keeps under `auth` and the others under `oauth`. Codex has `scopes` beside them. */
export function readOauth(entry: Place, draft: Draft): Auth | undefined {
  const fields = valueAt(entry.document.value, entry.path) as Record<string, unknown>;
  const holder = ['oauth', 'auth'].find((key) => isObject(fields[key]));
  if (holder === undefined && fields.scopes === undefined) return undefined;
  const settings = (holder === undefined ? {} : fields[holder]) as Record<string, unknown>;
  if (settings.enabled === false) return undefined;
  const at = (key: string): Place => ({ ...entry, path: [...entry.path, holder ?? '', key] });
  const unread = new Map(Object.keys(settings).map((key) => [spelling(key), key]));
  const take = (name: string): [value: unknown, place: Place] => {
    const key = unread.get(name) ?? name;
    unread.delete(name);
    return [own(settings, key), at(key)];
  };

  const [clientId, idPlace] = take('clientid');
  const hasFixedId = isText(clientId) && !/[${]/.test(clientId);
  if (!hasFixedId && clientId !== undefined) draft.drop(idPlace);
  const [clientSecret, secretPlace] = take('clientsecret');
  const secret = isText(clientSecret)
    ? draft.declare(derivedName(draft.id, 'client_secret'), { secret: true }, secretPlace)
    : undefined;
  if (secret) draft.hide(secretPlace, `the client secret becomes the secret input ${secret.input}`);
  const scopes = take('scopes')[0] ?? take('scope')[0] ?? fields.scopes;
  const [port] = take('callbackport');
  take('enabled');
  for (const key of unread.values()) draft.drop(at(key));
  return compact({
    type: 'oauth',
    client_id: hasFixedId ? clientId : undefined,
    client_secret: secret && draft.value([secret], secretPlace),
    scopes: asList(scopes).flatMap((item) => (isText(item) ? item.split(' ').filter(Boolean) : [])),
    callback_port: typeof port === 'number' ? port : undefined,
  });
}
