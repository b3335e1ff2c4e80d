// Runs statements once for each merged item, in a loop:
//
//     float v = in[i];            for (int item_x = 0; item_x < 2; item_x++) {
//     if (v < 0) return;              float v = in[i + item_x];
//     out[i] = v;                     if (v < 0) continue;
//                                     out[i + item_x] = v;
//                                 }
//
// A variable that outlives the loop becomes an array. Lanes cannot be indexed, so a loop over them
// reaches a vector through a copy in an array.
#include "passes/transform/merge/items/layout.h"

static Name *counter_of(const Layout *layout, int dimension) {
    return layout->is_lanes ? layout->merge->lane : layout->merge->axes[dimension].counter;
}

Item region_item(const Layout *layout, Dimensions dimensions) {
    Item item = {0};
    FOR_EACH_DIMENSION (dimension, dimensions)
        item.index[dimension] =
            build_name(layout->cx, counter_of(layout, dimension), type_basic(TYPE_INT));
    return item;
}

static Node *counting_loop(Context *cx, Name *counter, Node *end, Node *body, bool is_unrolled) {
    const char *pattern = string_format(cx, "%sfor (int $1 = 0; $1 < $2; $1++) $3",
                                        is_unrolled ? "_Pragma(\"unroll\") " : "");
    return quote_statement(cx, pattern, build_name(cx, counter, type_basic(TYPE_INT)), end, body);
}

Node *region_loops(const Layout *layout, Dimensions dimensions, Node *const *ends, Node *body,
                   bool is_unrolled) {
    FOR_EACH_DIMENSION (dimension, dimensions) {
        Node *end = ends[dimension] ? ends[dimension]
                                    : build_int(layout->cx, layout_count(layout, dimension));
        body = counting_loop(layout->cx, counter_of(layout, dimension), end, body, is_unrolled);
        if (layout->merge->is_serial && !layout->is_lanes && !layout->merge->has_barriers)
            body->flags |= NODE_ITEM_LOOP;
    }
    return body;
}

void region_recompute(Layout *layout, const Node *node, Item item, Map *declared, Nodes *out) {
    for (const Node *part = node; part;) {
        const bool is_ahead = layout_home(layout, part);
        const Symbol *symbol = part->kind == NODE_NAME ? part->symbol : NULL;
        const Home *home = layout_home(layout, symbol);
        if (symbol && home && home->kind == HOME_RECOMPUTED &&
            map_add(layout->cx, declared, symbol)) {
            const Node *declaration = symbol->declaration->parent;
            region_recompute(layout, declaration, item, declared, out);
            VECTOR_PUSH(layout->cx, out, layout_rewrite(layout, declaration, item));
        }
        part = is_ahead ? node_skip(node, part) : node_next(node, part);
    }
}

// Whether one of them stores where the other may load. Kept in separate loops, the loads of all
// items are under way before the first store, which a compiler could not arrange.
static bool interferes(Effects earlier, Effects later) {
    const Effects both = earlier | later;
    const Effects global = EFFECT_READS_GLOBAL | EFFECT_WRITES_GLOBAL;
    const Effects local = EFFECT_READS_LOCAL | EFFECT_WRITES_LOCAL;
    return ((earlier & global) && (later & global) && (both & global) == global) ||
           ((earlier & local) && (later & local) && (both & local) == local);
}

static bool hides_a_name(const Layout *layout, const Node *statement) {
    if (statement->kind != NODE_DECLARATION)
        return false;
    for (uint32_t i = 1; i < statement->count; i++)
        if (map_has(&layout->shape->hidden, statement->children[i]->symbol))
            return true;
    return false;
}

void region_add(Layout *layout, Region *region, Node *statement, Nodes *out) {
    const Divergence divergence = shape_divergence(layout->shape, statement);
    const Effects effects = effects_of(statement);
    // Reshaping may have set apart what was together when the barriers were checked.
    if (effects & EFFECTS_MEETING)
        context_fail(layout->cx, node_location(layout->cx, statement),
                     "each merged work-item would reach a barrier or async copy by itself");
    const Node *last = region->statements.count ? VECTOR_LAST(&region->statements) : NULL;
    const bool in_tail = last && shape_divergence(layout->shape, last).is_in_tail;
    const bool batches_loads = !layout->is_lanes && !layout->merge->is_serial;
    if (!in_tail &&
        (divergence.dimensions != region->dimensions || hides_a_name(layout, statement) ||
         (batches_loads && interferes(region->effects, effects))))
        region_flush(layout, region, out);
    VECTOR_PUSH(layout->cx, &region->statements, statement);
    region->dimensions = divergence.dimensions;
    region->effects |= effects;
}

// Whether it reads a variable that the region may yet have to declare or assign.
static bool reads_own_value(Layout *layout, const Node *statement) {
    FOR_EACH_NODE (node, statement) {
        const Symbol *symbol = node->kind == NODE_NAME ? node->symbol : NULL;
        const Home *home = layout_home(layout, symbol);
        if (symbol && shape_symbol_varies(layout->shape, symbol) &&
            !step_is_shared(layout->shape, symbol) && !(home && home->kind == HOME_RECOMPUTED))
            return true;
    }
    return false;
}

bool region_admits_ahead(Layout *layout, const Region *region, const Node *statement) {
    const Effects effects = effects_of(statement);
    return statement->kind == NODE_DECLARATION && !(effects & EFFECTS_SIDE) &&
           !hides_a_name(layout, statement) &&
           !((effects & EFFECTS_READ) &&
             (region->effects & (EFFECTS_WRITE | EFFECTS_SYNCHRONIZE))) &&
           !reads_own_value(layout, statement);
}

// Whether a pointer to the variable may be kept. A built-in keeps none that it is given as a
// pointer, but may hand back one that was made an integer.
static bool may_be_pointed_to(Context *cx, const Symbol *symbol) {
    FOR_EACH (use, &symbol->uses) {
        if (!(effects_use(*use) & USE_ADDRESS))
            continue;
        const Node *call = node_enclosing(*use, NODE_CALL);
        if (!call || !call_builtin(call) || node_statement(call) != node_statement(*use) ||
            type_decayed(cx, node_child_holding(call, *use)->type)->kind != TYPE_POINTER)
            return true;
        const Node *assignment = node_enclosing(*use, NODE_ASSIGN);
        if (assignment && node_contains(call, assignment))
            return true;
    }
    return false;
}

static bool outlives(Context *cx, const Region *region, const Node *variable) {
    const Symbol *symbol = variable->symbol;
    const Node *last = VECTOR_LAST(&region->statements);
    const Node *block = last->parent;
    if (block->kind != NODE_BLOCK || node_index(last) + 1 == block->count || !symbol->uses.count)
        return false;
    const Node *use = node_child_holding(block, VECTOR_LAST(&symbol->uses));
    return node_index(use) > node_index(last) || may_be_pointed_to(cx, symbol);
}

static Node *copy_array(Layout *layout, Node *to, Node *from) {
    Context *cx = layout->cx;
    if (from->type->kind != TYPE_ARRAY)
        return quote_statement(cx, "$1 = $2;", to, from);
    Name *name = pass_fresh_name(layout->merge->run, "element");
    Node *counter = build_name(cx, name, type_basic(TYPE_INT));
    Node *body = copy_array(layout, quote_expression(cx, "$1[$2]", to, counter),
                            quote_expression(cx, "$1[$2]", from, counter));
    Node *end = from->type->length >= 0
                    ? build_int(cx, from->type->length)
                    : quote_expression(cx, "(int)(sizeof($1) / sizeof($1[0]))", from);
    return counting_loop(cx, name, end, body, false);
}

// A list in braces cannot be assigned, so it initializes a variable that is then copied.
static Node *initialize_from_list(Layout *layout, const Node *variable, Node *element, Item item) {
    Context *cx = layout->cx;
    Name *name =
        pass_fresh_name(layout->merge->run, string_format(cx, "%s_start", variable->name->text));
    Node *declaration = layout_rewrite(layout, variable->parent, item);
    edit_set_child(cx, statement_variable(declaration), VARIABLE_INITIALIZER,
                   layout_rewrite(layout, variable->children[VARIABLE_INITIALIZER], item));
    edit_rename(cx, statement_variable(declaration), name);
    return quote_statement(cx, "{ $1 $2 }", declaration,
                           copy_array(layout, element, build_name(cx, name, variable->type)));
}

static const Type *writable(Context *cx, const Type *type) {
    return type->kind == TYPE_ARRAY ? type_array(cx, writable(cx, type->element), type->length)
                                    : type_qualified(cx, type, SPACE_PRIVATE, false);
}

// Declares the array ahead of the loops, and returns what gives the item's element its value.
static Node *expand(Layout *layout, const Node *variable, Dimensions dimensions, Nodes *out) {
    Context *cx = layout->cx;
    if (variable->symbol->is_escaped && node_holds(variable->parent, NODE_ATTRIBUTE))
        context_fail(cx, node_location(cx, variable),
                     "the copies of '%s' would lose its attributes", variable->name->text);
    const Type *type = writable(cx, variable->type);
    FOR_EACH_DIMENSION (dimension, dimensions)
        type = type_array(cx, type, layout_count(layout, dimension));
    VECTOR_PUSH(cx, out, layout_redeclare(cx, variable, type, NULL));
    layout_settle(layout, variable->symbol,
                  (Home){HOME_ARRAY, variable->name, .dimensions = dimensions});
    const Node *initializer = variable->children[VARIABLE_INITIALIZER];
    if (!initializer)
        return NULL;
    const Item item = region_item(layout, dimensions);
    Node *element = layout_rewrite(layout, build_reference(cx, variable->symbol), item);
    element->type = writable(cx, variable->type);
    if (initializer->kind == NODE_INITIALIZERS || variable->type->kind == TYPE_ARRAY)
        return initialize_from_list(layout, variable, element, item);
    return quote_statement(cx, "$1 = $2;", element, layout_rewrite(layout, initializer, item));
}

// A return ends the item's turn.
static void redirect_returns(Layout *layout, Node *body) {
    Context *cx = layout->cx;
    const Nodes returns = node_collect(cx, body, NODE_RETURN);
    const char *label = NULL;
    FOR_EACH (jump, &returns) {
        const bool is_in_loop = node_enclosing_loop(*jump);
        if (is_in_loop && !label)
            label = pass_fresh_name(layout->merge->run, "next_item")->text;
        if ((*jump)->children[OPERAND])
            edit_insert_before(cx, *jump,
                               statement_of_expression(cx, (*jump)->children[OPERAND], NULL));
        const char *pattern = is_in_loop ? string_format(cx, "goto %s;", label) : "continue;";
        edit_replace(cx, *jump, quote_statement(cx, pattern));
    }
    if (label)
        edit_insert_child(cx, body, body->count,
                          quote_statement(cx, string_format(cx, "%s:;", label)));
}

static bool is_declared_in(const Region *region, const Symbol *symbol) {
    FOR_EACH (statement, &region->statements)
        if (node_contains(*statement, symbol->declaration))
            return true;
    return false;
}

typedef VECTOR(const Symbol *) Symbols;

// The variables from outside the region that it uses, and that have a home of that kind.
static Symbols outer_variables(const Layout *layout, const Region *region, HomeKind kind) {
    Symbols symbols = {0};
    Map seen = {0};
    FOR_EACH (statement, &region->statements) {
        FOR_EACH_NODE (node, *statement) {
            const Home *home = node->kind == NODE_NAME ? layout_home(layout, node->symbol) : NULL;
            if (home && home->kind == kind && map_add(layout->cx, &seen, node->symbol) &&
                !is_declared_in(region, node->symbol))
                VECTOR_PUSH(layout->cx, &symbols, node->symbol);
        }
    }
    return symbols;
}

static void spill(Layout *layout, const Region *region, const Symbol *symbol, Nodes *before,
                  Nodes *after) {
    Context *cx = layout->cx;
    Home *home = layout_home(layout, symbol);
    home->spill =
        pass_fresh_name(layout->merge->run, string_format(cx, "%s_lanes", home->name->text));
    const Type *wide = layout_wide_type(layout, symbol->type);
    const Type *element = type_vector(cx, type_lane(wide), type_width(symbol->type));
    const Type *type = type_array(cx, element, layout->merge->width);
    Node *vector = build_name(cx, home->name, wide);
    Node *array =
        build_conversion(cx, type_pointer(cx, type_lane(wide)), build_name(cx, home->spill, type));
    if (element->kind != TYPE_VECTOR)
        array = build_name(cx, home->spill, type);
    VECTOR_PUSH(cx, before, build_declaration(cx, type, home->spill, NULL));
    VECTOR_PUSH(cx, before, statement_of_expression(cx, simd_store(cx, vector, array), NULL));
    FOR_EACH (statement, &region->statements) {
        if (effects_writes(*statement, symbol)) {
            VECTOR_PUSH(
                cx, after,
                quote_statement(cx, "$1 = $2;", vector, simd_load(cx, type_width(wide), array)));
            return;
        }
    }
}

static bool is_local_id(const Node *node, int dimension) {
    const Symbol *symbol = expression_symbol(node);
    const Node *bare = node_strip(node);
    if (!type_is_integer(bare->type) || type_bits(bare->type) < 32)
        return false;
    if (symbol && symbol->kind == SYMBOL_VARIABLE && effects_sole_value(symbol))
        return is_local_id(effects_sole_value(symbol), dimension);
    if (bare->kind == NODE_CAST)
        return is_local_id(bare->children[CAST_OPERAND], dimension);
    return query_of(bare).kind == QUERY_LOCAL_ID && query_of(bare).dimension == dimension;
}

// Where a loop over a whole group may end, given `test` on its local id; NULL if it does not tell.
static Node *end_for_test(Layout *layout, const Node *test, int dimension) {
    Context *cx = layout->cx;
    if (!node_is_binary(test, OP_LESS) && !node_is_binary(test, OP_EQUAL))
        return NULL;
    const Node *id = test->children[LEFT];
    Node *bound = test->children[RIGHT];
    if (!is_local_id(id, dimension) || !type_is_integer(bound->type) ||
        shape_varies(layout->shape, bound) || (effects_of(bound) & (EFFECTS_SIDE | EFFECTS_READ)))
        return NULL;
    int64_t constant = 0;
    const bool is_constant = constant_integer(bound, &constant) && constant >= 0;
    const int64_t count = layout_count(layout, dimension);
    if (test->op == OP_EQUAL)
        return is_constant && constant == 0 ? build_int(cx, 1) : NULL;
    if (is_constant)
        return build_int(cx, constant < count ? constant : count);
    const Type *type = type_common(cx, id->type, bound->type);
    // A negative bound of 64 bits could come out positive as an int.
    if (type_is_signed(type) && type_bits(type) > 32)
        return NULL;
    Node *least =
        quote_expression(cx, "min($1, $2)", build_conversion(cx, type, layout_first(layout, bound)),
                         build_conversion(cx, type, build_int(cx, count)));
    return build_conversion(cx, type_basic(TYPE_INT), least);
}

// Turns `if (lid < n)` around a whole region into the end of its loop.
static void absorb_guard(Layout *layout, Region *region, Node **ends) {
    const Node *guard = region->statements.items[0];
    if (layout->is_lanes || !layout->merge->is_serial || region->statements.count != 1 ||
        guard->kind != NODE_IF || guard->children[IF_ELSE])
        return;
    FOR_EACH_DIMENSION (dimension, region->dimensions) {
        if (layout->merge->axes[dimension].lanes == 1)
            ends[dimension] =
                end_for_test(layout, node_strip(guard->children[IF_CONDITION]), dimension);
        if (ends[dimension]) {
            region->statements.items[0] = guard->children[IF_THEN];
            return;
        }
    }
}

// The block that one item runs. The arrays that it fills are declared in `out`.
static Node *build_turn(Layout *layout, const Region *region, Nodes *out) {
    Context *cx = layout->cx;
    const Item item = region_item(layout, region->dimensions);
    Nodes turn = {0};
    Map declared = {0};
    FOR_EACH (statement, &region->statements)
        region_recompute(layout, *statement, item, &declared, &turn);
    const bool is_bare = turn.count == 0;
    FOR_EACH (statement, &region->statements) {
        const Node *variable = statement_variable(*statement);
        Node *copy = variable && outlives(cx, region, variable)
                         ? expand(layout, variable, region->dimensions, out)
                         : layout_rewrite(layout, *statement, item);
        if (copy)
            VECTOR_PUSH(cx, &turn, copy);
    }
    if (is_bare && turn.count == 1 && turn.items[0]->kind == NODE_BLOCK)
        return turn.items[0];
    return build_block(cx, &turn);
}

static void emit_region(Layout *layout, Region *region, Nodes *out) {
    Context *cx = layout->cx;
    const bool is_slow = node_is_in_fallback(region->statements.items[0]);
    Node *ends[GROUP_DIMENSIONS] = {0};
    Nodes after = {0};
    absorb_guard(layout, region, ends);
    if (!layout->is_lanes && !layout->merge->is_serial)
        share_loads(layout, region, out);
    const Symbols vectors = outer_variables(layout, region, HOME_VECTOR);
    FOR_EACH (vector, &vectors)
        spill(layout, region, *vector, out, &after);
    // Unrolling is what keeps an array in registers; the slow path is otherwise better left small.
    const bool is_unrolled =
        (layout->is_lanes || !layout->merge->is_serial) &&
        (!is_slow || vectors.count || outer_variables(layout, region, HOME_ARRAY).count);
    Node *turn = build_turn(layout, region, out);
    if (turn->count == 0)
        return;
    turn->flags &= (uint16_t)~NODE_FALLBACK;
    redirect_returns(layout, turn);
    if (turn->count == 1 && turn->children[0]->kind != NODE_DECLARATION)
        turn = turn->children[0];
    Node *loops = region_loops(layout, region->dimensions, ends, turn, is_unrolled);
    if (layout->is_lanes)
        loops->flags |= NODE_FALLBACK;
    VECTOR_PUSH(cx, out, loops);
    FOR_EACH (statement, &after)
        VECTOR_PUSH(cx, out, *statement);
}

void region_flush(Layout *layout, Region *region, Nodes *out) {
    if (region->statements.count)
        emit_region(layout, region, out);
    *region = (Region){0};
}
