#include "cli/common/progress.h"

#include "cli/common/terminal.h"
#include "support/clock.h"

#include <math.h>

enum { BAR_WIDTH = 24 };
static const double terminal_interval = 0.2;
static const double log_interval = 30;

char *cli_format_amount(double amount, char text[CLI_FIGURE_SIZE]) {
    static const char *const prefixes[] = {"", " k", " M", " G", " T", " P", " E"};
    double scaled = amount;
    int prefix = 0;
    for (; scaled >= 999.5 && prefix < 6; prefix++)
        scaled /= 1000;
    if (scaled >= 999.5)
        snprintf(text, CLI_FIGURE_SIZE, "%.3g", amount);
    else
        snprintf(text, CLI_FIGURE_SIZE, "%.3g%s", scaled, prefixes[prefix]);
    return text;
}

char *cli_format_seconds(double seconds, char text[CLI_FIGURE_SIZE]) {
    if (seconds < 0.9995)
        snprintf(text, CLI_FIGURE_SIZE, "%.*f ms", seconds < 0.01 ? 2 : 0, seconds * 1000);
    else if (seconds < 120)
        snprintf(text, CLI_FIGURE_SIZE, "%.1f s", seconds);
    else if (seconds < 3600)
        snprintf(text, CLI_FIGURE_SIZE, "%d min %02d s", (int)seconds / 60, (int)seconds % 60);
    else if (seconds < 3 * 86400)
        snprintf(text, CLI_FIGURE_SIZE, "%d h %02d min", (int)seconds / 3600,
                 (int)seconds / 60 % 60);
    else
        snprintf(text, CLI_FIGURE_SIZE, "%.3g days", seconds / 86400);
    return text;
}

cli_progress cli_progress_start(const char *things) {
    cli_progress progress = {
        .things = things, .started = ply_clock_seconds(), .terminal = cli_is_terminal(stderr)};
    progress.next_showing =
        progress.started + (progress.terminal ? terminal_interval : log_interval);
    return progress;
}

static void draw_bar(double share) {
    char bar[BAR_WIDTH + 1] = "";
    for (int i = 0; i < BAR_WIDTH; i++)
        bar[i] = i + 0.5 < share * BAR_WIDTH ? '#' : '.';
    cli_terminal_control(stderr, "\r");
    fputc('[', stderr);
    cli_print_coloured(stderr, CLI_GREEN, bar);
    fputs("] ", stderr);
}

// It goes by the pace since the first result, which leaves out the setting up.
static double seconds_left(const cli_progress *progress) {
    double pace = (progress->latest.at - progress->first.at) /
                  (progress->latest.share - progress->first.share);
    return fmax(pace, 0) * (1 - progress->latest.share) + progress->pauses_to_come;
}

void cli_progress_show(cli_progress *progress, double share, double amount) {
    double now = ply_clock_seconds();
    if (share > fmax(progress->latest.share, progress->resumed)) {
        progress->latest.share = share;
        progress->latest.at = now - progress->paused;
    }
    if (progress->first.share == 0)
        progress->first = progress->latest;
    if (now < progress->next_showing)
        return;
    progress->next_showing = now + (progress->terminal ? terminal_interval : log_interval);
    progress->visible = progress->terminal;

    double elapsed = now - progress->started;
    const char *end = progress->terminal ? "" : "\n";
    char rate[CLI_FIGURE_SIZE];
    char time[CLI_FIGURE_SIZE];
    if (progress->terminal)
        draw_bar(share);
    if (progress->latest.share > progress->first.share)
        fprintf(stderr, "%5.1f%%  %s %s/s  %s left%s", 100 * share,
                cli_format_amount(amount / elapsed, rate), progress->things,
                cli_format_seconds(seconds_left(progress), time), end);
    else
        fprintf(stderr, "%5.1f%%  setting up for %s%s", 100 * share,
                cli_format_seconds(elapsed, time), end);
    cli_terminal_control(stderr, "\033[K");
}

void cli_progress_clear(cli_progress *progress) {
    if (progress->visible)
        cli_terminal_control(stderr, "\r\033[K");
    progress->visible = false;
}
