import { networkReason, sendRequest } from '../../core/http.ts';
import { inputsUsedBy } from '../../model/launch/source-values.ts';
import type { CatalogServer, RemoteSource } from '../../model/types.generated.ts';
import type { GatheredInputs } from '../../runtime/inputs.ts';
import { Endpoint } from '../../runtime/remote/endpoint.ts';
import { routeTo } from '../../runtime/remote/route.ts';
import { MARK_HINT } from './access.ts';
import { type Observation, observationOf } from './examine.ts';
import { limitsOf, type ObserveOptions } from './request.ts';
import { within } from './target.ts';

/** What a proxy answers when nothing is behind it. Any other status may be the server's way to ask for a key. */
const NOBODY_THERE = [502, 503, 504];

/** Shows whether anything answers at the address of a remote that could not be tried for want of a header's value. */
export async function knock(
  server: CatalogServer,
  source: RemoteSource,
  inputs: GatheredInputs,
  seen: Observation,
  options: ObserveOptions,
): Promise<Observation> {
  const bare = { ...source, headers: undefined };
  const lacksAddress = inputsUsedBy(bare).some((name) => inputs.missing.includes(name));
  if (seen.verdict !== 'missing-input' || source.private || lacksAddress) return seen;

  let endpoint: Endpoint;
  try {
    const route = routeTo(server, bare, () => inputs.values);
    endpoint = new Endpoint(route.plan, route.options);
  } catch (error) {
    return observationOf(error, options.signal);
  }
  const dead = (reason: string): Observation => ({
    verdict: 'unreachable',
    notes: [`nothing answers at its address: ${endpoint.quote(reason)}`, MARK_HINT],
  });
  try {
    // A GET may open a stream that stays silent.
    const { status, body } = await within(limitsOf(server, options), (signal) =>
      sendRequest(endpoint.url, { method: 'POST', signal }),
    );
    await body?.cancel();
    if (NOBODY_THERE.includes(status)) return dead(`HTTP ${status}`);
    return { ...seen, notes: [...seen.notes, `its address answers an empty request with HTTP ${status}`] };
  } catch (error) {
    options.signal.throwIfAborted();
    return dead(networkReason(error));
  }
}
