// The options that several commands share, as argp children. A command lists the children that it
// wants, and in ARGP_KEY_INIT points state->child_inputs[] at their zeroed structs.
#ifndef CLI_COMMON_OPTIONS_H
#define CLI_COMMON_OPTIONS_H

#include <argp.h>
#include <plyproof/position.h>
#include <plyproof/status.h>

// The first key for a command's own long options.
enum { CLI_FIRST_KEY = 0x200 };

// --fen, --moves, --chess960
typedef struct {
    const char *fen;   // null for the start position
    const char *moves; // or null
    bool chess960;
} cli_position_options;
extern const struct argp cli_position_argp;

// The position of --fen, before any move. Prints validation's warning, if there is one.
ply_status cli_position_initial(const cli_position_options *options, ply_position *position,
                                ply_error *error);

// The position after --moves, which are read as PGN's movetext is.
ply_status cli_position_final(const cli_position_options *options, ply_position *position,
                              ply_error *error);

// --threads. Its input is an int, left 0 if the option is absent.
extern const struct argp cli_threads_argp;

// --threads, --memory, --backend
typedef struct {
    int threads;         // 0 if not given
    size_t memory;       // 0 if not given
    const char *backend; // null if not given
} cli_machine_options;
extern const struct argp cli_machine_argp;

// --json. Its input is a bool.
extern const struct argp cli_json_argp;

// Reads a whole number from `least` to `most`, or ends the program with a usage error that calls
// it `what`.
uint64_t cli_parse_number(const struct argp_state *state, const char *what, const char *text,
                          uint64_t least, uint64_t most);

// Reads a rate as the tables print it, as in "250 G", or as a plain number. Otherwise it ends the
// program with a usage error that starts with `hint`.
double cli_parse_rate(const struct argp_state *state, const char *hint, const char *text);

#endif
