import { spelling } from '../core/suggest.ts';

// What other MCP tools call the same thing, in `spelling` form. The first meaning that fits the place is offered.
const KEYS: Record<string, string[]> = {
  transporttype: ['transport', 'type'],
  registrytype: ['type'],
  registryname: ['registryType', 'type'],
  registrybaseurl: ['index'],
  identifier: ['package', 'image', 'url'],
  packagename: ['package'],
  serverurl: ['url'],
  httpurl: ['url'],
  uri: ['url'],
  httpheaders: ['headers'],
  environment: ['env'],
  environmentvariables: ['env'],
  envvars: ['env', 'environment_variables'],
  env: ['environment_variables', 'environmentVariables'],
  arguments: ['args'],
  packagearguments: ['args'],
  runtimearguments: ['runtime_args'],
  cmd: ['command', 'args'],
  workingdirectory: ['cwd'],
  filesha256: ['sha256'],
  issecret: ['secret'],
  isrequired: ['required'],
  isrepeated: ['multiple'],
  enum: ['choices'],
  title: ['name'],
  displayname: ['name', 'title'],
  category: ['domain'],
  keywords: ['tags'],
  websiteurl: ['homepage'],
  website: ['homepage'],
  repo: ['repository', 'github_repo'],
  branch: ['ref'],
  commit: ['ref'],
  buildcontext: ['context'],
  platform: ['architecture'],
  platforms: ['architecture'],
  arch: ['architecture'],
  safety: ['safety_level'],
  risk: ['safety_level'],
  healthcheck: ['health_test'],
  packages: ['sources'],
  remotes: ['sources'],
};

const VALUES: Record<string, string[]> = {
  http: ['streamable-http', 'remote'],
  streamable: ['streamable-http'],
  httpstream: ['streamable-http'],
  streamablehttp: ['remote'],
  sse: ['remote'],
  stdio: ['command'],
  local: ['stdio', 'command'],
  oci: ['image'],
  docker: ['image', 'registry', 'oci'],
  npx: ['npm'],
  uvx: ['pypi'],
  pip: ['pypi'],
  dxt: ['mcpb'],
  github: ['git'],
  oauth2: ['oauth'],
  production: ['active'],
  stable: ['active'],
  beta: ['experimental'],
  warn: ['warning'],
};

function platformSpelling(word: string): string {
  return word
    .replace(/^(macos|mac|osx)/, 'darwin')
    .replace(/^(win32|win)(?!dows)/, 'windows')
    .replace(/\/?(x64|x8664|amd64)$/, 'amd64')
    .replace(/\/?(aarch64|arm64)$/, 'arm64');
}

/** The allowed name that `word` is another spelling of. Unlike a near miss, this is not a guess. */
export function knownSpelling(word: string, allowed: readonly string[], kind: 'key' | 'value'): string | undefined {
  const plain = spelling(word);
  const table = kind === 'key' ? KEYS : VALUES;
  return (
    allowed.find((name) => platformSpelling(spelling(name)) === platformSpelling(plain)) ??
    (Object.hasOwn(table, plain) ? table[plain]?.find((name) => allowed.includes(name)) : undefined)
  );
}
