export { fetchBundle } from './bundle.ts';
export { installCrate } from './cargo.ts';
export { cloneFolder, syncClone } from './clone.ts';
export { buildImage, ensureNetwork } from './docker.ts';
export { bundleCommand } from './manifest.ts';
export { installOwnPackage } from './own-package.ts';
export { findStartInstructions } from './start-instructions.ts';
