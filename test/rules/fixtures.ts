import { entryText, GITHUB_TOKEN, LEDGER } from '../support/marked.ts';

const ledger = (lines, others = {}) => ({ [LEDGER]: entryText(lines), ...others });
const server = (id, lines) => ({ [`registry/servers/${id}/server.yaml`]: entryText(lines) });
const sources = (...flows) => `sources:\n${flows.map((flow) => `  - { ${flow} }`).join('\n')}`;
const npm = (more = '') => `type: npm, package: ledger, version: 1.0.0, ${more}`;
const image = (more = '') => `type: image, image: "example/ledger:1", ${more}`;
const config = (text) => ledger('', { 'registry/config.yaml': text });
const LOCK = 'registry/servers/ledger/tools.lock.json';

const schema = (text, others = {}, role = 'input') =>
  ledger(`tools:\n  post: { description: Posts., ${role}_schema: schemas/post.json }`, {
    'schemas/post.json': text,
    ...others,
  });
const object = (properties, more = '') => `{ "type": "object", "properties": { ${properties} }${more} }`;
const lock = (...tools) => {
  const rows = tools.map(
    ([name, input = '{ "type": "object" }']) =>
      `{ "name": ${name}, "inputSchema": ${input}, "digest": "sha256:${'a'.repeat(64)}" }`,
  );
  return {
    [LOCK]: `{ "schema_version": 1, "source": "npm", "protocol": "2025-06-18", "tools": [\n${rows.join(',\n')}\n] }`,
  };
};

/** tools_registry.json, with each tool given as the JSON members that differ from a valid one. */
function tools(...changes) {
  const valid = {
    id: 'books.post',
    name: 'Post',
    description: 'Posts.',
    domain: 'finance',
    status: 'active',
    safety_level: 'low',
    auth_required: false,
    mcp_server_path: 'servers/books',
  };
  const rows = changes.map((members) => {
    const rest = Object.entries(valid).filter(([key]) => !members.includes(`"${key}"`));
    return `{ ${[...rest.map(([key, value]) => `"${key}": ${JSON.stringify(value)}`), members].filter(Boolean).join(', ')} }`;
  });
  return {
    'registry/tools_registry.json': `{ "version": "1", "last_updated": "2026-01-31T09:00:00Z", "tools": [\n${rows.join(',\n')}\n] }`,
    'servers/books/main.py': '',
  };
}

/** For each rule: registries with no findings at all, and registries with the whole list of theirs. */
export const FIXTURES = {
  'unreadable-file': {
    pass: [{ [LEDGER]: `\uFEFF${entryText('notes: café')}` }],
    fail: [
      [{ [LEDGER]: Buffer.from(entryText('notes: café'), 'latin1') }, `error unreadable-file: not UTF-8 @ ${LEDGER}`],
      [{ [LEDGER]: Buffer.from(`\uFEFF${entryText()}`, 'utf16le') }, `error unreadable-file: not UTF-8 @ ${LEDGER}`],
    ],
  },
  limit: {
    pass: [ledger('x-base: &base { owners: [finance] }\nx-more: { <<: *base }')],
    fail: [[ledger('x-self: &self [»*self]'), 'error limit: may not refer to itself']],
  },
  syntax: {
    pass: [{ [LEDGER]: `---\n${entryText('# a comment')}---\n` }],
    fail: [
      [ledger('tags:\n»\t- a'), 'error syntax: tabs'],
      [ledger('sources:\n  - package: »@example/ledger # ours'), 'error syntax: write "@example/ledger"'],
      [ledger('x-args: [--key, »${KEY}, --quiet]'), 'error syntax: write "${KEY}"'],
      [ledger('x-args: [»--key=${KEY}]'), 'error syntax: write "--key=${KEY}"'],
      [ledger('notes: Beware»: it writes'), 'error syntax: write "Beware: it writes"'],
      [ledger('version: »{{VERSION}}'), 'error syntax: "{{" needs quotes'],
      [ledger('»<<<<<<< ours\nnotes: a\n=======\nnotes: b\n>>>>>>> theirs'), 'error syntax: merge conflict'],
      [ledger('»```'), 'error syntax: Markdown code block'],
      [ledger('notes:»\u00a0pasted'), 'error syntax: no-break space'],
      [ledger('notes»:cramped'), 'error syntax: a space is missing'],
      [ledger('»---\nname: Another'), 'error syntax: more than one YAML document'],
      [{ 'registry/servers/a/server.json': '{ "name": "A"», }' }, 'error syntax: comma after the last item'],
      [{ 'registry/servers/a/server.json': '{\n  »// ours\n  "name": "A" }' }, 'error syntax: does not allow comments'],
      [{ 'registry/servers/a/server.json': '{\n»<<<<<<< ours\n}' }, 'error syntax: merge conflict'],
      [{ 'registry/servers/a/server.json': '' }, 'error syntax: empty @ registry/servers/a/server.json'],
    ],
  },
  'duplicate-key': {
    pass: [tools('"notes": "a: \\"b\\": c\\\\"')],
    fail: [
      [ledger('notes: one\n»notes: two\ndomain: »finanse'), 'error duplicate-key: line 5', 'error unknown-domain'],
      [tools('"notes": "one", »"notes": "two"'), 'error duplicate-key: "notes" appears twice'],
    ],
  },
  'missing-field': {
    pass: [ledger(sources(npm()))],
    fail: [
      [
        { [LEDGER]: '»name: A\ndescription: B\ndomain: code\nstatus: stub\n' },
        'error missing-field: low, medium, high, restricted',
      ],
      [ledger('sources:\n  - »type: npm\n    version: 1.0.0'), 'error missing-field: "package"'],
      [ledger('sources:\n  - »url: https://example.com/mcp'), 'error missing-field: remote, npm'],
    ],
  },
  'unknown-key': {
    pass: [ledger(`x-team: { any: [1] }\n${sources(npm('x-note: 1'))}`)],
    fail: [
      [
        { [LEDGER]: entryText().replace('description', '»descripton') },
        'error unknown-key: did you mean "description"?',
      ],
      [ledger('»colour: red'), 'error unknown-key: must start with "x-"'],
      [ledger('»__proto__: { status: active }'), 'error unknown-key'],
      [ledger(sources('»registry_type: npm, package: a')), 'error unknown-key: did you mean "type"?'],
      [
        ledger(sources('type: remote, url: "https://example.com", »transportType: sse')),
        'error unknown-key: did you mean "transport"?',
      ],
      [tools('»"owner_team": "a", »"input_shema": null'), 'warning unknown-key', 'error unknown-key: "input_schema"'],
    ],
  },
  'wrong-type': {
    pass: [ledger('version: "1.10"\nnotes: 2026-01-31')],
    fail: [
      [ledger('version: »1.10'), 'error wrong-type: write "1.10"'],
      [ledger('tags: »one'), 'error wrong-type: must be a list'],
      [ledger('»notes:'), 'error wrong-type: is empty'],
      [
        ledger(sources(npm('args: [--port, »80], env: { DEBUG: »true }'))),
        'error wrong-type: write "80"',
        'error wrong-type: write "true"',
      ],
      [{ [LEDGER]: '# nothing\n' }, `error wrong-type: the file is empty @ ${LEDGER}`],
    ],
  },
  'invalid-value': {
    pass: [
      ledger(`repository: https://git.example.com/Group/Sub/Name\n${sources(npm('architecture: [linux-arm64]'))}`),
    ],
    fail: [
      [ledger('status: »production'), 'error invalid-value: did you mean "active"?'],
      [ledger('name: »" "'), 'error invalid-value: must not be blank'],
      [ledger('repository: »git@example.com:a/b.git'), 'error invalid-value: https://'],
      [ledger('inputs:\n  »api-key: {}'), 'error invalid-value: capitals'],
      [
        ledger(sources('type: remote, url: "https://example.com", transport: »streamableHttp')),
        'error invalid-value: "streamable-http"?',
      ],
      [ledger(sources('type: »docker, image: "a/b:1"')), 'error invalid-value: did you mean "image"?'],
      [ledger(sources(npm('architecture: »win32-x64'))), 'error invalid-value: "windows-amd64"?'],
      [
        ledger(sources('type: git, repository: "https://example.com/a/b", ref: »--upload-pack=x')),
        'error invalid-value',
      ],
    ],
  },
  'misplaced-file': {
    pass: [ledger('', { 'registry/README.md': 'Hello', 'registry/servers/ledger/NOTES.md': 'Hello' })],
    fail: [
      [
        ledger('', { 'registry/servers/wiki.yaml': entryText() }),
        'error misplaced-file: registry/servers/wiki/server.yaml @ registry/servers/wiki.yaml',
      ],
      [
        ledger('', { 'registry/wiki.yaml': `»${entryText()}` }),
        'error misplaced-file: registry/servers/<id>/server.yaml',
      ],
      [ledger('', { 'registry/old/a/b.json': {} }), 'error misplaced-file @ registry/old/a/b.json'],
      [
        ledger('', { 'registry/config.yml': 'name: A' }),
        'error misplaced-file: registry/config.yaml @ registry/config.yml',
      ],
      [
        ledger('', { 'registry/domains_taxonomy.json': {} }),
        'error misplaced-file: two taxonomies @ registry/domains_taxonomy.json',
      ],
      [
        ledger('', { 'registry/servers/ledger/server.yml': entryText() }),
        'error misplaced-file: two entries @ registry/servers/ledger/server.yml',
      ],
      [
        { 'registry/servers/a/Server.YAML': entryText() },
        'error misplaced-file: server.yaml @ registry/servers/a/Server.YAML',
      ],
      [
        { 'registry/servers/a/server.json': '»{ "name": "com.example/a", "version": "1", "packages": [] }' },
        'error misplaced-file: mcp-roster import',
      ],
    ],
  },
  'missing-file': {
    pass: [
      ledger('', {
        'domains_taxonomy.json': null,
        'registry/domains_taxonomy.json': { version: '1', domains: [{ id: 'finance', name: 'F' }] },
      }),
    ],
    fail: [
      [{ 'registry/servers/a/README.md': '' }, 'error missing-file: has no entry @ registry/servers/a'],
      [ledger('', { 'domains_taxonomy.json': null }), 'error missing-file @ domains_taxonomy.json'],
    ],
  },
  'unknown-rule': {
    pass: [config('rules: { unpinned: off, syntax: error }'), config('# nothing yet\n')],
    fail: [
      [config('rules: { »unpined: error }'), 'error unknown-rule: did you mean "unpinned"?'],
      [config('rules: { leaked-token: »off }'), 'error unknown-rule: cannot be lowered'],
    ],
  },
  'empty-registry': { pass: [tools('')], fail: [[{}, 'warning empty-registry @ domains_taxonomy.json']] },
  'invalid-id': {
    pass: [server('constructor', ''), server('3d.print_v2-x', ''), server('a'.repeat(100), '')],
    fail: ['Ledger', 'nul', 'com1.x', '__proto__', 'a'.repeat(101)].map((id) => [
      server(id, ''),
      `error invalid-id: rename @ registry/servers/${id}/server.yaml`,
    ]),
  },
  'duplicate-id': {
    pass: [ledger('replaces: [books]')],
    fail: [
      [
        ledger('', {
          'registry/more.yaml':
            'servers:\n  »ledger: { name: A, description: B, category: code, source: { type: registry, image: "a/b:1" } }',
        }),
        'error duplicate-id: server id "ledger"',
      ],
      [ledger('replaces: [»wiki]', server('wiki', '')), 'error duplicate-id: "wiki"'],
      [tools('', '"id": »"books.post"'), 'error duplicate-id: tool id'],
      [ledger('', lock(['"post"'], ['»"post"'])), 'error duplicate-id: "ledger.post"'],
      [
        ledger('', {
          'domains_taxonomy.json':
            '{ "version": "1", "domains": [{ "id": "finance", "name": "A" }, { "id": »"finance", "name": "B" }] }',
        }),
        'error duplicate-id: domain',
      ],
    ],
  },
  'unknown-domain': {
    pass: [ledger('tools: { post: { description: Posts., domain: code } }')],
    fail: [
      [ledger('domain: »finanse'), 'error unknown-domain: did you mean "finance"?'],
      [
        ledger('tools: { post: { description: Posts., domain: »constructor } }'),
        'error unknown-domain: code or finance',
      ],
      [tools('"domain": »"weather"'), 'error unknown-domain'],
    ],
  },
  'unknown-subdomain': {
    pass: [ledger('domain: code\nsubdomain: review')],
    fail: [[ledger('domain: code\nsubdomain: »reveiw'), 'error unknown-subdomain: did you mean "review"?']],
  },
  'bad-path': {
    pass: [ledger('path: ./servers/ledger/', { 'servers/ledger/main.ts': '' })],
    fail: [
      [ledger('path: »servers/gone'), 'warning bad-path: does not exist'],
      [tools('"input_schema": »"schemas/gone.json"'), 'error bad-path: does not exist'],
      [tools('"mcp_server_path": »"servers/Books"'), 'error bad-path: letter case from "servers/books"'],
      [tools('"mcp_server_path": »"servers\\\\books"'), 'error bad-path: backslash'],
      [
        tools('"input_schema": »"../outside.json", "output_schema": »"/etc/passwd"'),
        'error bad-path: leaves',
        'error bad-path: leaves',
      ],
      [tools('"input_schema": »"servers/books"'), 'error bad-path: is a folder'],
      [ledger('path: »registry'), 'error bad-path: not under servers/'],
    ],
  },
  'unknown-server': {
    pass: [
      ledger('replaces: [books]', {
        ...server('wiki', 'dependencies: { required: [books] }'),
        'registry/config.yaml': 'profiles: { all: { servers: [books, wiki] } }',
      }),
    ],
    fail: [
      [config('profiles: { team: { servers: [»legder] } }'), 'error unknown-server: did you mean "ledger"?'],
      [
        ledger('dependencies: { required: [»db], optional: [»cache] }'),
        'error unknown-server',
        'warning unknown-server',
      ],
    ],
  },
  'dependency-cycle': {
    pass: [
      {
        ...server('a', 'dependencies: { required: [b, c] }'),
        ...server('b', 'dependencies: { required: [c] }'),
        ...server('c', 'dependencies: { optional: [a] }'),
      },
    ],
    fail: [
      [
        { ...server('a', 'dependencies: { required: [b] }'), ...server('b', 'dependencies: { required: [»a] }') },
        'error dependency-cycle: a → b → a',
      ],
      [ledger('dependencies: { required: [»ledger] }'), 'error dependency-cycle'],
    ],
  },
  'missing-source': {
    pass: [ledger('status: archived')],
    fail: [[ledger('status: »active\nsources: []'), 'error missing-source']],
  },
  'invalid-source': {
    pass: [
      ledger(
        sources(
          image(
            'volumes: ["~/My Notes:/notes:ro", "cache:/cache"], transport: sse, endpoint: "http://localhost:80/sse"',
          ),
        ),
      ),
      ledger(sources('type: command, command: "/opt/My Tools/ledger"')),
    ],
    fail: [
      ...['image', 'image:', 'IMAGE:TAG'].map((name) => [
        ledger(sources(`type: image, image: »"${name}"`)),
        'error invalid-source: not a valid image',
      ]),
      [
        ledger(sources(image('volumes: [»"/data:rw", »"/a:/b:rx"]'))),
        'error invalid-source: container side',
        'error invalid-source: ro or rw',
      ],
      [ledger(sources('type: npm, package: »ledger@1.0.0')), 'error invalid-source: put the version in "version"'],
      [ledger(sources('type: npm, package: »--call, version: 1.0.0')), 'error invalid-source: package name'],
      [ledger(sources('type: command, command: »node server.js')), 'error invalid-source: "args"'],
      [ledger(sources(npm('args: [»"${OPEN"]'))), 'error invalid-source: never closed'],
      [ledger(sources(npm('transport: »sse'))), 'error invalid-source: needs "endpoint"'],
      [
        ledger(sources(npm('transport: sse, endpoint: »"http://localhost.example.com/sse"'))),
        'error invalid-source: loopback',
      ],
      [
        ledger(`inputs: { HOST: { required: false } }\n${sources('type: remote, url: »"https://${HOST}/mcp"')}`),
        'error invalid-source: may have no value',
      ],
    ],
  },
  'undeclared-input': {
    pass: [ledger(sources(npm('args: ["$${LITERAL}", $PLAIN]')))],
    fail: [
      // An unrelated mistake hides neither this nor the missing version, but a misspelt key is the only cause.
      [
        ledger(sources('type: npm, package: »ledger, args: [»"${A}"], architecture: »dos')),
        'warning unpinned',
        'error undeclared-input',
        'error invalid-value',
      ],
      [
        ledger(`»input: { A: {} }\n${sources('type: npm, package: ledger, »verison: 1.0.0, args: ["${A}"]')}`),
        'error unknown-key',
        'error unknown-key',
      ],
      [
        ledger(`inputs: { REGION: {} }\n${sources(npm('args: [»"${REGOIN}"]'))}`),
        'error undeclared-input: did you mean "REGION"?',
      ],
      [
        ledger(sources(npm('args: [{ when: »QUIET, args: [-q] }], env: { A: »"${a:-b}" }'))),
        'error undeclared-input',
        'error undeclared-input: in capitals',
      ],
      [ledger('auth: { type: oauth, client_secret: »"${SECRET}" }'), 'error undeclared-input'],
    ],
  },
  'unused-input': {
    pass: [
      ledger(
        `inputs: { QUIET: {}, SECRET: { secret: true } }\nauth: { type: oauth, client_secret: "\${SECRET}" }\n${sources(npm('args: [{ when: QUIET, args: [-q] }]'))}`,
      ),
    ],
    fail: [[ledger(`inputs: { »REGION: {} }\n${sources(npm())}`), 'warning unused-input']],
  },
  'invalid-default': {
    pass: [ledger('inputs: { SIDE: { default: north, choices: [north] } }')],
    fail: [
      [
        ledger('inputs: { SIDE: { default: »west, choices: [north, south] } }'),
        'error invalid-default: north or south',
      ],
    ],
  },
  'dangling-flag': {
    pass: [
      ledger(`inputs: { N: { required: false } }\n${sources(npm('args: [[--size, "${N}"], --all, "--max=${N}"]'))}`),
    ],
    fail: [
      [
        ledger(`inputs: { N: { required: false } }\n${sources(npm('args: [--size, »"${N}"]'))}`),
        'warning dangling-flag: [--size, "${N}"]',
      ],
    ],
  },
  'shadowed-source': {
    pass: [ledger(sources(npm('architecture: linux-amd64'), npm(), image()))],
    fail: [
      [ledger(sources(npm(), npm('architecture: linux-amd64').replace('npm', '»npm'))), 'warning shadowed-source'],
      [
        ledger(
          sources(image('architecture: linux-arm64'), image('architecture: darwin-arm64').replace('type: ', 'type: »')),
        ),
        'warning shadowed-source',
      ],
    ],
  },
  'secret-default': {
    pass: [ledger('inputs: { TOKEN: { secret: true, example: your-key-here } }')],
    fail: [
      [ledger('inputs: { TOKEN: { secret: true, default: »swordfish } }'), 'error secret-default'],
      [ledger('inputs: { PIN: { secret: true, default: »902114 } }'), 'error secret-default'],
      [ledger(`inputs: { TOKEN: { secret: true, default: »${GITHUB_TOKEN} } }`), 'error secret-default'],
    ],
  },
  'leaked-token': {
    pass: [
      ledger(
        `notes: Use your-key-here, ghp_${'x'.repeat(36)}, sk-your-openai-api-key-goes-here or postgres://user:password@db/name.`,
      ),
      ledger(
        `notes: task-scheduler-for-long-running-jobs sk-learn-pipeline-helper-for-agents ${'0123456789abcdef'.repeat(4)}`,
      ),
    ],
    fail: [
      [ledger(`# was »${GITHUB_TOKEN}`), 'error leaked-token: a GitHub token'],
      [ledger(sources(npm(`env: { TOKEN: »${GITHUB_TOKEN} }`))), 'error leaked-token'],
      [
        ledger(`notes: postgres://app:»${['Tr0ub', '4dor3'].join('')}@db/name`),
        'error leaked-token: a password in a URL',
      ],
      [schema(object(`"a": { "default": "»${GITHUB_TOKEN}" }`)), 'error leaked-token'],
    ],
  },
  'literal-secret': {
    pass: [ledger(sources(npm('env: { MAX_TOKENS: "900", API_KEY: your-key-here }')))],
    fail: [
      [ledger(sources(npm('env: { DB_PASSWORD: »swordfish }'))), 'warning literal-secret'],
      [
        ledger(`inputs: { API_KEY: { default: »swordfish } }\n${sources(npm('env: { A: "${API_KEY}" }'))}`),
        'warning literal-secret: has a default',
      ],
    ],
  },
  'secret-in-arguments': {
    pass: [ledger(`inputs: { TOKEN: { secret: true } }\n${sources(npm('env: { TOKEN: "${TOKEN}" }'))}`)],
    fail: [
      [
        ledger(`inputs: { TOKEN: { secret: true } }\n${sources(npm('args: [[--token, »"${TOKEN}"]]'))}`),
        'warning secret-in-arguments',
      ],
    ],
  },
  'invisible-character': {
    pass: ['👩🏽‍💻 ❤️ 1️⃣ 🏴󠁧󠁢󠁳󠁣󠁴󠁿 🇳🇱', 'می\u200Cخواهم שלום', 'क्\u200Dष 台帳 葛\u{E0100}', 'é\u00A0ü'].map((text) =>
      ledger(`description: ${text}`),
    ),
    fail: [
      [ledger('name: »Led\u200Bger'), 'error invisible-character: U+200B'],
      [ledger('name: »Led\u200Dger'), 'error invisible-character: U+200D'],
      [ledger('description: »"safe \\u202E txt.exe"'), 'error invisible-character: U+202E'],
      [ledger('description: »Reads 🙂\u{E0069}\u{E0067}'), 'error invisible-character: U+E0069'],
      [ledger('description: »Reads 🙂\uFE0F\uFE01\uFE02'), 'error invisible-character: U+FE01'],
      [ledger('description: »"a\\e[2J"'), 'error invisible-character: U+001B'],
      [schema(object('"a": { "description": »"x\u2066y" }')), 'error invisible-character'],
    ],
  },
  'auth-mismatch': {
    pass: [
      ledger(`safety_level: high\n${sources(npm())}`),
      ledger(`safety_level: high\nauth: { type: oauth }\n${sources('type: remote, url: "https://example.com"')}`),
    ],
    fail: [
      [
        ledger(`safety_level: »medium\nauth: { type: none }\n${sources('type: remote, url: "https://example.com"')}`),
        'warning auth-mismatch',
      ],
      [tools('"safety_level": "high", "auth_required": »false'), 'warning auth-mismatch'],
    ],
  },
  'auth-type': {
    pass: [tools('"auth_required": true, "auth_type": "bearer"')],
    fail: [
      [tools('"auth_required": true, "auth_type": »"kerberos"'), 'warning auth-type: not a usual'],
      [tools('"auth_type": »"oauth"'), 'warning auth-type: "auth_required" is false'],
      [ledger('auth: { type: bearer, »scopes: [read] }'), 'warning auth-type'],
    ],
  },
  unpinned: {
    pass: [
      ledger(
        sources(
          `type: image, image: "localhost:5000/a@sha256:${'0a'.repeat(32)}"`,
          'type: pypi, package: a, version: "2026.1"',
          'type: git, repository: "https://example.com/a/b", ref: v1',
        ),
      ),
    ],
    fail: [
      [
        ledger(sources('type: npm, package: »a', 'type: pypi, package: a, version: »">=1"')),
        'warning unpinned',
        'warning unpinned',
      ],
      [ledger(sources('type: npm, package: a, version: »^1.2.0')), 'warning unpinned'],
      [ledger(sources('type: image, image: »ghcr.io/org/image')), 'warning unpinned'],
      [ledger(sources('type: image, image: »"a/b:latest"')), 'warning unpinned'],
      [ledger(sources(image('build: { repository: »"https://example.com/a/b", ref: main }'))), 'warning unpinned'],
    ],
  },
  privileged: {
    pass: [
      ledger(
        sources(image('volumes: ["~/notes:/notes"], docker: { capabilities: { drop: [ALL] }, networks: [none] }')),
      ),
    ],
    fail: [
      [
        ledger(sources(image('docker: { privileged: »true, capabilities: { add: [»SYS_ADMIN] } }'))),
        'warning privileged: privileged mode',
        'warning privileged: SYS_ADMIN',
      ],
      [
        ledger(sources(image('volumes: [»"/var/run/docker.sock:/var/run/docker.sock"]'))),
        'warning privileged: docker.sock',
      ],
      [
        ledger(sources(image('runtime_args: [»--privileged, [»-v, "/:/host"], »--pid=host]'))),
        'warning privileged',
        "warning privileged: host's /",
        'warning privileged: pid',
      ],
      [ledger(sources('type: command, command: docker, args: [run, »--privileged, a/b]')), 'warning privileged'],
    ],
  },
  'plain-http': {
    pass: [ledger(sources('type: remote, url: "http://127.0.0.1:8080/mcp"'))],
    fail: ['example.com', 'localhost.example.com', 'localhost@example.com'].map((host) => [
      ledger(sources(`type: remote, url: »"http://${host}/mcp"`)),
      'warning plain-http',
    ]),
  },
  'leftover-todo': {
    pass: [ledger('description: Keeps a todo list.\nnotes: "TODO: ask about limits"')],
    fail: [
      [ledger('description: »TODO'), 'warning leftover-todo'],
      [tools('"description": »"FIXME later"'), 'warning leftover-todo'],
    ],
  },
  'tool-not-locked': {
    pass: [ledger('tools: { post: { description: Posts. } }', lock(['"post"'], ['"read"']))],
    fail: [
      [
        ledger('tools: { »post_entyr: { description: Posts. } }', lock(['"post_entry"'])),
        'error tool-not-locked: did you mean "post_entry"?',
      ],
      [
        ledger('path: servers/books', { ...lock(['"read"']), ...tools('"id": »"books.post"') }),
        'error tool-not-locked',
      ],
    ],
  },
  'tool-name': {
    pass: [ledger(`tools: { ${'a'.repeat(57)}: { description: A. } }`)],
    fail: [
      [ledger(`tools: { »${'a'.repeat(58)}: { description: A. } }`), 'warning tool-name: 65 characters'],
      [ledger('tools: { »post entry: { description: A. } }'), 'warning tool-name'],
    ],
  },
  'invalid-schema': {
    pass: [
      schema(
        object(
          '"pair": { "type": "array", "items": [{}, {}] }',
          ', "$schema": "http://json-schema.org/draft-07/schema#"',
        ),
      ),
      schema(object('"pattern": { "type": "string", "pattern": "^\\\\p{L}+$" }')),
    ],
    fail: [
      [schema(object('"a": { "type": »"strng" }')), 'error invalid-schema: did you mean "string"?'],
      [schema(object('"a": { "required": »true }')), 'error invalid-schema: must be a list'],
      [schema(object('"pair": { "type": "array", »"items": [{}, {}] }')), 'error invalid-schema: prefixItems'],
      [schema(object('"a": { "pattern": »"(" }')), 'error invalid-schema: not a valid pattern'],
      [
        schema(object('', ', "$schema": »"http://json-schema.org/draft-04/schema#"')),
        'error invalid-schema: not supported',
      ],
      [
        schema(object('"a": { "$ref": "part.json" }'), { 'schemas/part.json': '{ "minimum": »"one" }' }),
        'error invalid-schema',
      ],
      [ledger('', lock(['"post"', object('"a": { "pattern": »"(?P<x>a)" }')])), 'warning invalid-schema'],
    ],
  },
  'unresolved-ref': {
    pass: [
      schema(
        object('"next": { "$ref": "#" }, "$ref": { "$ref": "#leaf" }', ', "$defs": { "a": { "$anchor": "leaf" } }'),
      ),
      schema(object('"a": { "$ref": "parts/my%20part.json#/$defs/a" }'), {
        'schemas/parts/my part.json': '{ "$defs": { "a": { "items": { "$ref": "../post.json" } } } }',
      }),
    ],
    fail: [
      [schema(object('"a": { "$ref": »"#/$defs/gone" }')), 'error unresolved-ref: no schema at'],
      [schema(object('"a": { "$ref": »"#/properties/constructor" }')), 'error unresolved-ref'],
      [schema(object('"a": { "$ref": »"gone.json" }')), 'error unresolved-ref: no file schemas/gone.json'],
      [schema(object('"a": { "$ref": »"../../outside.json" }')), 'error unresolved-ref: leaves the registry'],
      [schema(object('"a": { "$ref": »"https://example.com/a.json" }')), 'error unresolved-ref: never fetched'],
      [
        schema(object('"a": { "$ref": "#/properties/b" }, "b": { "allOf": [{ "$ref": »"#/properties/a" }] }')),
        'error unresolved-ref: loop',
      ],
      [schema(object('"a": { "$ref": "part.json#/a" }'), { 'schemas/part.json': '{ »a }' }), 'error syntax'],
    ],
  },
  'input-not-object': {
    pass: [schema('{ "type": "array", "items": {} }', {}, 'output')],
    fail: [
      [schema('{ "type": »"array" }'), 'error input-not-object'],
      [schema('»{ "properties": {} }'), 'error input-not-object'],
      [schema('»true'), 'error input-not-object'],
      [schema('»{ "$ref": "#/$defs/a", "$defs": { "a": { "type": "object" } } }'), 'warning input-not-object'],
      [schema('»{ "allOf": [{ "type": "object" }] }'), 'warning input-not-object'],
    ],
  },
  'array-without-items': {
    pass: [
      schema(object('"a": { "type": "array", "items": {} }')),
      schema(object('"a": { "type": "array" }'), {}, 'output'),
    ],
    fail: [[schema(object('"a": { "type": »"array" }')), 'warning array-without-items']],
  },
  'required-not-declared': {
    pass: [schema(object('"a": {}, "b": {}', ', "oneOf": [{ "required": ["a"] }, { "required": ["b"] }]'))],
    fail: [
      [
        schema(object('"amount": {}', ', "required": [»"amuont"]')),
        'warning required-not-declared: did you mean "amount"?',
      ],
    ],
  },
};
