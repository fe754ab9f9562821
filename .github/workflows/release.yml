# While there are changesets, keeps a pull request open that applies them. Merging it makes the release.
name: Release

on:
  push:
    branches: [main, master]

permissions:
  contents: read

concurrency: release

jobs:
  release:
    runs-on: ubuntu-latest
    timeout-minutes: 15
    permissions:
      contents: write
      pull-requests: write
    steps:
      - uses: actions/checkout@d23441a48e516b6c34aea4fa41551a30e30af803 # v6.1.0
        with:
          fetch-depth: 0
          persist-credentials: false
      # No cache: the weekly probe runs other people's code on this branch, and could have filled one.
      - uses: actions/setup-node@249970729cb0ef3589644e2896645e5dc5ba9c38 # v6.5.0
        with:
          node-version: 24
          package-manager-cache: false
      - run: npm ci
      # Before the next step, which switches to its own branch. Other changesets may be waiting already.
      - name: Tag the current version where it was merged, and attach its catalog
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          version=$(node --print 'require("./package.json").version')
          commit=$(git log --first-parent -1 --format=%H --no-patch -G"^## ${version//./\\.}\$" -- CHANGELOG.md)
          if [ -z "$commit" ] || gh release view "v$version" > /dev/null 2>&1; then exit 0; fi
          git show "$commit:./generated/catalog.json" > "$RUNNER_TEMP/catalog.json"
          gh release create "v$version" "$RUNNER_TEMP/catalog.json" --target "$commit" --generate-notes
      - name: Open or update the version pull request
        uses: changesets/action@a45c4d594aa4e2c509dc14a9f2b3b67ba3780d0d # v1.9.0
        with:
          version: npm run release:version
          title: Release the catalog
          commit: Release the catalog
        env:
          GITHUB_TOKEN: ${{ github.token }}
