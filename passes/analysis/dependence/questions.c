// The questions that passes ask, each as a relation between two runs of accesses.
#include "passes/analysis/dependence/questions.h"

#include <string.h>

#include "frontend/sema/builtin.h"

enum { MAX_ACCESSES = 512 };

static const Dependence NONE = {.verdict = DEPENDENCE_NONE};

static Dependence worse(Dependence one, Dependence other) {
    return other.verdict > one.verdict ? other : one;
}

// ---- One work-item ----

void dependences_tell_lanes_apart(Dependences *dependences) {
    dependences->tells_lanes_apart = true;
}

Dependence dependence_in_item(Dependences *dependences, const Access *one, const Access *other) {
    return dependence_ask(dependences, (Relation){.parties = ONE_ITEM}, one, other);
}

Dependence dependence_on_cell(Dependences *dependences, const Node *loop, const Access *cell,
                              const Access *other) {
    return dependence_ask(dependences, (Relation){ONE_ITEM, .hoisted_to = loop}, cell, other);
}

Dependence dependence_across_trips(Dependences *dependences, const Node *loop, const Access *early,
                                   const Access *late, int64_t trips) {
    return dependence_ask(dependences, (Relation){ONE_ITEM, loop, loop, .trips = trips}, early,
                          late);
}

// ---- Several ----

void dependences_suppose_group(Dependences *dependences, const int64_t size[GROUP_DIMENSIONS]) {
    dependences->group = memcpy(NEW_ARRAY(dependences->cx, int64_t, GROUP_DIMENSIONS), size,
                                GROUP_DIMENSIONS * sizeof *size);
}

// Those in which two work-items may come to act differently.
static Dimensions telling_dimensions(const Dependences *dependences, bool is_in_group) {
    int64_t size[GROUP_DIMENSIONS];
    Dimensions dimensions = 0;
    if (is_in_group && group_is_fixed(dependences->function, size)) {
        for (int i = 0; i < GROUP_DIMENSIONS; i++)
            dimensions |= size[i] > 1 ? 1U << i : 0;
        return dimensions;
    }
    if (effects_of(dependences->function->children[FUNCTION_BODY]) &
        (EFFECT_ATOMIC | EFFECT_VOLATILE | EFFECT_COLLECTIVE | EFFECT_UNKNOWN))
        return ALL_DIMENSIONS;
    const Nodes functions = function_with_callees(dependences->cx, dependences->function);
    FOR_EACH (function, &functions) {
        FOR_EACH_NODE (node, *function) {
            const Query query = query_of(node);
            if (query_is_id(query.kind) || (query.kind == QUERY_GROUP_ID && !is_in_group))
                dimensions |= query.dimension < 0 ? ALL_DIMENSIONS : 1U << query.dimension;
        }
    }
    return dimensions | 1U;
}

static Dependence ask_across(Dependences *dependences, Relation relation, const Access *one,
                             const Access *other) {
    if (one->space == SPACE_PRIVATE || other->space == SPACE_PRIVATE ||
        access_separate(dependences->settings, one, other))
        return NONE;
    if (one->space == SPACE_LOCAL || other->space == SPACE_LOCAL) {
        if (relation.parties == TWO_GROUPS)
            return NONE;
        relation.parties = TWO_ITEMS_OF_A_GROUP;
    }
    relation.dimensions = telling_dimensions(dependences, relation.parties == TWO_ITEMS_OF_A_GROUP);
    relation.group = dependences->group;
    return dependence_ask(dependences, relation, one, other);
}

Dependence dependence_across_items(Dependences *dependences, const Access *one,
                                   const Access *other) {
    return ask_across(dependences, (Relation){.parties = TWO_ITEMS}, one, other);
}

static bool is_barrier_for(const Node *statement, AddressSpace space) {
    const Node *call = statement_call(statement, "barrier");
    if (!call)
        return false;
    const char *wanted = space == SPACE_LOCAL ? "CLK_LOCAL_MEM_FENCE" : "CLK_GLOBAL_MEM_FENCE";
    const Node *flags = node_strip(call->children[1]);
    for (; node_is_binary(flags, OP_BIT_OR); flags = node_strip(flags->children[LEFT])) {
        const Node *flag = node_strip(flags->children[RIGHT]);
        if (flag->kind == NODE_NAME && name_is(flag->name, wanted))
            return true;
    }
    return flags->kind == NODE_NAME && name_is(flags->name, wanted);
}

// Where a block that holds two accesses has barriers for their memory.
typedef struct Barriers {
    bool are_between, are_outside;
} Barriers;

static Barriers barriers_in(const Node *block, const Access *one, const Access *other) {
    Barriers barriers = {false, false};
    const Node *body = node_enclosing(block, NODE_FUNCTION)->children[FUNCTION_BODY];
    if (block->kind != NODE_BLOCK || one->space != other->space || one->space == SPACE_GENERIC ||
        (effects_of(body) & EFFECT_LABEL))
        return barriers;
    const Effects jumps = effects_of(block);
    const uint32_t first = node_index(node_child_holding(block, one->node));
    const uint32_t second = node_index(node_child_holding(block, other->node));
    FOR_EACH_CHILD (statement, block) {
        if (!is_barrier_for(statement, one->space) || (jumps & EFFECT_CASE))
            continue;
        if ((node_index(statement) > first) != (node_index(statement) > second))
            barriers.are_between = true;
        else if (!(jumps & (EFFECT_BREAKS | EFFECT_CONTINUES)))
            barriers.are_outside = true;
    }
    return barriers;
}

// A barrier between the two keeps a group's items apart, though in a loop it takes a second one for
// the way round. That one alone keeps them to the same trip.
Dependence dependence_race(Dependences *dependences, const Access *one, const Access *other) {
    const Node *common = one->node;
    while (!node_contains(common, other->node))
        common = common->parent;
    const Barriers barriers = barriers_in(common, one, other);
    const Node *loop = node_enclosing_loop(common);
    Relation relation = {.parties = TWO_ITEMS};
    if (barriers.are_between && (!loop || barriers.are_outside))
        relation.parties = TWO_GROUPS;
    else if (one->space == SPACE_LOCAL && loop && node_contains(loop_body(loop), common) &&
             barriers_in(loop_body(loop), one, other).are_outside)
        relation = (Relation){TWO_ITEMS, loop_body(loop),
                              .uniformity = dependences_uniformity(dependences)};
    return ask_across(dependences, relation, one, other);
}

Dependence dependence_in_launch(Dependences *dependences, const Access *one, const Access *other) {
    return dependence_ask(dependences, (Relation){.parties = ANY_ITEMS}, one, other);
}

// ---- All pairs ----

static const Dependence TOO_MANY = {DEPENDENCE_PERHAPS, "there are too many accesses to compare",
                                    NULL};

// Each trip has arrays of its own for those that the loop's body declares.
static bool is_of_one_trip(const Access *access, const Node *loop) {
    const Symbol *root = access->address.root;
    return symbol_is_private(root) && root->type->kind != TYPE_POINTER &&
           node_contains(loop_body(loop), root->declaration);
}

Dependence dependence_carried(Dependences *dependences, const Node *loop) {
    const Accesses accesses = accesses_of(dependences->cx, loop);
    if (accesses.count > MAX_ACCESSES)
        return TOO_MANY;
    Dependence all = NONE;
    FOR_EACH (early, &accesses)
        FOR_EACH (late, &accesses)
            if (all.verdict != DEPENDENCE_PERHAPS && (early->writes || late->writes) &&
                !is_of_one_trip(early, loop) && !is_of_one_trip(late, loop))
                all = worse(all, dependence_across_trips(dependences, loop, early, late, 0));
    return all;
}

Dependence dependence_between_roots(Dependences *dependences, const Symbol *root) {
    const Accesses accesses = accesses_of(dependences->cx, dependences->region);
    if (accesses.count > MAX_ACCESSES)
        return TOO_MANY;
    Dependence all = NONE;
    FOR_EACH (own, &accesses)
        FOR_EACH (other, &accesses)
            if (all.verdict != DEPENDENCE_PERHAPS && (own->writes || other->writes) &&
                (own->address.root == root || !own->address.root) && other->address.root != root)
                all = worse(all, dependence_in_launch(dependences, own, other));
    return all;
}
