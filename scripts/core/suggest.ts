import { distance as editDistance } from 'fastest-levenshtein';

/** What is left of a name once case and separators are gone, so that streamableHttp meets streamable-http. */
export function spelling(name: string): string {
  return name.toLowerCase().replace(/[-_\s]/g, '');
}

/** The candidate that `word` most likely misspells. */
export function closest(word: string, candidates: Iterable<string>): string | undefined {
  const wanted = spelling(word);
  const letters = (text: string): string => [...text].sort().join('');
  let best: string | undefined;
  let bestDistance = (wanted.length < 6 ? 1 : 2) + 1;
  for (const candidate of candidates) {
    const offered = spelling(candidate);
    if (Math.abs(offered.length - wanted.length) >= bestDistance) continue;
    let distance = editDistance(wanted, offered);
    // Two swapped letters are one slip.
    if (distance === 2 && letters(wanted) === letters(offered)) distance = 1;
    if (distance < bestDistance) {
      best = candidate;
      bestDistance = distance;
    }
  }
  return best;
}

export function didYouMean(word: string, candidates: Iterable<string>): string | undefined {
  return suggestion(closest(word, candidates));
}

function suggestion(match: string | undefined): string | undefined {
  return match === undefined ? undefined : `did you mean "${match}"?`;
}

const BUCKET_SIZE = 64;
const EDGE_LENGTHS = [3, 6, 12];

/** `didYouMean` over thousands of candidates. */
export function suggester(candidates: Iterable<string>): (word: string) => string | undefined {
  const findClosest = closestFinder(candidates);
  return (word) => suggestion(findClosest(word));
}

/** `closest` over thousands of candidates: each word is compared only with a few that start or end like it. */
export function closestFinder(candidates: Iterable<string>): (word: string) => string | undefined {
  const edges = (name: string): string[] => {
    const letters = spelling(name);
    const half = Math.floor(letters.length / 2);
    return [...EDGE_LENGTHS, half].flatMap((length) => [`^${letters.slice(0, length)}`, `${letters.slice(-length)}$`]);
  };
  let buckets: Map<string, string[]> | undefined;
  return (word) => {
    if (!buckets) {
      buckets = new Map();
      for (const candidate of candidates) {
        for (const edge of ['', ...edges(candidate)]) {
          const bucket = buckets.get(edge) ?? [];
          if (bucket.length < BUCKET_SIZE) buckets.set(edge, [...bucket, candidate]);
        }
      }
    }
    return closest(word, new Set([...edges(word), ''].flatMap((edge) => buckets?.get(edge) ?? [])));
  };
}
