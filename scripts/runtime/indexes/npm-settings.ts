import { readFileSync } from 'node:fs';
import ini from 'ini';
import type { Connection } from '../../core/http.ts';
import { asList, isObject, type JsonObject, mapValues, own } from '../../core/json.ts';
import { parseDocument } from '../../documents/document.ts';
import type { SetupContext } from '../setup/context.ts';
import { neutralFolder } from '../setup/neutral-folder.ts';
import { lastWords, runTool } from '../setup/tool.ts';
import { IndexFault } from './release.ts';

/** What npm would use to reach a registry. With these, a thousand packages need no thousand runs of `npm view`. */
export class NpmSettings {
  readonly connection: Connection;
  readonly #values: JsonObject;

  /** The settings that npx starts a server with: the user's and the machine's, and not those of a project. */
  static async read(context: SetupContext): Promise<NpmSettings> {
    const options = { cwd: neutralFolder(), keepsAll: true };
    const result = await runTool(['npm', 'config', 'list', '--json'], context, options);
    const listed = parseDocument('npm', result.stdout, { syntax: 'json' }).document.value;
    if (!result.ok || !isObject(listed))
      throw new IndexFault('not-asked', `npm could not list its settings${lastWords(result)}`);

    // npm leaves out each value that holds a credential, so those come from where it read them.
    const files = [listed.globalconfig, listed.userconfig].map((file) => ini.parse(textIn(file)));
    const variables = Object.entries(context.env).flatMap(([name, value]) => {
      const key = /^npm_config_(.+)/i.exec(name)?.[1];
      if (!key || !value) return [];
      return [[key.startsWith('//') ? key : key.replace(/(?!^)_/g, '-').toLowerCase(), value]];
    });
    const expand = (value: unknown): unknown =>
      typeof value === 'string' ? value.replace(/\$\{(\w+)\??\}/g, (_, name) => context.env[name] ?? '') : value;
    const written = mapValues(Object.assign({}, ...files, Object.fromEntries(variables)), expand);
    return new NpmSettings({ ...written, ...listed });
  }

  private constructor(values: JsonObject) {
    this.#values = values;
    const ca = textIn(values.cafile) || asList(values.ca ?? []).join('\n') || undefined;
    const rejectUnauthorized = values['strict-ssl'] !== false;
    this.connection = {
      proxy: this.#text('https-proxy') ?? this.#text('proxy'),
      noProxy: asList(values.noproxy ?? []).join(',') || undefined,
      tls: ca || !rejectUnauthorized ? { ca, rejectUnauthorized } : undefined,
    };
  }

  registryFor(name: string): string {
    const scoped = name.startsWith('@') ? this.#text(`${name.split('/')[0]}:registry`) : undefined;
    const registry = scoped ?? this.#text('registry');
    if (registry === undefined) throw new IndexFault('not-asked', "npm's settings name no registry");
    return registry;
  }

  /** A credential is stored for one host and path, and goes only to addresses below that. */
  authorizationFor({ host, pathname }: URL): string | undefined {
    const steps = pathname.split('/');
    const parents = steps.map((_, index) => `//${host}${steps.slice(0, steps.length - index).join('/')}`);
    for (const prefix of parents.flatMap((parent) => [`${parent}/`, parent])) {
      const [token, pair, user, password] = ['_authToken', '_auth', 'username', '_password'].map((key) =>
        this.#text(`${prefix}:${key}`),
      );
      if (token) return `Bearer ${token}`;
      if (pair) return `Basic ${pair}`;
      if (user && password)
        return `Basic ${Buffer.from(`${user}:${Buffer.from(password, 'base64')}`).toString('base64')}`;
    }
    return undefined;
  }

  #text(key: string): string | undefined {
    const value = own(this.#values, key);
    return typeof value === 'string' && value.trim() !== '' ? value.trim() : undefined;
  }
}

/** As for npm, a file that cannot be read holds no settings. */
function textIn(file: unknown): string {
  try {
    return typeof file === 'string' ? readFileSync(file, 'utf8') : '';
  } catch {
    return '';
  }
}
