# Campaigns under libFuzzer: a short one of every target, then ones that are stopped or find a crash.
# shellcheck shell=bash source=fuzz/drivers/tests/common.sh
source "$SOURCE/fuzz/drivers/tests/common.sh"
kit=$BUILD/libexec/plyproof/link
[ -x "$BUILD/libexec/plyproof/plyproof-fuzzer" ] || skip "the fuzz targets were left out of this build"
export TMPDIR=$scratch/temporary
mkdir "$TMPDIR"

expect 0 plyproof fuzz --cases 1000 --seed 1 --json
holds '.findings == [] and (.targets | length) == 15 and .situations["en passant"] != "0"'
holds 'all(.targets[]; .held and (.cases | tonumber) >= 1000)'
[ -n "$(ls "$XDG_CACHE_HOME/plyproof/corpus/legality")" ] || fail "no corpus was kept"
[ ! -e fuzz ] || fail "a folder was made for no findings"

# A target that has tried too few cases has not held.
expect 2 plyproof fuzz --cases 2
expect 3 plyproof fuzz symmetry san --cases 1000000000000 --time "$(seconds 1)" --threads 1
shows err 'cases of symmetry, san'
shows out 'not tried'
! grep -q held out || fail "a property held without its cases"

# A signal ends it tidily, with the table and the corpus.
plyproof fuzz draws --cases 1000000000000 --threads 1 --corpus stopped >out 2>err &
campaign=$!
until compgen -G "$TMPDIR/*/draws/*" >/dev/null; do
    kill -0 $campaign || fail "the campaign ended early"
    sleep 0.1
done
kill -TERM $campaign
wait $campaign && fail "a stopped campaign succeeded"
shows out 'a position stands for the fifth time'
shows err stopped
[ -n "$(ls stopped/draws)" ] || fail "no corpus was kept"

expect 2 plyproof fuzz --fuzzer /bin/true
shows err 'not a fuzzer'
expect 3 plyproof fuzz --fuzzer /bin/false
shows err 'failed (exit code 1)'
expect 2 plyproof fuzz --fuzzer absent
touch file
expect 3 plyproof fuzz --corpus file/corpus
shows err file/corpus

# This generator writes past its array when a position has an en passant square, unless it is told
# to be slow or to exit.
cat >crashes.c <<'END'
#define ply_link_set set_soundly
#include "example.c"
#undef ply_link_set
#include <stdlib.h>
#include <unistd.h>
void ply_link_set(const char *fen, bool chess960) {
    static volatile char counts[2];
    if (getenv("DAWDLE"))
        usleep(20000);
    else if (getenv("LEAVE"))
        _exit(0);
    else
        counts[2 * (strstr(fen, "6 0") || strstr(fen, "3 0"))]++;
    set_soundly(fen, chess960);
}
END
expect 0 "$kit/compile" crashes.c -o "it's"
launch=(plyproof)
if [ -x "$BUILD/plyproof-mpi" ]; then
    launch=(mpirun -np 2 plyproof-mpi)
fi
expect 1 "${launch[@]}" fuzz legality --fuzzer "./it's" --threads 1 --cases 100000 --json
holds '.findings | length == 1 and (.[0] | .kind == "crash" and .reduced and men == 4)'
holds '.findings[0] | .moves == [] and (.actual | contains("overflow")) and (.log | contains("crashes.c"))'
[ "$(find fuzz/findings -type f | wc -l)" = 1 ] || fail "the finding was not saved once"
replays

# A pass must be of the linked generator, and of enough cases.
expect 2 plyproof fuzz --replay fuzz/findings/*
shows err 'with --fuzzer'
expect 2 plyproof fuzz draws --fuzzer "./it's"
shows err 'never calls a linked generator'
expect 2 plyproof fuzz --fuzzer "./it's" --replay "$SOURCE/fuzz/findings/fourfold.json"
DAWDLE=1 expect 3 plyproof fuzz --fuzzer "./it's" --time "$(seconds 1)" --threads 1 --json
holds '(.targets | keys) == ["legality", "promotion"] and all(.targets[]; .held | not)'
LEAVE=1 expect 1 plyproof fuzz legality --fuzzer "./it's" --cases 1000 --findings left --json
holds '.findings[0] | .kind == "crash" and .actual == "exit code 0"'

# What the ranks find is gathered into one corpus.
if [ -x "$BUILD/plyproof-mpi" ]; then
    expect 0 "${launch[@]}" fuzz fen --threads 1 --cases 1000 --corpus ranks --json
    holds '.ranks == 2 and (.targets.fen.cases | tonumber) >= 2000'
    [ -n "$(ls ranks/fen)" ] || fail "no corpus was kept"
fi
! compgen -G "$TMPDIR/plyproof*" >/dev/null || fail "temporary files were left"
