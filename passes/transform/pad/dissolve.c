// A second pointer that starts within a period would have its gaps elsewhere than the array. It is
// turned into an offset, so that its uses count from the array's start:
//
//     __local int *centre = tile + x + 1;      int centre_offset = x + 1;
//     sum = centre[-1];                        sum = (tile + centre_offset)[-1];
#include "passes/transform/pad/pad.h"

// A pointer at a multiple of this leaves the usual periods to choose from.
enum { USUAL_PERIOD = 32 };

static bool can_dissolve(PassRun *run, const Symbol *array, const PointerUse *use) {
    const Node *declaration = use->user->parent;
    if (use->kind != POINTER_ALIAS || use->receiver->type->element->is_volatile ||
        declaration->count != 2 || declaration->parent->kind != NODE_BLOCK ||
        !pass_may_edit(run, declaration) ||
        polynomial_is_multiple(pad_total_offset(run->cx, use), USUAL_PERIOD))
        return false;
    FOR_EACH (name, &use->receiver->uses)
        if (!pass_may_edit(run, *name) || sema_lookup(run->cx, *name, array->name) != array ||
            node_enclosing(*name, NODE_SIZEOF))
            return false;
    return true;
}

static void dissolve(PassRun *run, Symbol *array, const PointerUse *use) {
    Context *cx = run->cx;
    const Type *type = type_basic(TYPE_INT);
    Name *offset = pass_fresh_name(run, string_format(cx, "%s_offset", use->receiver->name->text));
    FOR_EACH (name, &use->receiver->uses)
        edit_replace(
            cx, *name,
            build_binary(cx, OP_ADD, build_reference(cx, array), build_name(cx, offset, type)));
    edit_replace(cx, use->user->parent,
                 build_declaration(cx, type, offset, pad_sum_offsets(cx, use)));
}

static bool dissolve_direct_pointers(PassRun *run, Symbol *array) {
    bool has_changed = false;
    FOR_EACH (name, &array->uses) {
        PointerUse use;
        if (node_is_live(*name) && !pad_follow_pointer(run->cx, *name, &use) &&
            can_dissolve(run, array, &use)) {
            dissolve(run, array, &use);
            has_changed = true;
        }
    }
    return has_changed;
}

// Each round makes direct the pointers that were derived from those of the last. The ones that
// stay may have such pointers of their own.
void pad_dissolve_pointers(PassRun *run, Symbol *array) {
    while (dissolve_direct_pointers(run, array))
        pass_refresh(run);
    VECTOR(Symbol *) kept = {0};
    FOR_EACH (name, &array->uses) {
        PointerUse use;
        if (!pad_follow_pointer(run->cx, *name, &use) && use.kind == POINTER_ALIAS)
            VECTOR_PUSH(run->cx, &kept, use.receiver);
    }
    FOR_EACH (pointer, &kept)
        pad_dissolve_pointers(run, *pointer);
}
