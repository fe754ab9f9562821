export { compareSchemas } from './schema/compare.ts';
