#!/usr/bin/env bash
# Rates each level of a game against the one below. Yote's first nine steps are measured from the start
# position too, as people play. A bot file OUT/levelN.toml that is already there stands in for that level, so that
# a new setting can be tried. Run again, the script skips what is done. See levels.md.
#
#     docs/ladder.sh GAME OUT
set -euo pipefail

game=${1:?give a game} out=${2:?give a folder}
runner=${RUNNER:-yote-runner}
case $game in
    yote | yote-phased) book=$game games=600 top=(--nodes 20000 --games 100) ;;
    yut) book=startpos games=10000 top=(--nodes 1000 --games 4000) ;;
    *) echo "unknown game '$game': give yote, yote-phased or yut" >&2 && exit 2 ;;
esac
# The levels cap their own nodes, far below this.
unlimited=(--nodes 100000000 --games "$games")

# play FOLDER SEED OPENINGS FLAG…: the present level against the one below.
play() {
    if [ -f "$out/$1/run.toml" ]; then
        "$runner" resume "$out/$1"
    else
        "$runner" run "$bot" "$below" --game "$game" --seed "$2" --openings "$3" --out "$out/$1" "${@:4}"
    fi
}

mkdir -p "$out"
below=random
for level in 1 2 3 4 5 6 7 8 9 10; do
    bot=$out/level$level.toml
    [ -f "$bot" ] || printf '[options]\nLevel = %s\n' "$level" >"$bot"
    if [ "$level" = 10 ]; then
        play step10 110 "$book" "${top[@]}"
    else
        play "step$level" $((100 + level)) "$book" "${unlimited[@]}"
        [ "$book" = startpos ] || play "start$level" $((200 + level)) startpos "${unlimited[@]}"
    fi
    below=$bot
done

[ -d "$out/ladder" ] || "$runner" rate "$out"/step* --anchor random --out "$out/ladder"
