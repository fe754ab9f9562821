export { browserSignIn } from './browser.ts';
export { type StartFlags, startupFromFlags } from './flags.ts';
