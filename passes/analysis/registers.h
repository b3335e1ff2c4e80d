// Whether a driver can keep a private array in registers. Registers cannot be indexed, so it must
// be small, and unrolling must turn each subscript into a constant. This is a cost model.
#ifndef CLOPT_PASSES_ANALYSIS_REGISTERS_H
#define CLOPT_PASSES_ANALYSIS_REGISTERS_H

#include "frontend/tree/symbol.h"

// Half of what an NVIDIA GPU lets one work-item have.
enum { REGISTER_BYTES = 512 };

// Whether the expression, standing at `place`, depends only on constants and on the counters of
// loops that can be unrolled.
bool registers_can_index(Context *cx, const Node *index, const Node *place);

#endif
