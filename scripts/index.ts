// Everything here is a promise to users: see docs/library.md before adding to it.

export { RosterError } from './core/errors.ts';
export type { Diagnostic } from './documents/diagnostic.ts';
export { ValidationError } from './documents/validation-error.ts';
export { generate } from './features/generate/index.ts';
export { type LaunchPlan, type PlanOptions, planLaunch } from './model/launch/plan.ts';
export { chooseSource } from './model/platform.ts';
export { createSearch } from './model/search.ts';
export { findServer } from './model/selection.ts';
export { renderTemplate, type Template } from './model/template.ts';
export type { Catalog, CatalogServer, CatalogTool, Platform, Source } from './model/types.generated.ts';
export { loadCatalog, loadRegistryCatalog } from './workspace/catalog-source.ts';
export { type Validation, validate } from './workspace/validate.ts';
