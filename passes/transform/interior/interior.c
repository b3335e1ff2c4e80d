// interior: a copy of a stencil without its border handling, for the work-items that are away from
// the edges.
//
//     int west = max(x - 1, 0);           if (x >= 1 && x + 1 < n) {
//     int east = (x + 1) % n;                 int west = x - 1;
//                                             int east = x + 1; ...
//                                         } else { the original }
//
// Legal if:
//   - each coordinate is an int, and a polynomial in values that are known ahead of the copy, and
//     in the counters of loops whose ranges are;
//   - no variable in it changes, except by the border handling that goes;
//   - no ?: between a product and a sum becomes constant, which would let a driver fuse them;
//   - the copy holds no barrier, since neighbours may take different copies.
#include "passes/transform/interior/interior.h"

enum { MAX_ATTEMPTS = 8 };

// ---- Find ----

static bool is_early_return(const Node *statement) {
    return statement->kind == NODE_IF && !statement->children[IF_ELSE] &&
           node_is(statement_unbraced(statement->children[IF_THEN]), NODE_RETURN);
}

static bool may_handle_edge(const Node *statement) {
    FOR_EACH_NODE (node, statement)
        if (operator_is_comparison(node->op) || node_is_binary(node, OP_REMAINDER) ||
            edge_is_limit(node))
            return true;
    return false;
}

// The body, past the declarations of the ids and the return of items beyond the data.
static Stretch find_stretch(const Node *kernel) {
    Stretch stretch = version_whole_body(kernel);
    while (stretch.first != stretch.last &&
           (is_early_return(stretch.first) ||
            (stretch.first->kind == NODE_DECLARATION && !may_handle_edge(stretch.first))))
        stretch.first = stretch.first->parent->children[node_index(stretch.first) + 1];
    return stretch;
}

// ---- Check ----

static bool is_void_write(const Peeling *peeling, const Node *use) {
    const Decision *decision = map_get(&peeling->decided, node_user(use));
    if (decision && decision->kind == DECIDED_IDLE)
        return true;
    while (use && !map_has(&peeling->dead, use))
        use = use->parent;
    return use != NULL;
}

// Bans the variables that were wrongly taken to keep their values. Returns whether there were none.
static bool confirm(Peeling *peeling) {
    bool holds = true;
    FOR_EACH (symbol, &peeling->assumed)
        FOR_EACH (use, &(*symbol)->uses)
            if ((effects_use(*use) & USE_WRITE) && stretch_holder(peeling->stretch, *use) &&
                !is_void_write(peeling, *use)) {
                map_add(peeling->cx, &peeling->banned, *symbol);
                holds = false;
            }
    return holds;
}

static bool analyze_stretch(Context *cx, Stretch stretch, Peeling *peeling) {
    *peeling = (Peeling){0};
    Ranges *ranges = ranges_create(cx, node_enclosing(stretch.first, NODE_FUNCTION));
    for (int attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
        *peeling = (Peeling){cx, stretch, .banned = peeling->banned, .loops = peeling->loops,
                             .tests = {cx, ranges, .place = stretch.first}};
        for (uint32_t i = node_index(stretch.first); i <= node_index(stretch.last); i++)
            decide_within(peeling, stretch.first->parent->children[i]);
        if (confirm(peeling))
            return true;
    }
    return false;
}

// Not counting the test that wraps a whole kernel, or sends the items beyond the data home.
static size_t count_edges(const Peeling *peeling) {
    size_t count = 0;
    FOR_EACH (decision, &peeling->decisions) {
        const Node *statement = node_statement((*decision)->node);
        const bool is_guard =
            (*decision)->kind == DECIDED_TRUTH && statement->kind == NODE_IF &&
            (is_early_return(statement) || version_is_guard(statement) ||
             (statement == peeling->stretch.last && !statement->children[IF_ELSE]));
        count += !is_guard && (*decision)->kind != DECIDED_IDLE;
    }
    return count;
}

// ---- Rewrite ----

static Node *unwrapped(const Bounds *bounds, const Node *remainder) {
    Context *cx = bounds->cx;
    Node *whole = remainder->children[LEFT], *size = remainder->children[RIGHT];
    const Node *sum = node_strip(whole);
    if (node_is_binary(sum, OP_ADD) && node_equal(sum->children[RIGHT], size))
        return build_conversion(cx, remainder->type, sum->children[LEFT]);
    const Polynomial less =
        polynomial_subtract(cx, polynomial_of(cx, whole, 0), polynomial_of(cx, size, 0));
    Node *simplified = less.may_wrap ? NULL : bounds_build_value(bounds, less);
    return simplified && type_equal(simplified->type, remainder->type)
               ? simplified
               : build_binary(cx, OP_SUBTRACT, whole, size);
}

static void carry_out(const Bounds *bounds, const Decision *decision, Node *node) {
    Context *cx = bounds->cx;
    switch (decision->kind) {
    case DECIDED_TRUTH:
        edit_replace(cx, node, build_int(cx, decision->truth));
        break;
    case DECIDED_ARGUMENT:
        edit_replace(cx, node, node->children[decision->argument]);
        break;
    case DECIDED_REMAINDER:
        edit_replace(cx, node,
                     decision->wraps ? unwrapped(bounds, node) : node_strip(node->children[LEFT]));
        break;
    case DECIDED_IDLE:
        edit_remove(cx, node->parent);
        break;
    }
}

static void run_interior(PassRun *run) {
    Context *cx = run->cx;
    const Stretch stretch = find_stretch(run->function);
    Peeling peeling;
    if (!stretch.first || !analyze_stretch(cx, stretch, &peeling) || count_edges(&peeling) == 0) {
        pass_skipped(
            run, run->function,
            "found no clamp or bounds test on an int coordinate that is computed from an id");
        return;
    }
    if (!pass_selects(run, run->function))
        return;
    Node *test = peeling.tests.all.count ? bounds_build(&peeling.tests) : build_int(cx, 1);
    const char *obstacle = version_obstacle(run, stretch, test);
    if (effects_of(run->function) & EFFECT_LABEL)
        obstacle = "a goto may bypass a loop's test or a variable's value";
    if (obstacle) {
        pass_declined(run, stretch.first, "the code cannot be copied: %s", obstacle);
        return;
    }
    pass_applied(run, stretch.first, "added a copy for the interior, without %s",
                 string_count(cx, (int64_t)count_edges(&peeling), "edge test"));
    Nodes nodes = {0};
    FOR_EACH (decision, &peeling.decisions)
        VECTOR_PUSH(cx, &nodes, (*decision)->node);
    // Its own fallback: the edges must not fall back on the slow path of another pass.
    version_fork(run, stretch, test, &nodes);
    const Bounds unguarded = {cx, ranges_create_unguarded(cx, run->function), .place = NULL};
    for (size_t i = 0; i < nodes.count; i++)
        carry_out(&unguarded, peeling.decisions.items[i], nodes.items[i]);
}

const Pass pass_interior = {
    .name = "interior",
    .summary = "adds a copy of a stencil without border handling, for items away from the edges",
    .run = run_interior,
    .flags = PASS_KERNELS_ONLY,
};
