// Works out, from the leaves up, which bits an integer may have set.
#include "passes/analysis/poison/known_bits.h"

#include "frontend/sema/builtin.h"
#include "passes/analysis/effects.h"

enum { MAX_DEPTH = 6 };

static uint64_t possible_bits(const Frame *frame, const Node *node, int depth);

static uint64_t bits_from(int lowest) {
    return lowest < 64 ? UINT64_MAX << lowest : 0;
}

static int lowest_bit(uint64_t bits) {
    return bits ? __builtin_ctzll(bits) : 64;
}

static uint64_t bits_of_binary(const Frame *frame, const Node *node, int depth) {
    const uint64_t left = possible_bits(frame, node->children[LEFT], depth);
    const uint64_t right = possible_bits(frame, node->children[RIGHT], depth);
    Value value;
    const bool is_constant = operand_evaluate(frame, node->children[RIGHT], 0, &value);
    const uint64_t shift = right & (type_bits(node->type) > 32 ? 63 : 31);
    switch (node->op) {
    case OP_BIT_AND:
        return left & right;
    case OP_BIT_OR:
    case OP_BIT_XOR:
        return left | right;
    case OP_ADD:
    case OP_SUBTRACT:
        return bits_from(lowest_bit(left | right));
    case OP_MULTIPLY:
        return bits_from(lowest_bit(left) + lowest_bit(right));
    case OP_SHIFT_LEFT:
        return is_constant ? left << shift : bits_from(lowest_bit(left));
    case OP_SHIFT_RIGHT:
        return left == 0 || (is_constant && left <= INT64_MAX) ? left >> shift : UINT64_MAX;
    case OP_DIVIDE:
        return left == 0 || (is_constant && left < right && right <= INT64_MAX) ? 0 : UINT64_MAX;
    case OP_REMAINDER:
        return left == 0 || (is_constant && !((left | right) & (right - 1))) ? 0 : UINT64_MAX;
    default:
        return UINT64_MAX;
    }
}

static uint64_t bits_of_call(const Frame *frame, const Node *call, int depth) {
    if (!call_builtin(call) || call_builtin(call)->family != BUILTIN_MATH || call_is(call, "max"))
        return UINT64_MAX;
    for (uint32_t i = 1; i < call->count; i++)
        if (!possible_bits(frame, call->children[i], depth) && !(call_is(call, "clamp") && i == 2))
            return 0;
    return UINT64_MAX;
}

static uint64_t bits_of_operation(const Frame *frame, const Node *node, int depth) {
    switch (node->kind) {
    case NODE_NAME:
        return possible_bits(frame, effects_sole_value(node->symbol), depth);
    case NODE_CAST:
        return possible_bits(frame, node->children[node->count - 1], depth);
    case NODE_BINARY:
        return bits_of_binary(frame, node, depth);
    case NODE_CALL:
        return bits_of_call(frame, node, depth);
    default:
        return node_is_unary(node, OP_NEGATE)
                   ? bits_from(lowest_bit(possible_bits(frame, node->children[OPERAND], depth)))
                   : UINT64_MAX;
    }
}

// As the value would be in 64 bits.
static uint64_t possible_bits(const Frame *frame, const Node *node, int depth) {
    Value value;
    node = node ? node_strip(node) : NULL;
    if (!node || depth == MAX_DEPTH || !type_is_integer(node->type))
        return UINT64_MAX;
    if (operand_evaluate(frame, node, 0, &value))
        return (uint64_t)value.integer;
    const uint64_t bits = bits_of_operation(frame, node, depth + 1);
    if (node->type->kind == TYPE_BOOL)
        return bits != 0;
    const uint64_t beyond = bits_from(type_bits(node->type));
    const uint64_t sign = ~beyond ^ (~beyond >> 1);
    return type_is_signed(node->type) && (bits & sign) ? bits | beyond : bits & ~beyond;
}

bool known_bits_are_zero(const Frame *frame, const Node *expression) {
    return possible_bits(frame, expression, 0) == 0;
}
