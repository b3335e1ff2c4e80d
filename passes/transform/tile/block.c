// Which points a group's block holds. The launch's size and a guard such as `x < width` only
// shorten a block, and leave no test behind. Under any other guard, the group first notes which
// rows and columns hold a point that passes, so that it copies only cells that the original reads.
#include <inttypes.h>

#include "passes/rewrite/compose.h"
#include "passes/transform/tile/emit.h"

// ---- Counts ----

static void declare_bounds(Emitter *emitter, const Axis *axis, Nodes *statements) {
    Context *cx = emitter->cx;
    const int dimension = (int)axis->coordinate;
    const CoordinateNames *names = &emitter->names[dimension];
    Node *extent = build_int(cx, axis->extent);
    Node *start = build_binary(cx, OP_MULTIPLY, emit_block_number(emitter, dimension), extent);
    Node *offset = query_build(cx, (Query){QUERY_GLOBAL_OFFSET, dimension});
    emit_statement(
        cx, statements,
        emit_declaration(emitter, names->first, build_binary(cx, OP_ADD, offset, start)));
    emit_statement(cx, statements,
                   quote_statement(cx, "int $1 = min((int)($2 - $3), $4);", names->count,
                                   pass_original_size(emitter->run, dimension), start, extent));
}

static void leave_unless(Emitter *emitter, Nodes *statements, const Node *test) {
    Context *cx = emitter->cx;
    emit_statement(cx, statements, quote_statement(cx, "if ($1) return;", compose_not(cx, test)));
}

static void take_upper_bound(Emitter *emitter, const UpperBound *upper, Nodes *statements) {
    Context *cx = emitter->cx;
    const Operator comparison = upper->comparison;
    const CoordinateNames *names = &emitter->names[upper->dimension];
    Node *first = build_conversion(cx, type_unqualified(cx, upper->id->type), names->first);
    Node *bound = emit_take(emitter, statements, upper->limit);
    leave_unless(emitter, statements, build_binary(cx, comparison, first, bound));
    Node *room = build_binary(cx, OP_SUBTRACT, bound, first);
    Node *most = compose_offset(cx, names->count, comparison == OP_LESS ? 0 : -1);
    Node *count = quote_expression(cx, "min($1, $2)", build_conversion(cx, room->type, most), room);
    emit_statement(cx, statements,
                   quote_statement(cx, "$1 = $2;", names->count,
                                   compose_offset(cx, count, comparison == OP_LESS ? 0 : 1)));
}

static bool take_term(Emitter *emitter, const Node *term, Nodes *statements) {
    UpperBound upper;
    if (tiling_is_common(emitter->tiling, term))
        leave_unless(emitter, statements, emit_take(emitter, statements, term));
    else if (tiling_upper_bound(emitter->tiling, term, &upper))
        take_upper_bound(emitter, &upper, statements);
    else
        return false;
    return true;
}

// A term is taken only after all before it were: the block's first point then evaluates it too.
void emit_block_bounds(Emitter *emitter, Nodes *statements) {
    const Nest *nest = emitter->nest;
    for (int i = emitter->tiling->rank; i--;)
        if (emitter->tiling->axes[i].coordinate != COORDINATE_SPREAD)
            declare_bounds(emitter, &emitter->tiling->axes[i], statements);
    bool is_taking = true;
    for (size_t i = 0; i < nest->guards.count; i++) {
        Conjunction left = {0};
        is_taking &= !nest->spread.loop || i < nest->outer_guards;
        FOR_EACH (term, &nest->guards.items[i]) {
            is_taking = is_taking && take_term(emitter, *term, statements);
            if (!is_taking)
                VECTOR_PUSH(emitter->cx, &left, *term);
        }
        if (left.count || nest->spread.loop)
            VECTOR_PUSH(emitter->cx, &emitter->guards, left);
    }
}

// ---- Flags ----

// The loop in which the group's work-items share the places along a coordinate.
static Node *share_places(const Emitter *emitter, Coordinate coordinate, Node *bound,
                          const Nodes *body) {
    Context *cx = emitter->cx;
    Node *place = emitter->names[coordinate].place;
    if (emitter->tiling->items == 1)
        return emit_loop(cx, NULL, place, bound, body);
    return quote_statement(cx, "for (int $1 = $2; $1 < $3; $1 += $4) $5", place, emitter->item,
                           bound, build_int(cx, emitter->tiling->items), emit_body(cx, body));
}

static void flag_axis(Emitter *emitter, int index, Node *is_live, Nodes *statements) {
    Context *cx = emitter->cx;
    const Tiling *tiling = emitter->tiling;
    const Axis *axis = &tiling->axes[index];
    CoordinateNames *names = &emitter->names[axis->coordinate];

    const Type *type =
        type_array(cx, type_qualified(cx, type_basic(TYPE_CHAR), SPACE_LOCAL, false), axis->extent);
    names->flags = emit_variable(emitter, type, "%s_is_live", names->stem);
    emit_local_array(emitter, build_declaration(cx, type, names->flags->name, NULL), type);

    const Scope scope = emit_open_scope(emitter);
    Nodes tests = {0}, body = {0};
    Node *mark = quote_statement(cx, "$1 = 1;", is_live);
    emit_bounds(emitter, &tests);
    emit_guards(emitter, emitter->guards.count, &tests);
    const Nodes probe = emit_under(emitter, &tests, &(Nodes){&mark, 1, 1});
    emit_close_scope(emitter, scope);

    emit_statement(cx, &body, quote_statement(cx, "int $1 = 0;", is_live));
    if (tiling->rank == 1) {
        emit_append(cx, &body, &probe);
    } else {
        const CoordinateNames *across = &emitter->names[tiling->axes[!index].coordinate];
        emit_statement(cx, &body,
                       quote_statement(cx, "for (int $1 = $2 - 1; $1 >= 0 && !$3; $1--) $4",
                                       across->place, across->count, is_live,
                                       emit_body(cx, &probe)));
    }
    emit_statement(cx, &body,
                   quote_statement(cx, "$1[$2] = $3;", names->flags, names->place, is_live));
    emit_statement(cx, statements,
                   share_places(emitter, axis->coordinate, build_int(cx, axis->extent), &body));
}

Node *emit_flags(Emitter *emitter, Nodes *statements) {
    Context *cx = emitter->cx;
    const size_t first = statements->count;
    Node *is_live = emit_variable(emitter, type_basic(TYPE_INT), "is_live");
    for (int i = emitter->tiling->rank; i--;)
        flag_axis(emitter, i, is_live, statements);
    edit_comment(cx, statements->items[first], "Note where the block has work to do.");
    emit_barrier(emitter, statements, false);
    const CoordinateNames *names = &emitter->names[emitter->tiling->axes[0].coordinate];
    Node *is_busy = emit_variable(emitter, type_basic(TYPE_INT), "is_busy");
    emit_statement(cx, statements, quote_statement(cx, "int $1 = 0;", is_busy));
    emit_statement(cx, statements,
                   quote_statement(cx, "for (int $1 = 0; $1 < $2 && !$3; $1++) $3 = $4[$1];",
                                   names->place, names->count, is_busy, names->flags));
    return is_busy;
}

// ---- The spread loop ----

// The axis of old work-items beside that of the spread loop.
static Coordinate partner_of_spread(const Tiling *tiling) {
    return tiling->axes[tiling->axes[0].coordinate == COORDINATE_SPREAD].coordinate;
}

// The statements for the old work-item at hand, under the guards that stand outside the loop.
static Nodes under_outer_guards(Emitter *emitter, const Nodes *statements) {
    Context *cx = emitter->cx;
    const Scope scope = emit_open_scope(emitter);
    Nodes tests = {0}, code = {0};
    emit_guards(emitter, emitter->nest->outer_guards, &tests);
    FOR_EACH (statement, statements) {
        if (nest_is_definition(emitter->nest, *statement))
            emit_define(emitter, *statement);
        else
            emit_statement(cx, &code, *statement);
    }
    code = emit_under(emitter, &tests, &code);
    emit_close_scope(emitter, scope);
    return code;
}

static Node *build_extreme(Context *cx, const Type *type, bool is_greatest) {
    const int64_t greatest = !type_is_signed(type)  ? -1
                             : type_bits(type) > 32 ? INT64_MAX
                                                    : INT32_MAX;
    return build_value(cx, value_of_integer(type, is_greatest ? greatest : ~greatest));
}

// The least start, or the greatest bound, among the block's work-items.
static Node *scan_limit(Emitter *emitter, Node *limit, bool is_start, Nodes *statements,
                        Nodes *updates) {
    Context *cx = emitter->cx;
    const CountedLoop *spread = &emitter->nest->spread;
    const Type *type =
        type_unqualified(cx, is_start ? spread->counter.variable->type : spread->compared);
    Nodes tests = {0};
    emit_guards(emitter, emitter->nest->outer_guards, &tests);
    if (!tests.count && tiling_is_common(emitter->tiling, limit))
        return emit_take(emitter, statements, limit);
    Node *extreme = emit_variable(emitter, type, is_start ? "least_%s" : "limit_of_%s",
                                  emitter->names[COORDINATE_SPREAD].stem);
    emit_statement(cx, statements,
                   build_declaration(cx, type, extreme->name, build_extreme(cx, type, is_start)));
    emit_statement(cx, updates,
                   quote_statement(cx, is_start ? "$1 = min($1, $2);" : "$1 = max($1, $2);",
                                   extreme, build_conversion(cx, type, limit)));
    return extreme;
}

// A block covers the trips of all its work-items, so each of those tests for its own.
static void guard_own_trips(Emitter *emitter) {
    Context *cx = emitter->cx;
    const CountedLoop *spread = &emitter->nest->spread;
    Node *counter = build_reference(cx, spread->counter.variable);
    Conjunction own = {0};
    if (!tiling_is_common(emitter->tiling, spread->counter.start))
        emit_statement(cx, &own,
                       build_binary(cx, OP_GREATER_EQUAL, counter,
                                    build_conversion(cx, counter->type, spread->counter.start)));
    if (!tiling_is_common(emitter->tiling, spread->bound))
        emit_statement(cx, &own, loop_condition(spread->loop));
    const Conjunction *all = emitter->guards.items;
    const size_t count = emitter->guards.count;
    emitter->guards = (Conjunctions){0};
    for (size_t i = 0; i <= count; i++) {
        if (i == emitter->nest->outer_guards && own.count)
            VECTOR_PUSH(cx, &emitter->guards, own);
        if (i < count && all[i].count)
            VECTOR_PUSH(cx, &emitter->guards, all[i]);
    }
}

static Node *build_part(const Emitter *emitter) {
    Context *cx = emitter->cx;
    return quote_expression(cx, "get_group_id(0) % $1", build_int(cx, emitter->tiling->parts));
}

static void emit_once(Emitter *emitter, Nodes *statements) {
    Context *cx = emitter->cx;
    const Coordinate partner = partner_of_spread(emitter->tiling);
    const Nodes code = under_outer_guards(emitter, &emitter->nest->once);
    Node *loop = share_places(emitter, partner, emitter->names[partner].count, &code);
    Node *branch = quote_statement(cx, "if ($1 == 0) $2", build_part(emitter), loop);
    emit_statement(cx, statements,
                   edit_comment(cx, branch, "What stood around the loop runs once."));
}

Node *emit_spread_loop(Emitter *emitter, Nodes *statements) {
    Context *cx = emitter->cx;
    const Tiling *tiling = emitter->tiling;
    const CountedLoop *spread = &emitter->nest->spread;
    CoordinateNames *names = &emitter->names[COORDINATE_SPREAD];
    if (emitter->nest->once.count)
        emit_once(emitter, statements);

    const size_t first = statements->count;
    Nodes updates = {0};
    Node *start = scan_limit(emitter, spread->counter.start, true, statements, &updates);
    Node *bound = scan_limit(emitter, spread->bound, false, statements, &updates);
    if (updates.count) {
        const CoordinateNames *partner = &emitter->names[partner_of_spread(tiling)];
        const Nodes scan = under_outer_guards(emitter, &updates);
        emit_statement(cx, statements, emit_loop(cx, NULL, partner->place, partner->count, &scan));
    }
    const Type *type = trips_type(cx, spread);
    Node *span = emit_variable(emitter, type, "%s_span", names->stem);
    Node *offset = emit_variable(emitter, type, "%s_offset", names->stem);
    emit_statement(cx, statements,
                   emit_declaration(emitter, span, trips_build(cx, spread, start, bound)));
    edit_comment(cx, statements->items[first],
                 string_format(cx, "%" PRId64 " groups share the loop over %s.", tiling->parts,
                               names->stem));

    const int64_t extent = tiling_extent(tiling, COORDINATE_SPREAD);
    Node *count = quote_expression(cx, "min($1 - $2, $3)", span, offset,
                                   build_value(cx, value_of_integer(type, extent)));
    Nodes head = {0};
    emit_statement(
        cx, &head,
        emit_declaration(emitter, names->first, trips_counter(cx, spread, start, offset)));
    emit_statement(cx, &head, emit_declaration(emitter, names->count, count));
    emit_statement(cx, statements,
                   quote_statement(cx, "for ($1 $2 = $3 * $4; $2 < $5; $2 += $6) $7",
                                   build_type(cx, type), offset, build_part(emitter),
                                   build_int(cx, extent), span,
                                   build_int(cx, extent * tiling->parts), build_block(cx, &head)));
    emit_define(emitter, trips_declare_counter(cx, spread, names->first, names->place));
    guard_own_trips(emitter);
    return loop_body(VECTOR_LAST(statements));
}
