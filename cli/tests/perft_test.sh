#!/bin/bash
# The perft command's output, options and refusals.
# shellcheck source=cli/tests/common.sh
. "$SOURCE/cli/tests/common.sh"
kiwipete="r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq -"
mated="f3 e5 g4 Qh4"

# gives TOTAL ARGUMENT...
gives() {
    expect 0 plyproof perft "${@:2}"
    [ "$(cat out)" = "$1" ] || fail "not $1: perft ${*:2}"
}
gives 1 0
gives 20 1
gives 0 3 --moves "$mated"
gives 119060324 6
gives 119060324 6 --walk --threads 5
gives 119060324 6 --memory 12M --backend portable
gives 8146062 5 --fen "bqnb1rkr/pp3ppp/3ppn2/2p5/5P2/P2P4/NPP1P1PP/BQ1BNRKR w HFhf - 2 9"

expect 0 plyproof perft 5 --fen "$kiwipete" --divide --stats --json
holds '.nodes == "193690690" and .depth == 5 and .ranks == 1 and .resumed_units == 0
    and (.divide | length == 48 and (map(tonumber) | add) == 193690690)
    and .stats == {captures: "35043416", en_passant: "73365", castles: "4993637",
        promotions: "8392", checks: "3309887", discovered_checks: "19883", double_checks: "2637",
        checkmates: "30171"}'
expect 0 plyproof perft 4 --stats
grep -qE '^Checkmates +8$' out || fail "no row of mates"
expect 0 plyproof perft 2 --moves "$mated" --divide --json
holds '.nodes == "0" and .divide == {}'
expect 0 plyproof perft 1 --chess960 --fen "$kiwipete" --divide
shows out "e1h1: 1"

if command -v stockfish >/dev/null; then
    printf 'position fen %s\ngo perft 3\n' "$kiwipete" | stockfish | tail -n +2 | sort >stockfish.txt
    expect 0 plyproof perft 3 --fen "$kiwipete" --divide
    sort out | diff - stockfish.txt || fail "--divide is not in Stockfish's format"
fi

expect 0 plyproof perft 5 --record runs
cp runs/*.json out
holds '.command == "perft" and .measurements[0].nodes == "4865609" and .hosts[0].processor != ""'

kings="4k3/8/8/8/8/8/8/4K3 w - -"
expect 3 plyproof perft 60 --fen "$kings"
shows err "128"
expect 2 plyproof perft
expect 2 plyproof perft 256
expect 2 plyproof perft 3 "$kings"
shows err "--fen"
expect 2 plyproof perft 3 --moves "e2e5"
expect 2 plyproof perft 3 --backend abacus
expect 2 plyproof perft 3 --memory 1M
expect 3 bash -c 'plyproof perft 3 >/dev/full'

# Two copies of the plain program would each do all the work.
expect 2 env OMPI_COMM_WORLD_SIZE=2 plyproof perft 3
shows err "plyproof-mpi"
expect 2 env SLURM_STEP_NUM_TASKS=2 plyproof perft 3
expect 0 env SLURM_NTASKS=2 plyproof perft 3

# A stack that is too small is refused, and one that is just enough gives the right total.
for mode in --walk --stats --divide; do
    expect 2 env OMP_STACKSIZE=48K plyproof perft 6 --threads 2 $mode
    shows err "stack of"
    expect 0 env OMP_STACKSIZE=400K plyproof perft 6 --threads 2 $mode
    shows out 119060324
done
expect 2 bash -c 'ulimit -s 256 && plyproof perft 6'
shows err "too small to count in"

# Published totals are compared.
expect 0 plyproof perft 5 --json
holds '.expected == "4865609"'
expect 0 plyproof unique 4 --json
holds '.expected == "72078" and .positions == .expected'
expect 0 plyproof perft 2 --moves "a3 h6 h3" --json
holds '.expected == null'

# A count that would never end in its memory says what would do.
expect 3 plyproof perft 14 --memory 32M
shows err "it needs about"

# A plan foresees the passes of a count, and gives no total.
expect 0 plyproof unique 6 --memory 48M --threads 1 --json
passes=$(jq .passes out)
expect 0 plyproof unique 6 --memory 48M --threads 1 --plan --json
holds ".passes >= $passes / 2 and .passes <= $passes * 2 and .memory <= 48 * 1048576"
holds '.seconds > 0 and .restart_seconds < .seconds and .efficiency <= 1 and .positions == null'
expect 0 plyproof perft 9 --walk --plan --ranks 4 --threads 2
shows out "8 threads in 4 ranks"
expect 2 plyproof perft 9 --ranks 4
expect 0 plyproof perft 7 --plan --ranks 2 --bandwidth 1k --json
holds '.bandwidth == 1000 and .seconds * .bandwidth * .ranks >= 0.99 * (.bytes_sent | tonumber)'
expect 2 plyproof perft 7 --plan --bandwidth fast
expect 2 plyproof perft 7 --bandwidth 10G
