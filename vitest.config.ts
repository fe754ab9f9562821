import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';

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
    projects: [
      {
        test: {
          name: 'main',
          include: ['test/**/*.test.ts'],
          exclude: ['test/suites/**'],
          // Files share a worker's modules, since loading them afresh costs more than most files' tests. A test puts back what it changes.
          isolate: false,
          // Starting a child costs more the larger a worker is.
          execArgv: [rarelyOptimise, '--single-threaded-gc', '--heap-growing-percent=50'],
          setupFiles: ['test/support/no-network.ts'],
          unstubEnvs: true,
          // Nothing here leaves the machine, and reading extra certificates can triple what it costs to start Node.
          env: { NODE_EXTRA_CA_CERTS: '' },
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
