// Makes a kernel's body into a block that can stand in a branch, and run several times in a row.
#include "passes/analysis/uniformity.h"
#include "passes/rewrite/declaration.h"
#include "passes/rewrite/version.h"
#include "passes/transform/replay/replay.h"

enum { EFFECTS_SHARING = EFFECT_BARRIER | EFFECT_READS_LOCAL | EFFECT_WRITES_LOCAL };

void replay_restore_original(Replay *replay) {
    PassRun *run = replay->run;
    edit_set_child(replay->cx, run->function, FUNCTION_BODY,
                   node_clone(replay->cx, run->state->pristine->children[FUNCTION_BODY]));
    pass_refresh(run);
}

static bool is_declared_outside(const Replay *replay, const Name *name) {
    FOR_EACH (declaration, &replay->outer)
        FOR_EACH_CHILD (variable, *declaration)
            if (variable->kind == NODE_VARIABLE && variable->name == name)
                return true;
    return false;
}

// The reshaped body and the original mostly declare the same constants, and then share them.
static void keep_outside(Replay *replay, Node *declaration) {
    FOR_EACH (earlier, &replay->outer)
        if (node_equal(*earlier, declaration))
            return;
    FOR_EACH_CHILD (variable, declaration)
        if (variable->kind == NODE_VARIABLE && is_declared_outside(replay, variable->name))
            declaration_rename(replay->cx, variable->symbol,
                               pass_fresh_name(replay->run, variable->name->text));
    VECTOR_PUSH(replay->cx, &replay->outer, declaration);
}

// Each turn must start from the arguments that the host gave.
static void copy_changed_parameters(const Replay *replay, Node *block) {
    Context *cx = replay->cx;
    const Nodes parameters = function_parameters(cx, replay->run->function);
    Nodes copies = {0};
    FOR_EACH (parameter, &parameters) {
        Symbol *symbol = (*parameter)->symbol;
        if (!symbol_may_change(symbol))
            continue;
        Name *name = pass_fresh_name(replay->run, string_format(cx, "own_%s", symbol->name->text));
        FOR_EACH (use, &symbol->uses)
            if (node_contains(block, *use))
                edit_replace(cx, *use, build_name(cx, name, symbol->type));
        VECTOR_PUSH(cx, &copies,
                    build_declaration(cx, type_unqualified(cx, symbol->type), name,
                                      build_reference(cx, symbol)));
    }
    replay_prepend(replay, block, &copies);
}

// A turn that shares local memory ends with a barrier, which `continue` skips. The whole group may
// do that, as long as it has shared nothing yet.
static bool may_continue(const Node *block, const Node *jump, const Uniformity *uniformity) {
    if (node_enclosing_loop(jump))
        return false;
    if (!uniformity)
        return true;
    const uint32_t last = node_index(node_child_holding(block, jump));
    for (uint32_t i = 0; i <= last; i++)
        if (effects_of(block->children[i]) & (EFFECTS_SHARING | EFFECT_LABEL))
            return false;
    return uniformity_of_control(uniformity, jump) == 0;
}

static void replace_return(Context *cx, Node *jump, Node *leaving) {
    Node *value = jump->children[OPERAND];
    edit_replace(cx, jump, value ? quote_statement(cx, "{ $1; $2 }", value, leaving) : leaving);
}

void replay_finish_with(const Replay *replay, Node *block, Node *last) {
    Context *cx = replay->cx;
    const Nodes returns = node_collect_backward(cx, block, NODE_RETURN);
    if (returns.count) {
        Node *label = build_name(cx, pass_fresh_name(replay->run, "done"), NULL);
        FOR_EACH (jump, &returns)
            replace_return(cx, *jump, quote_statement(cx, "goto $1;", label));
        edit_insert_child(cx, block, block->count, quote_statement(cx, "$1: ;", label));
    }
    edit_insert_child(cx, block, block->count, last);
}

static void end_turn_at_returns(const Replay *replay, Node *block) {
    Context *cx = replay->cx;
    const Uniformity *uniformity =
        effects_of(block) & EFFECTS_SHARING ? uniformity_analyze(cx, replay->run->function) : NULL;
    const Nodes returns = node_collect_backward(cx, block, NODE_RETURN);
    Node *label = NULL;
    FOR_EACH (jump, &returns) {
        const bool continues = may_continue(block, *jump, uniformity);
        if (!continues && !label)
            label = build_name(cx, pass_fresh_name(replay->run, "next_turn"), NULL);
        replace_return(cx, *jump,
                       continues ? quote_statement(cx, "continue;")
                                 : quote_statement(cx, "goto $1;", label));
    }
    if (label)
        edit_insert_child(cx, block, block->count, quote_statement(cx, "$1: ;", label));
}

Node *replay_take_body(Replay *replay, bool takes_turns) {
    PassRun *run = replay->run;
    Context *cx = replay->cx;
    const Stretch stretch = version_whole_body(run->function);
    if (!stretch.first)
        return build_block(cx, NULL);
    // Versioning knows which declarations must stay outside, and gives the copy its own labels.
    Node *always = build_int(cx, 1);
    const char *obstacle = version_obstacle(run, stretch, always);
    if (obstacle) {
        pass_declined(run, run->function, "its body cannot be wrapped in a loop, since %s",
                      obstacle);
        return NULL;
    }
    Node *block = version_fork(run, stretch, always, NULL);
    FOR_EACH_CHILD (statement, run->function->children[FUNCTION_BODY])
        if (statement->kind == NODE_DECLARATION)
            keep_outside(replay, statement);
    if (takes_turns) {
        end_turn_at_returns(replay, block);
        copy_changed_parameters(replay, block);
    }
    return node_clone(cx, block);
}
