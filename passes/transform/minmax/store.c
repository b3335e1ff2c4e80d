// What a branch stores to. Without the branch the store always runs, and writes back the value
// that the test has just loaded. That is harmless for private memory. For shared memory it is
// allowed where neighbouring work-items have different cells, since a kernel in which they share
// one may count on the store being rare.
#include "passes/analysis/group.h"
#include "passes/analysis/loop.h"
#include "passes/transform/minmax/minmax.h"

enum { MAX_INDEX_NODES = 256 };

bool store_is_register(const Node *target) {
    target = node_strip(target);
    while (target->kind == NODE_MEMBER && target->op == OP_DOT)
        target = node_strip(target->children[OPERAND]);
    const Symbol *symbol = expression_symbol(target);
    return symbol && !symbol->is_escaped && !symbol->is_file_scope && !symbol->type->is_volatile &&
           symbol->type->space == SPACE_PRIVATE && symbol->kind != SYMBOL_UNKNOWN;
}

static bool is_unaffected(const Node *operand, const Node *stored) {
    const Symbol *variable = effects_variable(stored);
    if (variable && effects_mentions(operand, variable))
        return false;
    return store_is_register(stored) ||
           !(effects_of(operand) & effects_reading(stored->type->space));
}

bool store_is_steady(const Node *target, const Node *stored) {
    target = node_strip(target);
    if (target->kind == NODE_NAME)
        return true;
    const Node *base = target->children[OPERAND];
    if (target->kind == NODE_INDEX && !is_unaffected(target->children[INDEX_VALUE], stored))
        return false;
    return base->type->kind == TYPE_POINTER ? is_unaffected(base, stored)
                                            : store_is_steady(base, stored);
}

// ---- Whether neighbours have different cells ----

typedef struct Spread {
    Minmax *minmax;
    Dimensions dimensions; // whose id is a term of the address
    bool tells_groups_apart;
    int fuel;
} Spread;

static bool add_term(Spread *spread, const Node *term);

static bool add_product(Spread *spread, const Node *left, const Node *right) {
    int64_t factor = 1;
    if ((constant_integer(left, &factor) || constant_integer(right, &factor)) && factor == 0)
        return true;
    const Dimensions before = spread->dimensions;
    if (!add_term(spread, left))
        return false;
    const Dimensions between = spread->dimensions;
    return add_term(spread, right) && (before == between || between == spread->dimensions);
}

static bool add_query(Spread *spread, Query query) {
    if (query.kind == QUERY_GLOBAL_ID || query.kind == QUERY_GROUP_ID)
        spread->tells_groups_apart = true;
    if (!query_is_id(query.kind))
        return true;
    // An id that comes twice may cancel.
    if (query.dimension < 0 || (spread->dimensions & (1U << query.dimension)))
        return false;
    spread->dimensions |= 1U << query.dimension;
    return true;
}

static bool is_address(const Node *node) {
    return node_is_unary(node, OP_ADDRESS) || node->type->kind == TYPE_ARRAY;
}

static bool add_cell(Spread *spread, const Node *cell) {
    cell = node_strip(cell);
    if (cell->kind == NODE_NAME)
        return true;
    if (cell->kind != NODE_INDEX && cell->kind != NODE_MEMBER && cell->kind != NODE_UNARY)
        return false;
    const Node *base = cell->children[OPERAND];
    return (cell->kind != NODE_INDEX || add_term(spread, cell->children[INDEX_VALUE])) &&
           (base->type->kind == TYPE_POINTER ? add_term(spread, base) : add_cell(spread, base));
}

// What a variable is given; or the start of a counter that all neighbours step alike.
static const Node *first_value(Minmax *minmax, const Node *name) {
    const Node *value = effects_sole_value(name->symbol);
    const bool may_count = name->symbol->is_changed && uniformity_of(minmax->uniformity, name) != 0;
    for (const Node *loop = name; may_count && !value && (loop = node_enclosing(loop, NODE_FOR));) {
        CountedLoop counted;
        if (!loop_analyze(minmax->cx, loop, &counted) && counted.counter.variable == name->symbol &&
            counted.counter.op == OP_ADD && node_contains(counted.body, name) &&
            (!counted.counter.step || uniformity_of(minmax->uniformity, counted.counter.step) == 0))
            value = counted.counter.start;
    }
    return value;
}

// False unless the term is a sum of multiples of ids, and of what all neighbours agree on. Unlike a
// polynomial, this copes with a pitch of unknown type.
static bool add_term(Spread *spread, const Node *term) {
    term = node_strip(term);
    if (spread->fuel-- <= 0 || type_is_floating(term->type) ||
        (type_is_integer(term->type) && type_bits(term->type) < 32))
        return uniformity_of(spread->minmax->uniformity, term) == 0;
    if (is_address(term))
        return add_cell(spread, term->op == OP_ADDRESS ? term->children[OPERAND] : term);
    if (query_of(term).kind != QUERY_NONE)
        return add_query(spread, query_of(term));
    const Node *value =
        term->kind == NODE_NAME && term->symbol ? first_value(spread->minmax, term) : NULL;
    if (value && node_is_expression(value))
        return add_term(spread, value);
    if (term->kind == NODE_CAST)
        return add_term(spread, term->children[CAST_OPERAND]);
    if (node_is_binary(term, OP_ADD) || node_is_binary(term, OP_SUBTRACT))
        return add_term(spread, term->children[LEFT]) && add_term(spread, term->children[RIGHT]);
    if (node_is_binary(term, OP_MULTIPLY))
        return add_product(spread, term->children[LEFT], term->children[RIGHT]);
    if (node_is_binary(term, OP_SHIFT_LEFT))
        return add_term(spread, term->children[LEFT]) &&
               uniformity_of(spread->minmax->uniformity, term->children[RIGHT]) == 0;
    if (call_is(term, "mul24") || call_is(term, "mad24"))
        return add_product(spread, term->children[1], term->children[2]) &&
               (term->count == 3 || add_term(spread, term->children[3]));
    return uniformity_of(spread->minmax->uniformity, term) == 0;
}

static bool differs_between_neighbours(Minmax *minmax, const Node *target) {
    const Node *function = minmax->run->function;
    if (!minmax->uniformity)
        minmax->uniformity = uniformity_analyze(minmax->cx, function);
    Spread spread = {minmax, .fuel = MAX_INDEX_NODES};
    const Dimensions needed = group_id_dimensions(minmax->cx, function) | 1U;
    return add_cell(&spread, target) && (spread.dimensions & needed) == needed &&
           (spread.tells_groups_apart || target->type->space == SPACE_LOCAL);
}

// ---- Check and report ----

// A GPU pays for every store to global memory, and most such branches are seldom taken.
static bool may_lose(const Minmax *minmax, const Node *target) {
    return target->type->space != SPACE_PRIVATE && target->type->space != SPACE_LOCAL &&
           minmax->run->settings->target->kind == TARGET_GPU;
}

bool store_check_write_back(Minmax *minmax, const Node *branch, const Node *target) {
    PassRun *run = minmax->run;
    if (target->type->space == SPACE_PRIVATE)
        return true;
    if (!differs_between_neighbours(minmax, target))
        return pass_declined(
            run, branch,
            "the store would always run, and neighbouring work-items may share its cell");
    if (target->type->space != SPACE_LOCAL && !step_integer(run->step, "stores"))
        return pass_needs_flag(
            run, branch, "-p minmax",
            "a store that always runs is slower on a GPU than a branch that is seldom taken");
    return true;
}

void store_report(Minmax *minmax, const Node *branch, const Node *target, const char *what) {
    const bool is_shared = target && target->type->space != SPACE_PRIVATE;
    pass_applied(minmax->run, branch, "the branch became %s%s", what,
                 is_shared ? ", which writes the loaded value back where the branch was not taken"
                           : "");
    if (target && may_lose(minmax, target))
        pass_warn(
            minmax->run, branch,
            "the store now always runs, which is slower on a GPU if the branch was seldom taken");
}
