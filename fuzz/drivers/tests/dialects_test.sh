# `check` works out each dialect, refuses what it cannot, and leaves no process behind.
# shellcheck shell=bash source=fuzz/drivers/tests/common.sh
source "$SOURCE/fuzz/drivers/tests/common.sh"
kiwipete='r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq -'

understands() {
    check 0 --only --depth 4 --fen "$kiwipete" -- mock_engine "$1" none
    shows out "${*:2}"
    shows out 'to depth 4'
    check 1 --json --only --depth 2 --fen '7k/8/8/8/8/8/1p6/7K w - -' -- mock_engine "$1" no-bishop-promotion
    holds '.findings | length == 1 and (.[0] | .move == "b2b1b" or .kind == "wrong-count")'
}
together understands <<'END'
stockfish answers 'go perft' with a count for each move, and knows Chess960
ethereal answers 'perft' with a total
berserk answers 'go perft' with a count for each move
viridithas answers 'go perft' with a total
stash answers 'go perft' with a total
iterative answers 'perft' with a total
home-made answers 'perft' with a count for each move.
weiss answers 'perft DEPTH FEN' with a total
xboard answers 'setboard' and 'perft' with a total
perftree a perftree script that gives a count for each move
juddperft a juddperft script that gives an exit code
END

# Templates, for an engine's commands and for a script's arguments.
for send in 'fen {fen} moves {moves}; divide {depth}' 'fen {fen}\ndivide {depth}\n'; do
    check 1 --json --games 200 --send "$send" -- mock_engine own-words no-bishop-promotion
    holds '[.findings[].kind] == ["missing-move"]'
    replays
done
check 1 --only --fen '7k/P7/8/8/8/8/8/K7 w - -' \
    -- mock_engine perftree no-bishop-promotion '{depth}' '{fen}' '{moves}'
shows out 'lacks the legal move a7a8b'
check 2 --send 'divide {depth}' -- mock_engine
shows err '{fen}'

# A FEN goes as it was typed, with counters if it has none.
for fen in 'r3k2r/8/8/8/4P3/8/8/R3K2R b kqKQ e3' '1r2k1r1/p7/8/8/8/8/P7/1R2K1R1 w KQkq -'; do
    check 0 --only --depth 1 --chess960 --fen "$fen" -- sh -c 'tee -a heard | mock_engine'
    shows heard "position fen $fen 0 1"
done

# No dialect: exit 2, ten lines on what was tried, and no finding.
check 2 --json -- sh -c 'echo hello; echo trouble >&2'
shows err '> go perft 3  < hello  ! trouble'
shows err 'perft(depth - 1)'
shows err 'cannot work out how to talk to sh'
[ "$(wc -l <err)" -le 10 ] || fail "more than ten lines"
[ ! -s out ] || fail "a finding without a dialect"
expect 2 plyproof check --timeout "$(seconds 1)" -- sh -c 'cat >/dev/null'
shows err 'it says no more'
check 2 -- ./absent
shows err "cannot run './absent'"
check 2 mock_engine
shows err "put '--' before the program"
check 2 --moves 'e4 e4' -- mock_engine
shows err 'move 2'

# An adapter's greeting is checked, and its other output is passed over.
adapter() {
    printf 'echo "%s"; while read -r command _; do [ "$%s" != ask ] || printf "%s"; done' \
        "$1" command "${2-}" >adapter.sh
}
adapter 'plyproof-adapter 2 moves'
check 2 -- sh adapter.sh
shows err "version '2'"
adapter 'plyproof-adapter 1 mooves'
check 2 -- sh adapter.sh
shows err "'mooves', which is no topic"
adapter 'plyproof-adapter 1 check stalemate' 'debugging\r\n=  no ; ?\r\n'
check 0 --only -- sh adapter.sh
adapter 'plyproof-adapter 1 check' '= perhaps\n'
check 1 --only -- sh adapter.sh
shows out "'perhaps' for 'check'"
adapter 'plyproof-adapter 1 check' '= no;yes\n'
check 1 --only -- sh adapter.sh
shows out 'more values than were asked for'

# What the program starts ends with the run, even if the run is killed.
has_ended() {
    [[ $(cut -d' ' -f3 "/proc/$1/stat" 2>/dev/null) != [!Z] ]]
}
# shellcheck disable=SC2016
wrapper='sleep 600 >&- 2>&- & echo $! >pid.$$; mv pid.$$ pid; exec mock_engine stockfish none'
check 0 --only --depth 1 -- sh -c "$wrapper"
await has_ended "$(cat pid)"
rm pid
plyproof check --games 1000000000 -- sh -c "$wrapper" >out &
await test -f pid
kill -KILL $!
await has_ended "$(cat pid)"
