# Finds servers that have died or changed their tools. It runs the code that entries name, so it has no secrets.
name: Weekly probe

on:
  schedule:
    - cron: "23 5 * * 1"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  probe:
    runs-on: ubuntu-latest
    timeout-minutes: 120
    strategy:
      fail-fast: false
      matrix:
        # Count on for a larger registry; the total follows.
        shard: [1, 2, 3, 4]
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-node@v6
        with:
          node-version: 24
          package-manager-cache: false
      - run: npm ci
      - name: Install uv, which starts PyPI servers
        run: pipx install uv
      - name: Probe this shard
        env:
          SHARD: ${{ matrix.shard }}/${{ strategy.job-total }}
        run: npm run -s roster -- probe --all --shard "$SHARD" --format github
