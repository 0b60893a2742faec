# Plays its first legal move. With a 0 in weights.txt it gives up instead.
read -r weight <weights.txt
while read -r command rest; do
    case $command in
    ugi) echo ugiok ;;
    isready) echo readyok ;;
    go) [ "$weight" = 0 ] && exit 1; move=${rest#*searchmoves }; echo "bestmove ${move%% *}" ;;
    quit) exit ;;
    esac
done
