// Code for one point of a block: its ids, the definitions that it needs, the guards above it, and
// the loops over a work-item's own points.
#include "passes/rewrite/compose.h"
#include "passes/transform/tile/emit.h"

// Points that lie side by side in a tile, so that a GPU loads their cells at once.
enum { ADJACENT_POINTS = 4 };

// ---- Small pieces ----

Node *emit_variable(Emitter *emitter, const Type *type, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *stem = string_format_list(emitter->cx, format, arguments);
    va_end(arguments);
    return build_name(emitter->cx, pass_fresh_name(emitter->run, stem), type);
}

Node *emit_declaration(Emitter *emitter, const Node *variable, Node *value) {
    const Type *type = type_qualified(emitter->cx, variable->type, SPACE_PRIVATE, true);
    return build_declaration(emitter->cx, type, variable->name, value);
}

void emit_local_array(Emitter *emitter, Node *declaration, const Type *type) {
    VECTOR_PUSH(emitter->cx, &emitter->arrays, declaration);
    emitter->local_bytes += type_size(type);
}

Node *emit_body(Context *cx, const Nodes *statements) {
    const bool needs_braces =
        statements->count != 1 || statements->items[0]->kind == NODE_DECLARATION;
    return needs_braces ? build_block(cx, statements) : statements->items[0];
}

void emit_statement(Context *cx, Nodes *statements, Node *statement) {
    VECTOR_PUSH(cx, statements, statement);
}

void emit_append(Context *cx, Nodes *statements, const Nodes *more) {
    FOR_EACH (statement, more)
        VECTOR_PUSH(cx, statements, *statement);
}

Node *emit_loop(Context *cx, const char *pragma, Node *counter, Node *bound, const Nodes *body) {
    const char *hint = pragma ? string_format(cx, "_Pragma(\"%s\") ", pragma) : "";
    return quote_statement(cx, string_format(cx, "%sfor (int $1 = 0; $1 < $2; $1++) $3", hint),
                           counter, bound, emit_body(cx, body));
}

Node *emit_block_number(const Emitter *emitter, int dimension) {
    Node *group = query_build(emitter->cx, (Query){QUERY_GROUP_ID, dimension});
    const int64_t parts = emitter->tiling->parts;
    return dimension == 0 && parts > 1
               ? build_binary(emitter->cx, OP_DIVIDE, group, build_int(emitter->cx, parts))
               : group;
}

// ---- The author's code ----

static Node *build_id(const Emitter *emitter, const Node *query) {
    Context *cx = emitter->cx;
    const int dimension = query_of(query).dimension;
    const CoordinateNames *names = &emitter->names[dimension];
    if (!tiling_axis(emitter->tiling, (Coordinate)dimension))
        return build_binary(cx, OP_ADD, query_build(cx, (Query){QUERY_GLOBAL_OFFSET, dimension}),
                            emit_block_number(emitter, dimension));
    Node *id = build_binary(cx, OP_ADD, names->first, names->place);
    const Node *user = node_user(query);
    return user && node_converts_to_scalar(user) ? id : build_conversion(cx, type_size_t(), id);
}

static Node *localize(const Emitter *emitter, const Node *code) {
    Context *cx = emitter->cx;
    Node *copy = node_clone(cx, code);
    Nodes found = {0};
    FOR_EACH_NODE (node, copy)
        if ((node->kind == NODE_CALL && query_of(node).kind == QUERY_GLOBAL_ID) ||
            (node->kind == NODE_NAME && map_has(&emitter->expanded, node->symbol)))
            VECTOR_PUSH(cx, &found, node);
    FOR_EACH (node, &found) {
        Node *value = (*node)->kind == NODE_CALL
                          ? build_id(emitter, *node)
                          : expand_element(emitter, build_name(cx, (*node)->name, NULL));
        if (*node == copy)
            return value;
        edit_replace(cx, *node, value);
    }
    return copy;
}

Scope emit_open_scope(const Emitter *emitter) {
    return (Scope){emitter->definitions.count, emitter->written.count};
}

void emit_close_scope(Emitter *emitter, Scope scope) {
    for (; emitter->written.count > scope.written; emitter->written.count--)
        emitter->definitions.items[VECTOR_LAST(&emitter->written)].is_written = false;
    emitter->definitions.count = scope.definitions;
}

void emit_define(Emitter *emitter, Node *declaration) {
    VECTOR_PUSH(emitter->cx, &emitter->definitions, (Definition){declaration, false});
}

void emit_define_counter(Emitter *emitter, const CountedLoop *counted, Node *done) {
    Node *trip = build_binary(emitter->cx, OP_ADD, done, emitter->names[COORDINATE_TRIP].place);
    emit_define(emitter, trips_declare_counter(emitter->cx, counted, counted->counter.start, trip));
}

// No two variables share a name, so a name tells its definition.
static void write_definition(Emitter *emitter, Nodes *before, const Name *name) {
    size_t index = emitter->definitions.count;
    while (index &&
           statement_variable(emitter->definitions.items[index - 1].declaration)->name != name)
        index--;
    if (!index || emitter->definitions.items[--index].is_written)
        return;
    emitter->definitions.items[index].is_written = true;
    VECTOR_PUSH(emitter->cx, &emitter->written, index);
    Node *declaration = emit_take(emitter, before, emitter->definitions.items[index].declaration);
    VECTOR_PUSH(emitter->cx, before, declaration);
}

Node *emit_take(Emitter *emitter, Nodes *before, const Node *code) {
    Node *copy = localize(emitter, code);
    FOR_EACH_NODE (node, copy)
        if (node->kind == NODE_NAME)
            write_definition(emitter, before, node->name);
    return copy;
}

// ---- Tests ----

// A definition goes below the tests that come before its use, since it may divide.
Guarded emit_tests(Emitter *emitter, const Nodes *tests) {
    Context *cx = emitter->cx;
    Guarded guarded = {0};
    FOR_EACH (test, tests) {
        Nodes declarations = {0};
        Node *copy = emit_take(emitter, &declarations, *test);
        if (guarded.tests.count && !declarations.count) {
            VECTOR_LAST(&guarded.tests) =
                compose_join(cx, OP_AND, VECTOR_LAST(&guarded.tests), copy);
        } else {
            VECTOR_PUSH(cx, &guarded.tests, copy);
            VECTOR_PUSH(cx, &guarded.declarations, declarations);
        }
    }
    return guarded;
}

Nodes emit_guarded(Context *cx, const Guarded *guarded, const Nodes *body) {
    Nodes code = *body;
    for (size_t i = guarded->tests.count; i--;) {
        Node *branch =
            quote_statement(cx, "if ($1) $2", guarded->tests.items[i], emit_body(cx, &code));
        code = guarded->declarations.items[i];
        emit_statement(cx, &code, branch);
    }
    return code;
}

Nodes emit_under(Emitter *emitter, const Nodes *tests, const Nodes *statements) {
    const Guarded guarded = emit_tests(emitter, tests);
    Nodes body = {0};
    FOR_EACH (statement, statements)
        emit_statement(emitter->cx, &body, emit_take(emitter, &body, *statement));
    return emit_guarded(emitter->cx, &guarded, &body);
}

void emit_bounds(const Emitter *emitter, Nodes *tests) {
    Node *inside = NULL;
    for (int i = emitter->tiling->rank; i--;) {
        const CoordinateNames *names = &emitter->names[emitter->tiling->axes[i].coordinate];
        inside = compose_join(emitter->cx, OP_AND, inside,
                              build_binary(emitter->cx, OP_LESS, names->place, names->count));
    }
    VECTOR_PUSH(emitter->cx, tests, inside);
}

void emit_guards(const Emitter *emitter, size_t count, Nodes *tests) {
    for (size_t i = 0; i < count; i++) {
        Node *test = NULL;
        FOR_EACH (term, &emitter->guards.items[i])
            test = compose_join(emitter->cx, OP_AND, test, *term);
        if (test)
            VECTOR_PUSH(emitter->cx, tests, test);
    }
}

// ---- A work-item's own points ----

static Node *scaled(Context *cx, Node *value, int64_t factor) {
    return factor == 1 ? value : build_binary(cx, OP_MULTIPLY, value, build_int(cx, factor));
}

Node *emit_lane(const Emitter *emitter, int axis) {
    const Tiling *tiling = emitter->tiling;
    if (tiling->rank == 1)
        return emitter->item;
    return build_binary(emitter->cx, axis ? OP_DIVIDE : OP_REMAINDER, emitter->item,
                        build_int(emitter->cx, tiling->axes[0].items));
}

static Node *build_place(const Emitter *emitter, int index) {
    Context *cx = emitter->cx;
    const Tiling *tiling = emitter->tiling;
    const Axis *axis = &tiling->axes[index];
    Node *counter = emitter->names[axis->coordinate].counter, *lane = emit_lane(emitter, index);
    const int64_t points = axis_points(axis);
    if (points == 1)
        return lane;
    if (tiling->rank == 1 || !tiling_has_loop(tiling))
        return build_binary(cx, OP_ADD, lane, scaled(cx, counter, axis->items));
    if (points <= ADJACENT_POINTS)
        return build_binary(cx, OP_ADD, scaled(cx, lane, points), counter);
    return quote_expression(cx, "$1 * $2 + $3 % $2 + $3 / $2 * $4", lane,
                            build_int(cx, ADJACENT_POINTS), counter,
                            build_int(cx, ADJACENT_POINTS * axis->items));
}

void emit_own_places(Emitter *emitter) {
    for (int i = 0; i < emitter->tiling->rank; i++) {
        const CoordinateNames *names = &emitter->names[emitter->tiling->axes[i].coordinate];
        if (names->counter != names->place)
            emit_define(emitter, emit_declaration(emitter, names->place, build_place(emitter, i)));
    }
}

// A GPU keeps an array in registers only if every index is a constant.
Nodes emit_over_axis(Emitter *emitter, int axis, const Nodes *body) {
    Context *cx = emitter->cx;
    const Tiling *tiling = emitter->tiling;
    if (axis >= tiling->rank || axis_points(&tiling->axes[axis]) == 1)
        return *body;
    Nodes loop = {0};
    Node *statement = emit_loop(cx, tiling->items > 1 ? "unroll" : NULL,
                                emitter->names[tiling->axes[axis].coordinate].counter,
                                build_int(cx, axis_points(&tiling->axes[axis])), body);
    VECTOR_PUSH(cx, &loop, statement);
    return loop;
}

Node *emit_for_live_points(Emitter *emitter, const Nodes *statements) {
    const Scope scope = emit_open_scope(emitter);
    Nodes tests = {0};
    emit_own_places(emitter);
    emit_bounds(emitter, &tests);
    emit_guards(emitter, emitter->guards.count, &tests);
    Nodes code = emit_under(emitter, &tests, statements);
    emit_close_scope(emitter, scope);
    for (int axis = 0; axis < MAX_AXES; axis++)
        code = emit_over_axis(emitter, axis, &code);
    return emit_body(emitter->cx, &code);
}
