#!/bin/bash
# Journals that are cut, damaged, foreign, locked or wrong, and their audit.
# shellcheck source=cli/tests/common.sh
. "$SOURCE/cli/tests/common.sh"
total=3195901860

# resumes FILE CONDITION [OPTION...]: the count is right, and its JSON meets the condition.
resumes() {
    expect 0 plyproof perft 7 --journal "$1" --json "${@:3}"
    holds ".nodes == \"$total\" and ($2)"
}
partly='.resumed_units > 0 and .resumed_units < .units'
wholly='.resumed_units == .units and .evaluated == "0"'

# Where a leg's records fall depends on the machine, so the cases that go by line leave them out.
resumes whole '.resumed_units == 0'
sed -n 2p whole | grep -q '^leg 1 ' || fail "a run that was killed early would not count as a leg"
sed -i /^leg/d whole
cp whole before
resumes whole "$wholly"
cmp whole before || fail "a finished journal was changed"

# A torn record is recounted in silence, then and later, and no byte is taken back.
head -c -20 whole | tee before >torn
resumes torn "$partly" --threads 3 --memory 16M --backend portable
cmp -n "$(wc -c <before)" torn before || fail "a journal was rewritten"
resumes torn "$wholly"
! grep -q damaged err || fail "a torn record was called damage"
head -c -1 whole >unterminated
resumes unterminated "$wholly"
head -c 40 whole >headless
resumes headless '.resumed_units == 0'

sed '3s/=/=1/' whole >damaged
resumes damaged "$partly"
shows err "damaged:3: the record is damaged"
cp whole zeroed
dd if=/dev/zero of=zeroed bs=1 seek=1000 count=512 conv=notrunc status=none
resumes zeroed "$partly"
shows err "the record is damaged"
sed '3p' whole >repeated
resumes repeated "$wholly"
shows err "repeats"
{ printf '\xef\xbb\xbf' && sed 's/$/ \r\n/' whole; } >windows
resumes windows "$wholly"

# refused FILE MESSAGE ARGUMENT...
refused() {
    cp "$1" before
    expect 2 plyproof perft --journal "$1" "${@:3}"
    shows err "$2"
    cmp "$1" before || fail "$1 was changed"
}
refused whole "another job: perft 7" 6
refused whole "another job" 7 --walk
refused whole "another job" 7 --divide
refused whole "another job" 7 --moves e4
echo "my notes" >notes
refused notes "not a Plyproof journal" 7
cp "$BUILD/plyproof" program
refused program "not a Plyproof journal" 7
sed '1s/depth=7/depth=8/' whole >edited
refused edited "first line" 8
sed '1s/journal 2/journal 3/' whole >future
refused future "later release" 7
expect 2 plyproof perft 7 --journal .
expect 2 plyproof perft 7 --journal missing/journal

# A run waits for one that is about to let go of the lock.
flock whole sh -c 'touch locked; sleep 0.3; touch released' &
await test -e locked
resumes whole "$wholly"
[ -e released ] || fail "the lock was ignored"

# A limit on the size of files stands in for a full disk.
expect 3 bash -c 'ulimit -f 4; plyproof perft 7 --journal full'
shows err "cannot write the journal"
resumes full "$partly"

for signal in INT TERM USR1; do
    plyproof perft 10 --walk --threads 1 --journal "$signal" 2>err &
    await test -s "$signal"
    kill "-$signal" $!
    code=0
    wait $! || code=$?
    [ "$code" = 3 ] || fail "SIG$signal gave exit $code"
    shows err "run the same command again"
done

# Journals of the first release, cut halfway, must resume in every later one.
for mode in walked merged; do
    cp "$SOURCE/cli/tests/journals/$mode.journal" old
    options=(--divide)
    [ $mode = merged ] || options=(--walk --stats)
    expect 0 plyproof perft 6 "${options[@]}" --journal old --json
    holds ".nodes == \"119060324\" and $partly"
    expect 0 plyproof audit old
done

expect 0 plyproof audit whole --sample 5% --seed 1 --walk --json
holds '.agrees and .walk and .recounted_units == (.units * 0.05 | ceil)'
expect 2 plyproof audit notes
expect 2 plyproof audit missing
expect 2 plyproof audit whole --sample 0
head -n 1 whole >empty
expect 2 plyproof audit empty

# Plants a wrong unit, under a checksum made as docs/journal.md says.
command -v xxhsum >/dev/null || skip "planting a unit needs xxhsum"
expect 0 plyproof perft 6 --journal honest
sed -i /^leg/d honest
read -r _ _ backend first rest < <(sed -n '2s/ [^ ]*$//p' honest)
record="counted node17 $backend ${first%=*}=$((${first#*=} + 1))${rest:+ $rest}"
hash=$(printf %s "$record" | xxhsum -H64 | cut -d' ' -f1)
seal=$(sed -n '1s/.* //p' honest)
sed "2c$record $(printf %016x $((0x$hash ^ 0x$seal)))" honest >planted
cp planted before
expect 1 plyproof audit planted
shows out "unit ${first%=*} differs: host node17"
expect 1 plyproof audit planted --walk --json
holds ".differing_units == 1 and .differences[0].nodes == \"$((${first#*=} + 1))\"
    and .differences[0].recount_nodes == \"${first#*=}\""
cmp planted before || fail "an audit changed the journal"

# Of two values for a unit, neither is trusted.
{ cat honest && sed -n 2p planted; } >twice
refused twice "unit ${first%=*} has another value" 6
expect 1 plyproof audit twice --json
holds '.conflicting_units == 1 and .differing_units == 0'

# A forged journal, with right checksums, does not pass for the published total.
expect 0 plyproof perft 7 --journal true-7
sed -i /^leg/d true-7
seal=$(head -n 1 true-7 | sed 's/.* //')
line=$(grep -m 1 ^counted true-7 | sed -E 's/ [0-9a-f]+$//; s/=/=1/')
checksum=$(printf %s "$line" | xxhsum -H1 | cut -c 1-16)
{
    head -n 1 true-7
    printf '%s %016x\n' "$line" $((0x$checksum ^ 0x$seal))
    tail -n +3 true-7
} >forged
expect 1 plyproof perft 7 --journal forged --record forged-records --json
holds '.expected == "3195901860" and .nodes != .expected'
shows err "the published total is 3195901860"
cp forged-records/*.json out
holds '.measurements[0].wrong'

# A verification goes on from an automatic journal only if this very build wrote it.
cp "$BUILD/plyproof" build
echo "startpos; D8 84998978956" >suite
expect 0 ./build perft 8 --journal true-8 --json
header=$(sed -E '1!d; s/journal 2/journal 1/; s/ply=.*grouped=1/ply=0 units=0 grouped=0/; s/ \w+$//' true-8)
name=$(printf 'verify-%x-8-%s-%s' "$(stat -c %Y build)" "$(jq -r .backend out)" \
    "$(printf %s "$header" | xxhsum -H1 | cut -c 1-16)")
mkdir -p state/plyproof
cp true-8 "state/plyproof/$name.journal"
cp build other-build
touch -r build -d '1 minute' other-build
expect 0 ./other-build verify suite
! grep -q resuming err || fail "another build's totals were trusted"
expect 0 ./build verify suite
shows err "resuming from"

# Ctrl-C stops a count of distinct positions like any other.
set -m
plyproof unique 8 --memory 256M --threads 1 --journal distinct >out 2>err &
set +m
await test -s distinct
kill -INT $!
expect 3 wait $!
