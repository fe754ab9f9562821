export { diffCatalogs } from './catalogs.ts';
export { withoutQuotes } from './change.ts';
export { draftChangeset, renewChangeset } from './changesets.ts';
export { compareWithBase, lacksMajorChangeset } from './compare.ts';
export { changelogEntry, diffForPrograms, markdownDiff, prettyDiff } from './report.ts';
export { certainGaps } from './schema/certain-gaps.ts';
