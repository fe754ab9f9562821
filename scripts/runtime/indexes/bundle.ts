import { displayUrl } from '../../core/download.ts';
import type { Release } from './release.ts';
import { addressOf, discard, get, requireOk } from './request.ts';

/** A GET whose body is dropped, since a link that is signed for GET refuses HEAD. */
export async function findBundle(url: string, signal: AbortSignal): Promise<Release> {
  const reply = await get(addressOf(url), { signal });
  await requireOk(reply);
  await discard(reply.response);
  return { label: displayUrl(url) };
}
