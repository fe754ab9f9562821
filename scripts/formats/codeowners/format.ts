import type { Format } from '../format.ts';

/** GitHub's CODEOWNERS, from entries' `owners` and the settings' `reviewers`. */
export const codeowners: Format = {
  name: 'codeowners',
  writer: { load: async () => (await import('./write.ts')).exportCodeowners, unit: 'server', filtersTools: true },
};
