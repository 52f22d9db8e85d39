# While changesets are pending, keeps a pull request that versions them. Once that is merged, publishes.
name: Release

on:
  push:
    branches: [main]

permissions: {}

concurrency: release

jobs:
  release:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    permissions:
      contents: write
      pull-requests: write
      id-token: write # Signs the provenance statements.
    steps:
      - uses: actions/checkout@v6
        with:
          fetch-depth: 0 # The gate reads release tags.
      - uses: actions/setup-node@v6
        with:
          node-version: "24"
      - run: npm run build
      - uses: changesets/action@v1
        with:
          publish: npm run release
          commit: Version the packages
          title: Version the packages
        env:
          GITHUB_TOKEN: ${{ secrets.GITHUB_TOKEN }}
          NPM_TOKEN: ${{ secrets.NPM_TOKEN }}
          NPM_CONFIG_PROVENANCE: "true"
          REPOSITORY_URL: git+${{ github.server_url }}/${{ github.repository }}.git
