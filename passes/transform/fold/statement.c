// Walks statements in the order of execution, and removes the branches that cannot run.
#include "passes/analysis/loop.h"
#include "passes/transform/fold/folder.h"

static bool is_jump(const Node *statement) {
    return statement->kind == NODE_RETURN || statement->kind == NODE_BREAK ||
           statement->kind == NODE_CONTINUE || statement->kind == NODE_GOTO;
}

static void add_declared_names(Context *cx, Map *names, const Node *scope) {
    FOR_EACH_CHILD (item, scope)
        if (item->kind == NODE_DECLARATION || item->kind == NODE_PARAMETER)
            FOR_EACH_NODE (node, item)
                if (node->kind == NODE_DECLARED_NAME || node->kind == NODE_ENUMERATOR)
                    map_add(cx, names, node->name);
}

// Whether the block's declarations can join those of the block that `statement` ends. Not after
// another block, since the copies of an unrolled body should look alike.
static bool can_join_scope(Context *cx, const Node *statement, const Node *block) {
    const Node *outer = statement->parent;
    const uint32_t index = node_index(statement);
    if (index + 1 < outer->count || (index > 0 && outer->children[index - 1]->kind == NODE_BLOCK))
        return false;
    Map taken = {0};
    add_declared_names(cx, &taken, outer);
    if (outer->parent->kind == NODE_FUNCTION)
        add_declared_names(cx, &taken, function_declarator(outer->parent));
    FOR_EACH_CHILD (inner, block)
        if (inner->kind == NODE_DECLARATION)
            FOR_EACH_NODE (node, inner)
                if (node->kind == NODE_MEMBERS ||
                    (node->kind == NODE_VARIABLE && map_has(&taken, node->name)))
                    return false;
    return true;
}

// Whether the block's braces mean nothing, were it to stand in place of `statement`.
static bool can_splice(Context *cx, const Node *statement, const Node *block) {
    return block->kind == NODE_BLOCK && statement->parent->kind == NODE_BLOCK &&
           !(block->flags & NODE_FALLBACK) &&
           (!statement_has_declaration(block) || can_join_scope(cx, statement, block));
}

// Puts a part of the statement, which may be NULL, in its place.
static void replace_by_part(Folder *folder, Node *statement, Node *part) {
    if (!part)
        edit_remove(folder->cx, statement);
    else if (can_splice(folder->cx, statement, part))
        edit_splice(folder->cx, statement, part);
    else
        edit_replace(folder->cx, statement, part);
}

static void fold_if_reached(Folder *folder, Node *statement) {
    const size_t mark = facts_mark(folder);
    if (statement)
        fold_statement(folder, statement);
    facts_forget_since(folder, mark);
}

static bool can_drop(Folder *folder, const Node *statement, const Node *dead) {
    if (!(effects_of(dead) & EFFECTS_ENTRY))
        return true;
    if (folder->scope != FOLD_TOUCHED && pass_selects(folder->run, statement))
        pass_declined(folder->run, statement,
                      "the condition is constant, but a label leads into the code that it skips");
    return false;
}

// ---- if ----

static void drop_empty_arms(Folder *folder, Node *branch) {
    Node *otherwise = branch->children[IF_ELSE];
    if (otherwise && statement_is_empty(otherwise) && spelling_is_touched(otherwise) &&
        pass_may_edit(folder->run, branch))
        edit_remove(folder->cx, otherwise);
    const Node *then = branch->children[IF_THEN];
    if (!branch->children[IF_ELSE] && statement_is_empty(then) && spelling_is_touched(then) &&
        effects_is_pure(branch->children[IF_CONDITION]) && pass_may_edit(folder->run, branch)) {
        fold_drop(folder, branch);
        edit_remove(folder->cx, branch);
    }
}

static void fold_branch(Folder *folder, Node *branch) {
    bool holds = false;
    if (fold_condition(folder, branch->children[IF_CONDITION], &holds)) {
        const uint32_t live = holds ? IF_THEN : IF_ELSE;
        const Node *dead = branch->children[holds ? IF_ELSE : IF_THEN];
        if (can_drop(folder, branch, dead) &&
            fold_begin(folder, branch, "the condition is %s true", holds ? "always" : "never")) {
            fold_drop(folder, branch->children[IF_CONDITION]);
            fold_drop(folder, dead);
            if (branch->children[live])
                fold_statement(folder, branch->children[live]);
            replace_by_part(folder, branch, branch->children[live]);
            return;
        }
    }
    fold_if_reached(folder, branch->children[IF_THEN]);
    fold_if_reached(folder, branch->children[IF_ELSE]);
    drop_empty_arms(folder, branch);
}

// ---- Loops and switch ----

// Whether a jump in `root`, other than `allowed`, leaves or repeats the loop or switch `target`.
static bool has_jump_to(const Node *root, const Node *target, const Node *allowed) {
    FOR_EACH_NODE (node, root)
        if ((node->kind == NODE_BREAK || node->kind == NODE_CONTINUE) && node != allowed &&
            loop_of_jump(node) == target)
            return true;
    return false;
}

// do { ... } while (0), which is an idiom as long as no pass has had a hand in it.
static void unwrap_single_trip(Folder *folder, Node *loop) {
    const Node *condition = loop->children[DO_CONDITION];
    const bool is_idiom = !(loop->flags & NODE_FRESH) && condition->kind == NODE_NUMBER &&
                          spelling_of(folder->cx, condition) != SPELLED_IN_OPTION &&
                          !spelling_is_touched(condition);
    Node *last = statement_final(loop->children[DO_BODY]);
    const bool ends_in_jump = last->kind == NODE_BREAK || last->kind == NODE_CONTINUE;
    if (is_idiom || has_jump_to(loop, loop, last) ||
        !fold_begin(folder, loop, "the loop runs once"))
        return;
    fold_drop(folder, condition);
    if (ends_in_jump)
        edit_remove(folder->cx, last);
    replace_by_part(folder, loop, loop->children[DO_BODY]);
}

static bool drop_loop(Folder *folder, Node *loop) {
    Node *start = loop_init(loop);
    if ((node_is(start, NODE_DECLARATION) && (effects_of(start) & EFFECTS_SIDE)) ||
        !can_drop(folder, loop, loop_body(loop)) ||
        !fold_begin(folder, loop, "the loop never runs"))
        return false;
    fold_drop(folder, loop);
    replace_by_part(folder, loop, node_is(start, NODE_EXPRESSION) ? start : NULL);
    return true;
}

static void fold_loop(Folder *folder, Node *loop) {
    if (loop->kind == NODE_FOR)
        fold_statement(folder, loop->children[FOR_INIT]);
    if (loop_repeats(loop))
        facts_forget_assigned(folder, loop);
    const size_t mark = facts_mark(folder);
    if (loop->kind == NODE_DO)
        fold_if_reached(folder, loop_body(loop));
    bool holds = true;
    const bool is_false =
        loop_condition(loop) && fold_condition(folder, loop_condition(loop), &holds) && !holds;
    facts_forget_since(folder, mark);
    if (loop->kind == NODE_DO) {
        if (is_false)
            unwrap_single_trip(folder, loop);
    } else if (!is_false || !drop_loop(folder, loop)) {
        fold_if_reached(folder, loop_body(loop));
        if (loop_step(loop))
            fold_expression(folder, loop_step(loop));
        facts_forget_since(folder, mark);
    }
}

static Node *without_cases(Node *statement) {
    while (statement_is_case(statement))
        statement = statement->children[statement->count - 1];
    return statement;
}

// The index of the statement at which the switch enters its body, which is the count if at none.
// False if a label cannot be evaluated.
static bool find_entry(Folder *folder, const Node *body, Value value, uint32_t *entry) {
    *entry = body->count;
    for (uint32_t i = 0; i < body->count; i++)
        for (const Node *label = body->children[i]; statement_is_case(label);
             label = label->children[label->count - 1]) {
            Constant constant;
            if (label->kind == NODE_DEFAULT) {
                *entry = i;
            } else if (label->children[CASE_LAST] ||
                       !fold_evaluate_as(folder, label->children[CASE_VALUE],
                                         type_promoted(value.type), false, &constant)) {
                return false;
            } else if (constant.lanes[0].integer == value.integer) {
                *entry = i;
                return true;
            }
        }
    return true;
}

// The statements of a switch's body from `first` up to, but without, `end`.
typedef struct Case {
    uint32_t first, end;
} Case;

// Finds the statements that run for the value. Returns why they cannot stand alone, or NULL.
static const char *find_case(Folder *folder, const Node *choice, Value value, Case *chosen) {
    const Node *body = choice->children[SWITCH_BODY];
    if (body->kind != NODE_BLOCK || !find_entry(folder, body, value, &chosen->first))
        return "its cases are not a plain list of constants";
    chosen->end = body->count;
    for (uint32_t i = 0; i < body->count; i++) {
        Node *statement = without_cases(body->children[i]);
        if (effects_of(statement) & EFFECTS_ENTRY)
            return "a label leads into one of its statements";
        if (i < chosen->first && statement->kind == NODE_DECLARATION)
            return "it jumps over a declaration";
        if (i < chosen->first || i >= chosen->end)
            continue;
        const Node *last = statement_final(statement);
        if (has_jump_to(statement, choice, last))
            return "the chosen case may break in its middle";
        if (is_jump(last))
            chosen->end = i + 1;
    }
    return NULL;
}

static void replace_by_case(Folder *folder, Node *choice, Case chosen) {
    Context *cx = folder->cx;
    Node *body = choice->children[SWITCH_BODY];
    fold_drop(folder, choice);
    for (uint32_t i = body->count; i-- > 0;)
        if (i < chosen.first || i >= chosen.end)
            edit_remove(cx, body->children[i]);
    fold_if_reached(folder, body);
    Node *last =
        body->count ? statement_final(without_cases(body->children[body->count - 1])) : NULL;
    if (node_is(last, NODE_BREAK))
        edit_remove(cx, last);
    Nodes statements = {0};
    FOR_EACH_CHILD (labelled, body)
        if (!statement_is_empty(without_cases(labelled)))
            VECTOR_PUSH(cx, &statements, without_cases(labelled));
    const bool is_single = statements.count == 1 && statements.items[0]->kind != NODE_DECLARATION;
    replace_by_part(folder, choice, is_single ? statements.items[0] : build_block(cx, &statements));
}

static bool choose_case(Folder *folder, Node *choice) {
    Constant constant;
    Case chosen = {0};
    if (!fold_evaluate(folder, choice->children[SWITCH_VALUE], &constant))
        return false;
    const char *obstacle = find_case(folder, choice, constant.lanes[0], &chosen);
    if (obstacle && folder->scope != FOLD_TOUCHED && pass_selects(folder->run, choice))
        pass_declined(folder->run, choice, "the switch is on a constant, but %s", obstacle);
    if (obstacle || !fold_begin(folder, choice, "the switch always takes the same case"))
        return false;
    replace_by_case(folder, choice, chosen);
    return true;
}

static void fold_switch(Folder *folder, Node *choice) {
    bool holds = false;
    if (!fold_condition(folder, choice->children[SWITCH_VALUE], &holds) ||
        !choose_case(folder, choice))
        fold_if_reached(folder, choice->children[SWITCH_BODY]);
}

// ---- Blocks ----

// Removes the statements from `first` up to the next label. Returns how many.
static uint32_t drop_unreachable(Folder *folder, Node *block, uint32_t first) {
    uint32_t end = first;
    bool has_declaration = false;
    for (; end < block->count && !(effects_of(block->children[end]) & EFFECTS_ENTRY); end++) {
        const Node *statement = block->children[end];
        if (!spelling_is_free(folder->cx, statement) || !pass_may_edit(folder->run, statement))
            return 0;
        has_declaration = has_declaration || statement->kind == NODE_DECLARATION;
    }
    if (has_declaration && end < block->count)
        return 0;
    for (uint32_t i = end; i-- > first;) {
        fold_drop(folder, block->children[i]);
        edit_remove(folder->cx, block->children[i]);
    }
    return end - first;
}

// A block that a pass made, or that was the body of something else; not a scope of the author's.
static bool is_left_over(const Context *cx, const Node *block) {
    if (block->flags & NODE_FRESH)
        return true;
    const Name *before = cx->tokens->tokens.items[block->span.first - 1].name;
    return spelling_is_touched(block) && spelling_of(cx, block) == SPELLED_IN_PLACE &&
           (name_is(before, ")") || name_is(before, "else") || name_is(before, "do"));
}

static void fold_block(Folder *folder, Node *block) {
    // A statement may give way to any number of others, so count from the end.
    for (uint32_t left = block->count; left > 0;) {
        const uint32_t index = block->count - left--;
        Node *statement = block->children[index];
        fold_statement(folder, statement);
        const uint32_t next = block->count - left;
        Node *last = next > index ? block->children[next - 1] : statement;
        if (last == statement || !is_jump(statement_final(last)))
            continue;
        left -= drop_unreachable(folder, block, next);
        if (left == 0 && block->parent->kind == NODE_FUNCTION && last->kind == NODE_RETURN &&
            !last->children[OPERAND])
            edit_remove(folder->cx, last);
    }
    if (is_left_over(folder->cx, block) && can_splice(folder->cx, block, block) &&
        pass_may_edit(folder->run, block))
        edit_splice(folder->cx, block, block);
}

static void fold_declaration(Folder *folder, const Node *declaration) {
    for (uint32_t i = 1; i < declaration->count; i++) {
        const Node *variable = declaration->children[i];
        if (variable->children[VARIABLE_INITIALIZER])
            fold_expression(folder, variable->children[VARIABLE_INITIALIZER]);
        facts_declare(folder, variable);
    }
}

static void fold_expression_statement(Folder *folder, Node *statement) {
    const Node *expression = fold_expression(folder, statement->children[OPERAND]);
    if (expression->kind == NODE_ASSIGN && fold_is_idle_update(folder, expression) &&
        fold_begin(folder, statement, "the statement changes nothing")) {
        fold_drop(folder, statement);
        edit_remove(folder->cx, statement);
    }
}

void fold_statement(Folder *folder, Node *statement) {
    if (statement->flags & NODE_FALLBACK) {
        facts_forget_assigned(folder, statement);
        return;
    }
    switch (statement->kind) {
    case NODE_BLOCK:
        fold_block(folder, statement);
        break;
    case NODE_DECLARATION:
        fold_counters(folder, statement);
        fold_declaration(folder, statement);
        break;
    case NODE_EXPRESSION:
        fold_counters(folder, statement);
        fold_expression_statement(folder, statement);
        break;
    case NODE_RETURN:
        if (statement->children[OPERAND])
            fold_expression(folder, statement->children[OPERAND]);
        break;
    case NODE_IF:
        fold_branch(folder, statement);
        break;
    case NODE_SWITCH:
        fold_switch(folder, statement);
        break;
    case NODE_FOR:
    case NODE_WHILE:
    case NODE_DO:
        fold_loop(folder, statement);
        break;
    case NODE_CASE:
    case NODE_DEFAULT:
    case NODE_LABEL:
        folder->generation++;
        fold_statement(folder, statement->children[statement->count - 1]);
        break;
    case NODE_ATTRIBUTED:
        facts_forget_assigned(folder, statement);
        break;
    default:
        break;
    }
}
