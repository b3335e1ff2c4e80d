// pack: neighbouring statements, or neighbouring trips of a loop, become one vector statement.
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
#include "passes/pack/pack.h"

#include "passes/version.h"

enum {
    MAX_RETYPED = 1 << 19, // nodes: each loop and each test has the whole function typed again
    PRESET_LEAST_WIDTH = 4,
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

// The widest vector of at most `most` lanes that was asked for, or that pays for this element.
static int choose_width(const PassRun *run, const Type *element, int64_t most) {
    int64_t wanted = step_integer(run->step, "width");
    if (!wanted)
        wanted = run->settings->target->vector_bits / type_bits(element);
    int width = 2;
    while (width < PACK_MAX_WIDTH && 2 * width <= wanted && 2 * width <= most)
        width *= 2;
    return width;
}

static Packing start_packing(const Packer *packer, const Node *region, int width) {
    Ranges *ranges = ranges_create(packer->cx, packer->run->function);
    return (Packing){.run = packer->run,
                     .cx = packer->cx,
                     .width = width,
                     .overlap = {.cx = packer->cx, .ranges = ranges, .region = region}};
}

static const char *check_worth(const Packer *packer, const Packing *packing) {
    if (!packer->run->step->preset)
        return NULL;
    if (packing->gathers || packing->width < PRESET_LEAST_WIDTH)
        return "too little of the work would be done on vectors for a preset";
    return !packing->loop && packing->overlap.count
               ? "one statement would not repay a test for overlap"
               : NULL;
}

// Checks the rows and builds their statements, and the test that they need, if any. Leaves a
// remark.
static bool build(const Packer *packer, Packing *packing, const Node *at, Nodes *statements,
                  Node **test) {
    Context *cx = packer->cx;
    const char *refusal = order_check(packing);
    if (refusal && packing->needs_noalias)
        return pass_needs_flag(packer->run, at, "--assume noalias", "%s", refusal);
    if (refusal)
        return pass_declined(packer->run, at, "%s", refusal);
    FOR_EACH (row, &packing->rows) {
        Node *statement = vectorize_row(packing, row);
        VECTOR_PUSH(cx, statements, statement);
    }
    Guard guard = {0};
    overlap_guard(&packing->overlap, &guard);
    FOR_EACH (aligned, &packing->alignment)
        guard_add(cx, &guard, *aligned);
    *test = guard_build(cx, &guard);
    refusal = check_worth(packer, packing);
    if (refusal)
        return pass_declined(packer->run, at, "%s", refusal);

    static const char *const TESTS[2][2] = {
        {"", ", under a test for alignment"},
        {", under a test for overlap", ", under a test for overlap and alignment"},
    };
    pass_applied(packer->run, at, "%d %s packed into vectors%s", packing->width,
                 packing->loop ? "trips at a time" : "statements",
                 TESTS[packing->overlap.count > 0][packing->alignment.count > 0]);
    return true;
}

// Statements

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
    while (count < PACK_MAX_WIDTH && index + (uint32_t)count < block->count) {
        Node *assignment = assignment_of(packer->run, block->children[index + (uint32_t)count]);
        assignments->at[count] = assignment;
        if (!assignment || !vectorize_are_neighbours(packer->cx, assignments->at[0]->children[LEFT],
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
        packer, first,
        choose_width(packer->run, row.assignments.at[0]->children[LEFT]->type, count));
    VECTOR_PUSH(cx, &packing.rows, row);
    Nodes originals = {0}, statements = {0};
    for (int lane = 0; lane < packing.width; lane++)
        VECTOR_PUSH(cx, &originals, node_statement(row.assignments.at[lane]));
    Stretch stretch = {first, VECTOR_LAST(&originals)};
    Node *test;
    // The last statement of a statement expression gives it its value.
    if (node_is(first->parent->parent, NODE_BLOCK_VALUE) ||
        !build(packer, &packing, first, &statements, &test))
        return stretch.last;
    if (test)
        version_split(packer->run, stretch, test, &originals);
    for (size_t i = originals.count; i-- > 1;)
        edit_remove(cx, originals.items[i]);
    Node *packed = edit_replace(cx, originals.items[0], statements.items[0]);
    if (test)
        refresh(packer);
    return packed;
}

// Loops

// The widest element that the loop stores; NULL unless it is an innermost loop that stores some.
static const Type *stored_element(Context *cx, const Node *loop) {
    FOR_EACH_NODE (node, loop_body(loop))
        if (loop_repeats(node))
            return NULL;
    const Type *widest = NULL;
    Accesses accesses = accesses_of(cx, loop_body(loop));
    FOR_EACH (access, &accesses)
        if (access->writes && access->space != SPACE_PRIVATE &&
            vectorize_has_vectors(access->type) &&
            (!widest || type_bits(access->type) > type_bits(widest)))
            widest = access->type;
    return widest;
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

// Returns the last statement that stands in its place, or NULL if it stays as it is.
static Node *pack_loop(Packer *packer, Node *loop) {
    Context *cx = packer->cx;
    const Type *element = stored_element(cx, loop);
    if (!element || !pass_selects(packer->run, loop))
        return NULL;
    CountedLoop counted;
    Strip strip;
    const char *refusal = check_loop(cx, loop, &counted);
    int64_t trips = refusal ? -1 : loop_trip_count(&counted);
    Packing packing = start_packing(
        packer, loop, choose_width(packer->run, element, trips < 0 ? PACK_MAX_WIDTH : trips));
    packing.loop = &counted;
    refusal =
        refusal ? refusal : strip_plan(cx, packing.overlap.ranges, &counted, packing.width, &strip);
    refusal = refusal ? refusal : trips_to_rows(&packing, &strip);
    if (refusal) {
        pass_declined(packer->run, loop, "%s", refusal);
        return NULL;
    }
    Nodes statements = {0};
    Node *test;
    if (!build(packer, &packing, loop, &statements, &test))
        return NULL;
    if (test)
        version_split(packer->run, (Stretch){loop, loop}, test, &(Nodes){&loop, 1, 1});
    Node *replacement = strip_apply(cx, &strip, loop, build_block(cx, &statements));
    refresh(packer);
    return replacement;
}

static void run_pack(PassRun *run) {
    Packer packer = {.run = run, .cx = run->cx};
    Node *function = run->function;
    for (Node *node = function; node;) {
        if (packer.retyped > MAX_RETYPED) {
            pass_declined(run, node, "the function is too long to pack more of it");
            return;
        }
        Node *done = node->flags & NODE_FALLBACK ? node : NULL;
        if (!done && loop_repeats(node))
            done = pack_loop(&packer, node);
        else if (!done && node->kind == NODE_EXPRESSION && node->parent->kind == NODE_BLOCK)
            done = pack_statements(&packer, node);
        node = done ? node_skip(function, done) : node_next(function, node);
    }
}

const Pass pass_pack = {
    .name = "pack",
    .summary = "turns neighbouring statements or loop trips into vector operations",
    .run = run_pack,
    .keys = {{"width", "the most lanes in a vector; by default, what pays on the target",
              KEY_POWER_OF_TWO, 2, PACK_MAX_WIDTH, 0}},
};
