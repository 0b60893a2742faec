#!/usr/bin/env bash
# Calibrates levels 1 to 9 of a game, each against the one below, and measures all ten steps on other
# seeds. Yote's first nine are measured from the start position too, as people play. Run again, it skips
# the levels that are done. See levels.md.
#
#     docs/ladder.sh GAME OUT
set -euo pipefail

game=${1:?give a game} out=${2:?give a folder}
runner=${RUNNER:-yote-runner}
# In Elo: level 1's lead over `random`, each later level's lead, and how closely they are met.
case $game in
    yote) first=530 step=285 precision=20 book=yote games=300 top=(--nodes 20000 --games 40) ;;
    yote-phased) first=195 step=222 precision=20 book=yote-phased games=300 top=(--nodes 20000 --games 40) ;;
    yut) first=50 step=50 precision=4 book=startpos games=10000 top=(--nodes 1000 --games 4000) ;;
    *) echo "unknown game '$game': give yote, yote-phased or yut" >&2 && exit 2 ;;
esac
terms=(--game "$game" --openings "$book")
# The levels cap their own nodes, far below this.
unlimited=(--nodes 100000000)

# measure LEVEL FLAG…: plays that level against the one below.
measure() {
    local folder=$out/step$1
    if [ -f "$folder/run.toml" ]; then
        "$runner" resume "$folder"
    else
        "$runner" run "$out/level$1.toml" "$below" --seed "$((100 + $1))" --out "$folder" "${terms[@]}" "${@:2}"
    fi
}

mkdir -p "$out"
echo 'name = "level10"' > "$out/level10.toml"
below=random lead=$first dial=0
for level in 1 2 3 4 5 6 7 8 9; do
    bot=$out/level$level.toml
    [ -f "$bot" ] || "$runner" calibrate "$out/level10.toml" --against "$below" --vary "Strength=$dial..1000" \
        --target "elo=$lead" --precision "$precision" --games 200000 --seed "$level" --out "$bot" \
        "${terms[@]}" "${unlimited[@]}"
    measure "$level" --games "$games" "${unlimited[@]}"
    [ "$book" = startpos ] || [ -d "$out/start$level" ] || "$runner" run "$bot" "$below" --game "$game" \
        --openings startpos --seed "$((200 + level))" --games "$games" --out "$out/start$level" "${unlimited[@]}"
    below=$bot lead=$step dial=$(sed -n 's/^Strength = //p' "$bot")
done
measure 10 "${top[@]}"

[ -d "$out/ladder" ] || "$runner" rate "$out"/step* --anchor random --out "$out/ladder"
grep '^Strength' "$out"/level?.toml
