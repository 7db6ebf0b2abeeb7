#!/usr/bin/env bash
# Merged counts whose ranks share their levels.
# shellcheck source=cli/tests/common.sh
source "$SOURCE/cli/tests/common.sh"
[ -x "$BUILD/plyproof-mpi" ] || skip "this build has no MPI"
faulty=$BUILD/cli/faulty-rank

# Work does not grow with the ranks.
expect 0 plyproof perft 8 --json
holds '.nodes == "84998978956" and .passes == 1 and .bytes_sent == "0"'
expanded=$(jq -r .expanded out) evaluated=$(jq -r .evaluated out)
expect 0 mpirun -np 5 plyproof-mpi perft 8 --json
holds ".nodes == .expected and .passes == 1 and (.bytes_sent | tonumber) > 0"
holds "(.expanded | tonumber) <= 1.1 * $expanded and (.evaluated | tonumber) <= 1.1 * $evaluated"

# Passes, unlike ranks, weights of many limbs, and a divided count.
expect 0 mpirun -np 1 plyproof-mpi unique 6 --memory 48M --json : -np 2 plyproof-mpi unique 6 --memory 64M
holds '.positions == "9417681" and .passes > 1'
ending=(perft 30 --divide --fen "4k3/8/8/8/8/8/4P3/4K3 w - -")
plyproof "${ending[@]}" >alone 2>/dev/null
expect 0 mpirun -np 1 plyproof-mpi "${ending[@]}" --backend portable : -np 2 plyproof-mpi "${ending[@]}"
cmp out alone || fail "three ranks divide an ending otherwise than one"

# A count of distinct positions resumes on other ranks, and tells its legs.
expect 0 mpirun -np 2 plyproof-mpi unique 6 --journal whole
{ head -n 1 whole && grep -m 2 ^counted whole && grep ^leg whole; } >part
expect 0 mpirun -np 3 plyproof-mpi unique 6 --journal part --json
holds '.positions == "9417681" and .resumed_units > 0 and .resumed_units < .units'
holds '.legs == 2 and .core_hours * 3600 > .seconds * 3'
expect 0 plyproof audit part
expect 2 plyproof perft 6 --journal part
shows err "another job: unique 6"

# A flipped bit ends the count, with no total.
for fault in flip-header flip-envelope flip-tile; do
    expect 3 mpirun -np 1 plyproof-mpi perft 7 : -np 1 env FAULT=$fault "$faulty" perft 7
    shows err "from rank 0 to rank 1 was damaged"
    [ ! -s out ] || fail "a total was printed"
done

# A fault past the checksums gives a wrong total. An audit sends no tile, and so finds it.
expect 1 mpirun -np 1 plyproof-mpi perft 7 --journal tainted : \
    -np 1 env FAULT=swap-movers "$faulty" perft 7
expect 1 mpirun -np 2 env FAULT=swap-movers "$faulty" audit tainted --json
differing=$(jq .differing_units out)
expect 1 plyproof audit tainted --paths --json
holds ".differing_units == $differing and .differing_units > 0"

# Ranks of many threads build each window while they count the one before.
expect 0 mpirun -np 2 plyproof-mpi perft 9 --threads 16 --memory 2G --json
holds '.nodes == .expected and .passes > 1'
