import pLimit, { type LimitFunction } from 'p-limit';

const queues = new Map<string, LimitFunction>();

/** Does `work` while no other work has one of these keys. They are taken in order, so that two cannot wait for each other. */
export function inTurn<T>(keys: Iterable<string>, work: () => Promise<T>): Promise<T> {
  const [first, ...rest] = [...new Set(keys)].sort();
  if (first === undefined) return work();
  const queue = queues.get(first) ?? pLimit(1);
  queues.set(first, queue);
  return queue(() => inTurn(rest, work));
}
