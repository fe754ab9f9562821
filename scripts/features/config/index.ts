export { configPath, openClientFile, serversOf } from './client-file.ts';
export { configOptions } from './options.ts';
export { createEnvFile, describeWrite } from './write.ts';
