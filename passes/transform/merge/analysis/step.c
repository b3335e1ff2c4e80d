// Values that grow by a constant step from one work-item to the next, such as `y * pitch + x`
// along x. The merged item keeps the first item's value, and adds to it for the others.
#include "passes/transform/merge/analysis/shape.h"

static bool small_step(Stride stride, int64_t unit, int64_t *step) {
    int64_t bytes = 0;
    const bool is_small = polynomial_is_constant(stride.step, &bytes) &&
                          (bytes == 0 || (unit > 0 && bytes % unit == 0 &&
                                          bytes / unit >= -MAX_STEP && bytes / unit <= MAX_STEP));
    *step = is_small && bytes != 0 ? bytes / unit : 0;
    return is_small;
}

// In elements for a pointer.
static bool step_in(Stride stride, const Type *type, int64_t *step) {
    return small_step(stride, type_is_address(type) ? type_size(type->element) : 1, step);
}

bool step_of(Shape *shape, const Node *expression, const Type *type, int dimension, int64_t *step) {
    const bool varies = uniformity_of(shape->uniformity, expression) & (1U << dimension);
    const Stride stride = stride_of(shape->strides, expression, type, dimension);
    if (!step_in(stride, type, step) ||
        (varies && !type_is_address(type) && !type_is_wide_integer(type)))
        return false;
    const Symbol *symbol = expression_symbol(expression);
    return stride_holds_in(stride, type) ||
           (symbol && type_equal(symbol->type, type) && step_is_shared(shape, symbol));
}

bool step_is_exact(Shape *shape, const Node *expression, const Type *type) {
    FOR_EACH_DIMENSION (dimension, shape->dimensions)
        if (!stride_is_exact(stride_of(shape->strides, expression, type, dimension), type))
            return false;
    return true;
}

bool step_of_address(Shape *shape, const Node *lvalue, int dimension, int64_t *step) {
    const Node *node = node_strip(lvalue);
    *step = 0;
    return (node->kind == NODE_INDEX || node_is_unary(node, OP_DEREFERENCE)) &&
           small_step(stride_of_address(shape->strides, node, dimension), type_size(node->type),
                      step);
}

bool step_space_is_small(AddressSpace space) {
    return space == SPACE_LOCAL || space == SPACE_PRIVATE;
}

bool step_of_address_holds(Shape *shape, const Node *lvalue, int dimension) {
    return step_space_is_small(lvalue->type->space) ||
           stride_of_address(shape->strides, node_strip(lvalue), dimension).wrap > WRAP_AT_32_BITS;
}

// Whether nothing uses the value of an assignment, and it does nothing else.
static bool stands_alone(const Node *write) {
    if (write->kind == NODE_ASSIGN && !effects_is_pure(write->children[RIGHT]))
        return false;
    const Node *user = node_user(write);
    while (node_is_binary(user, OP_COMMA))
        user = node_user(write = user);
    return user->kind == NODE_EXPRESSION ||
           (user->kind == NODE_FOR && node_strip(user->children[FOR_STEP]) == write);
}

// The type of the cell that is accessed at the value, plus some that all items share; or NULL.
static const Type *accessed_cell(const Shape *shape, const Node *value) {
    const Node *user = node_user(value);
    if (user->kind == NODE_CALL)
        return expression_is_vector_access(user) &&
                       node_strip(user->children[user->count - 1]) == value
                   ? value->type->element
                   : NULL;
    if (user->kind == NODE_CAST)
        return expression_is_address(user) && expression_is_address(value)
                   ? accessed_cell(shape, user)
                   : NULL;
    const bool adds = node_is_binary(user, OP_ADD) || node_is_binary(user, OP_SUBTRACT);
    if ((adds || user->kind == NODE_INDEX) &&
        shape_varies(shape, user->children[node_strip(user->children[LEFT]) == value]))
        return NULL;
    if (user->kind != NODE_INDEX && !node_is_unary(user, OP_DEREFERENCE))
        return adds ? accessed_cell(shape, user) : NULL;
    if (node_is_unary(node_user(user), OP_ADDRESS))
        return accessed_cell(shape, node_user(user));
    return effects_use(user) & (USE_READ | USE_WRITE) ? user->type : NULL;
}

bool step_locates_buffer(const Shape *shape, const Symbol *symbol) {
    FOR_EACH (use, &symbol->uses) {
        const Type *cell = accessed_cell(shape, *use);
        if (cell && !step_space_is_small(cell->space))
            return true;
    }
    return false;
}

// Whether a pointer or a long index serves only for accesses that all the items make, in a small
// space. The narrower value that it came from then cannot have wrapped between them.
static bool only_locates(const Shape *shape, const Symbol *symbol) {
    FOR_EACH (use, &symbol->uses) {
        const Node *user = node_user(*use);
        const bool advances =
            user->op == OP_ADD || user->op == OP_SUBTRACT || user->kind != NODE_ASSIGN;
        if ((uniformity_of_control(shape->uniformity, *use) & shape->dimensions) ||
            !(effects_use(*use) & USE_WRITE ? advances : accessed_cell(shape, *use) != NULL))
            return false;
    }
    return !step_locates_buffer(shape, symbol);
}

static bool can_share(Shape *shape, const Symbol *symbol) {
    if (!shape_owns_variable(shape, symbol) ||
        !(symbol->type->kind == TYPE_POINTER || type_is_wide_integer(symbol->type)) ||
        !effects_is_pure(symbol->declaration->children[VARIABLE_INITIALIZER]))
        return false;
    FOR_EACH (use, &symbol->uses)
        if ((effects_use(*use) & USE_WRITE) && !stands_alone(node_user(*use)))
            return false;
    int64_t step = 0;
    FOR_EACH_DIMENSION (dimension, shape_symbol_varies(shape, symbol)) {
        const Stride stride = stride_of_variable(shape->strides, symbol, dimension);
        if (!step_in(stride, symbol->type, &step) ||
            !(stride_holds_in(stride, symbol->type) || only_locates(shape, symbol)))
            return false;
    }
    return true;
}

bool step_is_shared(Shape *shape, const Symbol *symbol) {
    if (!shape_symbol_varies(shape, symbol))
        return false;
    if (!map_has(&shape->stepped, symbol))
        map_put(shape->cx, &shape->stepped, symbol, can_share(shape, symbol) ? shape : NULL);
    return map_get(&shape->stepped, symbol) != NULL;
}

// Strided copies lie far apart, and an int might not hold a multiple of that.
static bool is_far(const Shape *shape, const Node *offset, int dimension, int64_t step) {
    const bool is_counter =
        offset->kind == NODE_NAME && offset->name != shape->merge->axes[dimension].distance->name;
    return step != 1 && step != -1 && offset->kind != NODE_NUMBER && !is_counter;
}

// Whether a signed sum could overflow on the way to that item's value.
static bool must_wrap(Shape *shape, const Node *expression, Node *const *offsets) {
    const Type *type = expression->type;
    FOR_EACH_DIMENSION (dimension, type_is_signed(type) ? ALL_DIMENSIONS : 0) {
        if (!offsets[dimension])
            continue;
        const Stride stride = stride_of(shape->strides, expression, type, dimension);
        const int64_t step = stride.step.constant;
        if (step != 0 &&
            (!stride_is_exact(stride, type) || is_far(shape, offsets[dimension], dimension, step)))
            return true;
    }
    return false;
}

Node *step_shift(Shape *shape, const Node *expression, Node *first, Node *const *offsets) {
    Context *cx = shape->cx;
    const Type *own = type_unqualified(cx, expression->type), *type = own;
    if (must_wrap(shape, expression, offsets))
        type = own->has_device_width ? type_size_t() : type_integer(type_bits(own), false);
    Node *sum = first;
    for (int dimension = GROUP_DIMENSIONS - 1; dimension >= 0; dimension--) {
        int64_t step = 0, constant = 1;
        Node *offset = offsets[dimension];
        if (!offset || !step_of(shape, expression, own, dimension, &step) || step == 0 ||
            (constant_integer(offset, &constant) && constant == 0))
            continue;
        if (is_far(shape, offset, dimension, step))
            offset =
                build_conversion(cx, type_is_address(own) ? type_basic(TYPE_LONG) : type, offset);
        sum = compose_scaled_offset(cx, type == own ? sum : build_conversion(cx, type, sum), step,
                                    offset);
    }
    if (sum != first && type == own && type_is_integer(own) && type_bits(own) == 32 &&
        step_is_exact(shape, expression, own))
        sum->flags |= NODE_UNWRAPPED;
    return type == own ? sum : build_conversion(cx, own, sum);
}

bool step_may_overflow(Shape *shape, const Node *root) {
    Context *cx = shape->cx;
    FOR_EACH_NODE (node, root) {
        const bool computes = node->op == OP_ADD || node->op == OP_SUBTRACT ||
                              node->op == OP_MULTIPLY || node->op == OP_NEGATE ||
                              node->op == OP_INCREMENT || node->op == OP_DECREMENT;
        if (!computes || !node->type || !type_is_signed(node->type) || !shape_varies(shape, node))
            continue;
        const Polynomial value = polynomial_of(cx, node, 0);
        if (expression_is_assignment(node) ||
            (value.count == 1 && value.terms->atoms[0]->node == node) ||
            !range_fits(polynomial_range(cx, value, strides_ranges(shape->strides), NULL),
                        node->type))
            return true;
    }
    return false;
}
