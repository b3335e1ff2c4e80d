// Recognises the tests and limits that keep a coordinate within its range.
#include "passes/analysis/edge.h"

#include "frontend/sema/builtin.h"

// No filter's border is much wider, and no range much shorter.
enum { EDGE_WIDTH = 16 };

bool edge_is_lower(int64_t bound) {
    return bound <= EDGE_WIDTH;
}

bool edge_is_limit(const Node *node) {
    return call_is(node, "min") || call_is(node, "max") || call_is(node, "clamp");
}

bool edge_is_upper_limit(const Node *call, uint32_t index) {
    return call_is(call, "min") || index == 3;
}
