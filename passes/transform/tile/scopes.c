// Gives each variable a name and a declaration of its own, and each loop a head that only counts:
//
//     int k, at;                                     int at; at = first;
//     for (k = 0, at = first; k < n; k++, at++)  ->  for (int k = 0; k < n; k++) {
//         { int k = 2 * at; sum += a[k]; }               int k2 = 2 * at; sum += a[k2];
//                                                        at++;
//                                                    }
#include "passes/transform/tile/scopes.h"

#include <ctype.h>

#include "passes/rewrite/declaration.h"

static Node *body_of(const PassRun *run) {
    return run->function->children[FUNCTION_BODY];
}

static bool is_plain(const Symbol *symbol) {
    return symbol_is_private(symbol) && !symbol->is_escaped && !symbol->type->is_volatile;
}

bool scopes_is_plain_index(const Symbol *symbol) {
    return is_plain(symbol) &&
           ((type_is_integer(symbol->type) && symbol->type->kind != TYPE_BOOL) ||
            symbol->type->kind == TYPE_POINTER);
}

void scopes_begin_trips_with(Context *cx, const Node *loop, Node *statement) {
    if (loop_body(loop)->kind == NODE_BLOCK)
        edit_insert_child(cx, loop_body(loop), 0, statement);
    else
        edit_insert_before(cx, loop_body(loop), statement);
}

// ---- Names ----

Name *scopes_next_name(PassRun *run, const Symbol *variable) {
    size_t length = variable->name->length;
    while (length > 1 && isdigit((unsigned char)variable->name->text[length - 1]))
        length--;
    return pass_fresh_name(run, string_copy(run->cx, variable->name->text, length));
}

static const char *const CALLED_BY_NEW_CODE[] = {"min", "max", "barrier"};

bool scopes_check_builtins(PassRun *run) {
    for (size_t i = 0; i < LENGTH_OF(CALLED_BY_NEW_CODE); i++) {
        const Symbol *symbol =
            sema_lookup(run->cx, body_of(run), name_of(run->cx, CALLED_BY_NEW_CODE[i]));
        if (symbol && symbol->kind != SYMBOL_BUILTIN)
            return pass_declined(run, run->function,
                                 "the new code needs the built-in '%s', which is hidden here; "
                                 "rename what hides it",
                                 CALLED_BY_NEW_CODE[i]);
    }
    return true;
}

// A variable may keep the name of a built-in that neither the kernel nor the new code calls.
static Map names_called(const PassRun *run) {
    Map names = {0};
    for (size_t i = 0; i < LENGTH_OF(CALLED_BY_NEW_CODE); i++)
        map_add(run->cx, &names, name_of(run->cx, CALLED_BY_NEW_CODE[i]));
    FOR_EACH_NODE (node, body_of(run))
        if (node->kind == NODE_NAME && node->symbol && node->symbol->kind == SYMBOL_BUILTIN)
            map_add(run->cx, &names, node->name);
    return names;
}

static void make_names_unique(PassRun *run) {
    Map taken = names_called(run);
    const Nodes variables = node_collect(run->cx, body_of(run), NODE_VARIABLE);
    FOR_EACH (variable, &variables) {
        const Symbol *symbol = (*variable)->symbol;
        const Symbol *hidden = sema_lookup(run->cx, body_of(run), symbol->name);
        if ((hidden && hidden->kind != SYMBOL_BUILTIN) || !map_add(run->cx, &taken, symbol->name))
            declaration_rename(run->cx, symbol, scopes_next_name(run, symbol));
    }
    pass_refresh(run);
}

// ---- The heads of loops ----

// Whether a later part of a clause may run before `counting`, which assigns the counter.
static bool commutes_with_counting(const Node *part, const Node *counting,
                                   const Induction *counter) {
    const Node *value = counting == counter->setup ? counter->start : counter->step;
    return !effects_mentions(part, counter->variable) &&
           (counting == counter->setup || counter->op != OP_NONE) &&
           (!value || effects_is_invariant(value, part));
}

// What the first clause does besides setting up the counter comes before the loop.
static void hoist_setups(Context *cx, Node *loop, const Induction *counter) {
    Node *clause = loop_init(loop);
    if (!counter->setup || !node_contains(clause, counter->setup))
        return;
    const bool declares = clause->kind == NODE_DECLARATION;
    const Nodes parts = declares ? node_collect(cx, clause, NODE_VARIABLE)
                                 : expression_comma_operands(cx, clause->children[OPERAND]);
    if (parts.count < 2)
        return;
    bool is_later = false;
    FOR_EACH (part, &parts) {
        if (is_later && !commutes_with_counting(*part, counter->setup, counter))
            return;
        is_later |= *part == counter->setup;
    }
    if (declares) {
        Node *others = edit_insert_before(cx, loop, clause);
        edit_remove(cx, others->children[node_index(counter->setup)]);
    }
    FOR_EACH (part, &parts) {
        if (*part == counter->setup)
            continue;
        if (declares)
            edit_remove(cx, *part);
        else
            edit_insert_before(cx, loop, quote_statement(cx, "$1;", *part));
    }
    if (!declares)
        edit_replace(cx, clause->children[OPERAND], counter->setup);
}

// What the last clause does besides counting ends the body, unless a `continue` would skip it.
static void sink_updates(Context *cx, const CountedLoop *counted) {
    Node *loop = counted->loop, *update = counted->counter.update;
    const Nodes parts = expression_comma_operands(cx, loop_step(loop));
    if (parts.count < 2 || counted->effects & EFFECT_CONTINUES)
        return;
    bool is_later = false;
    FOR_EACH (part, &parts) {
        if (is_later && !commutes_with_counting(*part, update, &counted->counter))
            return;
        is_later |= *part == update;
    }
    Node *last = loop_body(loop);
    FOR_EACH (part, &parts)
        if (*part != update)
            last = edit_insert_after(cx, last, quote_statement(cx, "$1;", *part));
    edit_replace(cx, loop_step(loop), update);
}

static void simplify_heads(PassRun *run) {
    const Nodes loops = node_collect_backward(run->cx, body_of(run), NODE_FOR);
    FOR_EACH (loop, &loops) {
        CountedLoop counted;
        if (loop_analyze(run->cx, *loop, &counted) || counted.place != UPDATE_IN_STEP)
            continue;
        const EditMark mark = edit_mark(run->cx);
        hoist_setups(run->cx, *loop, &counted.counter);
        sink_updates(run->cx, &counted);
        if (edit_changed_since(run->cx, mark))
            pass_refresh(run);
    }
}

// ---- Scalar privatization ----

// Whether the block is entered anew on each trip of a loop that the variable outlives.
static bool repeats_within(const Node *block, const Symbol *variable) {
    const Node *loop = node_enclosing_loop(block);
    return loop && !node_contains(loop, variable->declaration) &&
           !node_enclosing(block, NODE_SWITCH);
}

// The statement with which a `for`, or a block in a loop, sets the variable before any other use.
static Node *find_setup(const Node *scope, const Symbol *variable) {
    Node *first = scope->kind == NODE_FOR ? loop_init(scope) : NULL;
    if (scope->kind == NODE_BLOCK && repeats_within(scope, variable))
        FOR_EACH_CHILD (statement, scope)
            first = !first && effects_mentions(statement, variable) ? statement : first;
    const Node *setup = node_is(first, NODE_EXPRESSION) ? statement_assignment(first) : NULL;
    return setup && expression_symbol(setup->children[LEFT]) == variable &&
                   !effects_mentions(setup->children[RIGHT], variable)
               ? first
               : NULL;
}

// Those of the outermost scopes that set the variable up, if each use lies in one; else none.
static Nodes find_setups(Context *cx, const Symbol *variable) {
    Nodes setups = {0};
    FOR_EACH (use, &variable->uses) {
        if (setups.count && node_contains(VECTOR_LAST(&setups)->parent, *use))
            continue;
        Node *outermost = NULL;
        for (const Node *scope = *use; scope; scope = scope->parent) {
            Node *setup = find_setup(scope, variable);
            outermost = setup ? setup : outermost;
        }
        if (!outermost)
            return (Nodes){0};
        VECTOR_PUSH(cx, &setups, outermost);
    }
    return setups;
}

// A variable that carries no value into a loop, or from one trip to the next, is declared there.
static void privatize_scalars(PassRun *run) {
    Context *cx = run->cx;
    const Nodes variables = node_collect(cx, body_of(run), NODE_VARIABLE);
    FOR_EACH (variable, &variables) {
        const Symbol *symbol = (*variable)->symbol;
        const bool is_number = type_is_arithmetic(type_lane(symbol->type));
        if (!is_plain(symbol) || !(is_number || symbol->type->kind == TYPE_POINTER) ||
            (*variable)->parent->parent->kind != NODE_BLOCK ||
            !effects_is_pure((*variable)->children[VARIABLE_INITIALIZER]))
            continue;
        const Nodes setups = find_setups(cx, symbol);
        FOR_EACH (setup, &setups)
            edit_replace(cx, *setup,
                         build_declaration(cx, symbol->type, symbol->name,
                                           statement_assignment(*setup)->children[RIGHT]));
        if (setups.count) {
            edit_remove(cx, *variable);
            pass_refresh(run);
        }
    }
}

// ---- Declarations and blocks ----

static void isolate_declarations(PassRun *run) {
    for (Node *node = body_of(run); node; node = node_next(body_of(run), node))
        if (node->kind == NODE_VARIABLE && node->parent->count > 2 && declaration_can_isolate(node))
            declaration_isolate(run->cx, node);
    pass_refresh(run);
}

// The `do { ... } while (0)` of a macro is a block, unless a jump leaves it.
static void unwrap_single_trips(PassRun *run) {
    const Nodes loops = node_collect_backward(run->cx, body_of(run), NODE_DO);
    FOR_EACH (loop, &loops)
        if (!loop_repeats(*loop) &&
            !(effects_of(loop_body(*loop)) & (EFFECT_BREAKS | EFFECT_CONTINUES)))
            edit_replace(run->cx, *loop, loop_body(*loop));
    pass_refresh(run);
}

static void dissolve_blocks(PassRun *run) {
    const Nodes blocks = node_collect_backward(run->cx, body_of(run), NODE_BLOCK);
    FOR_EACH (block, &blocks)
        if ((*block)->parent->kind == NODE_BLOCK && !node_enclosing(*block, NODE_SWITCH))
            edit_splice(run->cx, *block, *block);
    pass_refresh(run);
}

void scopes_flatten(PassRun *run) {
    unwrap_single_trips(run);
    make_names_unique(run);
    simplify_heads(run);
    isolate_declarations(run);
    privatize_scalars(run);
    make_names_unique(run); // several loops may have shared a variable
    dissolve_blocks(run);
}
