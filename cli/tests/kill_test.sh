#!/bin/bash
# Kills a worker, rank 0 or mpirun at a random moment, and resumes on another number of ranks.
# KILLS sets how many runs must be caught with some units counted and some not, and SEED the choices.
# shellcheck source=cli/tests/common.sh
. "$SOURCE/cli/tests/common.sh"
[ -x "$BUILD/plyproof-mpi" ] || skip "built without MPI"
# A killed mpirun leaves its files behind.
export OMPI_MCA_orte_tmpdir_base=$scratch OMPI_MCA_btl_vader_backing_directory=$scratch
RANDOM=${SEED:-1}
victims=(worker coordinator mpirun)
# The last is built in passes, so that many kills fall in an exchange.
jobs=("7 --walk" "7 --stats" "8 --memory 30M")
interrupted=0
missed=false

for ((run = 0; interrupted < ${KILLS:-3}; run++)); do
    [ $run -lt $((10 * ${KILLS:-3})) ] || fail "only $interrupted of $run runs were interrupted"
    rm -f journal pid.*
    read -ra job <<<"${jobs[run % 3]}"
    victim=${victims[(interrupted + interrupted / 3) % 3]}
    ranks=$((2 + RANDOM % 2))
    # shellcheck disable=SC2016 # each rank's own shell expands these
    mpirun -np $ranks sh -c 'echo $$ >pid.${OMPI_COMM_WORLD_RANK:-$PMI_RANK}; exec "$@"' - \
        plyproof-mpi perft "${job[@]}" --backend portable --journal journal >killed.log 2>&1 &
    launcher=$!
    await grep -qs ^counted journal
    # After a run that ended too soon, the next is killed at once.
    $missed || sleep "0.$(printf %03d $((RANDOM % 200)))"
    case $victim in
    worker) target=$(cat "pid.$((1 + RANDOM % (ranks - 1)))") ;;
    coordinator) target=$(cat pid.0) ;;
    mpirun) target=$launcher ;;
    esac
    kill -KILL "$target" 2>/dev/null || echo "run $run ended before the kill"
    wait $launcher 2>/dev/null || true

    others=$((1 + (ranks + RANDOM % 3) % 4))
    expect 0 mpirun -np $others plyproof-mpi perft "${job[@]}" --journal journal --json \
        --threads $((1 + RANDOM % 2)) --memory $((48 << RANDOM % 4))M
    holds '.nodes == .expected and (.stats == null or .stats.checkmates == "435767")'
    holds '.legs == 2 or .resumed_units == .units'
    resumed=$(jq -r '"\(.resumed_units) of \(.units)"' out)
    echo "run $run: ${job[*]}, $victim of $ranks ranks killed; $others resumed from $resumed units"
    missed=$(jq '.resumed_units == 0 or .resumed_units == .units' out)
    $missed || interrupted=$((interrupted + 1))
done
echo "$interrupted of $run runs were interrupted"
