// A level: the positions at one ply, each with the number of paths to it, in order of key.
#ifndef PERFT_LEVEL_H
#define PERFT_LEVEL_H

#include "perft/packed.h"
#include "perft/total.h"

#include <stdatomic.h>

// The keys from `first` up to, but not including, `end`.
typedef struct {
    uint64_t first, end;
} ply_key_range;

#define PLY_KEY_COUNT (UINT64_C(1) << 32)
#define PLY_ALL_KEYS ((ply_key_range){0, PLY_KEY_COUNT})

// Positions with their weights, all reached through the root move of one row.
typedef struct {
    const ply_packed *boards;
    const ply_total *weights;
    size_t count;
    size_t row;
} ply_weighted;

typedef struct {
    ply_packed board;
    ply_total weight;
} ply_level_entry;

// A position may stand in a level more than once; that costs time, and nothing else.
typedef struct {
    int ply;
    ply_key_kind key_kind;
    ply_key_range range;
    size_t capacity;
    atomic_size_t count;
    ply_level_entry *entries;
    uint32_t *keys;
    uint16_t *rows;

    // Once sorted: bucket b is the keys whose distance from the range's first, shifted right by
    // `shift`, is b. Its entries are those that order[starts[b]] to order[starts[b + 1] - 1] name.
    uint32_t *order;
    uint32_t *starts;
    size_t buckets;
    int shift;
} ply_level;

// The bytes that an entry takes, all told.
enum { PLY_ENTRY_SIZE = sizeof(ply_level_entry) + 12 };

// Allocates an empty level whose first four fields are set. False if memory is short.
bool ply_level_allocate(ply_level *level);
void ply_level_release(ply_level *level);

// Several threads may add at once. False, and the level of no more use, if it is full.
bool ply_level_add(ply_level *level, const ply_weighted *added);

// Gives back the memory past the entries that it holds.
void ply_level_trim(ply_level *level);

// No bucket will span more than `widest` keys, a power of two. False if memory is short.
bool ply_level_sort(ply_level *level, uint64_t widest, int threads);

// The place in the order of the bucket that starts at `key`, which may be the range's end.
static inline size_t ply_level_find(const ply_level *level, uint64_t key) {
    return level->starts[(key - level->range.first) >> level->shift];
}

// The first place, from `place` on, at which a bucket starts; or the count.
size_t ply_level_boundary(const ply_level *level, size_t place);

// Copies `count` entries, from a place in the order. `rows` may be null.
void ply_level_read(const ply_level *level, size_t place, size_t count, ply_packed *boards,
                    ply_total *weights, uint16_t *rows);

#endif
