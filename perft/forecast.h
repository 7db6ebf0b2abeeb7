// What a count would take on a cluster of machines like this one, from trials of a few seconds and
// a model of the network. docs/cluster.md gives the model.
#ifndef PERFT_FORECAST_H
#define PERFT_FORECAST_H

#include "perft/counter.h"

// Four fifths of a link of 200 Gbit/s.
#define PLY_USUAL_BANDWIDTH 20e9

typedef struct {
    int ranks;
    int threads;      // of each
    size_t memory;    // for each one's counter
    double bandwidth; // the bytes a second that each sends in an all-to-all
} ply_cluster_shape;

typedef struct {
    double seconds;
    double passes;
    double memory;          // the most bytes that a rank uses
    double efficiency;      // the share of the threads' time that goes to work, neither waiting nor
                            // repeating another thread's
    double rebuilding;      // the share of that work that more memory would save
    double restart_seconds; // that a stop and a resumption add
    double bytes_sent;      // by all ranks
    double enough_memory;   // for each rank, if the count would be refused as hopeless; or else 0
} ply_forecast;

// The trials keep to `machine`, whose threads play no part.
ply_status ply_forecast_count(const ply_job *job, const ply_counter_options *machine,
                              ply_cluster_shape shape, ply_forecast *forecast, ply_error *error);

#endif
