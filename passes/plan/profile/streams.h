// Gathers single accesses into streams, and works out how much memory they cover.
#ifndef CLOPT_PASSES_PLAN_PROFILE_STREAMS_H
#define CLOPT_PASSES_PLAN_PROFILE_STREAMS_H

#include "passes/plan/profile.h"
#include "passes/plan/profile/sample.h"

// The smallest piece of memory that a device moves.
enum { SECTOR_BYTES = 32 };

// Fills in where a stream of one access starts and how it moves. `counts` are the work-items along
// each dimension and the trips of each loop around it.
void stream_place(Stream *stream, const Sample *address, const double counts[DIRECTIONS]);
// Joins the streams of the profile that lie side by side, and sets its `memory_bytes`.
void streams_join(Context *cx, Profile *profile);
// Sets `follows_row`, after the steps have changed.
void streams_find_rows(Streams *streams);

#endif
