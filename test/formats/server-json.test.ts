import { describe, expect, test } from 'vitest';
import { toServerJson } from '../../scripts/formats/server-json/write.ts';
import { catalogServer } from '../../scripts/model/catalog.ts';
import { entry as nativeEntry } from '../support/registry.ts';
import { diagnosticsOf, findingsOf, imported, npmPackage, record, SHA } from './support.ts';

const check = (fields) => findingsOf('server.json', record(fields));
const schema = (date) => `https://static.modelcontextprotocol.io/schemas/${date}/server.schema.json`;
const withPackage = (fields) => ({ packages: [npmPackage(fields)] });
const withRemote = (fields) => ({
  packages: undefined,
  remotes: [{ type: 'streamable-http', url: 'https://example.com/mcp', ...fields }],
});
const bundle = (file, fields) => ({
  registryType: 'mcpb',
  identifier: `https://example.com/${file}`,
  fileSha256: SHA,
  transport: { type: 'stdio' },
  ...fields,
});
const image = (fields) =>
  withPackage({ registryType: 'oci', identifier: 'example/ledger:1', version: undefined, ...fields });
const named = (name, value, more) => ({ type: 'named', name, value, ...more });
const positional = (value) => ({ type: 'positional', value });
const entryOf = async (fields) => (await imported('server.json', record(fields))).entry();

const SNAKE_PACKAGE = {
  registry_type: 'npm',
  identifier: 'ledger',
  version: '1.4.0',
  transport: { type: 'stdio' },
  environment_variables: [{ name: 'LEDGER_PIN', is_required: true, is_secret: true }],
};

describe('validate', () => {
  test.each(['2025-09-16', '2025-09-29', '2025-10-11', '2025-10-17', '2025-12-11'])(
    'schema version %s passes',
    (date) => {
      expect(check({ $schema: schema(date) })).toEqual([]);
    },
  );

  test('snake_case passes in 2025-07-09, and is one warning under a later schema', () => {
    expect(check({ $schema: schema('2025-07-09'), status: 'active', packages: [SNAKE_PACKAGE] })).toEqual([]);
    expect(check({ packages: [SNAKE_PACKAGE] })).toEqual(['warning nonstandard /packages/0/registry_type']);
  });

  test.each([
    ['a misspelt key', withPackage({ enviromentVariables: [] }), 'error unknown-key /packages/0/enviromentVariables'],
    [
      'snake_case among camelCase',
      withPackage({ environmentVariables: [{ name: 'A', is_secret: true }] }),
      'error unknown-key /packages/0/environmentVariables/0/is_secret',
    ],
    ['a key of its own', { licence: 'MIT' }, 'warning unknown-key /licence'],
    ['a name with no namespace', { name: 'ledger' }, 'error invalid-value /name'],
    ['a long description', { description: 'x'.repeat(101) }, 'error invalid-value /description'],
    ['no version', { version: undefined }, 'error missing-field '],
    ['a range', { version: '^1.0.0' }, 'error invalid-value /version'],
    ['an empty repository', { repository: {} }, 'error nonstandard /repository'],
    [
      'an unknown kind of package',
      withPackage({ registryType: 'gem' }),
      'error invalid-value /packages/0/registryType',
    ],
    ['an image with a version', image({ version: '1' }), 'error nonstandard /packages/0/version'],
    [
      'a bundle with no digest',
      { packages: [bundle('a.mcpb', { fileSha256: undefined })] },
      'error missing-field /packages/0',
    ],
    [
      'a value in the name of an argument',
      withPackage({ packageArguments: [named('--port 80')] }),
      'error invalid-value /packages/0/packageArguments/0/name',
    ],
    [
      'an undeclared variable in an argument',
      withPackage({ packageArguments: [positional('{dir}')] }),
      'error unknown-placeholder /packages/0/packageArguments/0/value',
    ],
    [
      'an undeclared variable in an address',
      withRemote({ url: 'https://{team}.example.com' }),
      'error unknown-placeholder /remotes/0/url',
    ],
    [
      'an undeclared variable in a header',
      withRemote({ headers: [{ name: 'A', value: '{key}' }] }),
      'warning unknown-placeholder /remotes/0/headers/0/value',
    ],
    [
      'a header with no value',
      withRemote({ headers: [{ name: 'A' }] }),
      'warning header-without-value /remotes/0/headers/0/name',
    ],
    ['a remote without TLS', withRemote({ url: 'http://example.com/mcp' }), 'error nonstandard /remotes/0/url'],
    [
      'a default for a secret',
      withPackage({ environmentVariables: [{ name: 'A', isSecret: true, default: 'tr0ub4dor' }] }),
      'error secret-default /packages/0/environmentVariables/0/default',
    ],
    [
      'an unknown architecture',
      { packages: [bundle('a.mcpb', { architecture: 'linux-mips' })] },
      'error invalid-value /packages/0/architecture',
    ],
    [
      'two bundles for one platform',
      { packages: ['a.mcpb', 'b.mcpb'].map((file) => bundle(file, { architecture: 'linux-amd64' })) },
      'warning shadowed-source /packages/1',
    ],
    ['a tarball as a bundle', { packages: [bundle('a.tar.gz')] }, 'warning unusable-source /packages/0/identifier'],
    ['a version to be filled in', { version: '<<Version>>' }, 'error release-template /version'],
    [
      'a digest to be filled in',
      { packages: [bundle('a.mcpb', { fileSha256: '{{SHA}}' })] },
      'error release-template /packages/0/fileSha256',
    ],
  ])('%s', (_, fields, expected) => {
    expect(check(fields)).toEqual([expected]);
  });

  test('a finding in a respelt record of an API page cites its own line', () => {
    const broken = record({
      $schema: undefined,
      packages: [{ ...SNAKE_PACKAGE, environment_variables: [{ name: 'A', is_secret: 'yes' }] }],
    });
    const text = JSON.stringify({ servers: [{ server: record() }, { server: broken }], metadata: {} }, null, 2);
    const line = text.split('\n').findIndex((one) => one.includes('is_secret')) + 1;
    expect(diagnosticsOf('page.json', text)).toMatchObject([{ rule: 'wrong-type', line }]);
  });
});

describe('import', () => {
  test('snake_case and an empty repository are read as meant', async () => {
    expect(await entryOf({ repository: {}, packages: [SNAKE_PACKAGE] })).toEqual({
      name: 'ledger',
      description: 'Reads the ledger.',
      domain: 'code',
      status: 'testing',
      safety_level: 'low',
      version: '1.4.0',
      official_name: 'com.example/ledger',
      inputs: { LEDGER_PIN: { secret: true } },
      sources: [{ type: 'npm', package: 'ledger', version: '1.4.0', env: { LEDGER_PIN: '${LEDGER_PIN}' } }],
    });
  });

  test('what a launcher adds is not repeated, and -e becomes the environment', async () => {
    const token = named('-e', 'LEDGER_PIN={pin}', { isRequired: true, variables: { pin: { isSecret: true } } });
    const runtimeArguments = [
      positional('run'),
      named('-i'),
      named('--rm', 'true', { format: 'boolean' }),
      token,
      positional('example/ledger'),
    ];
    const { inputs, sources } = await entryOf(image({ runtimeArguments }));
    expect(inputs).toEqual({ LEDGER_PIN: { secret: true } });
    expect(sources).toEqual([{ type: 'image', image: 'example/ledger:1', env: { LEDGER_PIN: '${LEDGER_PIN}' } }]);
  });

  test('a runtime argument that npx would run as a package goes to the server', async () => {
    const { sources } = await entryOf(withPackage({ runtimeArguments: [named('-y'), positional('mcp')] }));
    expect(sources).toEqual([{ type: 'npm', package: '@example/ledger', version: '1.4.0', args: ['mcp'] }]);
  });

  test('arguments become groups and switches, with input names that start with the id', async () => {
    const packageArguments = [
      named('--port', undefined, { default: '8080' }),
      named('--read-only', undefined, { format: 'boolean' }),
      named('--stdio'),
      { type: 'positional', valueHint: 'path', isRequired: true, isRepeated: true, default: '/path/to/files' },
    ];
    const transport = { type: 'streamable-http', url: 'http://localhost:{port}/mcp' };
    const { inputs, sources } = await entryOf(withPackage({ packageArguments, transport }));
    expect(inputs).toEqual({
      LEDGER_PORT: { default: '8080' },
      LEDGER_READ_ONLY: { required: false },
      LEDGER_PATH: { example: '/path/to/files', multiple: true },
    });
    expect(sources[0]).toMatchObject({
      args: [
        ['--port', '${LEDGER_PORT}'],
        { when: 'LEDGER_READ_ONLY', args: ['--read-only'] },
        '--stdio',
        '${LEDGER_PATH}',
      ],
      endpoint: 'http://localhost:${LEDGER_PORT}/mcp',
    });
  });

  test('a header with no value, or an undeclared token in one, is a secret input', async () => {
    const headers = [{ name: 'X-Team' }, { name: 'Authorization', value: 'Bearer {pass}' }];
    const { inputs, sources } = await entryOf(withRemote({ headers }));
    expect(inputs).toEqual({ LEDGER_X_TEAM: { secret: true, required: false }, LEDGER_PASS: { secret: true } });
    expect(sources[0].headers).toEqual({ 'X-Team': '${LEDGER_X_TEAM}', Authorization: 'Bearer ${LEDGER_PASS}' });
  });

  test('a name makes an input secret only when it ends like one', async () => {
    const environmentVariables = ['API_KEY', 'MAX_TOKENS'].map((name) => ({ name, isRequired: true }));
    expect((await entryOf(withPackage({ environmentVariables }))).inputs).toEqual({
      API_KEY: { secret: true },
      MAX_TOKENS: {},
    });
  });

  test("a bundle's platform is inferred from an unambiguous file name, and that is said", async () => {
    const files = ['a_darwin_arm64.mcpb', 'a-win-x64.mcpb', 'a-minimal.mcpb', 'a-linux-darwin-amd64.mcpb'];
    const { entry, said } = await imported('server.json', record({ packages: files.map((file) => bundle(file)) }));
    expect(entry().sources.map(({ architecture }) => architecture)).toEqual([
      'darwin-arm64',
      'windows-amd64',
      undefined,
      undefined,
    ]);
    expect(said('inferred')).toHaveLength(2);
  });

  test('a source that cannot be used is dropped with its inputs, and the others stay', async () => {
    const packages = [
      bundle('a.tar.gz', { environmentVariables: [{ name: 'ONLY_HERE' }] }),
      npmPackage({ identifier: 'Not A Name' }),
      npmPackage(),
    ];
    const { entry, said } = await imported('server.json', record({ packages }));
    expect(entry().sources).toEqual([{ type: 'npm', package: '@example/ledger', version: '1.4.0' }]);
    expect(entry().inputs).toBeUndefined();
    expect(said('dropped')).toHaveLength(2);
  });

  test('a record with no way to start is a stub, but one whose only way is broken is refused', async () => {
    expect((await entryOf({ packages: undefined })).status).toBe('stub');
    for (const fields of [{ packages: [bundle('a.exe')] }, { packages: undefined, pakages: [npmPackage()] }]) {
      expect(await imported('server.json', record(fields))).toMatchObject({ imported: [], refused: [{}] });
    }
  });

  test('of several versions the flagged one is kept, or else the highest', async () => {
    const row = (version, isLatest) => ({
      server: record({ version }),
      _meta: { 'io.modelcontextprotocol.registry/official': { isLatest } },
    });
    const versionOf = async (servers) => (await imported('page.json', { servers })).entry().version;
    expect(await versionOf([row('1.9.0'), row('1.10.0'), row('1.2.0')])).toBe('1.10.0');
    expect(await versionOf([row('2.0.0', false), row('1.0.0', true)])).toBe('1.0.0');
  });
});

describe('export', () => {
  const write = (fields, options = { namespace: 'com.example' }) =>
    toServerJson(catalogServer('ledger', nativeEntry(fields)), options);
  const perPlatform = {
    sources: [
      { type: 'mcpb', url: 'https://example.com/a.mcpb', sha256: SHA, architecture: ['linux-amd64', 'linux-arm64'] },
    ],
  };

  test("a description is cut to 100 characters, and the version is the first package's", () => {
    const { json, losses } = write({ description: '🙂'.repeat(150) });
    expect(json).toMatchObject({ name: 'com.example/ledger', version: '1.4.0', description: `${'🙂'.repeat(49)}…` });
    expect(losses).toContain('its description is cut to 100 characters');
    expect(write(perPlatform).json.version).toBe('0.0.0');
  });

  test('architecture is on each package, or with --official in _meta, and both come back', async () => {
    const [plain, official] = [write(perPlatform).json, write(perPlatform, { official: true }).json];
    expect(plain.packages.map(({ architecture }) => architecture)).toEqual(['linux-amd64', 'linux-arm64']);
    expect(JSON.stringify(official.packages)).not.toContain('architecture');
    for (const json of [plain, official])
      expect((await imported('a.json', json)).entry().sources).toEqual(perPlatform.sources);
  });

  test('a server with only a command cannot be written, and the reason is given', () => {
    expect(write({ sources: [{ type: 'command', command: 'ledger' }] })).toEqual({
      losses: ['the format has no command sources'],
    });
  });
});
