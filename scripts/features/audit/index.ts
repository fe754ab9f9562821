export { type FoundServer, readClientFile } from './client-file.ts';
export { Judge } from './judge.ts';
export { identityOf, startOf } from './start.ts';
