import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';
import { compiledSources } from './test/support/compiled-sources.ts';

// These need more than Node: the corpus, real clients and servers, a browser, a package install, or index servers.
const suites = ['corpus', 'clients', 'servers', 'browser', 'package', 'indexes'];
const timeouts = { testTimeout: 120_000, hookTimeout: 600_000 };
// Little here runs long enough to repay optimising. Node 20 can be told to optimise only the hottest code.
const rarelyOptimise = process.version.startsWith('v20.') ? '--interrupt-budget=4000000' : '--no-opt';

export default defineConfig({
  test: {
    // Tests mostly wait for child processes, so no core is kept free.
    maxWorkers: availableParallelism(),
    globalSetup: ['test/support/build.ts'],
    // It warns that Node 20 is old and that its storage is in memory.
    onConsoleLog: (text) => !text.includes('oidc-provider WARNING'),
    projects: [
      {
        plugins: [compiledSources()],
        test: {
          name: 'main',
          include: ['test/**/*.test.ts'],
          exclude: ['test/suites/**'],
          // Files share a worker's modules, since loading them afresh costs more than most files' tests. A test puts back what it changes.
          isolate: false,
          execArgv: [rarelyOptimise, '--single-threaded-gc'],
          setupFiles: ['test/support/no-network.ts'],
          unstubEnvs: true,
          env: {
            // Nothing here leaves the machine, and reading extra certificates can triple what it costs to start Node.
            NODE_EXTRA_CA_CERTS: '',
            // On Linux, starting a child copies an entry for each page of its parent's memory. Large pages mean fewer.
            GLIBC_TUNABLES: 'glibc.malloc.hugetlb=1',
          },
          ...timeouts,
        },
      },
      ...suites.map((name) => ({
        test: {
          name,
          include: [`test/suites/${name}/**/*.test.ts`],
          // The clients are installed, and unpack themselves, in one folder that their files share.
          fileParallelism: name !== 'clients',
          ...timeouts,
        },
      })),
    ],
  },
});
