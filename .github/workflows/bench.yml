# Written by `nx g langbench:workflows`, which replaces any edit.
name: bench
run-name: ${{ inputs.syntax && format('Syntax change, campaign {0}', inputs.syntax) || '' }}

on:
  push:
    tags: ['v*']
  repository_dispatch:
    types: [checkpoint-promoted]
  workflow_dispatch:
    inputs:
      syntax:
        description: The detector sets this. Leave it empty.
        type: string

permissions:
  contents: read

# The detector's runs cancel each other. Any other run has a group of its own.
concurrency:
  group: bench-${{ inputs.syntax && 'syntax' || github.run_id }}
  cancel-in-progress: true

jobs:
  plan:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    outputs:
      shares: ${{ steps.shares.outputs.shares }}
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
      - uses: ./.github/actions/langbench-setup
      - name: Build, fingerprint and validate the references
        run: nx run bench:validate-refs
        env:
          LANGBENCH_CAMPAIGN: ${{ !inputs.syntax && github.run_id || '' }}
          VOX_DB_URL: ${{ secrets.VOX_DB_URL }}
          VOX_DB_TOKEN: ${{ secrets.VOX_DB_READ_TOKEN }}
      - name: Divide the arms
        id: shares
        run: |
          shares=$(langbench shares --config fixtures/bench/bench.yaml --json)
          echo "shares=$shares" >> "$GITHUB_OUTPUT"
      - name: Pack the plan, or the record of why it stopped
        if: ${{ !cancelled() }}
        run: |
          tar -cf plan.tar --ignore-failed-read fixtures/bench/.langbench/{stages,stops,catalogues}
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: plan
          path: |
            plan.tar
          overwrite: true

  share:
    needs: plan
    runs-on: ubuntu-24.04
    timeout-minutes: 360
    strategy:
      fail-fast: false
      matrix:
        share: ${{ fromJSON(needs.plan.outputs.shares) }}
    steps:
      - uses: actions/checkout@v4
      - uses: ./.github/actions/langbench-setup
      - uses: actions/download-artifact@v4
        with:
          name: plan
      - name: Unpack the plan
        run: |
          tar -xf plan.tar
      - uses: actions/cache/restore@v4
        id: journal
        with:
          path: fixtures/bench/.langbench/journal.db*
          key: bench-journal-${{ matrix.share }}-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: bench-journal-${{ matrix.share }}-
      - name: Sample and verify
        timeout-minutes: 330
        run: langbench share "$SHARE" --config fixtures/bench/bench.yaml
        env:
          SHARE: ${{ matrix.share }}
          VOX_DB_URL: ${{ secrets.VOX_DB_URL }}
          VOX_DB_TOKEN: ${{ secrets.VOX_DB_READ_TOKEN }}
      # Replies are paid for, so they are kept even when the job is cancelled or out of time.
      - uses: actions/cache/save@v4
        if: always() && steps.journal.outcome == 'success'
        with:
          path: fixtures/bench/.langbench/journal.db*
          key: ${{ steps.journal.outputs.cache-primary-key }}
      - uses: actions/upload-artifact@v4
        with:
          name: share-${{ matrix.share }}
          path: fixtures/bench/.langbench/stages/share-${{ matrix.share }}
          include-hidden-files: true
          overwrite: true

  publish:
    needs: [plan, share]
    if: ${{ !cancelled() }}
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v4
      - uses: ./.github/actions/langbench-setup
        with:
          toolchains: 'false'
      - uses: actions/download-artifact@v4
        with:
          name: plan
      - name: Unpack the plan
        run: tar -xf plan.tar fixtures/bench/.langbench
      - uses: actions/download-artifact@v4
        with:
          pattern: share-*
          path: fixtures/bench/.langbench/stages
      - name: Sign and store the run, or its stop
        run: langbench join --config fixtures/bench/bench.yaml
        env:
          LANGBENCH_SIGNING_KEY: ${{ secrets.LANGBENCH_SIGNING_KEY }}
          VOX_DB_URL: ${{ secrets.VOX_DB_URL }}
          VOX_DB_TOKEN: ${{ secrets.VOX_DB_TOKEN }}
      - name: Show the report
        run: test ! -f fixtures/bench/.langbench/report.md || cat fixtures/bench/.langbench/report.md >> "$GITHUB_STEP_SUMMARY"
