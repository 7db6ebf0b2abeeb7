// The journal of a count: its job, and the totals of each finished unit. docs/journal.md gives the
// format.
#ifndef CLUSTER_JOURNAL_JOURNAL_H
#define CLUSTER_JOURNAL_JOURNAL_H

#include "cluster/journal/lock.h"
#include "cluster/ranks/team.h"
#include "cluster/schedule/units.h"

#include <plyproof/lines.h>

// What is known of a count. At 230 KiB it belongs on the heap; zeroed, it holds no units.
typedef struct {
    ply_job job;
    ply_plan plan;
    ply_unit_set done;
    ply_total totals[PLY_MAX_MOVES * PLY_STAT_COUNT]; // the sums over `done`
    // The runs that have worked on it, and all their threads' time. Version 1 does not record them.
    bool lacks_legs;
    int legs;
    double core_seconds;
} ply_ledger;

// In place of a host and a back end, for a unit that unlike ranks shared.
#define PLY_JOURNAL_SEVERAL "(several)"

// One unit's totals, and who counted them.
typedef struct {
    uint32_t unit;
    const ply_total *totals;
    const char *host, *backend;
} ply_entry;

typedef struct {
    void (*visit)(void *context, const ply_entry *entry); // may be null
    void *context;
} ply_entry_visitor;

// What reading a journal found amiss.
typedef struct {
    size_t damaged_lines, first_damaged_line; // their units count as not done
    size_t repeats;                           // of a unit that was done already; ignored
    size_t conflicts, first_conflict_line;    // repeats with another value than the first
    uint32_t first_conflict_unit;
    bool torn;         // the last record was cut short
    bool unterminated; // the last line, torn or whole, has no newline
} ply_journal_flaws;

// Reads a journal into a zeroed ledger. The visitor, which may look at the ledger's job and plan,
// sees each unit but those of a "carried" record, of which only the sum is known.
ply_status ply_journal_read(FILE *stream, const char *path, ply_ledger *ledger,
                            ply_entry_visitor visitor, ply_journal_flaws *flaws, ply_error *error);

// Writes a sentence on any damage or repeats, and returns whether there were any.
bool ply_journal_flaws_describe(const ply_journal_flaws *flaws, const char *path, ply_error *text);

// A hash of a unit's totals, which can take 100 KB.
uint64_t ply_journal_digest(const ply_total *totals, size_t cells);

// A number that tells apart jobs, and versions of their units.
uint64_t ply_journal_job_tag(const ply_job *job);

// A journal that is open, and locked, for appending. Zeroed, it is closed.
typedef struct {
    FILE *stream;
    const char *path;
    ply_journal_lock *lock;
    uint64_t seal; // the header's checksum
    char *line;
    double flushed_at, synced_at;
    int leg; // this run's number, or 0 if legs are not recorded
    bool leg_written;
    double core_seconds; // of this run so far; the caller keeps it up to date
} ply_journal;

// Opens or creates the journal of the ledger's job. The ledger holds no units yet, and receives
// those of the journal, and its plan. A file that is locked for more than `patience` seconds, or is
// not a journal of this job, or has two values for a unit, is PLY_BAD_INPUT and is left as it was.
// Close the journal either way.
ply_status ply_journal_open(ply_journal *journal, const char *path, double patience,
                            ply_ledger *ledger, ply_entry_visitor visitor, ply_journal_flaws *flaws,
                            ply_error *error);

// Creates a journal for a count that is under way. With `carry`, it starts with the ledger's sums.
// It fails if the file exists. Close the journal either way.
ply_status ply_journal_begin(ply_journal *journal, const char *path, const ply_ledger *ledger,
                             bool carry, ply_error *error);

// Call it often, with empty batches too: it is these calls that pass records on to the system
// within a moment, and to the disk within seconds.
ply_status ply_journal_append(ply_journal *journal, const ply_tallies *batch,
                              const ply_member *counted_by, ply_error *error);

// Puts everything on the disk and releases the lock. Does nothing to a closed journal.
ply_status ply_journal_close(ply_journal *journal, ply_error *error);

#endif
