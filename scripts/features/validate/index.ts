export { renderValidation } from './report.ts';
