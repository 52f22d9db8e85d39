name: CI

on:
  pull_request:
  push:
    branches: [main]

permissions:
  contents: read

concurrency:
  group: ci-${{ github.ref }}
  cancel-in-progress: true

jobs:
  test:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    strategy:
      matrix:
        node: ["20.19", "24"]
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-node@v6
        with:
          node-version: ${{ matrix.node }}
      - run: npm test

  release-ready:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v6
        with:
          fetch-depth: 0 # The gate reads release tags.
      - uses: actions/setup-node@v6
        with:
          node-version: "24"
      - run: npm run build
      - run: npm run lint
      - run: npm run typecheck
      - run: node packages/cli/bin/toolpact.js gate
      - run: npm run check --prefix packages/e2e -- publishing packaging install
