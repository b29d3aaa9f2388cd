#!/bin/bash
# Builds the AFL++ harnesses and runs a campaign seeded from the corpus. Run it again to resume.
# Reads TIME (seconds), JOBS, SHARD (I/N), SEED and OUT (the campaign's folder).
set -euo pipefail
cd "$(dirname "$0")/.."

build=${TCCQ_BUILD:-$PWD/build}
jobs=${JOBS:-$(nproc)}
out=${OUT:-fuzz-out}

make --no-print-directory build FLAVOUR=plain BUILD="$build" JOBS="$jobs"
AFL_QUIET=1 make --no-print-directory build FLAVOUR=afl BUILD="$build-afl" JOBS="$jobs"

shopt -s nullglob
exec "$build/bin/tccq-fuzz" campaign --harnesses "$build-afl/bin" --out "$out" --jobs "$jobs" \
    --time "${TIME:-600}" --shard "${SHARD:-1/1}" --seed "${SEED:-1}" "$@" \
    corpus/*/*.R "$out"/queue/*.R
