// Small rewrites of the original code that let more of it be merged. Each keeps the meaning of one
// work-item, and is made only where the merged items differ.
#include "passes/analysis/loop.h"
#include "passes/rewrite/declaration.h"
#include "passes/transform/merge/analysis/shape.h"

// `if (c) { ...; continue; } rest` becomes `if (c) { ... } else { rest }`; a return likewise.
static void structure_exit(Context *cx, Node *branch) {
    Node *otherwise = compose_take_rest(cx, branch);
    edit_remove(cx, statement_final(branch->children[IF_THEN]));
    if (branch->children[IF_THEN]->count > 0) {
        edit_set_child(cx, branch, IF_ELSE, otherwise);
        return;
    }
    edit_set_child(cx, branch, IF_CONDITION, compose_not(cx, branch->children[IF_CONDITION]));
    edit_set_child(cx, branch, IF_THEN, otherwise);
}

// The loop or function whose trip or run ends with the block; NULL if more follows.
static const Node *ended_by(const Node *block) {
    const Node *parent = block->parent;
    if (parent->kind == NODE_FUNCTION || node_is_loop(parent))
        return parent;
    const bool is_last = parent->kind == NODE_BLOCK && node_index(block) + 1 == parent->count;
    return parent->kind == NODE_IF || is_last ? ended_by(parent) : NULL;
}

static bool is_early_exit(const Shape *shape, const Node *branch, bool takes_returns) {
    const Node *jump = statement_final(branch->children[IF_THEN]);
    const bool is_return = jump->kind == NODE_RETURN && !jump->children[OPERAND];
    if (!(jump->kind == NODE_CONTINUE || (is_return && takes_returns)) ||
        branch->children[IF_ELSE] || branch->parent->kind != NODE_BLOCK ||
        node_is_in_fallback(branch) || (branch->flags & NODE_UNIFORM) ||
        !shape_varies(shape, branch->children[IF_CONDITION]))
        return false;
    const Node *ended = ended_by(branch->parent);
    if (!ended || (ended->kind == NODE_FUNCTION) != is_return)
        return false;
    for (uint32_t i = node_index(branch); i < branch->parent->count; i++)
        if (effects_of(branch->parent->children[i]) & (EFFECTS_ENTRY | EFFECTS_MEETING))
            return false;
    return true;
}

// Each exit nests the rest of its block one level deeper.
enum { MAX_STRUCTURED_EXITS = 16 };

static void structure_exits(Merge *merge, Dimensions dimensions, bool takes_returns) {
    const Shape *shape = shape_analyze(merge, dimensions);
    const Nodes branches = node_collect_backward(merge->cx, merge_body(merge), NODE_IF);
    int count = 0;
    FOR_EACH (branch, &branches)
        if (is_early_exit(shape, *branch, takes_returns) && count++ < MAX_STRUCTURED_EXITS)
            structure_exit(merge->cx, *branch);
    pass_refresh(merge->run);
}

// Adds the assignment with which each path through the statement ends; false if one has none.
static bool find_last_stores(Context *cx, const Node *statement, Nodes *stores) {
    if (!statement)
        return false;
    const Node *last = statement_final(statement);
    if (last->kind == NODE_IF)
        return find_last_stores(cx, last->children[IF_THEN], stores) &&
               find_last_stores(cx, last->children[IF_ELSE], stores);
    if (!statement_stores_last(last))
        return false;
    Node *store = node_strip(last->children[OPERAND]);
    VECTOR_PUSH(cx, stores, store);
    return store->kind == NODE_ASSIGN && store->op == OP_NONE &&
           node_equal(store->children[LEFT], stores->items[0]->children[LEFT]);
}

static bool has_one_address(const Node *target, const Node *branch) {
    if (target->type->space != SPACE_GLOBAL && target->type->space != SPACE_LOCAL)
        return false;
    FOR_EACH_NODE (node, target) {
        if (node != target && (effects_of_node(node) & EFFECTS_READ))
            return false;
        if (node->kind == NODE_NAME && node->type->kind != TYPE_ARRAY &&
            effects_writes(branch, node->symbol))
            return false;
    }
    return type_is_arithmetic(type_lane(target->type)) &&
           type_lane(target->type)->kind != TYPE_HALF;
}

static Node *declare_value(Merge *merge, const Node *target, const Type *type, Node *before,
                           Node *initializer) {
    Context *cx = merge->cx;
    Name *name =
        pass_fresh_name(merge->run, string_format(cx, "%s_value", expression_stem(target)));
    type = type_unqualified(cx, type);
    edit_insert_before(cx, before, build_declaration(cx, type, name, initializer));
    return build_name(cx, name, type);
}

// Branches that all end by storing to one cell assign a variable instead, which is stored once.
static void sink_stores(Merge *merge) {
    Context *cx = merge->cx;
    const Shape *shape = shape_analyze(merge, ALONG_X);
    const Nodes branches = node_collect(cx, merge_body(merge), NODE_IF);
    FOR_EACH (branch, &branches) {
        Nodes stores = {0};
        if (((*branch)->flags & NODE_UNIFORM) || node_is_in_fallback(*branch) ||
            !shape_varies(shape, (*branch)->children[IF_CONDITION]) ||
            (effects_of(*branch) & (EFFECTS_JUMP | EFFECTS_ENTRY)) ||
            !find_last_stores(cx, *branch, &stores))
            continue;
        Node *target = stores.items[0]->children[LEFT];
        bool is_one_cell = true;
        FOR_EACH (store, &stores)
            is_one_cell &= has_one_address(node_strip((*store)->children[LEFT]), *branch);
        if (!is_one_cell)
            continue;
        Node *value = declare_value(merge, target, target->type, *branch, NULL);
        edit_insert_after(cx, *branch, quote_statement(cx, "$1 = $2;", target, value));
        FOR_EACH (store, &stores)
            edit_set_child(cx, *store, LEFT, value);
    }
    pass_refresh(merge->run);
}

static bool runs_together(const Shape *shape, const Node *statement) {
    for (; statement->kind != NODE_FUNCTION; statement = statement->parent)
        if (shape_divergence(shape, statement).execution != EXECUTION_CONVERGENT)
            return false;
    return true;
}

// A statement that loads from a space and stores to it becomes two, so that the copies' loads
// can all come before their stores.
static void separate_stores(Merge *merge) {
    Context *cx = merge->cx;
    const Shape *shape = shape_analyze(merge, merge->copied);
    const Nodes statements = node_collect(cx, merge_body(merge), NODE_EXPRESSION);
    const Effects both = EFFECT_READS_GLOBAL | EFFECT_WRITES_GLOBAL;
    FOR_EACH (statement, &statements) {
        const Node *parent = (*statement)->parent;
        if (shape_divergence(shape, *statement).execution != EXECUTION_DIVERGENT ||
            shape_divergence(shape, *statement).is_in_tail || !runs_together(shape, parent) ||
            (effects_of(*statement) & both) != both || !statement_stores_last(*statement))
            continue;
        Node *store = node_strip((*statement)->children[OPERAND]);
        const bool is_call = store->kind == NODE_CALL;
        const Node *target = store->children[is_call ? 3 : LEFT];
        const Type *type = is_call ? store->children[1]->type : target->type;
        if (!type_is_arithmetic(type_lane(type)) || type_lane(type)->kind == TYPE_HALF)
            continue;
        Node *value = declare_value(merge, target, type, *statement,
                                    is_call ? store->children[1] : assignment_value(cx, store));
        if (is_call)
            edit_set_child(cx, store, 1, value);
        else
            edit_replace(cx, store, build_assign(cx, OP_NONE, store->children[LEFT], value));
    }
    pass_refresh(merge->run);
}

// Whether `part` may go ahead of the earlier parts of a step.
static bool may_overtake(const Node *part, const Nodes *earlier) {
    FOR_EACH (write, earlier) {
        if (effects_of(*write) & (EFFECTS_READ | EFFECTS_WRITE | EFFECTS_SYNCHRONIZE))
            return false;
        FOR_EACH_NODE (node, part)
            if (node->kind == NODE_NAME && effects_writes(*write, node->symbol))
                return false;
        FOR_EACH_NODE (node, *write)
            if (node->kind == NODE_NAME && effects_writes(part, node->symbol))
                return false;
    }
    return true;
}

static void append_to_trips(Context *cx, Node *loop, Node *effect) {
    const Nodes jumps = node_collect(cx, loop_body(loop), NODE_CONTINUE);
    Nodes ends = {0};
    FOR_EACH (jump, &jumps)
        if (loop_of_jump(*jump) == loop)
            VECTOR_PUSH(cx, &ends,
                        edit_insert_before(cx, *jump, statement_of_expression(cx, effect, NULL)));
    Node *body = loop_body(loop);
    Node *last = statement_of_expression(cx, effect, NULL);
    VECTOR_PUSH(cx, &ends,
                body->kind == NODE_BLOCK ? edit_insert_child(cx, body, body->count, last)
                                         : edit_insert_after(cx, body, last));
    FOR_EACH (end, &ends)
        if (!effects_names_reach(cx, effect, *end))
            context_fail(
                cx, node_location(cx, effect),
                "the loop's body declares a name that its third clause also uses; rename it");
}

// Moves the parts of a loop's step that differ between the items to the end of each trip.
static void loosen_step(Shape *shape, Node *loop) {
    Context *cx = shape->cx;
    const Nodes parts = expression_comma_operands(cx, loop->children[FOR_STEP]);
    Nodes kept = {0};
    FOR_EACH (part, &parts) {
        if (shape_is_shared(shape, *part)) {
            VECTOR_PUSH(cx, &kept, *part);
            continue;
        }
        if (!may_overtake(*part, &kept)) {
            FOR_EACH (early, &kept)
                append_to_trips(cx, loop, *early);
            kept.count = 0;
        }
        append_to_trips(cx, loop, *part);
    }
    Node *step = NULL;
    FOR_EACH (part, &kept)
        step = compose_join(cx, OP_COMMA, step, *part);
    edit_set_child(cx, loop, FOR_STEP, step);
}

static void loosen_start(Context *cx, Node *loop) {
    Nodes statements = statement_split(cx, loop->children[FOR_INIT]);
    edit_set_child(cx, loop, FOR_INIT, quote_statement(cx, ";"));
    VECTOR_PUSH(cx, &statements, loop);
    edit_replace(cx, loop, build_block(cx, &statements));
}

// The head of a loop that the items share runs once, so what differs between them leaves it.
// Returns whether anything did.
static bool loosen_heads(Merge *merge, Dimensions dimensions) {
    Shape *shape = shape_analyze(merge, dimensions);
    bool has_moved = false;
    const Nodes loops = node_collect_backward(merge->cx, merge_body(merge), NODE_FOR);
    FOR_EACH (loop, &loops) {
        if (shape_divergence(shape, *loop).execution != EXECUTION_CONVERGENT ||
            node_is_in_fallback(*loop))
            continue;
        const bool shares_start = shape_is_shared(shape, (*loop)->children[FOR_INIT]);
        const bool shares_step = shape_is_shared(shape, (*loop)->children[FOR_STEP]);
        if (!shares_step)
            loosen_step(shape, *loop);
        if (!shares_start)
            loosen_start(merge->cx, *loop);
        has_moved |= !shares_start || !shares_step;
    }
    pass_refresh(merge->run);
    return has_moved;
}

// Each item gets its own copy of what a moved part assigns, and other heads may use that.
static void loosen_loops(Merge *merge, Dimensions dimensions) {
    for (bool has_moved = true; has_moved;)
        has_moved = loosen_heads(merge, dimensions);
}

// Whether the block's statements can join those around it, once its variables have other names.
static bool can_dissolve(const Node *block) {
    if (block->parent->kind != NODE_BLOCK || node_is_in_fallback(block) ||
        node_enclosing(block, NODE_BLOCK_VALUE) || node_enclosing(block, NODE_SWITCH))
        return false;
    FOR_EACH_CHILD (statement, block) {
        const Node *variable = statement_variable(statement);
        if (statement->kind == NODE_DECLARATION &&
            (!variable || variable->symbol->kind != SYMBOL_VARIABLE))
            return false;
    }
    return true;
}

static bool is_released(const Symbol *symbol) {
    const Node *declaration = symbol->kind == SYMBOL_VARIABLE ? symbol->declaration : NULL;
    const Node *block = declaration ? declaration->parent->parent : NULL;
    return node_is(block, NODE_BLOCK) && can_dissolve(block);
}

// The names whose meaning a variable must not change by leaving its block.
static Map names_in_use(Context *cx, const Node *function) {
    Map taken = {0};
    FOR_EACH_NODE (node, function) {
        const Symbol *symbol = node->symbol;
        if (symbol && !is_released(symbol) &&
            !(symbol->declaration && node_is_in_fallback(symbol->declaration)))
            map_add(cx, &taken, symbol->name);
    }
    return taken;
}

// Loads are shared within a list of statements, so the blocks that unrolling leaves are dissolved.
void normalize_blocks(Merge *merge) {
    Context *cx = merge->cx;
    const Nodes blocks = node_collect_backward(cx, merge_body(merge), NODE_BLOCK);
    const Nodes variables = node_collect(cx, merge_body(merge), NODE_VARIABLE);
    Map taken = names_in_use(cx, merge->run->function);
    FOR_EACH (variable, &variables) {
        const Symbol *symbol = (*variable)->symbol;
        if (!symbol || !is_released(symbol) || map_add(cx, &taken, symbol->name))
            continue;
        declaration_rename(cx, symbol, pass_fresh_name(merge->run, symbol->name->text));
    }
    FOR_EACH (block, &blocks)
        if (can_dissolve(*block))
            edit_splice(cx, *block, *block);
    pass_refresh(merge->run);
}

void normalize_for_lanes(Merge *merge) {
    structure_exits(merge, ALONG_X, true);
    sink_stores(merge);
    loosen_loops(merge, ALONG_X);
}

void normalize_for_copies(Merge *merge) {
    structure_exits(merge, merge->copied, false);
    loosen_loops(merge, merge->copied);
    if (!merge->is_serial)
        separate_stores(merge);
}
