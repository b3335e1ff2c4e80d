// The range analysis counts on signed arithmetic not to overflow, so it is asked only about values
// that come from none that may.
#include "passes/analysis/overflow.h"

#include "frontend/sema/builtin.h"
#include "frontend/sema/constant.h"
#include "frontend/support/map.h"
#include "frontend/syntax/quote.h"
#include "frontend/tree/build.h"
#include "frontend/tree/edit.h"
#include "passes/analysis/effects.h"

// Of nodes, which bounds the time however variables are chained.
enum { FUEL = 200 };

// ---- Types ----

static bool is_increment(const Node *node) {
    return node->op == OP_INCREMENT || node->op == OP_DECREMENT;
}

// The type in which the node adds, subtracts, multiplies or negates; NULL if it does none of these.
static const Type *arithmetic_type(Context *cx, const Node *node) {
    const bool is_operation = node->kind == NODE_BINARY || node->kind == NODE_ASSIGN ||
                              node->kind == NODE_UNARY || node->kind == NODE_POSTFIX;
    const bool grows = node->op == OP_ADD || node->op == OP_SUBTRACT || node->op == OP_MULTIPLY ||
                       node->op == OP_NEGATE || is_increment(node);
    if (!is_operation || !grows)
        return NULL;
    const Type *common =
        node->kind == NODE_ASSIGN ? type_common(cx, node->type, node->children[RIGHT]->type) : NULL;
    return common ? common : node->type;
}

bool overflow_is_conceivable(Context *cx, const Node *node) {
    const Type *type = arithmetic_type(cx, node);
    return type && (type->kind == TYPE_UNKNOWN || type->kind == TYPE_POINTER || type->is_enum ||
                    (type_is_signed(type_lane(type)) &&
                     (type->kind == TYPE_VECTOR || type_bits(type) >= 32)));
}

static bool is_dropped(const Node *value) {
    const Node *user = node_user(value);
    if (node_is_binary(user, OP_COMMA))
        return node_strip(user->children[LEFT]) == value || is_dropped(user);
    return node_is(user, NODE_EXPRESSION) ||
           (node_is(user, NODE_FOR) && node_strip(user->children[FOR_STEP]) == value);
}

bool overflow_is_avoidable(Context *cx, const Node *node) {
    const Type *type = arithmetic_type(cx, node);
    if (!type_is_signed(type_lane(type)) || type->is_enum ||
        expression_is_address(node->children[OPERAND]))
        return false;
    if (is_increment(node) && !is_dropped(node))
        return false;
    return type->kind != TYPE_VECTOR || !expression_is_assignment(node) ||
           effects_is_pure(node->children[OPERAND]);
}

// ---- Ranges ----

typedef struct Search {
    Context *cx;
    Ranges *ranges;
    int fuel;
} Search;

static bool may_overflow(Search *search, const Node *node);
static bool is_sure(Search *search, const Node *root);

static bool is_sure_variable(Search *search, const Symbol *symbol) {
    return !symbol_may_change(symbol) &&
           (symbol->kind != SYMBOL_VARIABLE || !symbol->declaration ||
            is_sure(search, symbol->declaration->children[VARIABLE_INITIALIZER]));
}

// Whether its range holds though it is speculated. What is loaded is bounded by its type alone.
static bool is_sure(Search *search, const Node *root) {
    for (const Node *node = root; node;) {
        const Symbol *symbol = node->kind == NODE_NAME ? node->symbol : NULL;
        if (--search->fuel < 0 || may_overflow(search, node) ||
            (symbol && symbol_is_private(symbol) && !is_sure_variable(search, symbol)))
            return false;
        node = node->kind == NODE_INDEX ? node_skip(root, node) : node_next(root, node);
    }
    return true;
}

static Range sure_range(Search *search, const Node *expression);

// Of an operation that is no assignment, in exact arithmetic.
static Range exact_range(Search *search, const Node *node) {
    const Range minus = {-1, -1}, left = sure_range(search, node->children[OPERAND]);
    if (node->op == OP_NEGATE)
        return range_multiply(left, minus);
    const Range right = sure_range(search, node->children[RIGHT]);
    return node->op == OP_MULTIPLY
               ? range_multiply(left, right)
               : range_add(left, node->op == OP_ADD ? right : range_multiply(right, minus));
}

static Range sure_range(Search *search, const Node *expression) {
    const Node *node = node_strip(expression);
    int64_t constant;
    if (type_is_integer(node->type) && constant_integer(node, &constant))
        return (Range){constant, constant};
    const Range whole = range_of_type(type_lane(node->type));
    if (--search->fuel < 0 || !type_is_integer(type_lane(node->type)))
        return whole;
    const bool computes = arithmetic_type(search->cx, node) && !expression_is_assignment(node);
    if (computes || node->kind == NODE_CAST) {
        const Range range =
            computes ? exact_range(search, node) : sure_range(search, node->children[CAST_OPERAND]);
        if (range_fits(range, type_lane(node->type)))
            return range;
    }
    return !computes && search->ranges && is_sure(search, node) ? range_of(search->ranges, node)
                                                                : whole;
}

static bool may_overflow(Search *search, const Node *node) {
    if (!overflow_is_conceivable(search->cx, node))
        return false;
    FOR_EACH_CHILD (operand, node)
        if (type_is_floating(type_lane(operand->type)) || expression_is_address(operand))
            return false;
    return expression_is_assignment(node) || !type_is_integer(type_lane(node->type)) ||
           !range_fits(exact_range(search, node), type_lane(node->type));
}

bool overflow_is_possible(Context *cx, Ranges *ranges, const Node *node) {
    return may_overflow(&(Search){cx, ranges, FUEL}, node);
}

// ---- Find ----

static bool is_evaluated_by(const Node *known, const Node *node) {
    if (!known || known->kind == NODE_SIZEOF)
        return false;
    if (known->kind == node->kind && node_equal(known, node))
        return true;
    if (node_is_choice(known))
        return is_evaluated_by(known->children[0], node);
    FOR_EACH_CHILD (part, known)
        if (is_evaluated_by(part, node))
            return true;
    return false;
}

Nodes overflow_find(Context *cx, Ranges *ranges, const Node *root, const Node *known) {
    Nodes found = {0};
    for (Node *node = (Node *)root; node;) {
        const bool is_possible = overflow_is_possible(cx, ranges, node);
        const bool is_known = is_possible && is_evaluated_by(known, node);
        if (is_possible && !is_known)
            VECTOR_PUSH(cx, &found, node);
        node = is_known ? node_skip(root, node) : effects_next(root, node);
    }
    return found;
}

// ---- Rewrite ----

static const Type *unsigned_type(Context *cx, const Type *type) {
    if (type->has_device_width)
        return type_size_t();
    return type_vector(cx, type_integer(type_bits(type_lane(type)), false), type_width(type));
}

static Node *reinterpret(Context *cx, const Type *type, Node *value) {
    if (value->type->kind != TYPE_VECTOR)
        return quote_expression(cx, "($1)$2", build_type(cx, type_lane(type)), value);
    return build_reinterpretation(cx, type, value);
}

// Vectors do not convert by themselves, so each such operand is reinterpreted.
static Node *unsigned_vector(Context *cx, const Node *node, const Type *type) {
    Node *operands[2] = {node->children[LEFT], NULL};
    if (node->op != OP_NEGATE)
        operands[RIGHT] =
            is_increment(node) ? reinterpret(cx, type, build_int(cx, 1)) : node->children[RIGHT];
    for (int i = 0; i < 2 && operands[i]; i++) {
        const Node *inner = node_strip(operands[i]);
        const Builtin *builtin = call_builtin(inner);
        if (builtin && builtin->family == BUILTIN_REINTERPRET &&
            type_equal(inner->children[1]->type, type))
            operands[i] = inner->children[1];
        else if (inner->type->kind == TYPE_VECTOR)
            operands[i] = reinterpret(cx, type, node_strip(operands[i]));
    }
    if (node->op == OP_NEGATE)
        return build_unary(cx, OP_NEGATE, operands[LEFT]);
    const Operator step = node->op == OP_INCREMENT ? OP_ADD : OP_SUBTRACT;
    return build_binary(cx, is_increment(node) ? step : node->op, operands[LEFT], operands[RIGHT]);
}

static void make_vector_unsigned(Context *cx, Node *node, const Type *type) {
    Node *value =
        reinterpret(cx, type_unqualified(cx, node->type), unsigned_vector(cx, node, type));
    edit_replace(cx, node,
                 expression_is_assignment(node)
                     ? build_assign(cx, OP_NONE, node->children[OPERAND], value)
                     : value);
}

// An operation whose user is made unsigned too hands its result on as it is.
void overflow_make_unsigned(Context *cx, const Nodes *operations) {
    Map types = {0}, fed = {0};
    FOR_EACH (node, operations)
        map_put(cx, &types, *node, (void *)unsigned_type(cx, arithmetic_type(cx, *node)));
    for (size_t i = operations->count; i--;) {
        Node *node = operations->items[i], *user = node_user(node);
        const Type *type = map_get(&types, node), *own = type_unqualified(cx, node->type);
        if (type->kind == TYPE_VECTOR) {
            make_vector_unsigned(cx, node, type);
            continue;
        }
        if (is_increment(node)) {
            edit_replace(cx, node,
                         build_assign(cx, node->op == OP_INCREMENT ? OP_ADD : OP_SUBTRACT,
                                      node->children[OPERAND],
                                      build_value(cx, value_of_integer(type, 1))));
            continue;
        }
        Node *operand = node->children[node->kind == NODE_ASSIGN ? RIGHT : LEFT];
        if (!map_has(&fed, node))
            edit_replace(cx, operand, reinterpret(cx, type, operand));
        if (node->kind == NODE_ASSIGN)
            continue;
        if (map_get(&types, user) == type)
            map_add(cx, &fed, user);
        else
            edit_replace(cx, node, reinterpret(cx, own, node));
    }
}

Node *overflow_avoid(Context *cx, Ranges *ranges, const Node *expression) {
    if (!expression || overflow_find(cx, ranges, expression, NULL).count == 0)
        return (Node *)expression;
    Node *holder = quote_statement(cx, "$1;", node_clone(cx, expression));
    const Nodes found = overflow_find(cx, ranges, holder, NULL);
    Nodes avoidable = {0};
    FOR_EACH (node, &found)
        if (overflow_is_avoidable(cx, *node))
            VECTOR_PUSH(cx, &avoidable, *node);
    overflow_make_unsigned(cx, &avoidable);
    return node_clone(cx, holder->children[OPERAND]);
}
