// pack: neighbouring statements, or neighbouring trips of a loop, become one vector statement
// (superword-level parallelism, and loop vectorization).
//
//     out[j] = a[j] + b[j];
//     out[j + 1] = a[j + 1] + b[j + 1];     =>   vstore4(vload4(0, &a[j]) + vload4(0, &b[j]),
//     out[j + 2] = a[j + 2] + b[j + 2];                  0, &out[j]);
//     out[j + 3] = a[j + 3] + b[j + 3];
//
// It is legal where
//   - the lanes store consecutive elements, and do nothing else that can be noticed;
//   - no lane touches what another stores, if packing would reverse the two. Where that is not
//     proven it is tested at run time, and the original remains for when the test fails;
//   - a loop counts up by one, and carries no variable from trip to trip: sums keep their order.
//
// Where that fails, the loads alone may still be packed: see loads.c.
#include "passes/transform/pack/pack.h"

enum {
    MAX_RETYPED = 1 << 19, // nodes: each loop and each test has the whole function typed again
};

typedef struct Packer {
    PassRun *run;
    Context *cx;
    size_t retyped;
} Packer;

static void refresh(Packer *packer) {
    packer->retyped += node_size(packer->run->function);
    pass_refresh(packer->run);
}

bool pack_is_plain_assignment(const Node *assignment) {
    if (assignment->kind != NODE_ASSIGN)
        return false;
    const Node *target = node_strip(assignment->children[LEFT]),
               *value = assignment->children[RIGHT];
    FOR_EACH_NODE (node, assignment) {
        bool is_stored = node_is_expression(node) && effects_outermost_part(node) == target;
        Effects allowed = is_stored ? EFFECTS_WRITE | EFFECT_WRITES_VARIABLE : 0;
        if (node->kind == NODE_BLOCK_VALUE || effects_of_node(node) & EFFECTS_SIDE & ~allowed)
            return false;
    }
    return value->type && type_is_arithmetic(value->type);
}

int pack_width(const PassRun *run, const Type *element, int64_t most) {
    int64_t wanted = step_integer(run->step, "width");
    if (!wanted)
        wanted = run->settings->target->vector_bits / type_bits(element);
    int width = 2;
    while (width < SIMD_MAX_LANES && width <= wanted / 2 && width <= most / 2)
        width *= 2;
    return width;
}

static Packing start_packing(const Packer *packer, const Node *region, int width) {
    return (Packing){.run = packer->run,
                     .cx = packer->cx,
                     .width = width,
                     .unwrapped = {packer->cx, ranges_create(packer->cx, packer->run->function),
                                   region, .may_limit = true},
                     .dependences =
                         dependences_create(packer->cx, packer->run->settings, region, TEST_ITEM)};
}

// Checks the rows and builds their statements. Returns NULL, or why not.
static const char *build_rows(Packing *packing, Nodes *statements) {
    const char *refusal = order_check(packing);
    if (refusal)
        return refusal;
    FOR_EACH (row, &packing->rows) {
        Node *statement = vectorize_row(packing, row);
        if (!statement)
            return "the index of a store may wrap around at 32 bits, which no test can rule out "
                   "beforehand";
        VECTOR_PUSH(packing->cx, statements, statement);
    }
    if (step_integer(packing->run->step, "partial"))
        return NULL;
    if (packing->gathers || packing->width < PACK_USUAL_WIDTH)
        return "too little of the work would be done on vectors";
    if (packing->loop || !dependences_need_test(packing->dependences))
        return NULL;
    packing->remedy = "-p pack or --assume noalias";
    return string_format(packing->cx, "%d statements would not repay a test for overlap",
                         packing->width);
}

// NULL if the packed code needs no test.
static Node *build_test(const Packing *packing) {
    Guard guard = {0};
    if (dependences_need_test(packing->dependences))
        guard_add(packing->cx, &guard, dependences_test(packing->dependences));
    if (packing->unwrapped.all.count)
        guard_add(packing->cx, &guard, bounds_build(&packing->unwrapped));
    FOR_EACH (aligned, &packing->alignment)
        guard_add(packing->cx, &guard, *aligned);
    return guard_build(packing->cx, &guard);
}

static void decline(const Packing *packing, const Node *at, const char *refusal) {
    if (packing->remedy)
        pass_needs_flag(packing->run, at, packing->remedy, "%s", refusal);
    else
        pass_declined(packing->run, at, "%s", refusal);
}

static void report(const Packing *packing, const Node *at, const char *what) {
    Context *cx = packing->cx;
    Strings tests = {0};
    if (dependences_need_test(packing->dependences))
        VECTOR_PUSH(cx, &tests, "overlap");
    if (packing->alignment.count)
        VECTOR_PUSH(cx, &tests, "alignment");
    if (packing->unwrapped.all.count)
        VECTOR_PUSH(cx, &tests, "wrap-around");
    pass_applied(packing->run, at, "%s%s%s", what, tests.count ? ", under a test for " : "",
                 string_join(cx, &tests, " and "));
}

// ---- Statements ----

// The assignment, if the statement is a plain one that passes may edit; else NULL.
static Node *assignment_of(const PassRun *run, const Node *statement) {
    Node *assignment =
        statement->kind == NODE_EXPRESSION ? node_strip(statement->children[OPERAND]) : NULL;
    return assignment && pack_is_plain_assignment(assignment) && pass_may_edit(run, statement)
               ? assignment
               : NULL;
}

// Collects the statements from `first` on that store consecutive elements; returns how many.
static int find_run(const Packer *packer, const Node *first, Lanes *assignments) {
    const Node *block = first->parent;
    uint32_t index = node_index(first);
    int count = 0;
    while (count < SIMD_MAX_LANES && index + (uint32_t)count < block->count) {
        Node *assignment = assignment_of(packer->run, block->children[index + (uint32_t)count]);
        assignments->at[count] = assignment;
        if (!assignment || !memory_are_neighbours(packer->cx, assignments->at[0]->children[LEFT],
                                                  assignment->children[LEFT], count))
            break;
        count++;
    }
    return count;
}

// Returns the last statement that it dealt with, or what took its place.
static Node *pack_statements(Packer *packer, Node *first) {
    Context *cx = packer->cx;
    Row row = {0};
    int count = find_run(packer, first, &row.assignments);
    if (count < 2 || !pass_selects(packer->run, first))
        return first;
    Packing packing = start_packing(
        packer, first, pack_width(packer->run, row.assignments.at[0]->children[LEFT]->type, count));
    VECTOR_PUSH(cx, &packing.rows, row);
    Stretch stretch = {first, node_statement(row.assignments.at[packing.width - 1])};
    Nodes statements = {0};
    const char *refusal = build_rows(&packing, &statements);
    if (refusal) {
        decline(&packing, first, refusal);
        return stretch.last;
    }
    report(&packing, first, string_format(cx, "%d statements packed into vectors", packing.width));
    Node *test = build_test(&packing);
    if (test)
        version_split(packer->run, stretch, test, &(Nodes){&first, 1, 1});
    for (int lane = 1; lane < packing.width; lane++)
        edit_remove(cx, first->parent->children[node_index(first) + 1]);
    Node *packed = first;
    FOR_EACH (statement, &statements)
        packed = edit_replace(cx, first, *statement);
    if (test)
        refresh(packer);
    return packed;
}

// Returns the statement of the same block after which to go on.
static Node *pack_loads(Packer *packer, Node *first) {
    Context *cx = packer->cx;
    PassRun *run = packer->run;
    Node *block = first->parent;
    Packing packing = start_packing(packer, first, 0);
    LoadPlan plan = loads_of_statements(&packing, first);
    if (plan.vectors < step_integer(run->step, "loads") || !pass_selects(run, first))
        return plan.end;
    Node *test = build_test(&packing);
    // Later statements may need what these declare.
    if (test && version_obstacle(run, plan.stretch, test))
        plan.stretch.last = block->children[block->count - 1];
    const char *refusal = test ? version_obstacle(run, plan.stretch, test) : NULL;
    if (refusal) {
        pass_declined(run, first, "the code cannot go under a test: %s", refusal);
        return plan.end;
    }
    report(&packing, first,
           string_format(cx, "loads packed into %s", string_count(cx, plan.vectors, "vector")));
    VECTOR_PUSH(cx, &plan.places, plan.stretch.last);
    if (test)
        version_split(run, plan.stretch, test, &plan.places);
    for (size_t i = 0; i < plan.replacements.count; i++) {
        if (node_is_statement(plan.places.items[i]))
            edit_insert_before(cx, plan.places.items[i], plan.replacements.items[i]);
        else
            edit_replace(cx, plan.places.items[i], plan.replacements.items[i]);
    }
    refresh(packer);
    return node_child_holding(block, VECTOR_LAST(&plan.places));
}

// ---- Loops ----

// The widest element that the loop stores, or else loads; NULL unless it is innermost.
static const Type *widest_element(Context *cx, const Node *loop) {
    if (!loop_is_innermost(loop))
        return NULL;
    const Type *widest[2] = {NULL, NULL}; // loaded, stored
    Accesses accesses = accesses_of(cx, loop_body(loop));
    FOR_EACH (access, &accesses)
        if (access->space != SPACE_PRIVATE && simd_has_vectors(access->type) &&
            (!widest[access->writes] ||
             type_bits(access->type) > type_bits(widest[access->writes])))
            widest[access->writes] = access->type;
    return widest[true] ? widest[true] : widest[false];
}

static const char *check_loop(Context *cx, const Node *loop, CountedLoop *counted) {
    const char *refusal = loop_analyze(cx, loop, counted);
    if (refusal)
        return refusal;
    if (loop_hint(loop).kind == HINT_NEVER || loop_hint(loop).kind == HINT_OTHER)
        return "its hint asks that it stay as it is";
    if (counted->place != UPDATE_IN_STEP || counted->counter.stride != 1 ||
        node_strip(loop->children[FOR_STEP]) != counted->counter.update)
        return "its step does not just count up by one";
    int64_t trips = loop_trip_count(counted);
    return trips == 0 || trips == 1 ? "it has too few trips" : NULL;
}

// Builds the body of a strip: whole trips as vectors, or else their loads. Leaves a remark.
static Nodes build_strip(Packing *packing, const Strip *strip) {
    Context *cx = packing->cx;
    const Node *loop = packing->loop->loop;
    Packing rows = *packing;
    rows.dependences = dependences_copy(packing->dependences);
    Nodes statements = {0};
    const char *refusal = trips_to_rows(&rows, strip);
    refusal = refusal ? refusal : build_rows(&rows, &statements);
    if (!refusal) {
        *packing = rows;
        report(packing, loop,
               string_format(cx, "%d trips at a time packed into vectors", packing->width));
        return statements;
    }
    statements =
        step_integer(packing->run->step, "loads") ? loads_of_trips(packing, strip) : (Nodes){0};
    if (statements.count)
        report(packing, loop,
               string_format(cx, "the loads of %d trips at a time packed into vectors",
                             packing->width));
    else
        decline(&rows, loop, refusal);
    return statements;
}

// Returns the last statement that stands in its place, or NULL if it stays as it is.
static Node *pack_loop(Packer *packer, Node *loop) {
    Context *cx = packer->cx;
    PassRun *run = packer->run;
    const Type *element = widest_element(cx, loop);
    if (!element || !pass_selects(run, loop))
        return NULL;
    CountedLoop counted;
    Strip strip;
    const char *refusal = check_loop(cx, loop, &counted);
    int64_t trips = refusal ? -1 : loop_trip_count(&counted);
    Packing packing =
        start_packing(packer, loop, pack_width(run, element, trips < 0 ? SIMD_MAX_LANES : trips));
    packing.loop = &counted;
    refusal =
        refusal ? refusal
                : strip_plan(cx, ranges_create(cx, run->function), &counted, packing.width, &strip);
    refusal =
        refusal ? refusal : version_obstacle(run, (Stretch){loop, loop}, loop_condition(loop));
    if (refusal) {
        decline(&packing, loop, refusal);
        return NULL;
    }
    Nodes statements = build_strip(&packing, &strip);
    if (!statements.count)
        return NULL;
    Node *test = build_test(&packing);
    if (test)
        version_split(run, (Stretch){loop, loop}, test, &(Nodes){&loop, 1, 1});
    Node *replacement = strip_apply(cx, &strip, loop, build_block(cx, &statements));
    pass_leave_note(run); // the loop over the last trips could be packed again
    refresh(packer);
    return replacement;
}

// Not in a statement expression, whose last statement gives it its value.
static bool stands_in_block(const Node *node) {
    return node_is(node->parent, NODE_BLOCK) && !node_is(node->parent->parent, NODE_BLOCK_VALUE);
}

// Returns what it dealt with, or NULL to look inside the node.
static Node *pack_stores(Packer *packer, Node *node) {
    if (loop_repeats(node))
        return pack_loop(packer, node);
    return node->kind == NODE_EXPRESSION && stands_in_block(node) ? pack_statements(packer, node)
                                                                  : NULL;
}

static Node *pack_remaining_loads(Packer *packer, Node *node) {
    if (node->kind != NODE_BLOCK || !node->count || !stands_in_block(node->children[0]))
        return NULL;
    for (uint32_t i = 0; i < node->count && packer->retyped <= MAX_RETYPED;)
        i = node_index(pack_loads(packer, node->children[i])) + 1;
    return NULL;
}

static bool visit(Packer *packer, Node *(*pack)(Packer *packer, Node *node)) {
    Node *function = packer->run->function;
    for (Node *node = function; node;) {
        if (packer->retyped > MAX_RETYPED)
            return pass_declined(packer->run, node, "the function is too long to pack more of it");
        Node *done = node->flags & NODE_FALLBACK ? node : pack(packer, node);
        node = done ? node_skip(function, done) : node_next(function, node);
    }
    return true;
}

static void run_pack(PassRun *run) {
    Packer packer = {.run = run, .cx = run->cx};
    EditMark mark = edit_mark(run->cx);
    if (!visit(&packer, pack_stores) || !step_integer(run->step, "loads"))
        return;
    if (edit_changed_since(run->cx, mark))
        pass_refresh(run);
    visit(&packer, pack_remaining_loads);
}

const Pass pass_pack = {
    .name = "pack",
    .summary = "turns neighbouring statements or loop trips into vector operations",
    .run = run_pack,
    .keys = {{"width", "the most lanes in a vector; by default, what pays on the target",
              KEY_POWER_OF_TWO, 2, SIMD_MAX_LANES, 0},
             {"partial", "whether to pack statements whose lanes are few, or are loaded one by one",
              KEY_INTEGER, 0, 1, 1},
             {"loads", "the fewest vectors for which loads alone are packed; 0 packs none",
              KEY_INTEGER, 0, 1024, 1}},
};
