// Branches around several assignments.
//
//     if (b < a) {                        int t = a;
//         int t = a; a = b; b = t;        a = min(t, b);
//     }                                   b = max(t, b);
//
//     if (d < best) {                     index = d < best ? c : index;
//         best = d; index = c;            best = min(d, best);
//     }
#include "passes/analysis/loop.h"
#include "passes/transform/minmax/minmax.h"

// The extremum as a built-in if one is exact, else as a select. `*what` says which.
static Node *build_either(Minmax *minmax, const Choice *choice, const Extremum *extremum,
                          const Node *at, const char **what) {
    const char *builtin = extremum_builtin(minmax, extremum, at);
    *what = builtin ? builtin : "an exact select";
    return builtin ? extremum_build(minmax, extremum, builtin) : choice_build(minmax, choice);
}

// ---- Compare-and-swap ----

typedef struct Swap {
    const Node *block;
    Symbol *temporary;
    Node *first, *second;
} Swap;

static bool read_swap(const Node *block, Swap *swap) {
    if (!node_is(block, NODE_BLOCK) || block->count != 3)
        return false;
    const Node *saving = block->children[0];
    const Node *stored = statement_assignment(saving), *saved = NULL;
    *swap = (Swap){.block = block};
    if (stored) {
        swap->temporary = expression_symbol(stored->children[LEFT]);
        saved = stored->children[RIGHT];
    } else if (saving->kind == NODE_DECLARATION && saving->count == 2) {
        swap->temporary = saving->children[1]->symbol;
        saved = saving->children[1]->children[VARIABLE_INITIALIZER];
    }
    const Node *moving = statement_assignment(block->children[1]);
    const Node *restoring = statement_assignment(block->children[2]);
    if (!swap->temporary || !saved || !moving || !restoring)
        return false;
    swap->first = moving->children[LEFT];
    swap->second = restoring->children[LEFT];
    return node_equal(saved, swap->first) && node_equal(moving->children[RIGHT], swap->second) &&
           expression_symbol(restoring->children[RIGHT]) == swap->temporary;
}

// Whether the variable is never read but to finish a swap, so that one more store cannot show.
static bool only_serves_swaps(Minmax *minmax, Symbol *temporary) {
    if (!map_has(&minmax->swap_temporaries, temporary)) {
        bool serves = !temporary->is_escaped && !temporary->is_file_scope &&
                      temporary->type->space == SPACE_PRIVATE;
        FOR_EACH (use, &temporary->uses) {
            Swap swap;
            const Node *block = node_statement(*use)->parent;
            serves = serves && read_swap(block, &swap) && swap.temporary == temporary &&
                     !effects_mentions(swap.first, temporary) &&
                     !effects_mentions(swap.second, temporary);
        }
        map_put(minmax->cx, &minmax->swap_temporaries, temporary, serves ? temporary : NULL);
    }
    return map_get(&minmax->swap_temporaries, temporary);
}

static bool check_swap(Minmax *minmax, const Node *branch, const Swap *swap) {
    PassRun *run = minmax->run;
    const Type *type = swap->temporary->type;
    if (!type_equal(type, swap->first->type) || !type_equal(type, swap->second->type) ||
        type->is_volatile)
        return pass_declined(run, branch, "the swap converts between types");
    if (!only_serves_swaps(minmax, swap->temporary))
        return pass_declined(run, branch, "'%s' is used for more than swapping",
                             swap->temporary->name->text);
    if (!store_is_steady(swap->second, swap->first))
        return pass_declined(run, branch,
                             "the swap's first store may change the address of its second");
    return store_check_write_back(minmax, branch, swap->first, NULL) &&
           store_check_write_back(minmax, branch, swap->second, NULL);
}

// Once `first` is overwritten, the temporary has to speak for it.
static Node *with_temporary(Context *cx, Node *expression, const Swap *swap) {
    if (node_equal(expression, swap->first))
        return build_reference(cx, swap->temporary);
    if (node_equal(expression, swap->second))
        return swap->second;
    Node *operands[3] = {0};
    for (uint32_t i = 0; i < expression->count; i++)
        operands[i] = with_temporary(cx, expression->children[i], swap);
    return build_like(cx, expression, expression->count, operands);
}

static void rewrite_swap(Minmax *minmax, Node *branch, const Swap *swap) {
    Context *cx = minmax->cx;
    Node *condition = branch->children[IF_CONDITION];
    const Choice forward = {condition, {swap->second, swap->first}, swap->first->type};
    const Choice backward = {condition, {swap->first, swap->second}, swap->first->type};
    Extremum into_first, into_second;
    if (!extremum_match(minmax, &forward, &into_first) ||
        !extremum_match(minmax, &backward, &into_second) || !minmax_selects(minmax, branch) ||
        !extremum_check(minmax, &forward, &into_first, branch) || !check_swap(minmax, branch, swap))
        return;
    const char *first_builtin = extremum_builtin(minmax, &into_first, branch);
    const char *second_builtin =
        first_builtin ? extremum_builtin(minmax, &into_second, branch) : NULL;
    Node *saved = build_reference(cx, swap->temporary), *values[2];
    if (second_builtin) {
        into_first.operands[0] = into_second.operands[0] = saved;
        into_first.operands[1] = into_second.operands[1] = swap->second;
        values[0] = extremum_build(minmax, &into_first, first_builtin);
        values[1] = extremum_build(minmax, &into_second, second_builtin);
    } else {
        Node *test = with_temporary(cx, condition, swap);
        values[0] = quote_expression(cx, "$1 ? $2 : $3", test, swap->second, saved);
        values[1] = quote_expression(cx, "$1 ? $2 : $3", test, saved, swap->second);
    }
    store_report(minmax, branch,
                 swap->first->type->space != SPACE_PRIVATE ? swap->first : swap->second,
                 second_builtin ? "min and max" : "two exact selects");
    for (uint32_t i = 0; i < 2; i++)
        edit_replace(cx, statement_assignment(swap->block->children[i + 1])->children[RIGHT],
                     values[i]);
    edit_replace(cx, branch, node_clone(cx, swap->block));
}

// ---- An extremum with its position ----

// The assignment of the block that keeps the extremum, or NULL.
static Node *find_keeper(Minmax *minmax, const Node *branch, Choice *choice, Extremum *extremum) {
    Node *keeper = NULL;
    FOR_EACH_CHILD (statement, branch->children[IF_THEN]) {
        Node *assignment = statement_assignment(statement);
        if (!assignment)
            return NULL;
        if (keeper)
            continue;
        Node *target = assignment->children[LEFT];
        *choice = (Choice){
            branch->children[IF_CONDITION], {assignment->children[RIGHT], target}, target->type};
        if (extremum_match(minmax, choice, extremum))
            keeper = assignment;
    }
    return keeper;
}

// The companion moves ahead of the keeper, and the test is made again after it.
static bool check_companion(Minmax *minmax, const Node *branch, const Node *keeper,
                            const Node *companion, bool follows_keeper) {
    PassRun *run = minmax->run;
    const Node *target = companion->children[LEFT], *value = companion->children[RIGHT];
    if (!store_is_register(target) || !type_is_arithmetic(type_lane(target->type)) ||
        !type_is_arithmetic(type_lane(value->type)))
        return pass_declined(run, branch,
                             "the branch also stores to something other than a private number");
    if (expression_spreads_bool(value, target->type))
        return pass_declined(run, branch, "the branch also stores a bool to a vector");
    if (effects_of(value) & (EFFECTS_SIDE | EFFECT_MAY_TRAP))
        return pass_declined(run, branch, "the branch also does more than copy a value");
    const Symbol *variable = effects_variable(target);
    if (effects_mentions(branch->children[IF_CONDITION], variable) ||
        effects_mentions(keeper, variable))
        return pass_declined(run, branch, "the test depends on '%s', which the branch changes",
                             variable->name->text);
    if (follows_keeper && !effects_is_invariant(value, keeper))
        return pass_declined(run, branch, "'%s' is given a value that depends on the new extremum",
                             variable->name->text);
    return true;
}

static bool check_companions(Minmax *minmax, const Node *branch, const Node *keeper) {
    bool follows_keeper = false;
    FOR_EACH_CHILD (statement, branch->children[IF_THEN]) {
        const Node *assignment = statement_assignment(statement);
        if (assignment == keeper)
            follows_keeper = true;
        else if (!check_companion(minmax, branch, keeper, assignment, follows_keeper))
            return false;
    }
    return true;
}

static void rewrite_search(Minmax *minmax, Node *branch) {
    Context *cx = minmax->cx;
    Choice choice;
    Extremum extremum;
    Node *keeper = find_keeper(minmax, branch, &choice, &extremum);
    if (!keeper || !minmax_selects(minmax, branch) ||
        !extremum_check(minmax, &choice, &extremum, branch) ||
        !check_companions(minmax, branch, keeper) ||
        !store_check_write_back(minmax, branch, keeper->children[LEFT], NULL))
        return;
    const char *what = NULL;
    Node *best = build_either(minmax, &choice, &extremum, branch, &what);
    store_report(minmax, branch, keeper->children[LEFT],
                 string_format(cx, "%s, with selects for what goes along", what));
    Nodes statements = {0};
    FOR_EACH_CHILD (statement, branch->children[IF_THEN]) {
        const Node *companion = statement_assignment(statement);
        if (companion == keeper)
            continue;
        Node *target = companion->children[LEFT];
        const Choice kept = {choice.condition, {companion->children[RIGHT], target}, target->type};
        edit_replace(cx, companion->children[RIGHT], choice_build(minmax, &kept));
        VECTOR_PUSH(cx, &statements, statement);
    }
    edit_replace(cx, keeper->children[RIGHT], best);
    VECTOR_PUSH(cx, &statements, node_statement(keeper));
    edit_splice(cx, branch, build_block(cx, &statements));
}

// Looks through braces, and through the `do ... while (0)` of a macro.
static const Node *innermost_block(const Node *statement) {
    statement = statement_unbraced(statement);
    const bool runs_once = node_is_loop(statement) && !loop_repeats(statement);
    return runs_once ? innermost_block(loop_body(statement)) : statement;
}

void several_rewrite(Minmax *minmax, Node *branch) {
    const Node *then = branch->children[IF_THEN];
    Swap swap;
    if (read_swap(innermost_block(then), &swap))
        rewrite_swap(minmax, branch, &swap);
    else if (then->kind == NODE_BLOCK && then->count > 1)
        rewrite_search(minmax, branch);
}
