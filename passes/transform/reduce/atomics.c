// Atomic operations whose results are not used. Those of one reduction commute, so they may be
// delayed and combined.
#include "frontend/support/text.h"
#include "passes/transform/reduce/reduce.h"

static const struct {
    const char *name;
    Operation operation;
    bool subtracts;
} KINDS[] = {
    {"add", OPERATION_ADD, false}, {"inc", OPERATION_ADD, false}, {"sub", OPERATION_ADD, true},
    {"dec", OPERATION_ADD, true},  {"and", OPERATION_AND, false}, {"or", OPERATION_OR, false},
    {"xor", OPERATION_XOR, false}, {"min", OPERATION_MIN, false}, {"max", OPERATION_MAX, false},
};

// ---- Find ----

static bool match_name(const char *name, Atomic *atomic) {
    atomic->prefix = string_starts_with(name, "atom_") ? "atom_" : "atomic_";
    for (size_t i = 0; i < LENGTH_OF(KINDS); i++) {
        atomic->reduction.operation = KINDS[i].operation;
        atomic->subtracts = KINDS[i].subtracts;
        if (strcmp(name + strlen(atomic->prefix), KINDS[i].name) == 0)
            return true;
    }
    return false;
}

static bool match(Context *cx, Node *statement, Atomic *atomic) {
    Node *call =
        statement->kind == NODE_EXPRESSION ? node_strip(statement->children[OPERAND]) : NULL;
    if (call && call->kind == NODE_CAST && call->type->kind == TYPE_VOID)
        call = node_strip(call->children[CAST_OPERAND]);
    const Builtin *builtin = call ? call_builtin(call) : NULL;
    if (!builtin || builtin->family != BUILTIN_ATOMIC || !match_name(call_name(call), atomic) ||
        node_is(statement->parent->parent, NODE_BLOCK_VALUE) ||
        loop_init(statement->parent) == statement)
        return false;
    atomic->statement = statement;
    atomic->pointer = call->children[1];
    atomic->operand = call->count > 2 ? call->children[2] : NULL;
    if (!expression_is_address(atomic->pointer) || !effects_is_pure(atomic->pointer) ||
        (atomic->operand && !type_is_arithmetic(atomic->operand->type)))
        return false;
    const Type *cell = atomic->pointer->type->element;
    atomic->reduction.cell = type_basic(type_is_integer(cell) ? cell->kind : TYPE_VOID);
    atomic->access = accesses_of(cx, call).items[0];
    return type_size(cell) >= 4 && type_is_integer(cell);
}

Atomics atomics_in(Context *cx, const Node *root) {
    Atomics atomics = {0};
    FOR_EACH_NODE (node, root) {
        Atomic atomic;
        if (match(cx, node, &atomic))
            VECTOR_PUSH(cx, &atomics, atomic);
    }
    return atomics;
}

// ---- Check ----

static const Atomic *atomic_of_call(const Atomics *atomics, const Node *call) {
    FOR_EACH (atomic, atomics)
        if (atomic->access.node == call)
            return atomic;
    return NULL;
}

bool atomics_commute(const Atomics *atomics, const Access *access, Reduction reduction) {
    const Atomic *atomic = atomic_of_call(atomics, access->node);
    return atomic && reduction_equal(atomic->reduction, reduction);
}

const char *atomics_obstacle(Context *cx, const Node *root, const Atomics *atomics) {
    FOR_EACH_NODE (node, root) {
        const Effects ordering = effects_of_node(node) & (EFFECTS_SYNCHRONIZE | EFFECT_VOLATILE);
        if (!ordering || atomic_of_call(atomics, node))
            continue;
        return ordering & EFFECT_ATOMIC
                   ? "it holds an atomic operation whose result or order may matter"
                   : string_format(cx, "it holds %s", effects_describe(ordering));
    }
    return NULL;
}

// ---- Rewrite ----

static Node *converted_operand(Context *cx, const Atomic *atomic) {
    return atomic->operand ? build_conversion(cx, atomic->reduction.cell, atomic->operand)
                           : build_int(cx, 1);
}

Node *atomic_into_private(Context *cx, const Atomic *atomic, Node *part) {
    Node *operand = converted_operand(cx, atomic);
    return atomic->subtracts ? quote_statement(cx, "$1 -= $2;", part, operand)
                             : reduction_update(cx, atomic->reduction, part, operand);
}

// The old names for 32 bits in local memory need an extension that the author may not have enabled.
Node *atomic_into_local(Context *cx, const Atomic *atomic, Node *part) {
    const char *prefix = type_bits(atomic->reduction.cell) == 32 ? "atomic_" : atomic->prefix;
    const char *kind = call_name(atomic->access.node) + strlen(atomic->prefix);
    if (!atomic->operand)
        return quote_statement(cx, string_format(cx, "%s%s(&$1);", prefix, kind), part);
    Node *operand =
        build_conversion(cx, reduction_part_type(atomic->reduction), converted_operand(cx, atomic));
    return quote_statement(cx, string_format(cx, "%s%s(&$1, $2);", prefix, kind), part, operand);
}

Node *atomic_flush(Context *cx, const Atomic *atomic, Node *pointer, Node *part) {
    size_t kind = 0;
    while (KINDS[kind].operation != atomic->reduction.operation)
        kind++;
    return quote_statement(
        cx, string_format(cx, "if ($1) %s%s($2, $3);", atomic->prefix, KINDS[kind].name),
        reduction_is_touched(cx, atomic->reduction, part), pointer,
        build_conversion(cx, atomic->reduction.cell, part));
}
