#include "cli/common/options.h"

#include "cli/common/output.h"

#include <ctype.h>
#include <inttypes.h>
#include <math.h>
#include <plyproof/fen.h>
#include <plyproof/movetext.h>
#include <stdlib.h>
#include <string.h>

enum { KEY_FEN = 0x100, KEY_MOVES, KEY_CHESS960, KEY_THREADS, KEY_MEMORY, KEY_BACKEND, KEY_JSON };
enum { MAX_THREADS = 4096 };

uint64_t cli_parse_number(const struct argp_state *state, const char *what, const char *text,
                          uint64_t least, uint64_t most) {
    ply_total number;
    if (!ply_total_read(text, strlen(text), &number) || number < least || number > most)
        argp_error(state, "%s must be a whole number from %" PRIu64 " to %" PRIu64 ", not '%s'",
                   what, least, most, text);
    return (uint64_t)number;
}

// NOLINTBEGIN(readability-non-const-parameter): argp fixes the type of a parser.

static error_t parse_position(int key, char *argument, struct argp_state *state) {
    cli_position_options *options = state->input;
    if (key == KEY_FEN)
        options->fen = argument;
    else if (key == KEY_MOVES)
        options->moves = argument;
    else if (key == KEY_CHESS960)
        options->chess960 = true;
    else
        return ARGP_ERR_UNKNOWN;
    return 0;
}

const struct argp cli_position_argp = {
    .options =
        (const struct argp_option[]){
            {"fen", KEY_FEN, "FEN", 0, "Start here, not from the start position", 0},
            {"moves", KEY_MOVES, "MOVES", 0, "Then play these moves, in UCI or as in PGN", 0},
            {"chess960", KEY_CHESS960, 0, 0, "Read and write castling as in Chess960", 0},
            {0}},
    .parser = parse_position};

ply_status cli_position_initial(const cli_position_options *options, ply_position *position,
                                ply_error *error) {
    bool start = !options->fen || strcmp(options->fen, "startpos") == 0;
    ply_status status =
        ply_fen_read(start ? PLY_START_FEN : options->fen,
                     options->chess960 ? PLY_READ_CHESS960 : PLY_READ_STRICT, position, error);
    if (status == PLY_OK && *error->message)
        cli_warn("warning: %s", error->message);
    return status;
}

ply_status cli_position_final(const cli_position_options *options, ply_position *position,
                              ply_error *error) {
    ply_status status = cli_position_initial(options, position, error);
    if (status != PLY_OK || !options->moves)
        return status;
    status = ply_movetext_play(options->moves, position, error);
    return status == PLY_OK ? PLY_OK : ply_fail(error, status, "--moves, %s", error->message);
}

static error_t parse_threads(int key, char *argument, struct argp_state *state) {
    if (key != KEY_THREADS)
        return ARGP_ERR_UNKNOWN;
    *(int *)state->input = (int)cli_parse_number(state, "--threads", argument, 1, MAX_THREADS);
    return 0;
}

const struct argp cli_threads_argp = {
    .options =
        (const struct argp_option[]){
            {"threads", KEY_THREADS, "N", 0, "Use N threads (default: every core)", 0}, {0}},
    .parser = parse_threads};

// Reads a size such as "512M", "1.5G" or "4GiB". The unit is required: a bare 512 could be bytes
// or megabytes.
static size_t parse_size(const struct argp_state *state, const char *text) {
    static const char units[] = "KMGT";
    char *end;
    double size = strtod(text, &end);
    end += strspn(end, " ");
    const char *unit = *end ? strchr(units, toupper((unsigned char)*end++)) : NULL;
    if (unit)
        size *= (double)(UINT64_C(1024) << 10 * (unit - units));
    bool ends_well = !*end || strcasecmp(end, "B") == 0 || strcasecmp(end, "iB") == 0;
    if (!unit || !ends_well || !(size >= 1 && size <= 0x1p50))
        argp_error(state, "--memory takes a size with a unit, such as 512M or 4G, not '%s'", text);
    return (size_t)size;
}

static error_t parse_machine(int key, char *argument, struct argp_state *state) {
    cli_machine_options *options = state->input;
    if (key == ARGP_KEY_INIT)
        state->child_inputs[0] = &options->threads;
    else if (key == KEY_MEMORY)
        options->memory = parse_size(state, argument);
    else if (key == KEY_BACKEND)
        options->backend = argument;
    else
        return ARGP_ERR_UNKNOWN;
    return 0;
}

const struct argp cli_machine_argp = {
    .options =
        (const struct argp_option[]){
            {"memory", KEY_MEMORY, "SIZE", 0,
             "Keep each process within SIZE, such as 512M or 4G (default: three quarters of what "
             "is available)",
             0},
            {"backend", KEY_BACKEND, "NAME", 0,
             "avx512, avx2, portable or cuda (default: the processor's fastest)", 0},
            {0}},
    .parser = parse_machine,
    .children = (const struct argp_child[]){{.argp = &cli_threads_argp}, {0}}};

static error_t parse_json(int key, char *argument, struct argp_state *state) {
    (void)argument;
    if (key != KEY_JSON)
        return ARGP_ERR_UNKNOWN;
    *(bool *)state->input = true;
    return 0;
}

const struct argp cli_json_argp = {
    .options = (const struct argp_option[]){{"json", KEY_JSON, 0, 0, "Print JSON", 0}, {0}},
    .parser = parse_json};

// NOLINTEND(readability-non-const-parameter)

double cli_parse_rate(const struct argp_state *state, const char *hint, const char *text) {
    static const char prefixes[] = "KMGTP";
    char *end;
    double rate = strtod(text, &end);
    end += strspn(end, " ");
    const char *prefix = *end ? strchr(prefixes, toupper((unsigned char)*end)) : NULL;
    if (prefix)
        rate *= pow(1000, (double)(prefix - prefixes + 1));
    if (end[prefix != NULL] || !(rate >= 1 && rate <= 1e30))
        argp_error(state, "%s, not '%s'", hint, text);
    return rate;
}
