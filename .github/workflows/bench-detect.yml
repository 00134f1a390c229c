# Written by `nx g langbench:workflows`, which replaces any edit.
name: bench detector

on:
  push:
    branches: [main]

permissions:
  contents: read

concurrency:
  group: bench-detect
  cancel-in-progress: true

jobs:
  detect:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    permissions:
      contents: read
      actions: write
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
      - uses: ./.github/actions/langbench-setup
      # The base is the last commit that this workflow finished, so a cancelled run hides nothing.
      - uses: nrwl/nx-set-shas@v4
        with:
          main-branch-name: main
      - name: Compare the syntax with the last stored run's
        run: nx affected -t identity --exclude='*,!bench'
        env:
          VOX_DB_URL: ${{ secrets.VOX_DB_URL }}
          VOX_DB_TOKEN: ${{ secrets.VOX_DB_READ_TOKEN }}
      - name: Dispatch the benchmark if it moved
        run: langbench dispatch bench.yml --config fixtures/bench/bench.yaml
        env:
          GITHUB_TOKEN: ${{ github.token }}
