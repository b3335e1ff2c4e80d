// Each atom gives way to the first item's, plus its step for each item further on.
#include "passes/transform/merge/analysis/block.h"

#include "passes/analysis/loop.h"

// Variables are followed into each other, which could otherwise take exponential time.
enum { MAX_VISITS = 4000 };

static const Polynomial INVALID = {0};

Block block_for(Joint *joint) {
    Shape *shape = joint->shape;
    Context *cx = shape->cx;
    Block block = {joint, .bounds = {cx, strides_ranges(shape->strides), .place = NULL}};
    FOR_EACH_DIMENSION (dimension, shape->dimensions) {
        const Atom offset = atom_variable(atom_symbol(cx, shape->merge->axes[dimension].counter));
        block.offsets[dimension] = polynomial_atom(cx, offset);
        const Polynomial reach = polynomial_of(cx, corner_reach(joint, dimension), 0);
        VECTOR_PUSH(cx, &block.extents, (AtomRange){offset, polynomial_constant(0), reach});
    }
    return block;
}

static Polynomial read_in_block(Block *block, const Node *expression, const Type *type,
                                unsigned flags) {
    Context *cx = block->bounds.cx;
    const Reading reading = {cx, flags, .ranges = block->bounds.ranges};
    const Affine affine = affine_read(&reading, expression, type);
    if ((flags & POLYNOMIAL_THROUGH_VARIABLES) &&
        polynomial_equal(affine.value, polynomial_atom(cx, atom_of(expression))))
        return INVALID;
    FOR_EACH (proviso, &affine.provisos) {
        proviso->value = block_polynomial(block, proviso->value);
        VECTOR_PUSH(cx, &block->provisos, *proviso);
    }
    return block_polynomial(block, affine.value);
}

Polynomial block_value(Block *block, const Node *expression, const Type *type) {
    return read_in_block(block, expression, type, POLYNOMIAL_NO_WRAP);
}

// ---- Loops ----

// The loop after the start whose counter the name reads, within a trip.
static bool find_counted(const Block *block, const Node *name, CountedLoop *counted) {
    Context *cx = block->bounds.cx;
    const Node *loop = name->symbol->declaration->parent->parent;
    const Node *holder = node_child_holding(block->joint->start->parent, loop);
    return node_is(loop, NODE_FOR) && holder &&
           node_index(holder) >= node_index(block->joint->start) &&
           !loop_analyze(cx, loop, counted) && !loop_check_linear(cx, counted) &&
           counted->counter.variable == name->symbol && counted->counter.start &&
           !(counted->effects & EFFECTS_ENTRY) &&
           (counted->counter.stride > 0 || type_equal(counted->compared, name->type));
}

// A counter that may wrap around may come to lie on either side of its start.
static Polynomial first_of(Block *block, const CountedLoop *counted) {
    const Induction *counter = &counted->counter;
    const Type *type = counter->variable->type;
    const bool is_strict = counted->comparison == OP_LESS || counted->comparison == OP_GREATER;
    const bool stops_in_time = is_strict && (counter->stride == 1 || counter->stride == -1);
    if (type_is_wide_integer(type) &&
        (type_is_signed(type) ? loop_counter_overflows(counter)
                              : stops_in_time && type_equal(counted->compared, type)))
        return block_value(block, counter->start, type);
    const Range range = range_of_type(type);
    return polynomial_constant(counter->stride > 0 ? range.least : range.most);
}

static void add_extent(Block *block, const Atom *counter, const CountedLoop *counted) {
    Context *cx = block->bounds.cx;
    FOR_EACH (known, &block->loops)
        if (*known == counted->loop)
            return;
    VECTOR_PUSH(cx, &block->loops, counted->loop);
    const bool goes_up = counted->counter.stride > 0;
    const bool is_strict = counted->comparison == OP_LESS || counted->comparison == OP_GREATER;
    const Polynomial first = first_of(block, counted);
    const Polynomial last =
        polynomial_add(cx, block_value(block, counted->bound, counted->compared),
                       polynomial_constant(goes_up ? -is_strict : is_strict));
    AtomRanges extents = {0};
    VECTOR_PUSH(cx, &extents,
                (AtomRange){*counter, goes_up ? first : last, goes_up ? last : first});
    FOR_EACH (outer, &block->extents)
        VECTOR_PUSH(cx, &extents, *outer);
    block->extents = extents;
}

// ---- Atoms ----

// Of a variable that cannot be named where the test stands.
static Polynomial later_variable(Block *block, const Atom *atom) {
    const Node *name = atom->node, *initializer = corner_initializer(block->joint, atom->symbol);
    // Taken as a whole, a mad24 needs no tests of its factors.
    if (initializer && block->is_for_wraps && call_is(node_strip(initializer), "mad24") &&
        type_equal(initializer->type, name->type) && corner_value(block->joint, initializer, 0))
        return block_polynomial(block, polynomial_atom(block->bounds.cx, atom_of(initializer)));
    if (initializer)
        return block_value(block, initializer, name->type);
    if (!block->is_for_wraps || !block->joint->start || block->joint->visits > MAX_VISITS)
        return INVALID;
    CountedLoop counted;
    if (!find_counted(block, name, &counted))
        return read_in_block(block, name, name->type, POLYNOMIAL_INDEX);
    // Elsewhere in the loop's head it may be past the bound.
    if (!node_contains(counted.body, name) && !node_contains(counted.counter.update, name))
        return INVALID;
    add_extent(block, atom, &counted);
    return polynomial_atom(block->bounds.cx, *atom);
}

static Polynomial atom_in_block(void *data, const Atom *atom) {
    Block *block = data;
    Shape *shape = block->joint->shape;
    Context *cx = shape->cx;
    const Node *node = atom->node;
    if (atom->kind == ATOM_BASE)
        return polynomial_atom(cx, *atom);
    const Dimensions varies = shape_varies(shape, node);
    if (atom->kind == ATOM_VARIABLE && !corner_can_name(block->joint, node, varies))
        return later_variable(block, atom);
    const Node *first = corner_value(block->joint, node, 0);
    if (!first)
        return INVALID;
    const bool has_parts = atom->kind == ATOM_OPAQUE || atom->kind == ATOM_IMPURE;
    Polynomial value = polynomial_atom(cx, has_parts ? atom_of(first) : *atom);
    bool may_wrap = false;
    FOR_EACH_DIMENSION (dimension, varies) {
        const Stride stride = stride_of(shape->strides, node, node->type, dimension);
        if (!stride_holds_in(stride, node->type) || stride.step.count > 0)
            return INVALID;
        value = polynomial_add(cx, value,
                               polynomial_multiply(cx, stride.step, block->offsets[dimension]));
        may_wrap |= !stride_is_exact(stride, node->type);
    }
    if (may_wrap)
        VECTOR_PUSH(cx, &block->provisos,
                    (Proviso){value, range_on_every_device(node->type), node, node->type});
    return value;
}

Polynomial block_polynomial(Block *block, Polynomial value) {
    return polynomial_map(block->bounds.cx, value, atom_in_block, block);
}

Node *block_test(Block *block) {
    FOR_EACH (proviso, &block->provisos)
        if (!bounds_require_within(&block->bounds, proviso->value, proviso->range, &block->extents))
            return NULL;
    return block->bounds.all.count ? bounds_build(&block->bounds) : build_int(block->bounds.cx, 1);
}
