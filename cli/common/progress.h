// Progress on standard error: a bar on a terminal, and an occasional plain line in a log. Nothing
// appears for a run that is over at once. One thread uses a cli_progress at a time.
#ifndef CLI_COMMON_PROGRESS_H
#define CLI_COMMON_PROGRESS_H

#include <stdbool.h>

typedef struct {
    const char *things; // what the rate counts, such as "paths"
    double started, next_showing;
    bool terminal, visible;
    struct {
        double share, at; // the time leaves out pauses
    } first, latest;      // of this run's advances

    // These are 0 unless the caller sets them.
    double resumed;                // the share that was done before this run
    double paused, pauses_to_come; // seconds in which work goes on but the share stands still
} cli_progress;

cli_progress cli_progress_start(const char *things);

// `share` of the work, from 0 to 1, is done, and this run has got through `amount` things. It is
// cheap to call often.
void cli_progress_show(cli_progress *progress, double share, double amount);

// Erases the bar, so that something else can be printed. A later showing draws it again.
void cli_progress_clear(cli_progress *progress);

// Formats a number as "1.23 G", and a time as "850 ms", "12.3 s" or "2 h 05 min". Each returns
// `text`.
enum { CLI_FIGURE_SIZE = 32 };
char *cli_format_amount(double amount, char text[CLI_FIGURE_SIZE]);
char *cli_format_seconds(double seconds, char text[CLI_FIGURE_SIZE]);

#endif
