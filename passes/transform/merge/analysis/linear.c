// Values that grow by a constant step from one work-item to the next, such as `y * pitch + x`
// along x. The merged item keeps the first item's value, and adds to it for the others.
#include "passes/transform/merge/analysis/shape.h"

typedef struct Facts {
    Dimensions stepped; // where `steps` holds
    Dimensions assumed; // where it holds for the assignments seen so far
    int64_t steps[GROUP_DIMENSIONS];
    bool is_natural, is_recomputable;
} Facts;

static const Facts *facts_of(Shape *shape, const Symbol *symbol);

static bool varies_along(const Shape *shape, const Node *node, int dimension) {
    return uniformity_of(shape->uniformity, node) & (1U << dimension);
}

// The step of `value` once it is converted to `type`.
static bool converted_step(Shape *shape, const Node *value, const Type *type, int dimension,
                           int64_t *step) {
    if (!linear_step(shape, value, dimension, step))
        return false;
    const Type *from = value->type;
    if (!varies_along(shape, value, dimension))
        return true;
    if (type_is_address(type) || type_is_address(from))
        return type_is_address(type) && type_is_address(from) && type_size(type->element) > 0 &&
               type_size(type->element) == type_size(from->element);
    return wrap_survives(shape, value, type);
}

static bool operand_step(Shape *shape, const Node *operation, uint32_t index, int dimension,
                         int64_t *step) {
    const Node *operand = operation->children[index];
    return type_is_address(operation->type)
               ? linear_step(shape, operand, dimension, step)
               : converted_step(shape, operand, operation->type, dimension, step);
}

static bool is_small_constant(const Node *node, int64_t *value) {
    return constant_integer(node, value) && *value >= -MAX_STEP && *value <= MAX_STEP;
}

// Of the product of the children `first` and `first + 1`.
static bool product_step(Shape *shape, const Node *node, uint32_t first, int dimension,
                         int64_t *step) {
    *step = 0;
    if (!varies_along(shape, node->children[first], dimension) &&
        !varies_along(shape, node->children[first + 1], dimension))
        return true;
    int64_t factor = 0;
    const bool is_left_constant = is_small_constant(node->children[first], &factor);
    if (!is_left_constant && !is_small_constant(node->children[first + 1], &factor))
        return false;
    if (!operand_step(shape, node, first + is_left_constant, dimension, step))
        return false;
    *step *= factor;
    return true;
}

// Shifts and the 24-bit products drop their high bits, where signed * may not overflow.
static bool keeps_high_bits(const Shape *shape, const Node *node) {
    return !type_is_signed(node->type) || wrap_fits(shape, node, node->type);
}

static bool conditional_step(Shape *shape, const Node *node, int dimension, int64_t *step) {
    int64_t other = 0;
    return node->children[IF_THEN] &&
           !varies_along(shape, node->children[IF_CONDITION], dimension) &&
           operand_step(shape, node, IF_THEN, dimension, step) &&
           operand_step(shape, node, IF_ELSE, dimension, &other) && other == *step;
}

static bool binary_step(Shape *shape, const Node *node, int dimension, int64_t *step) {
    int64_t right = 0;
    if (node->op == OP_REMAINDER && (node->flags & NODE_UNIFORM))
        return operand_step(shape, node, LEFT, dimension, step);
    if (node->op == OP_MULTIPLY)
        return product_step(shape, node, LEFT, dimension, step);
    if (node->op != OP_ADD && node->op != OP_SUBTRACT && node->op != OP_SHIFT_LEFT)
        return false;
    if (!operand_step(shape, node, LEFT, dimension, step))
        return false;
    if (node->op == OP_SHIFT_LEFT) {
        if (!constant_integer(node->children[RIGHT], &right) || right < 0 || right > 16)
            return false;
        *step *= INT64_C(1) << right;
        return keeps_high_bits(shape, node);
    }
    if (!operand_step(shape, node, RIGHT, dimension, &right))
        return false;
    *step += node->op == OP_ADD ? right : -right;
    return true;
}

static bool call_step(Shape *shape, const Node *call, int dimension, int64_t *step) {
    int64_t addend = 0;
    *step = 1;
    if (query_is_id(query_of(call).kind))
        return true;
    if (call_is(call, "mad24") && !operand_step(shape, call, 3, dimension, &addend))
        return false;
    if (!call_is(call, "mad24") && !call_is(call, "mul24"))
        return false;
    const bool is_stepped = product_step(shape, call, 1, dimension, step);
    *step += addend;
    return is_stepped && keeps_high_bits(shape, call);
}

static bool name_step(Shape *shape, const Symbol *symbol, int dimension, int64_t *step) {
    const Facts *facts = facts_of(shape, symbol);
    const Dimensions known = symbol == shape->in_question ? facts->assumed : facts->stepped;
    *step = facts->steps[dimension];
    return known & (1U << dimension);
}

static bool unary_step(Shape *shape, const Node *node, int dimension, int64_t *step) {
    if (node->op == OP_ADDRESS)
        return linear_address_step(shape, node->children[OPERAND], dimension, step);
    if (node->op != OP_PLUS && node->op != OP_NEGATE)
        return false;
    const bool is_stepped = operand_step(shape, node, OPERAND, dimension, step);
    *step = node->op == OP_NEGATE ? -*step : *step;
    return is_stepped;
}

static bool varying_step(Shape *shape, const Node *node, int dimension, int64_t *step) {
    if (node->type->kind == TYPE_ARRAY) {
        const bool is_stepped = linear_address_step(shape, node, dimension, step);
        *step *= node->type->length;
        return is_stepped && node->type->length > 0;
    }
    if (node->type->kind != TYPE_POINTER && !type_is_wide_integer(node->type))
        return false;
    switch (node->kind) {
    case NODE_NAME:
        return name_step(shape, node->symbol, dimension, step);
    case NODE_CAST:
        return converted_step(shape, node->children[CAST_OPERAND], node->type, dimension, step);
    case NODE_UNARY:
        return unary_step(shape, node, dimension, step);
    case NODE_BINARY:
        return binary_step(shape, node, dimension, step);
    case NODE_CONDITIONAL:
        return conditional_step(shape, node, dimension, step);
    case NODE_CALL:
        return call_step(shape, node, dimension, step);
    default:
        return false;
    }
}

bool linear_step(Shape *shape, const Node *expression, int dimension, int64_t *step) {
    *step = 0;
    if (!varies_along(shape, expression, dimension))
        return true;
    if (varying_step(shape, node_strip(expression), dimension, step) && *step >= -MAX_STEP &&
        *step <= MAX_STEP)
        return true;
    *step = 0;
    return false;
}

bool linear_address_step(Shape *shape, const Node *lvalue, int dimension, int64_t *step) {
    const Node *node = node_strip(lvalue);
    *step = 0;
    if (!varies_along(shape, node, dimension))
        return true;
    if (node_is_unary(node, OP_DEREFERENCE))
        return linear_step(shape, node->children[OPERAND], dimension, step);
    int64_t index = 0;
    if (node->kind != NODE_INDEX || !type_is_address(node->children[INDEX_BASE]->type) ||
        !linear_step(shape, node->children[INDEX_BASE], dimension, step) ||
        !linear_step(shape, node->children[INDEX_VALUE], dimension, &index))
        return false;
    *step += index;
    return true;
}

Node *linear_shift(Shape *shape, const Node *expression, Node *first, Node *const *offsets) {
    for (int dimension = GROUP_DIMENSIONS - 1; dimension >= 0; dimension--) {
        int64_t step = 0;
        Node *offset = offsets[dimension];
        if (!offset || !linear_step(shape, expression, dimension, &step) || step == 0)
            continue;
        // Strided copies lie far apart, and an int might not hold a multiple of that.
        const bool is_near = offset->kind == NODE_NUMBER ||
                             (offset->kind == NODE_NAME &&
                              offset->name != shape->merge->axes[dimension].distance->name);
        if (step != 1 && step != -1 && !is_near)
            offset = build_conversion(shape->cx,
                                      type_is_address(expression->type)
                                          ? type_basic(TYPE_LONG)
                                          : type_unqualified(shape->cx, expression->type),
                                      offset);
        first = compose_scaled_offset(shape->cx, first, step, offset);
    }
    return first;
}

static bool is_natural_product(Shape *shape, const Node *left, const Node *right) {
    const bool is_left_natural = linear_is_natural(shape, left);
    const bool is_right_natural = linear_is_natural(shape, right);
    if (is_left_natural == is_right_natural)
        return is_left_natural;
    // An id times a pitch. A signed one may be negative, and take the later rows below zero.
    int64_t constant = 0;
    return !constant_integer(left, &constant) && !constant_integer(right, &constant) &&
           !type_is_signed((is_left_natural ? right : left)->type);
}

bool linear_is_natural(Shape *shape, const Node *expression) {
    const Node *node = node_strip(expression);
    int64_t constant = 0;
    if (!type_is_integer(node->type))
        return false;
    if (constant_integer(node, &constant))
        return constant >= 0 && constant <= MAX_STEP;
    if (node->kind == NODE_NAME)
        return facts_of(shape, node->symbol)->is_natural;
    if (node->kind == NODE_CAST)
        return linear_is_natural(shape, node->children[CAST_OPERAND]);
    if (node_is_binary(node, OP_ADD))
        return linear_is_natural(shape, node->children[LEFT]) &&
               linear_is_natural(shape, node->children[RIGHT]);
    if (node_is_binary(node, OP_MULTIPLY))
        return is_natural_product(shape, node->children[LEFT], node->children[RIGHT]);
    return query_of(node).kind != QUERY_NONE;
}

// `int += size_t` adds in size_t, and converts the sum back.
static bool may_wrap_by(const Shape *shape, const Symbol *symbol, const Node *increment) {
    const Type *type = symbol->type;
    return type_is_signed(type) && !map_has(&shape->indices, symbol) &&
           !type_equal(type_common(shape->cx, type, increment->type), type);
}

// Takes one more value of the variable into account; `is_increment` if it is added to it.
static void meet_value(Shape *shape, const Symbol *symbol, Facts *facts, const Node *value,
                       bool is_increment, Dimensions *failed) {
    const bool is_usable =
        effects_is_pure(value) &&
        (type_is_integer(value->type) || (!is_increment && type_is_address(value->type)));
    FOR_EACH_DIMENSION (dimension, ALL_DIMENSIONS) {
        const Dimensions bit = 1U << dimension;
        int64_t step = 0;
        if (is_increment) {
            const bool keeps_step = is_usable && !varies_along(shape, value, dimension) &&
                                    !may_wrap_by(shape, symbol, value);
            *failed |= keeps_step ? 0 : bit;
        } else if (!is_usable || !converted_step(shape, value, symbol->type, dimension, &step) ||
                   ((facts->assumed & bit) && step != facts->steps[dimension])) {
            *failed |= bit;
        } else {
            facts->steps[dimension] = step;
            facts->assumed |= bit;
        }
    }
}

// Whether nothing uses the value of an assignment.
static bool stands_alone(const Node *write) {
    const Node *user = node_user(write);
    while (node_is_binary(user, OP_COMMA))
        user = node_user(write = user);
    return user->kind == NODE_EXPRESSION ||
           (user->kind == NODE_FOR && node_strip(user->children[FOR_STEP]) == write);
}

static void meet_write(Shape *shape, const Symbol *symbol, Facts *facts, const Node *write,
                       Dimensions *failed) {
    const bool is_increment = write->op == OP_ADD || write->op == OP_SUBTRACT;
    if (!expression_is_assignment(write) || !stands_alone(write) ||
        (write->kind == NODE_ASSIGN && write->op != OP_NONE && !is_increment))
        *failed = ALL_DIMENSIONS;
    else if (write->kind == NODE_ASSIGN)
        meet_value(shape, symbol, facts, write->children[RIGHT], is_increment, failed);
}

static bool only_grows(Shape *shape, const Symbol *symbol) {
    FOR_EACH (use, &symbol->uses) {
        const Node *write = node_user(*use);
        if ((effects_use(*use) & USE_WRITE) && write->op != OP_INCREMENT &&
            !(write->op == OP_ADD && linear_is_natural(shape, write->children[RIGHT])))
            return false;
    }
    return true;
}

static void find_steps(Shape *shape, const Symbol *symbol, Facts *facts) {
    const Node *initializer = symbol->declaration->children[VARIABLE_INITIALIZER];
    if (node_is(initializer, NODE_INITIALIZERS))
        return;
    Dimensions failed = map_has(&shape->apart, symbol) ? ALL_DIMENSIONS : 0;
    if (initializer)
        meet_value(shape, symbol, facts, initializer, false, &failed);
    FOR_EACH (use, &symbol->uses)
        if (effects_use(*use) & USE_WRITE)
            meet_write(shape, symbol, facts, node_user(*use), &failed);
    facts->stepped = facts->assumed & ~failed;
    facts->is_natural =
        initializer && linear_is_natural(shape, initializer) && only_grows(shape, symbol);
}

// Whether only the head of a loop around `place` ever changes the variable.
static bool is_steady_at(const Symbol *symbol, const Node *place) {
    if (symbol->is_escaped && symbol->type->space == SPACE_PRIVATE)
        return false;
    if (!symbol->is_changed || symbol->type->space != SPACE_PRIVATE)
        return true;
    FOR_EACH (use, &symbol->uses) {
        if (!(effects_use(*use) & USE_WRITE))
            continue;
        const Node *loop = node_statement(*use);
        if (node_is(loop->parent, NODE_FOR) && loop == loop->parent->children[FOR_INIT])
            loop = loop->parent;
        if (loop->kind != NODE_FOR || !node_contains(loop_body(loop), place))
            return false;
    }
    return true;
}

static bool can_recompute(Shape *shape, const Symbol *symbol) {
    const Node *declaration = symbol->declaration;
    const Node *initializer = declaration->children[VARIABLE_INITIALIZER];
    if (symbol->is_changed || map_has(&shape->hidden, symbol) || !initializer ||
        !node_is_expression(initializer) ||
        (effects_of(initializer) & (EFFECTS_SIDE | EFFECTS_READ)))
        return false;
    FOR_EACH_NODE (node, initializer) {
        if (node->kind == NODE_BLOCK_VALUE || (node->kind == NODE_CALL && !call_builtin(node)))
            return false;
        const Symbol *operand = node->kind == NODE_NAME ? node->symbol : NULL;
        if (!operand)
            continue;
        if (map_has(&shape->hidden, operand) || !is_steady_at(operand, declaration))
            return false;
        if (shape_symbol_varies(shape, operand) && !linear_is_stepped(shape, operand) &&
            !linear_is_recomputable(shape, operand))
            return false;
    }
    return true;
}

static const Facts *facts_of(Shape *shape, const Symbol *symbol) {
    Facts *facts = map_get(&shape->facts, symbol);
    if (facts)
        return facts;
    facts = NEW(shape->cx, Facts);
    map_put(shape->cx, &shape->facts, symbol, facts);
    const Type *type = symbol->type;
    if (symbol->kind != SYMBOL_VARIABLE || symbol->is_file_scope || symbol->is_escaped ||
        type->is_volatile || type->space != SPACE_PRIVATE ||
        shape_divergence(shape, symbol->declaration->parent).is_in_tail)
        return facts;
    // Only a variable's own assignments may lean on what is assumed of it so far.
    const Symbol *outer = shape->in_question;
    shape->in_question = symbol;
    if (type->kind == TYPE_POINTER || type_is_wide_integer(type))
        find_steps(shape, symbol, facts);
    if (type->kind == TYPE_POINTER || type_is_integer(type_lane(type)))
        facts->is_recomputable = can_recompute(shape, symbol);
    shape->in_question = outer;
    return facts;
}

bool linear_is_stepped(Shape *shape, const Symbol *symbol) {
    const Dimensions varies = shape_symbol_varies(shape, symbol);
    return varies && !(varies & ~facts_of(shape, symbol)->stepped);
}

bool linear_is_recomputable(Shape *shape, const Symbol *symbol) {
    return facts_of(shape, symbol)->is_recomputable;
}
