#!/bin/bash
# Three hosts in network namespaces, over TCP.
# shellcheck source=cli/tests/common.sh
. "$SOURCE/cli/tests/common.sh"
export LIMIT
LIMIT=$(seconds 300)
rig=$SOURCE/cli/tests/rigs/hosts
[ -x "$BUILD/plyproof-mpi" ] || skip "built without MPI"
{ command -v ip && unshare --net --mount true; } >/dev/null 2>&1 || skip "needs root and iproute2"

expect 0 "$rig" -np 6 "$BUILD/plyproof-mpi" perft 7 --walk --threads 1 \
    --journal "$scratch/journal" --record "$scratch/runs"
shows out 3195901860
cp runs/*.json out
holds '[.hosts[] | [.name, .ranks]] == [["node1", 2], ["node2", 2], ["node3", 2]]'
for host in node1 node2 node3; do
    shows journal "counted $host "
done

expect 1 env SLOW_LINK=200mbit "$rig" -np 3 --map-by node "$BUILD/plyproof-mpi" bench --size tiny \
    --repeats 1 --walk --threads 1 --json
holds '.hosts[2] | .name == "node3" and (.faults | index("slow-link"))'
holds '.measurements[-1].hosts[2].bytes_per_second < 50e6'
