// What a branch stores to. Without the branch the store always runs, and writes back the value
// that the test has just loaded. That would undo what another work-item stores in between, so in
// shared memory the cell must be proven the item's own.
#include "passes/analysis/dependence.h"
#include "passes/transform/minmax/minmax.h"

enum { MAX_ACCESSES = 256 };

bool store_is_register(const Node *target) {
    target = node_strip(target);
    while (target->kind == NODE_MEMBER && target->op == OP_DOT)
        target = node_strip(target->children[OPERAND]);
    const Symbol *symbol = expression_symbol(target);
    return symbol_is_private(symbol) && !symbol->is_escaped && !symbol->type->is_volatile;
}

static bool is_unaffected(const Node *operand, const Node *stored) {
    const Symbol *variable = effects_variable(stored);
    if (variable && effects_mentions(operand, variable))
        return false;
    return store_is_register(stored) ||
           !(effects_of(operand) & effects_reading(stored->type->space));
}

bool store_is_steady(const Node *target, const Node *stored) {
    target = node_strip(target);
    if (target->kind == NODE_NAME)
        return true;
    const Node *base = target->children[OPERAND];
    if (target->kind == NODE_INDEX && !is_unaffected(target->children[INDEX_VALUE], stored))
        return false;
    return base->type->kind == TYPE_POINTER ? is_unaffected(base, stored)
                                            : store_is_steady(base, stored);
}

// ---- Whose the cell is ----

// The load of the target in the branch's test, which runs whenever the new store will.
static bool find_load(Context *cx, const Node *branch, const Node *target, Access *load) {
    const Accesses accesses = accesses_of(cx, branch->children[IF_CONDITION]);
    FOR_EACH (access, &accesses) {
        *load = *access;
        if (node_equal(access->node, target))
            return true;
    }
    return false;
}

// A load by way of another pointer gets the same value whether or not that is written back.
static Dependence find_rival(Minmax *minmax, const Node *branch, const Node *target, Node **test) {
    Context *cx = minmax->cx;
    const Node *body = minmax->run->function->children[FUNCTION_BODY];
    const Accesses accesses = accesses_of(cx, body);
    Dependence rival = {.verdict = DEPENDENCE_PERHAPS};
    Access load;
    // Once a kernel works in blocks, its global size no longer bounds its ids.
    if (pass_has_blocks(minmax->run) && target->type->space != SPACE_LOCAL)
        return rival;
    if (accesses.count > MAX_ACCESSES || !find_load(cx, branch, target, &load))
        return rival;
    Dependences *dependences =
        dependences_create(cx, minmax->run->settings, body, test ? TEST_LAUNCH : TEST_NEVER);
    rival = dependence_race(dependences, &load, &load);
    FOR_EACH (other, &accesses)
        if (rival.verdict != DEPENDENCE_PERHAPS &&
            (other->writes || other->address.root == load.address.root))
            rival = dependence_race(dependences, &load, other);
    if (test)
        *test = dependences_test(dependences);
    // The test speaks of the arguments as the host gave them.
    const bool is_misread =
        test && *test &&
        !(effects_names_reach(cx, *test, branch) && effects_is_invariant(*test, body));
    return is_misread ? (Dependence){.verdict = DEPENDENCE_PERHAPS} : rival;
}

// ---- Check and report ----

// A GPU pays for every store to global memory, and most such branches are seldom taken.
static bool may_lose(const Minmax *minmax, const Node *target) {
    return target->type->space != SPACE_PRIVATE && target->type->space != SPACE_LOCAL &&
           minmax->run->settings->target->kind == TARGET_GPU;
}

bool store_check_write_back(Minmax *minmax, const Node *branch, const Node *target, Node **test) {
    PassRun *run = minmax->run;
    if (target->type->space == SPACE_PRIVATE)
        return true;
    if (!step_integer(run->step, "stores"))
        return pass_needs_flag(
            run, branch, "-p minmax",
            "a store that always runs is slower on a GPU than a branch that is seldom taken");
    const Dependence rival = find_rival(minmax, branch, target, test);
    return rival.verdict != DEPENDENCE_PERHAPS ||
           pass_needs_flag(run, branch, rival.remedy,
                           "the store would always run, and another work-item may use its cell");
}

void store_report(Minmax *minmax, const Node *branch, const Node *target, const char *what) {
    const bool is_shared = target && target->type->space != SPACE_PRIVATE;
    pass_applied(minmax->run, branch, "the branch became %s%s", what,
                 is_shared ? ", which writes the loaded value back where the branch was not taken"
                           : "");
    if (target && may_lose(minmax, target))
        pass_warn(
            minmax->run, branch,
            "the store now always runs, which is slower on a GPU if the branch was seldom taken");
}
