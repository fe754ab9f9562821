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
      - uses: actions/checkout@v6
        with:
          fetch-depth: 0
      # No cache: the weekly probe runs other people's code on this branch, and could have filled one.
      - uses: actions/setup-node@v6
        with:
          node-version: 24
          package-manager-cache: false
      - run: npm ci
      - name: Open or update the version pull request
        id: changesets
        uses: changesets/action@v1
        with:
          version: npm run release:version
          title: Release the catalog
          commit: Release the catalog
        env:
          GITHUB_TOKEN: ${{ github.token }}
      - name: Tag a new version and attach its catalog
        if: steps.changesets.outputs.hasChangesets == 'false'
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          tag="v$(node --print 'require("./package.json").version')"
          if gh release view "$tag" > /dev/null 2>&1; then exit 0; fi
          npm run -s roster -- generate --check
          npm run -s changeset -- tag
          git push origin "$tag"
          gh release create "$tag" generated/catalog.json --verify-tag --generate-notes
