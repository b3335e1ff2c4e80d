// Brings a kernel into the form that the later stages expect, without changing what it does: every
// id query and barrier is in the kernel itself, parameters are never assigned, and each variable
// that may differ between work-items has a declaration of its own, as close to its use as is easy.
#include "passes/analysis/polynomial.h"
#include "passes/inline.h"
#include "passes/merge/merge.h"

// A larger helper is called once for each lane, and not widened.
enum { MAX_WIDENED_HELPER_NODES = 300, MAX_WIDENED_CALLS = 32 };

static bool is_arithmetic_helper(const Merge *merge, const Node *call) {
    const Node *helper = call_definition(call);
    if (!type_is_arithmetic(call->type) || node_size(helper) > MAX_WIDENED_HELPER_NODES ||
        !effects_is_pure(call) || is_in_fallback(call) ||
        !is_always_evaluated(call, node_statement(call)))
        return false;
    const Nodes parameters = function_parameters(merge->cx, helper);
    FOR_EACH (parameter, &parameters)
        if (!type_is_arithmetic((*parameter)->type) && (*parameter)->type->kind != TYPE_POINTER)
            return false;
    return true;
}

// Inlines the first call that should be; false if there is none, or it had to decline.
static bool inline_next(Merge *merge, bool widens, Map *refused, bool *has_declined) {
    const Uniformity *uniformity = uniformity_analyze(merge->cx, merge->run->function);
    const Nodes calls = node_collect(merge->cx, merge_body(merge), NODE_CALL);
    FOR_EACH (call, &calls) {
        const char *obstacle = NULL;
        const Node *helper = call_definition(*call);
        if (!helper)
            continue;
        const bool must = effects_of_node(*call) & (EFFECTS_MEETING | EFFECTS_QUERY);
        if (!must &&
            !(widens && !map_has(refused, helper) && (uniformity_of(uniformity, *call) & ALONG_X) &&
              is_arithmetic_helper(merge, *call)))
            continue;
        if (inline_call(merge->run, *call, &obstacle))
            return true;
        map_add(merge->cx, refused, helper);
        if (must) {
            *has_declined = !pass_declined(merge->run, *call,
                                           "'%s' uses ids or barriers, and cannot be inlined: %s",
                                           call_name(*call), obstacle);
            return false;
        }
    }
    return false;
}

bool merge_inline(Merge *merge, bool widens) {
    Map refused = {0};
    bool has_declined = false;
    for (int count = 0;
         inline_next(merge, widens && count < MAX_WIDENED_CALLS, &refused, &has_declined);)
        count++;
    return !has_declined;
}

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

static bool needs_splitting(const Uniformity *uniformity, const Node *statement) {
    if (node_is(statement->parent, NODE_FOR) && statement == statement->parent->children[FOR_INIT])
        return false;
    if (statement->kind == NODE_EXPRESSION)
        return node_is_binary(node_strip(statement->children[OPERAND]), OP_COMMA) &&
               !node_enclosing(statement, NODE_BLOCK_VALUE);
    if (statement->count <= 2 || statement->parent->kind != NODE_BLOCK)
        return false;
    for (uint32_t i = 1; i < statement->count; i++) {
        const Symbol *symbol = statement->children[i]->symbol;
        if (symbol->type->space == SPACE_PRIVATE &&
            (symbol->is_changed || uniformity_of_symbol(uniformity, symbol)))
            return true;
    }
    return false;
}

static void split_statements(Merge *merge, NodeKind kind) {
    const Uniformity *uniformity = uniformity_analyze(merge->cx, merge->run->function);
    const Nodes statements = nodes_backward(merge->cx, merge_body(merge), kind);
    FOR_EACH (statement, &statements) {
        if (!needs_splitting(uniformity, *statement))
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
        node_is(block->parent, NODE_SWITCH) ||
        node_enclosing(block, NODE_SWITCH) != node_enclosing(variable, NODE_SWITCH))
        return false;
    Node *declaration = node_clone(cx, variable->parent);
    edit_set_child(cx, declared_variable(declaration), VARIABLE_INITIALIZER,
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
    // A variable whose uses another's edit has copied gets its turn in the next round.
    for (int round = 0; round < 3; round++) {
        const Nodes variables = node_collect(merge->cx, merge_body(merge), NODE_VARIABLE);
        FOR_EACH (variable, &variables) {
            const Symbol *symbol = (*variable)->symbol;
            if (!symbol || symbol->kind != SYMBOL_VARIABLE || !node_is_live(*variable) ||
                symbol->is_escaped || symbol->is_file_scope ||
                symbol->type->space != SPACE_PRIVATE ||
                (*variable)->children[VARIABLE_INITIALIZER] ||
                !declared_variable((*variable)->parent) || !has_live_uses(symbol))
                continue;
            if (localize_counter(merge->cx, symbol) || join_first_value(merge->cx, *variable))
                edit_remove(merge->cx, *variable);
        }
        pass_refresh(merge->run);
    }
}

// The literal that an integer vector holds for good, if it has one scalar for each component.
static Node *coordinates_of(const Node *variable) {
    const Symbol *symbol = variable->symbol;
    Node *literal = node_strip(variable->children[VARIABLE_INITIALIZER]);
    if (!node_is(literal, NODE_VECTOR) || symbol->is_changed || symbol->is_escaped ||
        symbol->type->kind != TYPE_VECTOR || !type_is_integer(symbol->type->element) ||
        symbol->type->length > DIMENSION_COUNT + 1 || literal->count != symbol->type->length + 1 ||
        !declared_variable(variable->parent) || variable->parent->parent->kind != NODE_BLOCK ||
        !effects_is_pure(literal))
        return NULL;
    return literal;
}

// After `int2 at = (int2)(x, y)`, `at.x` becomes a variable of its own, which can have a step.
static void name_coordinates(Merge *merge, const Node *variable, Node *literal) {
    Context *cx = merge->cx;
    const Type *type = type_qualified(cx, variable->symbol->type->element, SPACE_PRIVATE, true);
    Node *names[DIMENSION_COUNT + 1] = {0};
    FOR_EACH (use, &variable->symbol->uses) {
        Node *member = node_user(*use);
        int lanes[16];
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
    const Nodes variables = nodes_backward(merge->cx, merge_body(merge), NODE_VARIABLE);
    FOR_EACH (variable, &variables) {
        if (!uniformity_of_symbol(uniformity, (*variable)->symbol) || !coordinates_of(*variable))
            continue;
        name_coordinates(merge, *variable, coordinates_of(*variable));
        pass_refresh(merge->run);
    }
    merge_sweep(merge);
}

// These must stay in the kernel's outermost block, so they go ahead of all that may be wrapped.
static void raise_shared_variables(Merge *merge) {
    Node *body = merge_body(merge);
    uint32_t top = 0;
    for (uint32_t i = 0; i < body->count; i++) {
        Node *statement = body->children[i];
        const bool is_declaration = statement->kind == NODE_DECLARATION;
        const bool is_shared = is_declaration && statement->count > 1 &&
                               statement->children[1]->type->space != SPACE_PRIVATE;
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

static bool observes_group(const Merge *merge) {
    const Effects signs =
        EFFECTS_MEETING | EFFECT_LOCAL_ID | EFFECT_GROUP | EFFECT_READS_LOCAL | EFFECT_WRITES_LOCAL;
    return effects_of(merge_body(merge)) & signs;
}

static int rebuilt_dimension(Context *cx, const Node *sum) {
    const Polynomial value = polynomial_of(cx, sum, POLYNOMIAL_INDEX);
    FOR_EACH_DIMENSION(dimension, ALL_DIMENSIONS) {
        const Polynomial start =
            polynomial_multiply(cx, polynomial_atom(cx, atom_query(QUERY_GROUP_ID, dimension)),
                                polynomial_atom(cx, atom_query(QUERY_LOCAL_SIZE, dimension)));
        if (polynomial_equal(
                value, polynomial_add(cx, start,
                                      polynomial_atom(cx, atom_query(QUERY_LOCAL_ID, dimension)))))
            return dimension;
    }
    return -1;
}

// A kernel that uses its group only to rebuild the global id does not depend on the group.
static void restore_global_ids(Merge *merge) {
    Context *cx = merge->cx;
    const EditMark mark = edit_mark(cx);
    const Nodes sums = nodes_backward(cx, merge_body(merge), NODE_BINARY);
    FOR_EACH (sum, &sums) {
        const int dimension = (*sum)->op == OP_ADD ? rebuilt_dimension(cx, *sum) : -1;
        if (dimension < 0)
            continue;
        Node *id = quote_expression(cx, "get_global_id($1) - get_global_offset($1)",
                                    build_int(cx, dimension));
        edit_replace(cx, *sum, build_conversion(cx, (*sum)->type, id));
    }
    pass_refresh(merge->run);
    merge_sweep(merge);
    if (observes_group(merge)) {
        edit_undo(cx, mark);
        pass_refresh(merge->run);
    }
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
    split_coordinates(merge);
    raise_shared_variables(merge);
    if (observes_group(merge))
        restore_global_ids(merge);
    merge->keeps_groups = observes_group(merge);
    merge->has_meetings = effects_of(merge_body(merge)) & EFFECTS_MEETING;
    merge->names_double = names_double(merge->run->function);
}

void merge_sweep(Merge *merge) {
    const Nodes variables = nodes_backward(merge->cx, merge_body(merge), NODE_VARIABLE);
    FOR_EACH (variable, &variables) {
        const Symbol *symbol = (*variable)->symbol;
        const Node *initializer = (*variable)->children[VARIABLE_INITIALIZER];
        bool is_used =
            !symbol || !initializer || !effects_is_pure(initializer) ||
            (*variable)->parent->parent->kind != NODE_BLOCK ||
            !(type_is_integer(type_lane(symbol->type)) || symbol->type->kind == TYPE_POINTER);
        for (size_t i = 0; !is_used && i < symbol->uses.count; i++)
            is_used = node_is_live(symbol->uses.items[i]);
        if (!is_used)
            edit_remove(merge->cx, *variable);
    }
    pass_refresh(merge->run);
}
