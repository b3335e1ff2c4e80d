// Scalar replacement: an operand that a tiled loop keeps in a register becomes a variable, which is
// loaded before the loop and stored after it, if the loop runs at all.
#include "passes/transform/tile/tiling.h"

static Node *if_loop_runs(Context *cx, const Node *loop, Node *statement) {
    Guard guard = {0};
    guard_add(cx, &guard, guard_entry_test(cx, loop));
    Node *test = guard_build(cx, &guard);
    return test ? quote_statement(cx, "if ($1) $2", test, statement) : statement;
}

Node *operand_to_variable(PassRun *run, const Operand *operand, Node *loop, Node *cell,
                          const char *suffix) {
    Context *cx = run->cx;
    const char *stem = access_stem(&operand->accesses.items[0]);
    Name *name = pass_fresh_name(run, string_format(cx, "%s_%s", stem, suffix));
    Node *zero = build_conversion(cx, operand->type, build_int(cx, 0));
    Node *load = quote_statement(cx, "$1 = $2;", build_name(cx, name, operand->type), cell);
    edit_insert_before(cx, loop, build_declaration(cx, operand->type, name, zero));
    edit_insert_before(cx, loop, if_loop_runs(cx, loop, load));
    FOR_EACH (access, &operand->accesses)
        edit_replace(cx, access->node, build_name(cx, name, operand->type));
    return build_name(cx, name, operand->type);
}

static void promote(PassRun *run, Node *loop, const Operand *operand) {
    Context *cx = run->cx;
    Node *cell = operand_cell_outside(cx, operand, loop);
    Node *variable = operand_to_variable(run, operand, loop, cell, "value");
    if (operand->is_written)
        edit_insert_after(cx, loop,
                          if_loop_runs(cx, loop, quote_statement(cx, "$1 = $2;", cell, variable)));
}

void tiling_promote(Tiling *tiling) {
    FOR_EACH (stage, &tiling->stages)
        FOR_EACH (operand, &stage->operands)
            if (operand->placement == IN_REGISTER)
                promote(tiling->nest.run, stage->counted.loop, operand);
}
