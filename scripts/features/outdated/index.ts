export { isCommit } from './compare-git.ts';
export { type Pin, pinsOf, shortVersion } from './pins.ts';
export type { Standing } from './standing.ts';
export { compare, type Surveyed, serversToSurvey, survey } from './survey.ts';
