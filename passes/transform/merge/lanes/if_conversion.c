// Branches and loops that the lanes may not agree on, run by all of them. An assignment keeps the
// old value in the lanes that would not have come:
//
//     if (distance < best) {           int4 mask = distance < best;
//         best = distance;             best = mask ? distance : best;
//         index = c;                   index = mask ? (int4)(c) : index;
//     }
//
// That is legal if it only assigns vectors, and an idle lane cannot load or divide by anything that
// it would not have. What is the same in all lanes needs just one of them to be active. Signed
// arithmetic that may overflow in an idle lane is computed as unsigned.
#include "passes/transform/merge/lanes/lanes.h"

// A longer branch is skipped when no lane takes it.
enum { SHORT_BRANCH_NODES = 80 };

typedef struct Legality {
    Lanes *lanes;
    const Node *known; // a test that every lane has evaluated
    bool needs_one_lane;
} Legality;

static bool admits_expression(Legality *legality, const Node *expression) {
    FOR_EACH_NODE (node, expression) {
        if (!vector_is_risky(legality->lanes->cx, node) ||
            (!(effects_use(node) & USE_WRITE) && vector_is_known(node, legality->known)))
            continue;
        const bool is_element = node->kind == NODE_INDEX && vector_is_place(legality->lanes, node);
        if (is_element && vector_is_known(node, legality->known))
            continue;
        if (!is_element && shape_varies(legality->lanes->layout->shape, node))
            return false;
        if (node_is_expression(expression) && !expression_is_always_evaluated(node, expression))
            return false;
        legality->needs_one_lane = true;
    }
    return true;
}

static bool admits_test(Legality *legality, const Node *test) {
    return !test || (effects_is_pure(test) && admits_expression(legality, test));
}

// A value with a step is computed for the first lane alone, which may be idle.
static bool can_run_once(const Legality *legality, const Node *effect) {
    Shape *shape = legality->lanes->layout->shape;
    return shape_is_shared(shape, effect) && !step_may_overflow(shape, effect);
}

static bool admits_effects(Legality *legality, const Node *effects) {
    Lanes *lanes = legality->lanes;
    const Nodes parts = expression_comma_operands(lanes->cx, effects);
    FOR_EACH (part, &parts) {
        const bool assigns_vector =
            lanes_can_write(lanes, *part) && vector_is_place(lanes, (*part)->children[LEFT]);
        if (!(assigns_vector || can_run_once(legality, *part)) ||
            !admits_expression(legality, *part))
            return false;
    }
    return true;
}

static bool admits_declaration(Legality *legality, const Node *declaration) {
    Layout *layout = legality->lanes->layout;
    for (uint32_t i = 1; i < declaration->count; i++) {
        const Node *variable = declaration->children[i];
        const Node *initializer = variable->children[VARIABLE_INITIALIZER];
        if (!(layout_home(layout, variable->symbol) || can_run_once(legality, declaration)) ||
            !admits_expression(legality, initializer))
            return false;
    }
    return true;
}

// `if (test) { ...; break; }`
static bool is_exit(const Node *statement) {
    if (statement->kind != NODE_IF || statement->children[IF_ELSE])
        return false;
    const Node *then = statement->children[IF_THEN];
    const Node *last = statement_final(then);
    return last->kind == NODE_BREAK && (last == then || last->parent == then);
}

static Nodes before_exit(Context *cx, const Node *exit) {
    Nodes statements = statement_list(cx, exit->children[IF_THEN]);
    statements.count--;
    return statements;
}

static bool admits(Legality *legality, const Node *statement);

static bool admits_all(Legality *legality, const Nodes *statements) {
    FOR_EACH (statement, statements)
        if (!admits(legality, *statement))
            return false;
    return true;
}

static bool admits_exit(Legality *legality, const Node *exit) {
    const Nodes statements = before_exit(legality->lanes->cx, exit);
    return admits_test(legality, exit->children[IF_CONDITION]) && admits_all(legality, &statements);
}

static bool mentions_hidden(const Shape *shape, const Node *root) {
    FOR_EACH_NODE (node, root)
        if (node->kind == NODE_NAME && map_has(&shape->hidden, node->symbol))
            return true;
    return false;
}

static bool admits_loop(Legality *legality, const Node *loop) {
    Shape *shape = legality->lanes->layout->shape;
    // Its variables change from trip to trip, so no earlier load vouches for a later one.
    Legality inner = {legality->lanes, NULL, true};
    legality->needs_one_lane = true;
    if (loop->kind == NODE_FOR && (!admits(&inner, loop->children[FOR_INIT]) ||
                                   !admits_effects(&inner, loop->children[FOR_STEP]) ||
                                   mentions_hidden(shape, loop->children[FOR_STEP])))
        return false;
    const Nodes statements = statement_list(shape->cx, loop_body(loop));
    FOR_EACH (statement, &statements)
        if (!(is_exit(*statement) ? admits_exit(&inner, *statement) : admits(&inner, *statement)))
            return false;
    return admits_test(&inner, loop_condition(loop));
}

static bool admits(Legality *legality, const Node *statement) {
    if (!statement || statement->kind == NODE_EMPTY)
        return true;
    if (statement->flags & (NODE_FALLBACK | NODE_UNIFORM))
        return false;
    if (statement->kind == NODE_DECLARATION)
        return admits_declaration(legality, statement);
    if (statement->kind == NODE_EXPRESSION)
        return (!node_is_binary(node_strip(statement->children[OPERAND]), OP_COMMA) ||
                shape_is_shared(legality->lanes->layout->shape, statement)) &&
               admits_effects(legality, statement->children[OPERAND]);
    if (statement->kind == NODE_IF)
        return admits_test(legality, statement->children[IF_CONDITION]) &&
               admits(legality, statement->children[IF_THEN]) &&
               admits(legality, statement->children[IF_ELSE]);
    if (statement->kind != NODE_BLOCK)
        return node_is_loop(statement) && admits_loop(legality, statement);
    const Nodes statements = statement_list(legality->lanes->cx, statement);
    return admits_all(legality, &statements);
}

// Whether the branch assigns a variable that goes into an address or a division of its test.
static bool changes_operands(const Node *test, const Node *branch) {
    FOR_EACH_NODE (node, test) {
        if (!(effects_of_node(node) & EFFECT_MAY_TRAP) && node->kind != NODE_CALL)
            continue;
        FOR_EACH_NODE (operand, node) {
            const bool is_base =
                node->kind == NODE_INDEX && operand->symbol == effects_variable(node);
            if (operand->kind == NODE_NAME && !is_base && effects_writes(branch, operand->symbol))
                return true;
        }
    }
    return false;
}

// A load in the test vouches for an equal one in the branches, while its operands keep their
// values. Under a mask, the outermost test goes on doing so.
static const Node *vouching_test(const Lanes *lanes, const Node *branch) {
    const Node *test = branch->children[IF_CONDITION];
    if (lanes->mask)
        return lanes->known;
    return mentions_hidden(lanes->layout->shape, test) || changes_operands(test, branch) ? NULL
                                                                                         : test;
}

// The test of a branch, if its arithmetic has the same operands as equal arithmetic in the arms.
static const Node *steady_test(const Node *branch) {
    const Node *test = branch->children[IF_CONDITION];
    FOR_EACH_NODE (node, test)
        if (node->kind == NODE_NAME && symbol_is_private(node->symbol) &&
            effects_writes(branch, node->symbol))
            return NULL;
    return node_holds(branch, NODE_VARIABLE) ? NULL : test;
}

bool masks_can_run(Lanes *lanes, const Node *statement) {
    Legality legality = {lanes, NULL, false};
    if (statement->kind != NODE_IF)
        return node_is_loop(statement) && admits(&legality, statement);
    legality.known = vouching_test(lanes, statement);
    return effects_is_pure(statement->children[IF_CONDITION]) &&
           admits(&legality, statement->children[IF_THEN]) &&
           admits(&legality, statement->children[IF_ELSE]);
}

static bool needs_one_lane(Lanes *lanes, const Node *branch, const Nodes *statements) {
    Legality legality = {lanes, vouching_test(lanes, branch), false};
    size_t size = 0;
    FOR_EACH (statement, statements)
        size += node_size(*statement);
    admits_all(&legality, statements);
    // Behind a test that all lanes share, what they share may be assigned.
    return legality.needs_one_lane || size > SHORT_BRANCH_NODES ||
           !shape_varies(lanes->layout->shape, branch->children[IF_CONDITION]);
}

// The active lanes for which a test holds.
static Node *narrowed(Lanes *lanes, const Node *test, Nodes *prelude) {
    lanes->prelude = prelude;
    Node *mask = vector_mask_for(lanes, vector_mask(lanes, test), type_basic(TYPE_INT));
    return compose_join(lanes->cx, OP_BIT_AND, lanes->mask, mask);
}

static void emit_arm(Lanes *lanes, const Node *branch, const Node *arm, const Nodes *statements,
                     Node *mask, Nodes *out) {
    Context *cx = lanes->cx;
    const bool is_guarded = needs_one_lane(lanes, branch, statements);
    const bool is_used_once =
        !is_guarded && statements->count == 1 && statement_is_simple(statements->items[0]);
    lanes->prelude = out;
    Lanes inner = {lanes->layout, cx,
                   NULL,          is_used_once ? mask : vector_name(lanes, mask, "mask"),
                   arm,           vouching_test(lanes, branch)};
    Nodes body = {0};
    vector_speculate(lanes, arm, steady_test(branch), is_guarded);
    if (!is_guarded && !statement_has_declaration(arm)) {
        lanes_emit_list(&inner, statements, out);
        return;
    }
    lanes_emit_list(&inner, statements, &body);
    Node *block = edit_set_origin(build_block(cx, &body), arm);
    VECTOR_PUSH(cx, out,
                is_guarded ? quote_statement(cx, "if (any($1)) $2", inner.mask, block) : block);
}

// The assignment that is all of an arm; else NULL.
static const Node *sole_assignment(Lanes *lanes, const Node *branch, const Node *arm) {
    const Nodes statements = statement_list(lanes->cx, arm);
    if (statements.count != 1 || statements.items[0]->kind != NODE_EXPRESSION ||
        needs_one_lane(lanes, branch, &statements))
        return NULL;
    const Node *write = node_strip(statements.items[0]->children[OPERAND]);
    return write->kind == NODE_ASSIGN && write->op == OP_NONE ? write : NULL;
}

// `if (c) v = a; else v = b;` needs just one select.
static bool emit_choice(Lanes *lanes, const Node *branch, Nodes *out) {
    Context *cx = lanes->cx;
    const Node *then = sole_assignment(lanes, branch, branch->children[IF_THEN]);
    const Node *otherwise = sole_assignment(lanes, branch, branch->children[IF_ELSE]);
    if (lanes->mask || !then || !otherwise ||
        !node_equal(then->children[LEFT], otherwise->children[LEFT]))
        return false;
    const Type *type = then->children[LEFT]->type;
    lanes->prelude = out;
    Node *mask = vector_mask_for(lanes, vector_mask(lanes, branch->children[IF_CONDITION]), type);
    vector_speculate(lanes, then, branch->children[IF_CONDITION], false);
    vector_speculate(lanes, otherwise, branch->children[IF_CONDITION], false);
    Node *if_true = vector_of(lanes, then->children[RIGHT], type);
    Node *if_false = vector_of(lanes, otherwise->children[RIGHT], type);
    Node *choice =
        quote_statement(cx, "$1 = $2 ? $3 : $4;", vector_place(lanes, then->children[LEFT]), mask,
                        if_true, if_false);
    VECTOR_PUSH(cx, out, edit_set_origin(choice, branch));
    return true;
}

static void emit_if(Lanes *lanes, const Node *branch, Nodes *out) {
    Context *cx = lanes->cx;
    const Node *otherwise = branch->children[IF_ELSE];
    const size_t first = out->count;
    Node *mask = narrowed(lanes, branch->children[IF_CONDITION], out);
    if (otherwise)
        mask = vector_name(lanes, mask, "mask");
    Nodes statements = statement_list(cx, branch->children[IF_THEN]);
    emit_arm(lanes, branch, branch->children[IF_THEN], &statements, mask, out);
    if (otherwise) {
        mask = compose_join(cx, OP_BIT_AND, lanes->mask, build_unary(cx, OP_COMPLEMENT, mask));
        statements = statement_list(cx, otherwise);
        emit_arm(lanes, branch, otherwise, &statements, mask, out);
    }
    if (out->count > first)
        edit_set_origin(out->items[first], branch);
}

static void emit_exit(Lanes *lanes, const Node *exit, Nodes *out) {
    Context *cx = lanes->cx;
    const Nodes statements = before_exit(cx, exit);
    const Node *test = exit->children[IF_CONDITION];
    lanes->prelude = out;
    Node *leaving = vector_mask_for(lanes, vector_mask(lanes, test), type_basic(TYPE_INT));
    if (statements.count) {
        leaving = vector_name(lanes, build_binary(cx, OP_BIT_AND, lanes->mask, leaving), "leaving");
        emit_arm(lanes, exit, exit->children[IF_THEN], &statements, leaving, out);
    }
    VECTOR_PUSH(cx, out, quote_statement(cx, "$1 &= ~$2;", lanes->mask, leaving));
    VECTOR_PUSH(cx, out, quote_statement(cx, "if (!any($1)) break;", lanes->mask));
}

static Node *emit_trip(Lanes *lanes, const Node *loop, const Node *step) {
    Context *cx = lanes->cx;
    const Nodes statements = statement_list(cx, loop_body(loop));
    const Nodes parts = expression_comma_operands(cx, step);
    Nodes out = {0};
    FOR_EACH (statement, &statements) {
        if (is_exit(*statement))
            emit_exit(lanes, *statement, &out);
        else
            lanes_emit_list(lanes, &(Nodes){statement, 1, 1}, &out);
    }
    FOR_EACH (part, &parts) {
        if (shape_is_shared(lanes->layout->shape, *part))
            VECTOR_PUSH(cx, &out,
                        statement_of_expression(cx, layout_first(lanes->layout, *part), NULL));
        else
            lanes_emit_write(lanes, *part, &out);
    }
    return statement_holding(cx, loop_body(loop), &out);
}

// The loop goes on while any lane is in it.
static void emit_loop(Lanes *lanes, const Node *loop, Nodes *out) {
    Context *cx = lanes->cx;
    Layout *layout = lanes->layout;
    const bool is_for = loop->kind == NODE_FOR;
    const Node *test = loop_condition(loop);
    const Node *step = loop_step(loop);
    Node *children[FOR_BODY + 1] = {loop->children[LOOP_HINTS]};
    Nodes statements = {0};
    if (is_for && !shape_is_shared(layout->shape, loop->children[FOR_INIT])) {
        lanes_emit_list(lanes, &(Nodes){&loop->children[FOR_INIT], 1, 1}, &statements);
        children[FOR_INIT] = quote_statement(cx, ";");
    } else if (is_for) {
        children[FOR_INIT] = layout_first(layout, loop->children[FOR_INIT]);
    }
    if (is_for && shape_is_shared(layout->shape, step)) {
        children[FOR_STEP] = layout_first(layout, step);
        step = NULL;
    }
    const Type *type = layout_wide_type(layout, type_basic(TYPE_INT));
    Name *name = pass_fresh_name(layout->merge->run, "active");
    Node *active = build_name(cx, name, type);
    VECTOR_PUSH(cx, &statements,
                build_declaration(cx, type, name, lanes->mask ? lanes->mask : build_int(cx, -1)));
    vector_speculate(lanes, test, NULL, true);
    vector_speculate(lanes, loop_step(loop), NULL, true);
    vector_speculate(lanes, loop_body(loop), NULL, true);
    Lanes inner = {layout, cx, NULL, NULL, loop_body(loop), NULL};
    Node *goes_on =
        shape_varies(layout->shape, test)
            ? quote_expression(cx, "any($1 &= $2)", active, narrowed(&inner, test, NULL))
            : layout_first(layout, test);
    if (test)
        children[node_index(test)] = goes_on;
    inner.mask = active;
    children[node_index(loop_body(loop))] = emit_trip(&inner, loop, step);
    VECTOR_PUSH(cx, &statements, statement_like(cx, loop, children));
    if (statements.count > 2) {
        VECTOR_PUSH(cx, out, build_block(cx, &statements));
        return;
    }
    FOR_EACH (statement, &statements)
        VECTOR_PUSH(cx, out, *statement);
}

void masks_emit(Lanes *lanes, const Node *statement, Nodes *out) {
    if (statement->kind != NODE_IF)
        emit_loop(lanes, statement, out);
    else if (!emit_choice(lanes, statement, out))
        emit_if(lanes, statement, out);
}
