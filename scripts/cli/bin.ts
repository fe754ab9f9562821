#!/usr/bin/env node
// `validate` runs on every change, so it has a build of its own: a few files where the shared build has dozens.
await (process.argv[2] === 'validate' ? import('./entries/validate.ts') : import('./entries/any-command.ts'));

export {};
