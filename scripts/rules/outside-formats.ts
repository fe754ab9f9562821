import type { RuleInfo } from '../documents/finding.ts';

const error = (id: string, summary: string): RuleInfo => ({ id, severity: 'error', summary });
const warning = (id: string, summary: string): RuleInfo => ({ id, severity: 'warning', summary });

/** Raised while other projects' formats are read. */
export const formatRules = {
  unknownFormat: error('unknown-format', 'A file is in no known format, or could be in several. `--from` names it.'),
  oldFields: warning('old-fields', 'A server in a manager file has fields of the older format, which are ignored.'),
  nonstandard: warning(
    'nonstandard',
    'A record departs from its format but means something clear, so `import` reads it. An error where the owner of the format refuses it.',
  ),
  mixedForms: error(
    'mixed-forms',
    'An `mcpServers` entry mixes a command, a repository and a remote address, or has keys of another form.',
  ),
  runtimeField: error(
    'runtime-field',
    '`port` or `install_path` is in an input file, or two servers in resolved metadata have one port.',
  ),
  githubToken: warning(
    'github-token',
    'No GitHub token is available, so only a public repository clones; or one is written in the file.',
  ),
  readmeFallback: warning(
    'readme-fallback',
    'A repository has no `command`, so starting it depends on its `metadata.json` or its README.',
  ),
  releaseTemplate: error(
    'release-template',
    'A `server.json` still has a stand-in such as `{{VERSION}}` that a release job fills in.',
  ),
  unknownPlaceholder: error(
    'unknown-placeholder',
    'A `{name}`, `${NAME}`, `{{server.name}}` or `required` name is not declared. A warning in a `server.json` header.',
  ),
  headerWithoutValue: warning(
    'header-without-value',
    'A header in a `server.json` has no value, so the user has to supply all of it.',
  ),
  unusedSecret: warning('unused-secret', 'A remote server declares a secret that no header uses.'),
  countMismatch: error('count-mismatch', "A remote catalog's `count` is not the number of its servers."),
  unusableSource: warning(
    'unusable-source',
    'A package cannot be started as it is described, such as a bare binary offered as a bundle. `import` leaves it out.',
  ),
  notAServer: error('not-a-server', 'A Docker entry of type `poci` is a set of commands, not an MCP server.'),
  inferred: warning('inferred', '`import` wrote something that the file implies but does not say.'),
  dropped: warning('dropped', '`import` left out something that an entry has no place for.'),
  kept: warning('kept', '`import` kept what an existing entry says, though the file says otherwise.'),
  refused: error('refused', '`import` cannot write a server, for a reason other than a mistake in its file.'),
};
