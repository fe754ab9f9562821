export { certainGaps } from './schema/certain-gaps.ts';
