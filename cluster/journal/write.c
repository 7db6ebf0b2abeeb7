#include "cluster/journal/format.h"
#include "support/clock.h"
#include "support/files.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <plyproof/fen.h>
#include <stdio_ext.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static const double flush_interval = 0.05;
static const double sync_interval = 5;

// Damage costs a whole line, so lines are kept short in both bytes and counting time.
enum { USUAL_LINE_SIZE = 2000 };
static const double usual_line_seconds = 10;

static size_t write_header(const ply_job *job, ply_plan plan, int version,
                           char text[PLY_JOURNAL_HEADER_SIZE]) {
    char fen[PLY_FEN_SIZE];
    return (size_t)snprintf(
        text, PLY_JOURNAL_HEADER_SIZE,
        PLY_JOURNAL_MAGIC "%d keys=%d depth=%d walk=%d divide=%d stats=%d%s ply=%d units=%" PRIu32
                          " grouped=%d chess960=%d fen=%s",
        version, PLY_UNIT_VERSION, job->depth, job->walk, job->divide, job->stats,
        job->unique ? PLY_JOURNAL_UNIQUE : "", plan.ply, plan.unit_count, plan.grouped,
        job->root.chess960, ply_fen_write(&job->root, fen));
}

// Automatic journals are named by the tag, so it stays as version 1 had it.
uint64_t ply_journal_job_tag(const ply_job *job) {
    char text[PLY_JOURNAL_HEADER_SIZE];
    return ply_journal_checksum(text, write_header(job, (ply_plan){0}, 1, text), 0);
}

static ply_status fail(const ply_journal *journal, const char *action, ply_error *error) {
    return ply_fail(error, PLY_SYSTEM_ERROR, "cannot %s the journal %s: %s", action, journal->path,
                    strerror(errno));
}

// Adds the checksum to the line that ends at `end`, and returns the new end.
static char *seal_line(const ply_journal *journal, char *end) {
    size_t length = (size_t)(end - journal->line);
    return end + sprintf(end, " %016" PRIx64 "\n",
                         ply_journal_checksum(journal->line, length, journal->seal));
}

static void write_line(ply_journal *journal, char *end) {
    fwrite(journal->line, 1, (size_t)(seal_line(journal, end) - journal->line), journal->stream);
}

// A run may be killed at any time, so it writes down what it has spent before its first unit, and
// whenever it syncs.
static void write_leg(ply_journal *journal) {
    if (journal->leg > 0)
        write_line(journal, journal->line + sprintf(journal->line, "leg %d %.0f", journal->leg,
                                                    1000 * journal->core_seconds));
    journal->leg_written = true;
}

static ply_status flush(ply_journal *journal, bool to_disk, ply_error *error) {
    if (to_disk)
        write_leg(journal);
    if (fflush(journal->stream) != 0 || ferror(journal->stream) ||
        (to_disk && fdatasync(fileno(journal->stream)) != 0))
        return fail(journal, "write", error);
    journal->flushed_at = ply_clock_seconds();
    if (to_disk)
        journal->synced_at = journal->flushed_at;
    return PLY_OK;
}

static ply_status open_locked(ply_journal *journal, const char *path, const char *mode,
                              double patience, ply_error *error) {
    *journal = (ply_journal){.path = path, .synced_at = ply_clock_seconds()};
    struct stat file;
    if (stat(path, &file) == 0 && !S_ISREG(file.st_mode))
        return ply_fail(error, PLY_BAD_INPUT, "%s is not a plain file, so it cannot be a journal",
                        path);
    journal->line = malloc(PLY_JOURNAL_LINE_SIZE);
    if (!journal->line)
        return ply_fail(error, PLY_NO_MEMORY, "out of memory");
    journal->stream = fopen(path, mode);
    if (journal->stream)
        return ply_journal_lock_take(fileno(journal->stream), path, patience, &journal->lock,
                                     error);
    bool no_room = errno == ENOSPC || errno == EDQUOT;
    fail(journal, "open", error);
    return no_room ? PLY_SYSTEM_ERROR : PLY_BAD_INPUT;
}

// Writes the header if the file is empty, or the rest of it if a full disk cut it short. Returns
// false, having written nothing, if the file holds anything else.
static bool complete_header(ply_journal *journal, const ply_ledger *ledger) {
    size_t length = write_header(&ledger->job, ledger->plan, PLY_JOURNAL_VERSION, journal->line);
    size_t sealed = (size_t)(seal_line(journal, journal->line + length) - journal->line);
    char present[PLY_JOURNAL_HEADER_SIZE];
    ssize_t size = pread(fileno(journal->stream), present, sealed, 0);
    if (size < 0 || (size_t)size == sealed || memcmp(present, journal->line, (size_t)size) != 0)
        return false;
    fputs(journal->line + size, journal->stream);
    journal->seal = ply_journal_checksum(journal->line, length, 0);
    ply_folder_sync_entry(journal->path);
    return true;
}

ply_status ply_journal_open(ply_journal *journal, const char *path, double patience,
                            ply_ledger *ledger, ply_entry_visitor visitor, ply_journal_flaws *flaws,
                            ply_error *error) {
    *flaws = (ply_journal_flaws){0};
    ply_status status = open_locked(journal, path, "a+e", patience, error);
    if (status == PLY_OK && !complete_header(journal, ledger)) {
        ply_job job = ledger->job;
        status = ply_journal_scan(journal->stream, path, &job, ledger, visitor, flaws,
                                  &journal->seal, error);
        ledger->job = job;
        if (status == PLY_OK && flaws->conflicts > 0) {
            ply_journal_flaws_describe(flaws, path, error);
            status = PLY_BAD_INPUT;
        }
        if (status == PLY_OK && flaws->unterminated)
            fputs(flaws->torn ? PLY_JOURNAL_TORN "\n" : "\n", journal->stream);
    }
    journal->leg = status != PLY_OK || ledger->lacks_legs ? 0 : ledger->legs + 1;
    return status == PLY_OK ? flush(journal, false, error) : status;
}

static char *write_number(char *end, ply_total number) {
    return strchr(ply_total_write(number, end), '\0');
}

static char *write_totals(char *end, const ply_total *totals, size_t cells) {
    for (size_t i = 0; i < cells; i++) {
        *end++ = i == 0 ? '=' : ',';
        end = write_number(end, totals[i]);
    }
    return end;
}

static void write_carried(ply_journal *journal, const ply_ledger *ledger) {
    char *end = stpcpy(journal->line, "carried");
    uint32_t units = ledger->plan.unit_count;
    char separator = ' ';
    for (ply_span run = ply_unit_set_run(&ledger->done, 0, units, units); run.count > 0;
         run = ply_unit_set_run(&ledger->done, run.first + run.count, units, units)) {
        end +=
            sprintf(end, "%c%" PRIu32 "-%" PRIu32, separator, run.first, run.first + run.count - 1);
        separator = ',';
    }
    write_line(journal, write_totals(end, ledger->totals, ply_job_cells(&ledger->job)));
}

ply_status ply_journal_begin(ply_journal *journal, const char *path, const ply_ledger *ledger,
                             bool carry, ply_error *error) {
    ply_status status = open_locked(journal, path, "a+xe", 0, error);
    if (status != PLY_OK)
        return status;
    if (!complete_header(journal, ledger))
        return ply_fail(error, PLY_BAD_INPUT, "another run has just begun the journal %s", path);
    if (carry && ledger->done.count > 0)
        write_carried(journal, ledger);
    journal->leg = 1;
    return flush(journal, true, error);
}

// Writes a space, and a name as one word of plain ASCII.
static char *write_word(char *end, const char *name) {
    *end++ = ' ';
    for (const char *letter = *name ? name : "?"; *letter; letter++)
        *end++ = *letter > ' ' && *letter <= '~' ? *letter : '?';
    return end;
}

ply_status ply_journal_append(ply_journal *journal, const ply_tallies *batch,
                              const ply_member *counted_by, ply_error *error) {
    if (!ply_journal_lock_holds(journal->lock))
        return ply_fail(error, PLY_SYSTEM_ERROR, "another run has taken over the journal %s",
                        journal->path);
    if (!journal->leg_written)
        write_leg(journal);
    char *entries = stpcpy(journal->line, "counted");
    entries = write_word(write_word(entries, counted_by->host), counted_by->backend);
    for (size_t i = 0; i < batch->count && !ferror(journal->stream);) {
        char *end = entries;
        for (double seconds = 0;
             i < batch->count && end - entries < USUAL_LINE_SIZE && seconds < usual_line_seconds;
             i++) {
            const ply_unit_tally *tally = ply_tallies_at(batch, i);
            *end++ = ' ';
            end = write_totals(write_number(end, tally->unit), tally->totals, batch->cells);
            seconds += tally->seconds;
        }
        write_line(journal, end);
    }
    double now = ply_clock_seconds();
    if (now < journal->flushed_at + flush_interval && !ferror(journal->stream))
        return PLY_OK;
    return flush(journal, now >= journal->synced_at + sync_interval, error);
}

ply_status ply_journal_close(ply_journal *journal, ply_error *error) {
    ply_status status = PLY_OK;
    if (journal->stream) {
        if (journal->lock && !ply_journal_lock_holds(journal->lock)) {
            __fpurge(journal->stream);
            journal->leg = 0;
        }
        status = flush(journal, true, error);
        ply_journal_lock_release(journal->lock);
        fclose(journal->stream);
    }
    free(journal->line);
    *journal = (ply_journal){0};
    return status;
}
