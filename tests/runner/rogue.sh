# An assisted bot that plays its first legal move, with the fault that $1 names.
fault=$1
end='\n'
[ "$fault" = messy ] && end=' \t\r\n'
echo $$ >>"$fault.pid"
[ "$fault" = once ] && [ -e broken ] && exit 3

think() {
    case $fault in
    crash) echo 'out of cheese' >&2; exit 7 ;;
    once) touch broken; exit 7 ;;
    orphan) sleep 600 & exit 7 ;;
    hang) sleep 600 ;;
    flood) yes 'info string flood' ;;
    endless) yes | tr -d '\n' ;;
    illegal) move=z9 ;;
    mute) move= ;;
    chatty) printf 'thinking...' ;;
    slow) sleep 0.05 ;;
    greedy) sleep 0.1 ;;
    lapse) [ -n "$lapsed" ] || sleep 0.1; lapsed=yes ;;
    unended) printf 'bestmove %s' "$move"; sleep 600 ;;
    halting) printf 'bestmove '; sleep 600 ;;
    lagging) printf 'bestmove %s' "$move"; sleep 0.5; echo; sleep 600 ;;
    held) touch thinking; until [ -e released ]; do sleep 0.01; done ;;
    twice) echo "bestmove $move" ;;
    stall) mkdir stalled 2>/dev/null && sleep 600 ;;
    family)
        sleep 600 & echo $! >>family.pid
        if command -v setsid >/dev/null; then (setsid sleep 600 & echo $! >>family.pid); fi
        trap '' INT TERM
        touch thinking
        wait ;;
    messy)
        printf 'chatter \377\376\n\ninfo string bestmove z9\n'
        [ -e shouted ] || { touch shouted; head -c 3000000 /dev/zero >&2; head -c 300000 /dev/zero; echo; }
        move="$move ponder a1" ;;
    esac
}

while read -r command rest; do
    case $command in
    ugi) [ "$fault" = deaf ] || printf "option name Style type spin default 1 min 1 max 3${end}ugiok$end" ;;
    isready) printf "readyok$end" ;;
    uginewgame) [ "$fault" = tired ] && [ -n "$move" ] && exit ;;
    go)
        move=${rest#*searchmoves }
        move=${move%% *}
        think
        printf "bestmove %s$end" "$move" ;;
    quit) exit ;;
    esac
done
