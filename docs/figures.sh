#!/usr/bin/env bash
# Usage: docs/figures.sh [FOLDER]
# Measures the headline figures of benchmarks.md again, in about a minute. FOLDER holds the programs;
# without it, this checkout is built. Keep the machine quiet meanwhile.
set -euo pipefail

if [ $# -eq 0 ]; then
    cd "$(dirname "$0")/.."
    cargo build --quiet --locked --release --bins
fi
PATH=$(cd "${1:-${CARGO_TARGET_DIR:-target}/release}" && pwd):$PATH
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

last() { printf '%s: ' "$1"; "${@:2}" 2>/dev/null | tail -n 1; }
timed() { TIMEFORMAT="$1: %R s"; time "${@:2}" >/dev/null 2>&1; }

last "Search" yote-engine bench
last "Search, portable" env YOTE_PORTABLE=1 yote-engine bench
last "Perft 7" yote-engine perft 7
last "Random playouts" yote-engine bench --playouts

timed "The default run" yote-runner run --seed 1 --out default
for game in yote yut; do
    timed "100,000 random games of $game" yote-runner run random random --game $game --games 100000 --threads 1 --seed 1 --out $game
done
printf 'command = ["yote-engine"]\n[options]\nSearch = "random"\n' >outside.toml
timed "600 games between outside engines" yote-runner run outside.toml outside.toml --games 600 --threads 1 --seed 1 --out outside
awk -F, 'NR > 1 { plies += $10 } END { print "  which had " plies " plies" }' outside/games.csv

printf '[options]\nEval = "classical"\n' >classical.toml
for game in yote yote-phased; do
    echo "The net against the classical evaluation in $game:"
    yote-runner run alphabeta classical.toml --game $game --openings $game --games 300 --nodes 2000 --seed 2027 --out net-$game 2>/dev/null
done
