name: nightly

on:
  schedule:
    - cron: "17 2 * * *"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  verify:
    runs-on: ubuntu-latest
    container: debian:12
    timeout-minutes: 60
    steps:
      - run: apt-get update && apt-get install --yes git make
      - uses: actions/checkout@v4
      - run: git config --global safe.directory "$GITHUB_WORKSPACE"
      - run: make verify
      - if: failure()
        uses: actions/upload-artifact@v4
        with:
          name: verify
          path: |
            build/verify/*/log
            build/verify/**/*.R

  fuzz:
    runs-on: ubuntu-latest
    container: debian:12
    timeout-minutes: 180
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
    steps:
      - run: apt-get update && apt-get install --yes git make
      - uses: actions/checkout@v4
      - name: Restore the queue of the night before
        uses: actions/cache/restore@v4
        with:
          path: fuzz-out/queue
          key: queue-${{ matrix.shard }}-${{ github.run_id }}
          restore-keys: queue-${{ matrix.shard }}-
      - run: scripts/nightly
        env:
          SHARD: ${{ matrix.shard }}/${{ strategy.job-total }}
      - if: always()
        uses: actions/cache/save@v4
        with:
          path: fuzz-out/queue
          key: queue-${{ matrix.shard }}-${{ github.run_id }}
      - if: always()
        uses: actions/upload-artifact@v4
        with:
          name: shard-${{ matrix.shard }}
          path: |
            fuzz-out/findings
            fuzz-out/*.json
