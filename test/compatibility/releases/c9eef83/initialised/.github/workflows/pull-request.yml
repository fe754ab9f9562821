# Checks the registry. It has a read-only token and no secrets, so it is safe for pull requests from forks.
name: Registry

on:
  pull_request:
  push:
    branches: [main, master]

permissions:
  contents: read

concurrency:
  group: registry-${{ github.ref }}
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}

jobs:
  validate:
    runs-on: ubuntu-latest
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-node@v6
        with:
          node-version: 24
      - run: npm ci
      - name: Validate
        run: npm run -s roster -- validate --format github
      - name: Check that generated/ is up to date
        run: npm run -s roster -- generate --check

  diff:
    if: github.event_name == 'pull_request'
    runs-on: ubuntu-latest
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v6
        with:
          fetch-depth: 0
          persist-credentials: false
      - uses: actions/setup-node@v6
        with:
          node-version: 24
      - run: npm ci
      - name: Summarise the changes, and require a major changeset for a breaking one
        env:
          BASE: origin/${{ github.base_ref }}
        run: npm run -s roster -- diff --base "$BASE" --require-changeset --format markdown >> "$GITHUB_STEP_SUMMARY"

  # This job runs the code that entries name. Never give it a secret, a cache or a runner of your own.
  probe:
    if: github.event_name == 'pull_request'
    needs: validate
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v6
        with:
          fetch-depth: 0
          persist-credentials: false
      - uses: actions/setup-node@v6
        with:
          node-version: 24
          package-manager-cache: false
      - run: npm ci
      - name: Install uv, which starts PyPI servers
        run: pipx install uv
      - name: Probe the servers that changed
        env:
          BASE: origin/${{ github.base_ref }}
        run: npm run -s roster -- probe --changed-since "$BASE" --format github --allow-outage
