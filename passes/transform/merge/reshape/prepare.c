// Brings a kernel into the form that the later stages expect, without changing what it does:
// parameters are never assigned, and each variable that may differ between work-items has a
// declaration of its own, as close to its use as is easy.
#include "passes/rewrite/declaration.h"
#include "passes/transform/inline/queries.h"
#include "passes/transform/merge/merge.h"

enum {
    MAX_ADVANCES = 4, // that join one declaration
    NARROWING_ROUNDS = 3,
};

static void copy_parameters(Merge *merge) {
    Context *cx = merge->cx;
    const Nodes parameters = function_parameters(cx, merge->run->function);
    uint32_t count = 0;
    FOR_EACH (parameter, &parameters) {
        Symbol *symbol = (*parameter)->symbol;
        if (!symbol->is_changed && (!symbol->is_escaped || symbol->type->is_const))
            continue;
        Name *name = pass_fresh_name(merge->run, string_format(cx, "own_%s", symbol->name->text));
        FOR_EACH (use, &symbol->uses)
            edit_rename(cx, *use, name);
        edit_insert_child(cx, merge_body(merge), count++,
                          build_declaration(cx, symbol->type, name, build_reference(cx, symbol)));
    }
    pass_refresh(merge->run);
}

// The variables that differ between the items, or yet may: a later stage can find that each item
// assigns one for itself, which sets apart all that are made from it.
static Map find_own_variables(const Merge *merge) {
    const Uniformity *uniformity = uniformity_analyze(merge->cx, merge->run->function);
    Map own = {0};
    FOR_EACH_NODE (variable, merge_body(merge)) {
        const Symbol *symbol = variable->kind == NODE_VARIABLE ? variable->symbol : NULL;
        if (!symbol || !symbol_is_private(symbol))
            continue;
        bool is_own = symbol->is_changed || uniformity_of_symbol(uniformity, symbol);
        FOR_EACH_NODE (node, variable)
            is_own |= node->kind == NODE_NAME && map_has(&own, node->symbol);
        if (is_own)
            map_add(merge->cx, &own, symbol);
    }
    return own;
}

// Whether the declaration goes to the top of the kernel. The `row` of
// `__local int tile[8], *row = tile + at;` must not go along.
static bool is_raised(const Node *statement) {
    return statement->kind == NODE_DECLARATION && statement->count > 1 &&
           statement->children[1]->type->space != SPACE_PRIVATE;
}

static bool needs_splitting(const Map *own, const Node *statement) {
    if (node_is(statement->parent, NODE_FOR) && statement == statement->parent->children[FOR_INIT])
        return false;
    if (statement->kind == NODE_EXPRESSION)
        return node_is_binary(node_strip(statement->children[OPERAND]), OP_COMMA) &&
               !node_enclosing(statement, NODE_BLOCK_VALUE);
    if (statement->count <= 2 || statement->parent->kind != NODE_BLOCK)
        return false;
    for (uint32_t i = 1; i < statement->count; i++) {
        const Symbol *symbol = statement->children[i]->symbol;
        if (map_has(own, symbol) || (symbol->type->space == SPACE_PRIVATE && is_raised(statement)))
            return true;
    }
    return false;
}

static void split_statements(Merge *merge, NodeKind kind) {
    const Map own = kind == NODE_DECLARATION ? find_own_variables(merge) : (Map){0};
    const Nodes statements = node_collect_backward(merge->cx, merge_body(merge), kind);
    FOR_EACH (statement, &statements) {
        if (!needs_splitting(&own, *statement))
            continue;
        const Nodes parts = statement_split(merge->cx, *statement);
        edit_splice(merge->cx, *statement, build_block(merge->cx, &parts));
    }
    pass_refresh(merge->run);
}

// The loop that starts with `variable = value;`, for a use of the variable as that target.
static Node *loop_started_by(const Node *use) {
    const Node *assignment = use->parent;
    if (assignment->kind != NODE_ASSIGN || assignment->op != OP_NONE ||
        assignment->children[LEFT] != use ||
        effects_mentions(assignment->children[RIGHT], use->symbol))
        return NULL;
    Node *loop = assignment->parent->parent;
    return node_is(loop, NODE_FOR) && loop->children[FOR_INIT] == assignment->parent ? loop : NULL;
}

// A counter that only loops use, each starting it afresh, is declared by them.
static bool localize_counter(Context *cx, const Symbol *symbol) {
    Nodes loops = {0};
    FOR_EACH (use, &symbol->uses) {
        if (loops.count && node_contains(VECTOR_LAST(&loops), *use))
            continue;
        if (!loop_started_by(*use))
            return false;
        VECTOR_PUSH(cx, &loops, loop_started_by(*use));
    }
    FOR_EACH (loop, &loops) {
        Node *value = (*loop)->children[FOR_INIT]->children[OPERAND]->children[RIGHT];
        edit_set_child(cx, *loop, FOR_INIT,
                       build_declaration(cx, symbol->type, symbol->name, value));
    }
    return loops.count > 0;
}

// Whether a declaration could move to a block: it must not meet another of its name there.
static bool may_declare_in(const Node *block, const Node *variable) {
    FOR_EACH_CHILD (statement, block)
        for (uint32_t i = 1; statement->kind == NODE_DECLARATION && i < statement->count; i++)
            if (statement->children[i] != variable &&
                statement->children[i]->name == variable->name)
                return false;
    return true;
}

// `int i; ... i = value;` becomes `int i = value;` where the first use is that statement.
static bool join_first_value(Context *cx, const Node *variable) {
    const Node *use = variable->symbol->uses.items[0];
    Node *assignment = use->parent;
    if (assignment->kind != NODE_ASSIGN || assignment->op != OP_NONE ||
        assignment->children[LEFT] != use || assignment->parent->kind != NODE_EXPRESSION ||
        effects_mentions(assignment->children[RIGHT], use->symbol))
        return false;
    const Node *block = assignment->parent->parent;
    if (block->kind != NODE_BLOCK || !node_contains(block, VECTOR_LAST(&variable->symbol->uses)) ||
        node_is(block->parent, NODE_SWITCH) || !may_declare_in(block, variable) ||
        node_enclosing(block, NODE_SWITCH) != node_enclosing(variable, NODE_SWITCH))
        return false;
    Node *declaration = node_clone(cx, variable->parent);
    edit_set_child(cx, statement_variable(declaration), VARIABLE_INITIALIZER,
                   assignment->children[RIGHT]);
    edit_replace(
        cx, assignment->parent,
        edit_set_origin(build_like(cx, declaration, 2, declaration->children), assignment->parent));
    return true;
}

// An edit copies the uses of other variables, whose symbols then point at nodes that are gone.
static bool has_live_uses(const Symbol *symbol) {
    FOR_EACH (use, &symbol->uses)
        if (!node_is_live(*use))
            return false;
    return symbol->uses.count > 0;
}

static void narrow_scopes(Merge *merge) {
    if (effects_of(merge_body(merge)) & EFFECT_GOTO)
        return;
    FOR_EACH_NODE (node, merge_body(merge)) // so may a `case` lead past a declaration
        if (statement_is_case(node) && (effects_of(node_enclosing_loop(node)) & EFFECT_CASE))
            return;
    // A variable whose uses another's edit has copied gets its turn in the next round.
    for (int round = 0; round < NARROWING_ROUNDS; round++) {
        const Nodes variables = node_collect(merge->cx, merge_body(merge), NODE_VARIABLE);
        FOR_EACH (variable, &variables) {
            const Symbol *symbol = (*variable)->symbol;
            if (!symbol || symbol->kind != SYMBOL_VARIABLE || !node_is_live(*variable) ||
                symbol->is_escaped || symbol->is_file_scope ||
                symbol->type->space != SPACE_PRIVATE ||
                (*variable)->children[VARIABLE_INITIALIZER] ||
                !statement_variable((*variable)->parent) || !has_live_uses(symbol))
                continue;
            if (localize_counter(merge->cx, symbol) || join_first_value(merge->cx, *variable))
                edit_remove(merge->cx, *variable);
        }
        pass_refresh(merge->run);
    }
}

// The statement `variable += amount;`, if it reads no memory, is the variable's first use, and all
// others follow it in its block, which runs once for each run of the declaration.
static Node *first_advance(const Symbol *symbol) {
    const Node *write = symbol->uses.items[0]->parent;
    Node *statement = write->parent;
    if (write->kind != NODE_ASSIGN || (write->op != OP_ADD && write->op != OP_SUBTRACT) ||
        !type_is_integer(write->children[RIGHT]->type) ||
        write->children[LEFT] != symbol->uses.items[0] ||
        effects_mentions(write->children[RIGHT], symbol) ||
        (effects_of(write->children[RIGHT]) & (EFFECTS_SIDE | EFFECTS_READ)) ||
        statement->kind != NODE_EXPRESSION || statement->parent->kind != NODE_BLOCK ||
        !node_contains(statement->parent, VECTOR_LAST(&symbol->uses)))
        return NULL;
    const Node *declaration = symbol->declaration;
    return node_enclosing_loop(statement) == node_enclosing_loop(declaration) &&
                   !node_enclosing(statement, NODE_SWITCH)
               ? statement
               : NULL;
}

// `T *p = in; ... p += x;` becomes `T *p = in + x;`, which has one step throughout.
static bool join_first_advance(Context *cx, const Node *variable) {
    const Symbol *symbol = variable->symbol;
    Node *start = variable->children[VARIABLE_INITIALIZER];
    Node *statement = first_advance(symbol);
    if (!statement || !node_is_expression(start) || !effects_same_at(cx, start, statement) ||
        !effects_names_reach(cx, variable->parent->children[SPECIFIERS], statement) ||
        !may_declare_in(statement->parent, variable))
        return false;
    const Node *write = statement->children[OPERAND];
    start = build_conversion(cx, type_unqualified(cx, symbol->type), start);
    Node *value = build_binary(cx, write->op, start, write->children[RIGHT]);
    edit_replace(cx, statement, build_declaration(cx, symbol->type, variable->name, value));
    edit_remove(cx, (Node *)variable);
    return true;
}

static void join_advances(Merge *merge) {
    if (effects_of(merge_body(merge)) & EFFECT_GOTO)
        return;
    bool has_joined = true;
    for (int round = 0; has_joined && round < MAX_ADVANCES; round++) {
        const Uniformity *uniformity = uniformity_analyze(merge->cx, merge->run->function);
        const Nodes variables = node_collect(merge->cx, merge_body(merge), NODE_VARIABLE);
        has_joined = false;
        FOR_EACH (variable, &variables) {
            const Symbol *symbol = (*variable)->symbol;
            if (symbol_is_private(symbol) && symbol->is_changed && !symbol->is_escaped &&
                !symbol->type->is_volatile &&
                (symbol->type->kind == TYPE_POINTER || type_is_wide_integer(symbol->type)) &&
                uniformity_of_symbol(uniformity, symbol) &&
                statement_variable((*variable)->parent) &&
                (*variable)->parent->parent->kind == NODE_BLOCK &&
                (*variable)->children[VARIABLE_INITIALIZER] && has_live_uses(symbol))
                has_joined |= join_first_advance(merge->cx, *variable);
        }
        pass_refresh(merge->run);
    }
}

// The variable that the last statement of a loop's body advances, if only the loop uses it, and its
// declaration could as well stand in the loop's head.
static const Symbol *own_counter(Context *cx, const Node *loop) {
    const Node *body = loop_body(loop);
    const Node *last =
        body->kind == NODE_BLOCK && body->count > 1 ? body->children[body->count - 1] : NULL;
    if (!last || last->kind != NODE_EXPRESSION ||
        !expression_is_assignment(last->children[OPERAND]) || (effects_of(body) & EFFECT_CONTINUES))
        return NULL;
    const Symbol *symbol = expression_symbol(last->children[OPERAND]->children[OPERAND]);
    if (!symbol || symbol->kind != SYMBOL_VARIABLE || !type_is_integer(symbol->type) ||
        symbol->is_escaped || !statement_variable(symbol->declaration->parent) ||
        symbol->declaration->parent->parent != loop->parent ||
        symbol->type->space != SPACE_PRIVATE || !effects_mentions(loop_condition(loop), symbol) ||
        !node_contains(loop, symbol->uses.items[0]) ||
        !node_contains(loop, VECTOR_LAST(&symbol->uses)) || !effects_names_reach(cx, last, loop))
        return NULL;
    const Node *start = symbol->declaration->children[VARIABLE_INITIALIZER];
    return start && node_is_expression(start) && effects_same_at(cx, start, loop) ? symbol : NULL;
}

// A `while` that strides from an id becomes a `for`, which can be split (branches.c).
static void count_in_heads(Merge *merge) {
    Context *cx = merge->cx;
    if (effects_of(merge_body(merge)) & EFFECT_GOTO)
        return;
    const Nodes loops = node_collect_backward(cx, merge_body(merge), NODE_WHILE);
    FOR_EACH (loop, &loops) {
        const Symbol *counter = own_counter(cx, *loop);
        if (!counter ||
            !uniformity_of_symbol(uniformity_analyze(cx, merge->run->function), counter))
            continue;
        Node *body = loop_body(*loop);
        Node *step = body->children[body->count - 1];
        edit_remove(cx, step);
        Node *counted = quote_statement(cx, "for (; $1; $2) $3", loop_condition(*loop),
                                        step->children[OPERAND], body);
        edit_set_child(cx, counted, LOOP_HINTS, (*loop)->children[LOOP_HINTS]);
        edit_set_child(cx, counted, FOR_INIT, counter->declaration->parent);
        edit_replace(cx, *loop, counted);
        edit_remove(cx, counter->declaration);
        pass_refresh(merge->run);
    }
}

// A `for` whose body starts with `if (test) break;` gets that test in its head.
static void test_in_heads(Merge *merge) {
    Context *cx = merge->cx;
    const Uniformity *uniformity = uniformity_analyze(cx, merge->run->function);
    const Nodes loops = node_collect(cx, merge_body(merge), NODE_FOR);
    FOR_EACH (loop, &loops) {
        const Node *body = loop_body(*loop);
        Node *first = body->kind == NODE_BLOCK && body->count > 1 ? body->children[0] : NULL;
        if (!first || first->kind != NODE_IF || first->children[IF_ELSE] ||
            !uniformity_of(uniformity, first->children[IF_CONDITION]))
            continue;
        const Nodes then = statement_list(cx, first->children[IF_THEN]);
        if (then.count != 1 || then.items[0]->kind != NODE_BREAK)
            continue;
        Node *goes_on = compose_not(cx, first->children[IF_CONDITION]);
        edit_set_child(cx, *loop, FOR_CONDITION,
                       compose_join(cx, OP_AND, loop_condition(*loop), goes_on));
        edit_remove(cx, first);
    }
    pass_refresh(merge->run);
}

// The literal that an integer vector holds for good, if it has one scalar for each component.
static Node *coordinates_of(const Node *variable) {
    const Symbol *symbol = variable->symbol;
    Node *literal = node_strip(variable->children[VARIABLE_INITIALIZER]);
    if (!node_is(literal, NODE_VECTOR) || symbol_may_change(symbol) ||
        symbol->type->kind != TYPE_VECTOR || !type_is_integer(symbol->type->element) ||
        symbol->type->length > GROUP_DIMENSIONS + 1 || literal->count != symbol->type->length + 1 ||
        !statement_variable(variable->parent) || variable->parent->parent->kind != NODE_BLOCK ||
        !effects_is_pure(literal))
        return NULL;
    return literal;
}

// After `int2 at = (int2)(x, y)`, `at.x` becomes a variable of its own, which can have a step.
static void name_coordinates(Merge *merge, const Node *variable, Node *literal) {
    Context *cx = merge->cx;
    const Type *type = type_qualified(cx, variable->symbol->type->element, SPACE_PRIVATE, true);
    Node *names[GROUP_DIMENSIONS + 1] = {0};
    FOR_EACH (use, &variable->symbol->uses) {
        Node *member = node_user(*use);
        int lanes[SIMD_MAX_LANES];
        if (member->kind != NODE_MEMBER || swizzle_lanes(member, lanes) != 1 ||
            lanes[0] >= variable->type->length)
            continue;
        if (!names[lanes[0]]) {
            Name *name = pass_fresh_name(
                merge->run, string_format(cx, "%s_%c", variable->name->text, "xyzw"[lanes[0]]));
            Node *element = literal->children[1 + lanes[0]];
            edit_insert_before(cx, variable->parent, build_declaration(cx, type, name, element));
            names[lanes[0]] = edit_replace(cx, element, build_name(cx, name, type));
        }
        edit_replace(cx, member, names[lanes[0]]);
    }
}

static void split_coordinates(Merge *merge) {
    const Uniformity *uniformity = uniformity_analyze(merge->cx, merge->run->function);
    const Nodes variables = node_collect_backward(merge->cx, merge_body(merge), NODE_VARIABLE);
    FOR_EACH (variable, &variables) {
        if (!uniformity_of_symbol(uniformity, (*variable)->symbol) || !coordinates_of(*variable))
            continue;
        name_coordinates(merge, *variable, coordinates_of(*variable));
        pass_refresh(merge->run);
    }
    declaration_drop_unread(merge->cx, merge_body(merge));
    pass_refresh(merge->run);
}

// These must stay in the kernel's outermost block, so they go ahead of all that may be wrapped.
static void raise_shared_variables(Merge *merge) {
    Node *body = merge_body(merge);
    uint32_t top = 0;
    for (uint32_t i = 0; i < body->count; i++) {
        Node *statement = body->children[i];
        const bool is_declaration = statement->kind == NODE_DECLARATION;
        const bool is_shared = is_raised(statement);
        if (is_shared && i != top) {
            edit_insert_child(merge->cx, body, top, statement);
            edit_remove(merge->cx, statement);
        }
        if (is_shared ||
            (is_declaration && i == top &&
             !(effects_of(statement) & (EFFECTS_SIDE | EFFECTS_READ | EFFECT_MAY_TRAP))))
            top++;
    }
    pass_refresh(merge->run);
}

static bool names_double(const Node *function) {
    FOR_EACH_NODE (node, function) {
        const Type *type = node_is_expression(node) ? NULL : node->type;
        while (type && type->element)
            type = type->element;
        if (type && type->kind == TYPE_DOUBLE)
            return true;
    }
    return false;
}

void merge_prepare(Merge *merge) {
    FOR_EACH_NODE (node, merge_body(merge))
        if ((node->flags & NODE_FALLBACK) && (effects_of(node) & EFFECTS_MEETING))
            node->flags &= (uint16_t)~NODE_FALLBACK;
    copy_parameters(merge);
    split_statements(merge, NODE_EXPRESSION);
    split_statements(merge, NODE_DECLARATION);
    narrow_scopes(merge);
    join_advances(merge);
    split_coordinates(merge);
    count_in_heads(merge);
    test_in_heads(merge);
    raise_shared_variables(merge);
    queries_restore_global_ids(merge->run);
    merge->keeps_groups = effects_of(merge_body(merge)) & EFFECTS_OBSERVING_GROUP;
    merge->has_barriers = effects_of(merge_body(merge)) & EFFECTS_MEETING;
    merge->names_double = names_double(merge->run->function);
}
