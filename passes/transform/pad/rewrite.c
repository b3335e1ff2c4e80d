// Grows the declarations of padded arrays and remaps the indices of the flat ones. A helper that
// receives such an array is copied, since its other callers, and a kernel that is kept beside its
// variant, still need the old layout.
#include "passes/transform/pad/pad.h"

#include <math.h>
#include <string.h>

#include "frontend/support/map.h"
#include "passes/analysis/affine.h"
#include "passes/analysis/range.h"
#include "passes/rewrite/compose.h"

// Indices: i becomes i + spare * floor(i / period).

typedef struct Addend {
    Node *node;
    bool is_subtracted;
} Addend;

typedef VECTOR(Addend) Addends;

static Addends split_sum(Context *cx, Node *sum) {
    Addends addends = {0}, pending = {0};
    VECTOR_PUSH(cx, &pending, (Addend){sum, false});
    while (pending.count > 0) {
        Addend next = pending.items[--pending.count];
        const Node *node = node_strip(next.node);
        bool subtracts = node_is_binary(node, OP_SUBTRACT);
        // An unsigned sum of another width wraps at another place.
        if ((subtracts || node_is_binary(node, OP_ADD)) && type_is_integer(node->type) &&
            type_is_integer(node->children[LEFT]->type) &&
            (type_is_signed(node->type) || type_equal(node->type, sum->type))) {
            VECTOR_PUSH(cx, &pending,
                        (Addend){node->children[RIGHT], next.is_subtracted != subtracts});
            VECTOR_PUSH(cx, &pending, (Addend){node->children[LEFT], next.is_subtracted});
        } else {
            VECTOR_PUSH(cx, &addends, next);
        }
    }
    return addends;
}

static void grow(Context *cx, Node *expression, int64_t extra) {
    if (extra != 0)
        edit_replace(cx, expression, compose_offset(cx, expression, extra));
}

static bool is_whole_periods(const Node *node, int64_t period) {
    int64_t value;
    return constant_integer(node, &value) && value % period == 0 && value > -INT32_MAX / 2 &&
           value < INT32_MAX / 2;
}

// Term by term, since the whole may be small only because it has wrapped.
static double magnitude_of(Context *cx, Ranges *ranges, const Node *value) {
    const Range whole = range_of(ranges, value);
    const Polynomial form = affine_of(cx, value).value;
    double sum = form.is_valid ? fabs((double)form.constant) : INFINITY;
    for (size_t i = 0; i < form.count; i++) {
        double product = fabs((double)form.terms[i].factor);
        for (int j = 0; j < form.terms[i].degree; j++) {
            const Atom *atom = form.terms[i].atoms[j];
            const Range range = polynomial_range(cx, polynomial_atom(cx, *atom), ranges, value);
            product *= fmax(-(double)range.least, (double)range.most);
        }
        sum += product;
    }
    return fmin(sum, fmax(-(double)whole.least, (double)whole.most));
}

// Factor by factor, since a product may be small only because it has wrapped.
static double magnitude_of_addend(Context *cx, Ranges *ranges, Node *addend) {
    const Node *product = node_strip(addend);
    return node_is_binary(product, OP_MULTIPLY)
               ? magnitude_of(cx, ranges, product->children[LEFT]) *
                     magnitude_of(cx, ranges, product->children[RIGHT])
               : magnitude_of(cx, ranges, addend);
}

// Whether the addend is far from the ends of its type. Since the index lies within its array, a
// signed one is if no other can cancel it.
static bool has_room(Context *cx, Ranges *ranges, const Node *index, const Addends *all,
                     const Addend *addend) {
    const Type *type = addend->node->type;
    // A small negative number would be a huge one in a wider sum.
    if (!type_is_signed(type) && type_bits(type) < type_bits(index->type) &&
        polynomial_range(cx, affine_of(cx, addend->node).value, ranges, index).least < 0)
        return false;
    const double magnitude = magnitude_of_addend(cx, ranges, addend->node);
    if (magnitude < (type_bits(type) > 32 ? 0x1p60 : 0x1p30))
        return true;
    bool are_small = true, are_positive = true;
    FOR_EACH (other, all) {
        are_small &= other == addend || magnitude_of(cx, ranges, other->node) < 0x1p24;
        are_positive &= !other->is_subtracted && range_of(ranges, other->node).least >= 0;
    }
    return type_is_signed(type) && (are_small || are_positive);
}

// The constant that makes an addend a whole number of periods: ROW in `y * ROW`; or NULL.
static Node *stride_of(Node *addend, int64_t period) {
    if (is_whole_periods(addend, period))
        return addend;
    const Node *product = node_strip(addend);
    if (node_is_binary(product, OP_MULTIPLY) && type_is_integer(product->type))
        FOR_EACH_CHILD (factor, product)
            if (is_whole_periods(factor, period))
                return factor;
    return NULL;
}

static int64_t floor_divide(int64_t value, int64_t divisor) {
    return value / divisor - (value % divisor < 0);
}

// An index taken apart: whole periods, whose constants can simply grow, and the rest.
typedef struct IndexParts {
    Nodes strides;
    Node *rest;
    Range range; // of the rest
    bool is_signed;
    bool is_wide;  // the index has 64 bits, which the rest alone may not have
    bool may_wrap; // some partial sum of the rest may be out of its type's range
} IndexParts;

static void add_to_rest(Context *cx, Ranges *ranges, IndexParts *parts, Addend addend) {
    Range range = range_of(ranges, addend.node);
    if (range.least < INT32_MIN || range.most > INT32_MAX)
        range = (Range){INT32_MIN, INT32_MAX};
    parts->range.least += addend.is_subtracted ? -range.most : range.least;
    parts->range.most += addend.is_subtracted ? -range.least : range.most;
    parts->is_signed &=
        type_is_integer(addend.node->type) && type_is_signed(type_promoted(addend.node->type));
    parts->may_wrap |=
        !parts->is_signed && (parts->range.least < 0 || parts->range.most > 3 * (INT32_MAX / 2LL));
    parts->may_wrap |= parts->is_wide && parts->rest && type_bits(addend.node->type) < 64 &&
                       (parts->range.least < INT32_MIN || parts->range.most > INT32_MAX);
    Node *copy = node_clone(cx, addend.node);
    if (parts->rest)
        parts->rest =
            build_binary(cx, addend.is_subtracted ? OP_SUBTRACT : OP_ADD, parts->rest, copy);
    else
        parts->rest = addend.is_subtracted ? build_unary(cx, OP_NEGATE, copy) : copy;
}

static IndexParts split_index(Context *cx, Ranges *ranges, Node *index, int64_t period) {
    IndexParts parts = {.is_signed = true, .is_wide = type_bits(index->type) > 32};
    Addends addends = split_sum(cx, index);
    FOR_EACH (addend, &addends) {
        Node *stride = stride_of(addend->node, period);
        if (stride && has_room(cx, ranges, index, &addends, addend))
            VECTOR_PUSH(cx, &parts.strides, stride);
        else
            add_to_rest(cx, ranges, &parts, *addend);
    }
    // A rest that wraps would be shifted as a huge number.
    if (parts.may_wrap && (parts.strides.count > 0 || parts.range.most > INT32_MAX))
        parts.range = (Range){INT32_MIN, INT32_MAX};
    if (parts.strides.count == 0 || parts.may_wrap) {
        parts.strides.count = 0;
        parts.rest = node_clone(cx, index);
    }
    return parts;
}

// From a second pointer, an index may count backward, even an unsigned one.
static void remap_index(Context *cx, Ranges *ranges, Node *index, const Padding *padding,
                        bool is_from_start) {
    Node *parent = index->parent;
    uint32_t place = node_index(index);
    IndexParts parts = split_index(cx, ranges, index, padding->period);
    FOR_EACH (stride, &parts.strides) {
        int64_t value = 0;
        constant_integer(*stride, &value);
        grow(cx, *stride, value / padding->period * padding->spare);
    }
    index = parent->children[place];
    int64_t periods = floor_divide(parts.range.least, padding->period);
    if (periods == floor_divide(parts.range.most, padding->period) &&
        (periods >= 0 || parts.is_signed)) {
        grow(cx, index, periods * padding->spare);
        return;
    }
    if (!is_from_start && !parts.is_signed && parts.range.least < 0)
        parts.rest = build_conversion(cx, type_basic(TYPE_INT), parts.rest);
    Node *gaps = build_binary(cx, OP_SHIFT_RIGHT, parts.rest,
                              build_int(cx, __builtin_ctzll((uint64_t)padding->period)));
    if (padding->spare > 1)
        gaps = build_binary(cx, OP_MULTIPLY, build_int(cx, padding->spare), gaps);
    edit_replace(cx, index, build_binary(cx, OP_ADD, index, gaps));
}

// Brings all offsets of a use together as one, and returns that; NULL if there is none.
static Node *join_offsets(Context *cx, const PointerUse *use) {
    Node *vector_offset = pad_vector_offset(use), *sum = pad_sum_offsets(cx, use);
    if (!sum || sum->parent)
        return sum;
    if (vector_offset)
        edit_replace(cx, vector_offset, build_int(cx, 0));
    Node *joined = node_is(use->whole, NODE_INDEX) && use->whole != use->start
                       ? quote_expression(cx, "$1[$2]", use->start, sum)
                       : build_binary(cx, OP_ADD, use->start, sum);
    return edit_replace(cx, use->whole, joined)->children[RIGHT];
}

// ---- Functions ----

typedef struct PaddedUse {
    PointerUse use;
    const Padding *padding;
} PaddedUse;

typedef VECTOR(PaddedUse) PaddedUses;

// A helper, and the padding that each of its parameters sees, by place in the call.
typedef struct Copy {
    const Node *helper;
    const Padding **paddings;
    Name *name;
} Copy;

typedef struct Rewriter {
    PassRun *run;
    VECTOR(Copy) copies;
} Rewriter;

static void grow_declaration(Context *cx, const Symbol *array, const Padding *padding) {
    if (padding->rank > 1) {
        if (padding->spare_rows > 0)
            grow(cx, pad_declared_length(array, 1), padding->spare_rows);
        grow(cx, pad_declared_length(array, 0), padding->spare);
    } else if (array->type->kind == TYPE_ARRAY) {
        grow(cx, pad_declared_length(array, 0), pad_extra_bytes(padding) / padding->element_bytes);
    }
}

// `padded` maps symbols to their paddings, and gains the aliases.
static PaddedUses find_uses(Context *cx, const Node *function, Map *padded) {
    PaddedUses uses = {0};
    FOR_EACH_NODE (node, function->children[FUNCTION_BODY]) {
        PaddedUse found = {.padding =
                               node->kind == NODE_NAME ? map_get(padded, node->symbol) : NULL};
        if (!found.padding || pad_follow_pointer(cx, node, &found.use))
            continue;
        if (found.use.kind == POINTER_ALIAS)
            map_put(cx, padded, found.use.receiver, (void *)found.padding);
        VECTOR_PUSH(cx, &uses, found);
    }
    return uses;
}

static Name *copy_helper(Rewriter *rewriter, const Node *helper, const Padding **paddings);

// Makes the copies that the calls need. Returns a map from each call to its copy's name.
static Map copy_callees(Rewriter *rewriter, const PaddedUses *uses) {
    Context *cx = rewriter->run->cx;
    Map arguments = {0}, names = {0};
    FOR_EACH (found, uses) {
        const Node *call = found->use.user;
        if (found->use.kind != POINTER_ARGUMENT)
            continue;
        if (!map_has(&arguments, call))
            map_put(cx, &arguments, call, NEW_ARRAY(cx, const Padding *, call->count));
        const Padding **paddings = map_get(&arguments, call);
        paddings[node_index(found->use.receiver->declaration)] = found->padding;
    }
    FOR_EACH (found, uses) {
        const Node *call = found->use.user;
        if (found->use.kind == POINTER_ARGUMENT && !map_has(&names, call))
            map_put(cx, &names, call,
                    copy_helper(rewriter, call_definition(call), map_get(&arguments, call)));
    }
    return names;
}

// Here and below, from the last use to the first, so that an index is final before it is repeated.
static void carry_subscripts(Context *cx, Node *function, const Map *padded) {
    const Nodes names = node_collect_backward(cx, function->children[FUNCTION_BODY], NODE_NAME);
    Ranges *ranges = ranges_create(cx, function);
    FOR_EACH (name, &names) {
        const Padding *padding = map_get(padded, (*name)->symbol);
        if (padding && padding->rank > 1)
            pad_carry(cx, ranges, *name);
    }
    sema_function(cx, function);
}

static void rewrite_uses(Rewriter *rewriter, Node *function, Map *padded) {
    Context *cx = rewriter->run->cx;
    carry_subscripts(cx, function, padded);
    PaddedUses uses = find_uses(cx, function, padded);
    Map names = copy_callees(rewriter, &uses);
    Ranges *ranges = ranges_create(cx, function);
    for (size_t i = uses.count; i-- > 0;) {
        const PointerUse *use = &uses.items[i].use;
        const Padding *padding = uses.items[i].padding;
        if (use->kind == POINTER_ARGUMENT)
            edit_rename(cx, node_strip(use->user->children[0]), map_get(&names, use->user));
        // An edit further on may have replaced an offset, so the use is followed again.
        PointerUse now;
        if (padding->rank > 1 || use->kind == POINTER_UNUSED ||
            pad_follow_pointer(cx, use->start, &now))
            continue;
        Node *index = join_offsets(cx, &now);
        if (index)
            remap_index(cx, ranges, index, padding, use->start->symbol == padding->array);
    }
}

static Map bind_parameters(Context *cx, const Node *function, const Padding **paddings) {
    Map padded = {0};
    const Node *declarator = function_declarator(function);
    for (uint32_t i = 1; i < declarator->count; i++)
        if (paddings[i])
            map_put(cx, &padded, declarator->children[i]->symbol, (void *)paddings[i]);
    return padded;
}

static Name *copy_helper(Rewriter *rewriter, const Node *helper, const Padding **paddings) {
    Context *cx = rewriter->run->cx;
    uint32_t places = function_declarator(helper)->count;
    FOR_EACH (copy, &rewriter->copies)
        if (copy->helper == helper && !memcmp(copy->paddings, paddings, places * sizeof *paddings))
            return copy->name;

    // The copies that this one calls must stand before it.
    Map padded = bind_parameters(cx, helper, paddings);
    PaddedUses uses = find_uses(cx, helper, &padded);
    copy_callees(rewriter, &uses);

    Name *name = pass_fresh_name(rewriter->run, string_format(cx, "%s_padded", helper->name->text));
    Node *copy = node_clone(cx, helper);
    edit_rename(cx, copy, name);
    copy = pass_add_helper(rewriter->run, copy);
    padded = bind_parameters(cx, copy, paddings);
    rewrite_uses(rewriter, copy, &padded);
    for (uint32_t i = 1; i < places; i++)
        if (paddings[i])
            grow_declaration(cx, function_declarator(copy)->children[i]->symbol, paddings[i]);
    sema_function(cx, copy);
    VECTOR_PUSH(cx, &rewriter->copies, (Copy){helper, paddings, name});
    return name;
}

void pad_rewrite(PassRun *run, const Paddings *paddings) {
    Map padded = {0};
    FOR_EACH (padding, paddings)
        map_put(run->cx, &padded, padding->array, padding);
    rewrite_uses(&(Rewriter){.run = run}, run->function, &padded);
    FOR_EACH (padding, paddings)
        grow_declaration(run->cx, padding->array, padding);
}
