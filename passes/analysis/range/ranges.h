// Private to this folder: what is remembered of a function, and the steps of a question.
#ifndef CLOPT_PASSES_ANALYSIS_RANGE_RANGES_H
#define CLOPT_PASSES_ANALYSIS_RANGE_RANGES_H

#include "frontend/support/map.h"
#include "passes/analysis/range.h"

typedef enum Flow { FLOW_UNEXAMINED, FLOW_STRUCTURED, FLOW_JUMPS_IN } Flow;

struct Ranges {
    Context *cx;
    const Node *function;
    Flow flow;
    Map variables; // Symbol to what is known of it
    Map loops;     // loop to its CountedLoop, or to NULL
    int fuel;      // how many more nodes the current question may look at
};

enum { RANGE_FUEL = 256 };

// As range_at(), on the fuel of the current question.
Range range_evaluate(Ranges *ranges, const Node *expression, const Node *place);
// The range of the value of `expression` once it is converted to `type`.
Range range_evaluate_as(Ranges *ranges, const Node *expression, const Node *place,
                        const Type *type);
Range range_of_variable(Ranges *ranges, const Symbol *symbol, const Node *place);
Range range_intersect(Range left, Range right);

#endif
