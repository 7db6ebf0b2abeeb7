# `rules record` and `rules diff` on rule sets, recordings and the mock engine.
# shellcheck shell=bash source=fuzz/drivers/tests/common.sh
source "$SOURCE/fuzz/drivers/tests/common.sh"

# No load on the machine reaches this time-out.
plyproof() {
    if [[ $2 == diff || $2 == record ]]; then
        command plyproof "$1" "$2" --timeout "$(seconds 120)" "${@:3}"
    else
        command plyproof "$@"
    fi
}

# changes OLD NEW TOPIC...: exactly these verdicts differ, whichever colour they are about.
changes() {
    expect 1 plyproof rules diff --json "$1" "$2"
    found=$(jq -r '[.findings[].topic | values | sub("white-|black-"; "")] | sort | join(" ")' out)
    [ "$found" = "${*:3}" ] || fail "$1 to $2 changes: $found"
}
echo '{"base": "online", "threefold": "claim", "fifty_moves": "claim"}' >plain.json
changes plain.json fide-2023 cannot-mate dead-position fivefold resigns-to-draw seventy-five-moves
holds '.findings[] | select(.topic == "fivefold") | .moves | length == 16'
holds 'all(.findings[] | select(.topic); .expected == "no" and .actual == "yes" and men <= 5)'
replays
changes plain.json online fifty-moves-by-move fifty-moves-end threefold-by-move threefold-ends
echo '{"base": "fide-2023", "resigning_without_mate": "loss", "short_penalty": "blitz"}' >mine.json
changes mine.json fide-2023 resigns-to-draw
expect 0 plyproof rules diff --games 2000 mine.json fide-2018 --junit same.xml
shows same.xml 'failures="0"'
echo '{"base": "online", "illegal_moves_to_lose": 1, "penalty_seconds": 60}' >blitz.json
expect 1 plyproof rules diff --games 10 online blitz.json
shows out 'illegal_moves_to_lose: 2 under online, 1 under blitz.json'
shows out 'penalty_seconds: 120 under online, 60 under blitz.json'

# A recording is the same each time, and stands in for its subject on either side.
expect 0 plyproof rules record plain.json --games 4000 --output basic.rec
expect 0 plyproof rules record plain.json --like basic.rec
cmp out basic.rec || fail "two recordings of one subject differ"
expect 0 plyproof rules diff basic.rec plain.json
expect 0 plyproof rules record fide-2018 --like basic.rec --output 2018.rec
changes basic.rec 2018.rec cannot-mate dead-position fivefold seventy-five-moves
changes fide-2023 2018.rec resigns-to-draw
replays
expect 1 plyproof rules diff basic.rec 2018.rec --junit changed.xml
shows out 'fivefold: no under basic.rec, yes under 2018.rec'
shows changed.xml 'failures="4"'

# Departures from the rules of movement are recorded too.
for fault in no-bishop-promotion en-passant-twice; do
    expect 0 plyproof rules record --games 200 --output faulty.rec -- mock_engine stockfish $fault
    expect 1 plyproof rules diff basic faulty.rec
done
expect 0 plyproof rules record --games 200 --output faulty.rec -- mock_engine ethereal pinned-en-passant
expect 0 plyproof rules diff faulty.rec -- mock_engine stockfish pinned-en-passant
expect 1 plyproof rules diff --games 200 'run:mock_engine' 'run:mock_engine berserk no-bishop-promotion'
shows out 'legal under mock_engine, illegal under mock_engine berserk'

# Rule sets are compared by their rulings too.
expect 1 plyproof rules diff --games 1 fide-2014 fide-2023
shows out 'five repetitions, not in a row: play goes on under fide-2014, 1/2-1/2 by fivefold'

# Every topic is recorded, and each departure comes back from the file as it was.
faults='san-mate-as-check,reads-ambiguous,accepts-pinned,check-misses-castling'
faults+=',captures-lack-en-passant,undo-loses-rights,key-forgets-castled-rook'
expect 0 plyproof rules record --games 300 --output all.rec -- mock_adapter "$faults"
expect 0 plyproof rules diff all.rec -- mock_adapter "$faults"
expect 1 plyproof rules diff --json all.rec -- mock_adapter
holds '[.topics | to_entries[] | select(.value == "failed").key] ==
       ["san", "read-san", "accepts", "gives-check", "captures", "hash", "undo"]'
replays

# To lose a topic, or an opinion, is a change. To gain a topic is not.
expect 0 plyproof rules record --games 60 --output few.rec -- mock_adapter none chess960 moves check
expect 1 plyproof rules diff --json few.rec -- mock_adapter none moves
holds '[.findings[] | [.kind, .topic]] == [["lost-topic", "check"], ["lost-topic", null]]'
replays
expect 1 plyproof rules diff few.rec -- mock_adapter none chess960 counters
shows out 'moves: declared under few.rec, not declared under mock_adapter'
for old in few.rec 'run:mock_adapter none moves check'; do
    expect 1 plyproof rules diff --json "$old" -- mock_adapter no-opinion-in-check chess960 moves check
    holds '[.findings[] | [.kind, .topic]] == [["no-opinion", "moves"], ["no-opinion", "check"]]'
done
expect 0 plyproof rules diff few.rec -- mock_adapter
shows out 'Not checked: position'
expect 2 plyproof rules diff --games 20 fide-2023 -- mock_adapter no-opinions
shows err 'nothing could be compared'
expect 2 plyproof rules record --games 20 --output few.rec -- mock_adapter no-opinions
expect 0 plyproof rules record --games 30 --output half.rec -- mock_adapter none chess960 moves check
expect 2 plyproof rules diff few.rec half.rec
shows err 'half.rec lacks 30 games of few.rec'
expect 0 plyproof rules diff half.rec few.rec
echo '{"base": "fide-2023", "search_nodes": 5}' >nodes.json
expect 2 plyproof rules diff --games 20 fide-2023 nodes.json --junit unseen.xml
shows err 'the setting search_nodes differs'
shows unseen.xml '<error'
expect 0 plyproof rules diff --moves e4 fide-2023 nodes.json
expect 2 plyproof rules diff --games 20 few.rec basic
expect 2 plyproof rules record --games 20 --like few.rec basic

# Limits hold for every position of a recording.
expect 0 plyproof rules record --games 200 --max-clock 100 -- mock_adapter refuses-high-clock moves
expect 3 plyproof rules record --games 200 -- mock_adapter refuses-high-clock moves

# The files that releases wrote still say what they said. The second pins the choice of probes.
released=$SOURCE/fuzz/check/tests/released
expect 0 plyproof rules diff "$released/0.1.1.rec" -- mock_adapter no-bishop-promotion
expect 1 plyproof rules diff "$released/0.1.1.rec" -- mock_adapter
faults=reads-ambiguous,reads-pinned,accepts-through-blocker,undo-loses-rights
expect 0 plyproof rules diff "$released/0.2.0.rec" -- mock_adapter "$faults"
expect 1 plyproof rules diff "$released/0.2.0.rec" -- mock_adapter

# An output replaces only a file of its own kind.
cp few.rec kept.rec
expect 2 plyproof rules diff few.rec basic --junit few.rec
expect 2 plyproof rules record mine.json --output mine.json
cmp few.rec kept.rec || fail "a recording was replaced by a report"
shows mine.json resigning_without_mate

# A subject that crashes leaves the old file alone.
cp basic.rec kept.rec
expect 3 plyproof rules record --output kept.rec -- mock_engine stockfish crash
shows err 'killed by SIGABRT: Error: en passant'
cmp kept.rec basic.rec || fail "a failed recording replaced a good one"

# Version 1, with every kind of word, must open in every release; also as an editor may save it.
cat >first.rec <<'END'
plyproof-recording 1
topics moves position counters paths check checkmate threefold  # a comment

game 7k/8/6K1/8/8/8/8/R7 w - - 0 1
start ?threefold
a1a8 check checkmate ?draws

game 7k/8/8/8/8/8/8/K7 w - - 0 1
start
a1a2 paths=4 -h8g8 +h8h6 position=7k/8/8/8/8/8/8/K7,b,-,-,0,1 counters=7,1

end
END
{ printf '\xef\xbb\xbf'; sed 's/ /\t/; s/$/\r/' first.rec; } >saved.rec
expect 0 plyproof rules diff first.rec saved.rec
expect 1 plyproof rules diff --json basic saved.rec
holds '.games == 2 and (.findings | length == 1 and .[0].actual == "7k/8/8/8/8/8/8/K7 b - - 7 1")'

refuses() {
    sed "$1" first.rec >bad.rec
    expect 2 plyproof rules diff bad.rec basic
    shows err "$2"
}
refuses '1s/1/3/' "bad.rec:1: this release reads recordings of versions 1 to 2, not '3'"
refuses '/^end/d' 'cut short'
refuses 's/a1a8/a1b8/' 'bad.rec:6: '
refuses 's/?draws/drawn/' "bad.rec:6: cannot understand 'drawn'"
refuses 's/counters paths/paces/' "'paces' is no topic"
expect 2 plyproof rules diff first.rec basic.rec
shows err 'no game in common'
expect 2 plyproof rules diff basic fide-2032
shows err fide-2023
expect 2 plyproof rules diff basic
expect 2 plyproof rules dif
expect 0 plyproof rules list
