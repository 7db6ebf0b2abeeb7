// The counting threads' side of an exchange.
#include "perft/levels/mailboxes.h"
#include "perft/device/region.h"
#include "support/clock.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>
#include <xxhash.h>

enum {
    LEAST_QUOTA = 128 << 10,
    LARGEST_QUOTA = 16 << 20,
    // Two going out, two coming in, and what may wait in the inboxes.
    BUFFERS = 6,
};

static size_t quota_for(size_t memory, int ranks) {
    size_t quota = MIN(memory / BUFFERS / (size_t)ranks, LARGEST_QUOTA);
    return MAX(quota / PLY_MESSAGE_ALIGNMENT * PLY_MESSAGE_ALIGNMENT, LEAST_QUOTA);
}

size_t ply_exchange_share(size_t memory, int ranks) {
    return ranks > 1 ? quota_for(memory / 10, ranks) * BUFFERS * (size_t)ranks : 0;
}

static size_t buffer_size(const ply_exchange *exchange) {
    return exchange->ranks > 1 ? exchange->quota * (size_t)exchange->ranks : 0;
}

ply_exchange *ply_exchange_create(int rank, int ranks, size_t memory, atomic_bool *halt) {
    ply_exchange *self = malloc(sizeof *self);
    if (!self)
        return NULL;
    size_t count = (size_t)ranks;
    *self = (ply_exchange){.rank = rank,
                           .ranks = ranks,
                           .memory = memory,
                           .quota = quota_for(memory, ranks),
                           .lock = PTHREAD_MUTEX_INITIALIZER,
                           .round_ended = PTHREAD_COND_INITIALIZER,
                           .round_due = PTHREAD_COND_INITIALIZER,
                           .reports = {calloc(count, sizeof(ply_stage_report)),
                                       calloc(count, sizeof(ply_stage_report))},
                           .owed = calloc(count, sizeof *self->owed),
                           .first_borrower = ranks,
                           .headers = calloc(2 * count, sizeof *self->headers),
                           .sizes = calloc(2 * count, sizeof *self->sizes),
                           .began = ply_clock_seconds()};
    self->halt = halt;
    self->busy_at = self->began;
    for (int channel = 0; channel < PLY_CHANNEL_COUNT; channel++)
        self->inboxes[channel].end = &self->inboxes[channel].oldest;
    if (!(self->reports[0] && self->reports[1] && self->owed && self->headers && self->sizes &&
          PLY_REGION_ARRAY(self->outboxes, count) &&
          PLY_REGION_ARRAY(self->outgoing[0], buffer_size(self)) &&
          PLY_REGION_ARRAY(self->outgoing[1], buffer_size(self)) &&
          PLY_REGION_ARRAY(self->incoming[0].bytes, buffer_size(self)) &&
          PLY_REGION_ARRAY(self->incoming[1].bytes, buffer_size(self)))) {
        ply_exchange_destroy(self);
        return NULL;
    }
    for (size_t i = 0; i < count; i++)
        self->outboxes[i] = (ply_outbox){.lock = PTHREAD_MUTEX_INITIALIZER,
                                         .bytes = self->outgoing[0] + i * self->quota};
    return self;
}

static ply_message *take_oldest(ply_exchange *exchange, ply_channel channel) {
    ply_inbox *inbox = &exchange->inboxes[channel];
    if (inbox->count == 0)
        return NULL;
    pthread_mutex_lock(&exchange->lock);
    ply_message *message = inbox->oldest;
    if (message) {
        inbox->oldest = message->next;
        inbox->end = message->next ? inbox->end : &inbox->oldest;
        inbox->bytes -= message->size;
        inbox->count--;
    }
    pthread_mutex_unlock(&exchange->lock);
    return message;
}

void ply_exchange_destroy(ply_exchange *exchange) {
    if (!exchange)
        return;
    for (int channel = 0; channel < PLY_CHANNEL_COUNT; channel++)
        for (ply_message *message; (message = take_oldest(exchange, (ply_channel)channel));)
            ply_message_release(message);
    PLY_REGION_RELEASE(exchange->outboxes, (size_t)exchange->ranks);
    for (int i = 0; i < 2; i++) {
        PLY_REGION_RELEASE(exchange->outgoing[i], buffer_size(exchange));
        PLY_REGION_RELEASE(exchange->incoming[i].bytes, buffer_size(exchange));
    }
    free(exchange->reports[0]);
    free(exchange->reports[1]);
    free(exchange->owed);
    free(exchange->headers);
    free(exchange->sizes);
    free(exchange);
}

int ply_exchange_rank(const ply_exchange *exchange) {
    return exchange ? exchange->rank : 0;
}

int ply_exchange_ranks(const ply_exchange *exchange) {
    return exchange ? exchange->ranks : 1;
}

size_t ply_exchange_memory(const ply_exchange *exchange) {
    return exchange ? exchange->memory : 0;
}

size_t ply_exchange_largest(const ply_exchange *exchange) {
    return exchange->quota - sizeof(ply_envelope);
}

static void hasten_round(ply_exchange *exchange) {
    exchange->urgent = true;
    pthread_cond_signal(&exchange->round_due);
}

uint64_t ply_envelope_chain(uint64_t checksum, const ply_envelope *envelope) {
    return XXH3_64bits_withSeed(envelope, sizeof *envelope, checksum);
}

void ply_exchange_note_damage(ply_exchange *exchange, int sender) {
    exchange->damaged_by = sender + 1;
    *exchange->halt = true;
}

void ply_exchange_deliver(ply_exchange *exchange, int sender, const ply_envelope *envelope,
                          const void *bytes, ply_incoming *buffer) {
    ply_channel channel = envelope->channel;
    size_t size = envelope->size;
    ply_message *message = malloc(sizeof *message + (buffer ? 0 : size));
    if (message) {
        *message = (ply_message){.sender = sender, .size = size, .checksum = envelope->checksum};
        message->bytes = buffer ? bytes : memcpy(message->copy, bytes, size);
        if (buffer)
            ++*(message->readers = &buffer->readers);
    }
    pthread_mutex_lock(&exchange->lock);
    ply_inbox *inbox = &exchange->inboxes[channel];
    if (message) {
        *inbox->end = message;
        inbox->end = &message->next;
        inbox->bytes += size;
        inbox->count++;
    } else {
        exchange->out_of_memory = true;
        *exchange->halt = true;
    }
    if (channel == PLY_CHANNEL_RESULTS && inbox->bytes > LEAST_QUOTA)
        hasten_round(exchange);
    pthread_mutex_unlock(&exchange->lock);
}

bool ply_exchange_send(ply_exchange *exchange, int rank, ply_channel channel, const void *bytes,
                       size_t size) {
    ply_envelope envelope = {channel, (uint32_t)size, XXH3_64bits(bytes, size)};
    if (rank == exchange->rank) {
        ply_exchange_deliver(exchange, rank, &envelope, bytes, NULL);
        return true;
    }
    ply_outbox *outbox = &exchange->outboxes[rank];
    size_t span = ply_envelope_span(size);
    pthread_mutex_lock(&outbox->lock);
    bool fits = outbox->size + span <= exchange->quota &&
                !(outbox->congested && channel == PLY_CHANNEL_LEVELS);
    if (fits) {
        char *place = mempcpy(outbox->bytes + outbox->size, &envelope, sizeof envelope);
        memset(mempcpy(place, bytes, size), 0, span - sizeof envelope - size);
        outbox->checksum = ply_envelope_chain(outbox->checksum, &envelope);
        outbox->size += span;
    }
    pthread_mutex_unlock(&outbox->lock);
    return fits;
}

ply_message *ply_exchange_receive(ply_exchange *exchange, ply_channel channel) {
    ply_message *message = take_oldest(exchange, channel);
    if (!message || XXH3_64bits(message->bytes, message->size) == message->checksum)
        return message;
    ply_exchange_note_damage(exchange, message->sender);
    ply_message_release(message);
    return NULL;
}

void ply_message_release(ply_message *message) {
    if (message->readers)
        --*message->readers;
    free(message);
}

void ply_exchange_wait(ply_exchange *exchange, ply_channel channel) {
    pthread_mutex_lock(&exchange->lock);
    for (uint64_t rounds = exchange->rounds;
         rounds == exchange->rounds && !exchange->inboxes[channel].oldest && !*exchange->halt;)
        pthread_cond_wait(&exchange->round_ended, &exchange->lock);
    pthread_mutex_unlock(&exchange->lock);
}

void ply_exchange_post(ply_exchange *exchange, ply_channel channel,
                       const ply_stage_report *report) {
    pthread_mutex_lock(&exchange->lock);
    exchange->own.reports[channel] = *report;
    exchange->own.posts[channel]++;
    hasten_round(exchange);
    pthread_mutex_unlock(&exchange->lock);
}

const ply_stage_report *ply_exchange_reports(ply_exchange *exchange, ply_channel channel) {
    pthread_mutex_lock(&exchange->lock);
    bool complete = exchange->gathered[channel] == exchange->own.posts[channel];
    pthread_mutex_unlock(&exchange->lock);
    return complete ? exchange->reports[channel] : NULL;
}

void ply_exchange_advertise(ply_exchange *exchange, uint64_t backlog, int loans) {
    pthread_mutex_lock(&exchange->lock);
    exchange->own.backlog = backlog;
    exchange->own.loans_wanted = (uint32_t)loans;
    pthread_mutex_unlock(&exchange->lock);
}

int ply_exchange_take_borrower(ply_exchange *exchange) {
    if (!exchange || exchange->first_borrower == exchange->ranks)
        return -1;
    pthread_mutex_lock(&exchange->lock);
    int rank = exchange->first_borrower;
    while (rank < exchange->ranks && exchange->owed[rank] == 0)
        rank++;
    exchange->first_borrower = rank;
    if (rank < exchange->ranks)
        exchange->owed[rank]--;
    pthread_mutex_unlock(&exchange->lock);
    return rank < exchange->ranks ? rank : -1;
}

void ply_exchange_halt(ply_exchange *exchange) {
    if (exchange)
        *exchange->halt = true;
}

void ply_exchange_finish(ply_exchange *exchange) {
    pthread_mutex_lock(&exchange->lock);
    exchange->own.finished = true;
    hasten_round(exchange);
    pthread_mutex_unlock(&exchange->lock);
}
