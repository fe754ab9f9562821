export { type FoundServer, readClientFile } from './client-file.ts';
export { Judge } from './judge.ts';
export { identityOf, scriptOf, startOf } from './start.ts';
