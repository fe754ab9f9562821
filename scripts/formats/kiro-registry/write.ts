import { compact, formatJson, type JsonObject } from '../../core/json.ts';
import { parseImage } from '../../model/launch/image.ts';
import { hasExactVersion } from '../../model/launch/pinning.ts';
import { type ProcessPlan, planLaunch } from '../../model/launch/plan.ts';
import { inputsOf, literalOf, type Template } from '../../model/template.ts';
import type { CatalogServer, ImageSource, PackageSource, Source } from '../../model/types.generated.ts';
import { type ExportJob, type ExportOutput, oneDocument } from '../export-job.ts';
import { Inexpressible, type Lose, shortened, writeServers, writeSources } from '../losses.ts';
import { loseSettledInputs, spellReferences } from '../plan-text.ts';

const NAME_LENGTH = 3;
/** What Kiro puts first by itself: `run -i --rm`. */
const DOCKER_WORDS = 3;

/** A package has no version of its own here, so Kiro fetches it at the server's. */
interface Start {
  version: string;
  packages?: JsonObject[];
  remotes?: JsonObject[];
}

export function exportKiroRegistry(job: ExportJob): ExportOutput {
  const ids = new Set(job.servers.map(({ id }) => id));
  const written = writeServers(job.servers, (server, lose) => {
    const name = server.id.length < NAME_LENGTH ? `${server.id}-mcp` : server.id;
    if (name !== server.id && ids.has(name)) throw new Inexpressible(`its id is too short, and ${name} is taken`);
    if (name !== server.id) lose(`its id is too short, so it is called ${name}`);
    const [start] = writeSources(server, lose, (source, loseOfSource) => toStart(server, source, loseOfSource), {
      limit: 1,
    });
    const title = shortened(server.name, 'name', lose);
    return { name, title, description: shortened(server.description, 'description', lose) || title, ...start };
  });
  const document = { servers: written.document.map(([, server]) => ({ server })) };
  return oneDocument(job, 'mcp-registry.json', { ...written, document }, formatJson);
}

function toStart(server: CatalogServer, source: Source, lose: Lose): Start {
  const plan = planLaunch(server, source, { platform: 'linux-amd64' });
  loseSettledInputs(server, source, plan.inputs, lose);
  if (plan.kind === 'remote') {
    const remote = compact({ type: plan.transport, url: fixedText(plan.url), headers: named(plan.headers) });
    return { version: server.version ?? '0.0.0', remotes: [remote] };
  }
  if (source.type !== 'npm' && source.type !== 'pypi' && source.type !== 'image') {
    throw new Inexpressible(`Kiro starts no ${source.type} sources`);
  }
  if (plan.serves) throw new Inexpressible('Kiro starts only packages that speak on stdio');
  if (plan.setup.length > 0) throw new Inexpressible('Kiro does not build an image or create a network');
  if (source.architecture) lose('there is no place for "architecture"');
  const { version, before, after, ...head } =
    source.type === 'image' ? imageOf(source, plan) : packageOf(server, source);
  const positional = (words: Template[]): JsonObject[] =>
    words.map((word) => ({ type: 'positional', value: fixedText(word) }));
  const values = {
    runtimeArguments: positional(before),
    packageArguments: positional(after),
    environmentVariables: named(plan.env),
  };
  return { version, packages: [compact({ ...head, transport: { type: 'stdio' }, ...values })] };
}

interface Parts {
  registryType: string;
  registryBaseUrl?: string;
  identifier: string;
  version: string;
  before: Template[];
  after: Template[];
}

function packageOf(server: CatalogServer, source: PackageSource): Parts {
  if (!hasExactVersion(source)) throw new Inexpressible('Kiro needs an exact version');
  if (source.bin !== undefined) throw new Inexpressible('there is no place for "bin"');
  const wordsOf = (args: PackageSource['args']): Template[] =>
    planLaunch(server, { type: 'command', command: source.type, args }, { platform: 'linux-amd64' }).args;
  return {
    registryType: source.type,
    registryBaseUrl: source.index,
    identifier: source.package,
    version: source.version?.replace(/^==/, '') ?? '',
    before: wordsOf(source.runtime_args),
    after: wordsOf(source.args),
  };
}

function imageOf({ image, volumes }: ImageSource, { args }: ProcessPlan): Parts {
  const { name = '', tag, digest } = parseImage(image) ?? {};
  if (tag === undefined) throw new Inexpressible('Kiro needs an image to have a tag');
  if (volumes?.some((volume) => volume.startsWith('~')))
    throw new Inexpressible('docker does not expand "~" in a volume');
  const position = args.findIndex((word) => literalOf(word) === image);
  const version = digest ? `${tag}@${digest}` : tag;
  return {
    registryType: 'oci',
    identifier: name,
    version,
    before: args.slice(DOCKER_WORDS, position),
    after: args.slice(position + 1),
  };
}

function fixedText(value: Template): string {
  const [input] = inputsOf(value);
  if (input) throw new Inexpressible(`a user can set only variables and headers, and ${input} is needed elsewhere`);
  return spellReferences(value);
}

function named(values: Record<string, Template>): JsonObject[] {
  return Object.entries(values).map(([name, value]) => ({ name, value: spellReferences(value) }));
}
