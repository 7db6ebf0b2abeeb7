// How sets of men move: by shifts, with no table and no branch.
#ifndef PERFT_KERNEL_RAYS_H
#define PERFT_KERNEL_RAYS_H

#include "perft/kernel/lanes.h"

#include <plyproof/board.h>

// Direction d runs along axis d / 2, and d ^ 1 is its opposite.
enum { NORTH, SOUTH, EAST, WEST, NORTH_EAST, SOUTH_WEST, NORTH_WEST, SOUTH_EAST, DIRECTIONS };
enum { ALONG_FILE, ALONG_RANK, ALONG_DIAGONAL, ALONG_ANTIDIAGONAL, AXES };

// Axis a belongs to family a / 2, and direction d to family d / 4. A queen is in both.
enum { STRAIGHT, DIAGONAL, FAMILIES };

enum { KNIGHT_JUMPS = 8 };

// What a step in a direction adds to a square's number.
KERNEL int offset_of(int direction) {
    const int offsets[DIRECTIONS] = {8, -8, 1, -1, 9, -9, 7, -7};
    return offsets[direction];
}

KERNEL lanes shifted(lanes set, int offset) {
    return offset > 0 ? set << offset : set >> -offset;
}

// Moves a set by an offset of at most two files, dropping what leaves the board.
KERNEL lanes displaced(lanes set, int offset) {
    int files = ((offset + 4) & 7) - 4;
    uint64_t rank = files > 0 ? 0xff << files & 0xff : 0xff >> -files;
    return shifted(set, offset) & rank * PLY_FILE(0);
}

KERNEL lanes step(lanes set, int direction) {
    return displaced(set, offset_of(direction));
}

KERNEL lanes step_back(lanes set, int direction) {
    return step(set, direction ^ 1);
}

// The squares from which a ray goes on for one, two or four steps: they are empty, and so are those
// on the way.
KERNEL lanes clearance(lanes empty, int direction, int steps) {
    int back = -offset_of(direction);
    lanes clear = empty;
    if (direction / 2 != ALONG_FILE) // a shift drops what leaves by the top or bottom edge
        clear &= step_back(lanes_of(UINT64_MAX), direction);
    if (steps > 1)
        clear &= shifted(clear, back);
    return steps > 2 ? clear & shifted(clear, 2 * back) : clear;
}

// Where the rays that have reached a set of squares come to, some steps further on.
KERNEL lanes carried(lanes reached, lanes empty, int direction, int steps) {
    return shifted(reached & clearance(empty, direction, steps), steps * offset_of(direction));
}

// The squares attacked from `origins` in one direction, up to and including the first man. Each
// round doubles the distance covered (a Kogge-Stone fill).
KERNEL lanes ray(lanes origins, lanes empty, int direction) {
    if (direction == EAST) {
        // The carry of an addition runs eastward by itself.
        lanes open = empty & ~origins;
        return open ^ lanes_add_ranks(open, lanes_add_ranks(origins, origins));
    }
    // Opposite directions share one clearance. For that, one takes its extra step first, and the
    // other last.
    bool step_first = direction % 2;
    lanes reached = step_first ? step(origins, direction) : origins;
    UNROLLED
    for (int round = 0; round < 3; round++) {
        int steps = 1 << round;
        reached |= step_first ? carried(reached, empty, direction, steps)
                              : shifted(reached, steps * offset_of(direction)) &
                                    clearance(empty, direction ^ 1, steps);
    }
    return step_first ? reached : step(reached, direction);
}

// One of the eight jumps. They come in pairs that share their sideways part.
KERNEL lanes knight_jump(lanes knights, int jump) {
    const int files[4] = {1, -1, 2, -2};
    int ranks = jump < 4 ? 2 : 1;
    return shifted(displaced(knights, files[jump / 2]), jump % 2 ? -8 * ranks : 8 * ranks);
}

KERNEL lanes knight_attacks(lanes knights) {
    lanes one_file = step(knights, EAST) | step(knights, WEST);
    lanes two_files = displaced(knights, 2) | displaced(knights, -2);
    return one_file << 16 | one_file >> 16 | two_files << 8 | two_files >> 8;
}

KERNEL lanes king_attacks(lanes kings) {
    lanes beside = step(kings, EAST) | step(kings, WEST);
    return beside | (beside | kings) << 8 | (beside | kings) >> 8;
}

#endif
