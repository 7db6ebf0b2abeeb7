#include "perft/levels/armies.h"

#include "perft/device/region.h"

#include <string.h>
#include <sys/param.h>

enum {
    MOVER_SIZE = sizeof(ply_mover) / sizeof(ply_candidate),
    LONGEST_LIST = MOVER_SIZE + PLY_MAX_CANDIDATES + PLY_CANDIDATES_AT_ONCE,
    // A mover's share of the index and the links is at most this part of the room for its list.
    SHORTEST_LIST = 16,
};

static int diagonal_of(ply_square square) {
    return PLY_LINE_DIAGONALS + 7 + ply_square_file(square) - ply_square_rank(square);
}

static int antidiagonal_of(ply_square square) {
    return PLY_LINE_ANTIDIAGONALS + ply_square_file(square) + ply_square_rank(square);
}

void ply_lines_of(const ply_army *waiter, uint8_t odd_files, uint8_t lines[PLY_LINE_COUNT]) {
    ply_bitboard men = ply_army_men(waiter);
    memset(lines, 0, PLY_LINE_COUNT);
    PLY_FOR_EACH_SQUARE(square, men) {
        int file = ply_square_file(square);
        lines[PLY_LINE_FILES + file] |= 1 << ply_square_rank(square);
        lines[diagonal_of(square)] |= 1 << file;
        lines[antidiagonal_of(square)] |= 1 << file;
    }
    for (int rank = 0; rank < 8; rank++) {
        lines[PLY_LINE_RANKS + rank] = (uint8_t)(men >> 8 * rank);
        lines[PLY_LINE_VACANCIES + rank] = (uint8_t)(~men >> 8 * rank);
    }
    lines[PLY_LINE_FULL] = UINT8_MAX;
    lines[PLY_LINE_DOUBLE_STEPS] = (uint8_t)(men >> 16 | men >> 24 | odd_files);
}

static ply_candidate candidate_for(const ply_army *army, ply_move move) {
    ply_square from = ply_move_from(move);
    ply_square to = ply_move_to(move);
    ply_bitboard way = ply_army_way(army, move);
    int files = ply_square_file(to) - ply_square_file(from);
    int ranks = ply_square_rank(to) - ply_square_rank(from);
    int line = files == ranks ? diagonal_of(from) : antidiagonal_of(from);
    line = ranks == 0 ? PLY_LINE_RANKS + ply_square_rank(from) : line;
    line = files == 0 ? PLY_LINE_FILES + ply_square_file(from) : line;
    // Each product gathers the bits of a line in its top byte.
    uint64_t by_rank = (way >> ply_square_file(from)) * 0x0102040810204080;
    uint64_t squares = (files == 0 ? by_rank : way * PLY_FILE(0)) >> 56;
    if (ply_army_coded(army, PLY_CODE_PAWN) >> from & 1 && to - from != 8) {
        line = files == 0 ? PLY_LINE_DOUBLE_STEPS : PLY_LINE_VACANCIES + ply_square_rank(to);
        squares = 1U << ply_square_file(to);
    }
    return (ply_candidate){.move = move, .line = (uint8_t)line, .squares = (uint8_t)squares};
}

// Returns the place after the padding.
static size_t pad(ply_armies *armies, ply_mover *mover, size_t place) {
    for (; mover->count % PLY_CANDIDATES_AT_ONCE; mover->count++)
        armies->lists[place++] = (ply_candidate){.line = PLY_LINE_FULL, .squares = 1};
    return place;
}

// Puts a mover and its candidates at the end of the lists.
static void list_moves(ply_armies *armies, const ply_army *army) {
    ply_move moves[PLY_MAX_CANDIDATES];
    int count = ply_army_conditional_moves(army, ~ply_army_men(army), moves);
    count += ply_army_free_moves(army, moves + count);
    const ply_row_filter *filter = armies->filter;
    bool filtered = filter && !ply_army_key_is_split(army, filter->kind);

    ply_mover mover = {.army = *army, .reach = ply_army_men(army)};
    size_t place = armies->list_count + MOVER_SIZE;
    for (int i = 0; i < count; i++) {
        if (filtered && !ply_row_filter_passes_move(filter, army, moves[i]))
            continue;
        bool castles = ply_move_type(moves[i]) == PLY_MOVE_CASTLE;
        if (castles)
            place = pad(armies, &mover, place);
        ply_candidate candidate = candidate_for(army, moves[i]);
        candidate.next = PLY_UNNUMBERED | (uint32_t)place;
        armies->lists[place++] = candidate;
        mover.castles += castles;
        mover.count += !castles;
        mover.double_steps |= candidate.line == PLY_LINE_DOUBLE_STEPS ? candidate.squares : 0;
        mover.reach |= ply_square_bit(ply_move_to(moves[i]));
    }
    place = pad(armies, &mover, place);
    *ply_mover_at(armies, (uint32_t)armies->list_count) = mover;
    armies->list_count = place;
}

bool ply_armies_add_mover(ply_armies *armies, const ply_labelled_army *mover, uint32_t number) {
    ply_army_index *index = &armies->mover_index;
    if (armies->list_count + LONGEST_LIST > armies->list_capacity ||
        index->count >= armies->list_capacity / SHORTEST_LIST || !ply_army_index_reserve(index, 1))
        return false;
    uint32_t hash = ply_army_hash(&mover->army, 0);
    ply_army_records records = {armies->lists, sizeof *armies->lists, false};
    uint64_t *slot = ply_army_index_find(index, records, &mover->army, 0, hash);
    if (!*slot) {
        ply_army_index_fill(index, slot, hash, armies->list_count);
        list_moves(armies, &mover->army);
    }
    bool en_passant = ply_label_en_passant(mover->label);
    const ply_mover *listed = ply_mover_at(armies, ply_slot_number(*slot));
    bool idle = !(listed->count | listed->castles | en_passant);
    *ply_armies_link(armies, number) = (ply_mover_link){
        2 * (number + 1) + en_passant, idle ? PLY_IDLE_MOVER : ply_slot_number(*slot)};
    return true;
}

// It works in stages, so that the cache misses of each stage overlap.
bool ply_armies_number(ply_armies *armies, const ply_successor_request *requests, size_t count) {
    ply_army_index *index = &armies->successor_index;
    if (!ply_army_index_reserve(index, count))
        return false;
    ply_army_records records = {armies->successors, armies->successor_size, false};
    ply_army after[PLY_MOST_REQUESTS];
    uint32_t hashes[PLY_MOST_REQUESTS];
    for (size_t i = 0; i < count; i++) {
        ply_move move = armies->lists[*requests[i].next - PLY_UNNUMBERED].move;
        after[i] = ply_army_after(requests[i].mover->army, move);
        hashes[i] = ply_army_hash(&after[i], 0);
        ply_army_index_prefetch(index, hashes[i]);
    }
    for (size_t i = 0; i < count; i++)
        ply_army_index_prefetch_record(index, records, hashes[i]);
    for (size_t i = 0; i < count; i++) {
        uint64_t *slot = ply_army_index_find(index, records, &after[i], 0, hashes[i]);
        if (!*slot) {
            *(ply_army *)ply_successor_at(armies, armies->successor_count) = after[i];
            ply_army_index_fill(index, slot, hashes[i], armies->successor_count++);
        }
        ply_candidate *candidate = &armies->lists[*requests[i].next - PLY_UNNUMBERED];
        *requests[i].next = candidate->next = ply_slot_number(*slot);
    }
    return true;
}

bool ply_armies_open(ply_armies *armies, size_t memory, size_t successor_size) {
    size_t mover_bytes = SHORTEST_LIST * sizeof(ply_candidate) + PLY_INDEX_BYTES_PER_ARMY +
                         2 * sizeof(ply_mover_link);
    size_t movers = memory / 3 / mover_bytes;
    size_t successors = memory / 3 * 2 / (successor_size + PLY_INDEX_BYTES_PER_ARMY);
    *armies = (ply_armies){
        .list_capacity = MIN(movers * SHORTEST_LIST + 2 * LONGEST_LIST, PLY_UNNUMBERED),
        .link_count = 1,
        .link_capacity = 64,
        .successor_size = successor_size,
        .successor_capacity = MIN(successors + 2 * PLY_MAX_CANDIDATES, PLY_UNNUMBERED)};
    while (armies->link_capacity < movers)
        armies->link_capacity *= 2;
    return PLY_REGION_ARRAY(armies->lists, armies->list_capacity) &&
           PLY_REGION_ARRAY(armies->links, armies->link_capacity) &&
           PLY_REGION_ARRAY(armies->successors, armies->successor_capacity * successor_size);
}

void ply_armies_release(ply_armies *armies) {
    PLY_REGION_RELEASE(armies->lists, armies->list_capacity);
    PLY_REGION_RELEASE(armies->links, armies->link_capacity);
    PLY_REGION_RELEASE(armies->successors, armies->successor_capacity * armies->successor_size);
    ply_army_index_release(&armies->mover_index);
    ply_army_index_release(&armies->successor_index);
    *armies = (ply_armies){0};
}

void ply_armies_change_level(ply_armies *armies, size_t movers) {
    armies->link_count = 1;
    while (armies->link_count < MIN(movers, armies->link_capacity))
        armies->link_count *= 2;
    memset(armies->links, 0, armies->link_count * sizeof *armies->links);
}

void ply_armies_clear(ply_armies *armies) {
    armies->list_count = armies->successor_count = 0;
    ply_army_index_clear(&armies->mover_index);
    ply_army_index_clear(&armies->successor_index);
    ply_armies_change_level(armies, armies->link_count);
}
