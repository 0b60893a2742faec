#!/usr/bin/env bash
# Calibrates levels 1 to 9 of a game, each against the one below, and then measures the ladder on
# another seed. See levels.md.
#
#     docs/ladder.sh GAME FIRST STEP OUT [GAMES [PRECISION]]
#
# FIRST is level 1's lead over `random` and STEP each later level's lead, in Elo.
set -euo pipefail

game=$1 first=$2 step=$3 out=$4 games=${5:-400} precision=${6:-25}
runner=${RUNNER:-yote-runner}
book=$([ "$game" = yut ] && echo startpos || echo "$game")
# The levels cap their own nodes, far below this.
terms=(--game "$game" --openings "$book" --nodes 100000000)

mkdir -p "$out"
echo 'name = "dial"' > "$out/dial.toml"
below=random lead=$first dial=0
for level in 1 2 3 4 5 6 7 8 9; do
    bot=$out/level$level.toml
    [ -f "$bot" ] || "$runner" calibrate "$out/dial.toml" --against "$below" --vary "Strength=$dial..1000" \
        --target "elo=$lead" --precision "$precision" --games 200000 --seed "$level" --out "$bot" "${terms[@]}"
    [ -f "$out/step$level/elo.csv" ] || "$runner" run "$bot" "$below" --games "$games" \
        --seed "$((100 + level))" --out "$out/step$level" "${terms[@]}"
    below=$bot lead=$step dial=$(sed -n 's/^Strength = //p' "$bot")
done

"$runner" rate "$out"/step? --anchor random --out "$out/ladder"
grep Strength= "$out"/level?.toml
