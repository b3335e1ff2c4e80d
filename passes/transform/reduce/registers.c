// An atomic on one cell, on every trip of a loop, gathers in a variable:
//
//     for (int k = 0; k < n; k++)            uint hits_part = 0;
//         if (a[k] > 0)                =>    for (int k = 0; k < n; k++)
//             atomic_inc(&hits[i]);              if (a[k] > 0) hits_part += 1;
//                                            if (hits_part != 0) atomic_add(&hits[i], hits_part);
//
// To other work-items that is as if the loop had made all its updates in one go. The launch stays.
#include "passes/rewrite/substitute.h"
#include "passes/rewrite/version.h"
#include "passes/transform/reduce/reduce.h"

enum { MAX_CELLS = 32 };

// The pointer as it can be written after the loop; NULL if it moves.
static Node *invariant_pointer(Context *cx, const Atomic *atomic, const Node *loop) {
    Node *pointer = substitute_locals(cx, atomic->pointer, loop);
    if (!pointer)
        return NULL;
    const bool is_invariant = node_is_unary(pointer, OP_ADDRESS)
                                  ? address_is_invariant(pointer->children[OPERAND], loop)
                                  : effects_is_invariant(pointer, loop);
    return is_invariant && effects_names_reach(cx, pointer, loop) ? pointer : NULL;
}

static bool check_loop(PassRun *run, const Node *loop, const Atomic *atomic, const Atomics *atomics,
                       Dependences *dependences) {
    static const char *const SUBJECT = "the loop cannot gather this atomic in a variable";
    const Effects jumps = effects_of(loop) & (EFFECT_RETURNS | EFFECT_GOTO | EFFECTS_ENTRY);
    const char *obstacle = jumps ? string_format(run->cx, "it holds %s", effects_describe(jumps))
                                 : atomics_obstacle(run->cx, loop, atomics);
    if (obstacle)
        return pass_declined(run, atomic->statement, "%s, since %s", SUBJECT, obstacle);
    const Accesses accesses = accesses_of(run->cx, loop);
    FOR_EACH (other, &accesses) {
        if (atomics_commute(atomics, other, atomic->reduction))
            continue;
        const Dependence dependence = dependence_on_cell(dependences, loop, &atomic->access, other);
        if (dependence.verdict == DEPENDENCE_PERHAPS)
            return kernel_decline(run, atomic->statement, SUBJECT, dependence);
    }
    const Node *test = dependences_test(dependences);
    obstacle = test ? version_obstacle(run, (Stretch){(Node *)loop, (Node *)loop}, test) : NULL;
    return !obstacle || pass_declined(run, atomic->statement, "%s, since %s", SUBJECT, obstacle);
}

// Gathers the atomic, and all others of the loop on the same cell.
static void rewrite(PassRun *run, Node *loop, const Atomic *model, Node *pointer) {
    Context *cx = run->cx;
    const Type *type = reduction_part_type(model->reduction);
    Node *part = kernel_name(run, model->access.address.root, "own", type);
    const Atomics atomics = atomics_in(cx, loop);
    FOR_EACH (atomic, &atomics) {
        const Node *own = invariant_pointer(cx, atomic, loop);
        if (own && node_equal(own, pointer) &&
            reduction_equal(atomic->reduction, model->reduction) &&
            !node_is_in_fallback(atomic->statement))
            edit_replace(cx, atomic->statement, atomic_into_private(cx, atomic, part));
    }
    Node *declaration =
        build_declaration(cx, type, part->name, reduction_identity(cx, model->reduction));
    edit_insert_before(cx, loop, declaration);
    edit_insert_after(cx, loop, atomic_flush(cx, model, pointer, part));
}

// Returns whether it has changed the kernel. Each atomic is tried once, in its outermost loop.
static bool gather_one(PassRun *run, Node *loop, Map *tried) {
    Context *cx = run->cx;
    const Atomics atomics = atomics_in(cx, loop_body(loop));
    FOR_EACH (atomic, &atomics) {
        Node *pointer = invariant_pointer(cx, atomic, loop);
        if (!pointer || !map_add(cx, tried, atomic->statement) ||
            !pass_selects(run, atomic->statement) || !pass_may_edit(run, loop))
            continue;
        Dependences *dependences = dependences_create(cx, run->settings, loop, TEST_ITEM);
        if (!check_loop(run, loop, atomic, &atomics, dependences))
            continue;
        Node *test = dependences_test(dependences);
        pass_applied(run, atomic->statement, "the loop gathers its atomics on %s in a variable%s",
                     access_describe(cx, &atomic->access),
                     test ? ", under a test for overlap" : "");
        if (test)
            version_split(run, (Stretch){loop, loop}, test, &(Nodes){&loop, 1, 1});
        rewrite(run, loop, atomic, pointer);
        pass_refresh(run);
        return true;
    }
    return false;
}

void gather_in_registers(PassRun *run) {
    Map tried = {0};
    int cells = 0;
    for (Node *node = run->function; node && cells < MAX_CELLS;) {
        if (loop_repeats(node) && gather_one(run, node, &tried)) {
            cells++;
            node = run->function;
        }
        node = node_next(run->function, node);
    }
}
