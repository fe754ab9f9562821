# Checks mcp-roster's own code. Unlike the other workflows here, `init` does not copy it into new registries.
name: Toolchain

on:
  pull_request:
  push:
    branches: [main]

permissions:
  contents: read

concurrency:
  group: toolchain-${{ github.ref }}
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}

jobs:
  test:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    strategy:
      fail-fast: false
      matrix:
        node: [20, 22, 24]
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-node@v6
        with:
          node-version: ${{ matrix.node }}
      - run: npm ci
      - run: npm run validate
      - run: npm run generate -- --check
      - run: npm run lint
      - run: npm run typecheck
      - run: npm test

  suite:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        suite: [clients, servers, browser, package]
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-node@v6
        with:
          node-version: 24
      - run: npm ci
      - name: Install actionlint
        if: matrix.suite == 'package'
        run: |
          conda create --yes --quiet --prefix "$RUNNER_TEMP/lint" --override-channels --channel conda-forge actionlint
          echo "$RUNNER_TEMP/lint/bin" >> "$GITHUB_PATH"
      - name: Allow user namespaces, in which these suites run other people's programs without a network
        if: matrix.suite == 'clients' || matrix.suite == 'servers'
        run: sudo sysctl --write kernel.apparmor_restrict_unprivileged_userns=0
      - name: Run the suite
        env:
          SUITE: ${{ matrix.suite }}
        run: npm run "test:$SUITE"
