# Checks mcp-roster's own code. Unlike the other workflows here, `init` does not copy it into new registries.
name: Toolchain

on:
  pull_request:
  merge_group:
  push:
    branches: [main]

permissions:
  contents: read

concurrency:
  group: toolchain-${{ github.ref }}
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}

jobs:
  # A pull request that touches only data is judged by pull-request.yml alone. A `paths` filter would do that too, but
  # would leave a required check waiting for ever.
  changes:
    runs-on: ubuntu-latest
    timeout-minutes: 5
    outputs:
      tool: ${{ steps.compare.outputs.tool }}
    steps:
      - uses: actions/checkout@d23441a48e516b6c34aea4fa41551a30e30af803 # v6.1.0
        with:
          fetch-depth: 2
          persist-credentials: false
      - name: See whether anything but data changed
        id: compare
        # A pull request is checked out as a merge, whose first parent is the base.
        run: |
          not_data=(. ':!registry' ':!generated' ':!schemas' ':!servers' ':!domains_taxonomy.json' ':!.changeset/*.md')
          ours=(schemas/format servers/catalog schemas/tools/catalog registry/servers/catalog)
          if [ "$GITHUB_EVENT_NAME" = pull_request ] &&
            git diff --quiet HEAD^ HEAD -- "${not_data[@]}" &&
            git diff --quiet HEAD^ HEAD -- "${ours[@]}"; then
            echo tool=false >> "$GITHUB_OUTPUT"
          else
            echo tool=true >> "$GITHUB_OUTPUT"
          fi

  test:
    needs: changes
    if: needs.changes.outputs.tool == 'true'
    runs-on: ubuntu-latest
    timeout-minutes: 30
    strategy:
      fail-fast: false
      matrix:
        node: [20, 22, 24]
    steps:
      - uses: actions/checkout@d23441a48e516b6c34aea4fa41551a30e30af803 # v6.1.0
        with:
          persist-credentials: false
      - uses: actions/setup-node@249970729cb0ef3589644e2896645e5dc5ba9c38 # v6.5.0
        with:
          node-version: ${{ matrix.node }}
      - run: npm ci
      - run: npm run validate
      - run: npm run generate -- --check
      - run: npm run lint
      - run: npm run typecheck
      - run: npm test

  suite:
    needs: changes
    if: needs.changes.outputs.tool == 'true'
    runs-on: ubuntu-latest
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        suite: [clients, servers, browser, package, indexes]
    steps:
      - uses: actions/checkout@d23441a48e516b6c34aea4fa41551a30e30af803 # v6.1.0
        with:
          persist-credentials: false
      - uses: actions/setup-node@249970729cb0ef3589644e2896645e5dc5ba9c38 # v6.5.0
        with:
          node-version: 24
      - run: npm ci
      - name: Install programs from conda-forge
        if: matrix.suite == 'package' || matrix.suite == 'indexes'
        uses: mamba-org/setup-micromamba@d7c9bd84e824b79d2af72a2d4196c7f4300d3476 # v3.0.0
        with:
          environment-name: tools
          create-args: --override-channels --channel conda-forge actionlint zizmor uv
          micromamba-root-path: ${{ runner.temp }}/micromamba
          init-shell: none
      - name: Put them on the PATH
        if: matrix.suite == 'package' || matrix.suite == 'indexes'
        run: echo "$RUNNER_TEMP/micromamba/envs/tools/bin" >> "$GITHUB_PATH"
      - name: Get the index servers
        if: matrix.suite == 'indexes'
        working-directory: ${{ runner.temp }}
        run: |
          sudo apt-get update -qq
          apt-get download docker-registry
          dpkg --extract docker-registry_*.deb registry
          npm install --prefix verdaccio --ignore-scripts verdaccio@6.8.0
          printf '%s\n' "$PWD/registry/usr/bin" "$PWD/verdaccio/node_modules/.bin" >> "$GITHUB_PATH"
      - name: Allow user namespaces, in which these suites run other people's programs without a network
        if: matrix.suite == 'clients' || matrix.suite == 'servers'
        run: sudo sysctl --write kernel.apparmor_restrict_unprivileged_userns=0
      - name: Run the suite
        env:
          SUITE: ${{ matrix.suite }}
        run: npm run "test:$SUITE"

  # The one check to require. GitHub counts a skipped job as passed, so this one runs whatever became of the others.
  toolchain:
    needs: [changes, test, suite]
    if: always()
    runs-on: ubuntu-latest
    timeout-minutes: 5
    steps:
      - name: Require that the tests passed, or that only data changed
        env:
          TOOL: ${{ needs.changes.outputs.tool }}
          TEST: ${{ needs.test.result }}
          SUITE: ${{ needs.suite.result }}
        run: '[ "$TOOL" = false ] || [ "$TEST $SUITE" = "success success" ]'
