// The inside of an exchange, which its threads' side and its rounds share.
#ifndef PERFT_LEVELS_MAILBOXES_H
#define PERFT_LEVELS_MAILBOXES_H

#include "perft/levels/exchange.h"

#include <pthread.h>

enum { PLY_GATHERING_CHANNELS = PLY_CHANNEL_RESULTS, PLY_MESSAGE_ALIGNMENT = 16 };

// What comes before each message in a buffer.
typedef struct {
    uint32_t channel, size;
    uint64_t checksum; // of the message
} ply_envelope;

static inline size_t ply_envelope_span(size_t size) {
    return sizeof(ply_envelope) +
           (size + PLY_MESSAGE_ALIGNMENT - 1) / PLY_MESSAGE_ALIGNMENT * PLY_MESSAGE_ALIGNMENT;
}

// What a rank tells another in each round.
typedef struct {
    ply_stage_report reports[PLY_GATHERING_CHANNELS];
    uint32_t posts[PLY_GATHERING_CHANNELS]; // how many it has made
    uint64_t backlog;
    uint32_t loans_wanted;
    bool sending;   // to any rank
    bool congested; // it wants no more tiles for now
    bool halted, finished;
    uint64_t size, checksum; // of what it has for this rank, and of the envelopes in that
    uint64_t own_checksum;   // of all the above
} ply_round_header;

// Each rank has a part of the outgoing buffer.
typedef struct {
    _Alignas(64) pthread_mutex_t lock;
    char *bytes;
    size_t size;
    uint64_t checksum; // of its envelopes
    bool congested;
} ply_outbox;

typedef struct {
    char *bytes;
    atomic_size_t readers; // messages that point into it
} ply_incoming;

typedef struct {
    ply_message *oldest, **end;
    atomic_size_t count;
    size_t bytes;
} ply_inbox;

struct ply_exchange {
    int rank, ranks;
    size_t memory, quota; // a round carries at most a quota from each rank to each
    atomic_bool *halt;
    ply_outbox *outboxes;

    pthread_mutex_t lock; // for all that follows
    pthread_cond_t round_ended, round_due;
    bool urgent;
    uint64_t rounds;
    ply_inbox inboxes[PLY_CHANNEL_COUNT];
    ply_round_header own;
    uint32_t gathered[PLY_GATHERING_CHANNELS];
    ply_stage_report *reports[PLY_GATHERING_CHANNELS];
    uint32_t *owed;            // loans, by rank
    atomic_int first_borrower; // none is owed below this rank
    atomic_int damaged_by;     // a rank plus one

    // The rounds' own. One outgoing buffer fills while the other travels, and one incoming buffer
    // is read while the other fills.
    char *outgoing[2];
    ply_incoming incoming[2];
    int filling;
    ply_round_header *headers; // those sent, then those received
    size_t *sizes;             // likewise
    double began, busy_at;
    bool out_of_memory;
    uint64_t bytes_sent;
};

// Adds an envelope to the checksum of those before it.
uint64_t ply_envelope_chain(uint64_t checksum, const ply_envelope *envelope);

// Puts a message in an inbox. It stays where it is if that is in a `buffer`, and otherwise it is
// copied. The lock is not held.
void ply_exchange_deliver(ply_exchange *exchange, int sender, const ply_envelope *envelope,
                          const void *bytes, ply_incoming *buffer);

// Halts the count, because of something that came from a rank.
void ply_exchange_note_damage(ply_exchange *exchange, int sender);

#endif
