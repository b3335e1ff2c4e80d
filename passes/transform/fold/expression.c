// Walks an expression from the top, and puts digits in place of the largest constant parts that
// read better that way.
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "frontend/sema/builtin.h"
#include "passes/analysis/contraction.h"
#include "passes/transform/fold/folder.h"

// ---- Types ----

static bool keeps_common_type(Folder *folder, const Type *old, const Type *type,
                              const Node *other) {
    if (type_is_address(other->type))
        return true;
    return type_is_arithmetic(other->type) &&
           type_equal(type_common(folder->cx, old, other->type),
                      type_common(folder->cx, type, other->type));
}

static bool operator_accepts(Folder *folder, const Node *user, bool is_left, const Type *type) {
    const Type *old = user->children[is_left ? LEFT : RIGHT]->type;
    const Node *other = user->children[is_left ? RIGHT : LEFT];
    switch (user->op) {
    case OP_NONE:
    case OP_AND:
    case OP_OR:
        return type_is_arithmetic(other->type);
    case OP_COMMA:
        return false;
    case OP_SHIFT_LEFT:
    case OP_SHIFT_RIGHT:
        return type_is_integer(other->type) &&
               (!is_left || type_equal(type_promoted(old), type_promoted(type)));
    default:
        return keeps_common_type(folder, old, type, other);
    }
}

bool fold_accepts_type(Folder *folder, const Node *expression, const Type *type) {
    if (!type_is_integer(expression->type) || !type_is_integer(type))
        return false;
    const Node *user = node_user(expression);
    switch (user->kind) {
    case NODE_INDEX:
    case NODE_IF:
    case NODE_WHILE:
    case NODE_DO:
    case NODE_FOR:
        return true;
    case NODE_CONDITIONAL:
        return user->children[IF_THEN] && node_contains(user->children[IF_CONDITION], expression);
    case NODE_CAST:
    case NODE_VARIABLE:
        return node_converts_to_scalar(user);
    case NODE_RETURN:
        return type_is_arithmetic(folder->run->function->type->element);
    case NODE_UNARY:
        return type_equal(type_promoted(expression->type), type_promoted(type));
    case NODE_ASSIGN:
    case NODE_BINARY:
        return operator_accepts(folder, user, node_contains(user->children[LEFT], expression),
                                type);
    default:
        return false;
    }
}

// `lid < 256` means what `lid < (size_t)256` does, as long as neither side is negative.
static bool is_compared_with_natural(Folder *folder, const Node *expression) {
    const Node *user = node_user(expression);
    if (!expression_is_comparison(user))
        return false;
    const Node *other = user->children[node_contains(user->children[LEFT], expression)];
    return type_is_integer(other->type) && range_of(folder->ranges, other).least >= 0;
}

// ---- Digits ----

static bool is_literal(const Node *node) {
    node = node_strip(node);
    if (node->kind == NODE_VECTOR)
        return true; // its elements are folded one by one
    if (node->kind == NODE_CAST && (node->type->kind == TYPE_VECTOR || !spelling_is_touched(node)))
        node = node_strip(node->children[CAST_OPERAND]);
    if (node_is_unary(node, OP_NEGATE))
        node = node_strip(node->children[OPERAND]);
    return node->kind == NODE_NUMBER;
}

static bool has_few_digits(Value value) {
    char digits[32];
    snprintf(digits, sizeof digits, "%.6g", value.real);
    return value.type->kind == TYPE_FLOAT ? strtof(digits, NULL) == (float)value.real
                                          : strtod(digits, NULL) == value.real;
}

static bool reads_well(const Folder *folder, const Node *node, const Constant *constant) {
    const Type *lane = type_lane(node->type);
    if (!type_is_floating(lane))
        return true;
    if (lane->kind == TYPE_DOUBLE && folder->cx->options->single_precision_constant)
        return false;
    for (int i = 0; i < type_width(node->type); i++)
        if (!isfinite(constant->lanes[i].real) ||
            (node->kind != NODE_INDEX && !has_few_digits(constant->lanes[i])))
            return false;
    return true;
}

static Node *build_hexadecimal(Context *cx, Value value) {
    const char *suffix = value.type->kind == TYPE_UINT ? "u" : "";
    Node *number = build_int(cx, 0);
    number->name =
        name_of(cx, string_format(cx, "0x%" PRIx64 "%s", (uint64_t)value.integer, suffix));
    number->type = value.type;
    return number;
}

// NULL if there is no way to write it.
static Node *build_scalar(Folder *folder, const Node *node, Value value, unsigned ingredients) {
    const Type *plain = type_basic(TYPE_INT);
    if (!type_is_integer(value.type))
        return build_value(folder->cx, value);
    const bool is_small =
        value.integer <= INT32_MAX && value.integer > (type_is_signed(value.type) ? INT32_MIN : -1);
    if (is_small && (fold_accepts_type(folder, node, plain) ||
                     (value.integer >= 0 && is_compared_with_natural(folder, node))))
        value = value_of_integer(plain, value.integer);
    if (value.type->is_enum)
        return NULL;
    const bool has_32_bits = value.type->kind == TYPE_INT || value.type->kind == TYPE_UINT;
    if ((ingredients & FROM_HEXADECIMAL) && has_32_bits && value.integer > 9)
        return build_hexadecimal(folder->cx, value);
    return build_value(folder->cx, value);
}

static Node *build_constant(Folder *folder, const Node *node, const Constant *constant) {
    Context *cx = folder->cx;
    if (node->type->kind != TYPE_VECTOR)
        return build_scalar(folder, node, constant->lanes[0], constant->ingredients);
    Nodes elements = {0};
    bool is_splat = true;
    for (int i = 0; i < type_width(node->type); i++) {
        Value value = constant->lanes[i];
        if (type_is_integer(value.type))
            value.type = type_promoted(value.type);
        VECTOR_PUSH(cx, &elements, build_value(cx, value));
        is_splat = is_splat && node_equal(elements.items[0], elements.items[i]);
    }
    if (is_splat)
        elements.count = 1;
    return build_vector(cx, type_unqualified(cx, node->type), &elements);
}

// ---- What is worth folding ----

static bool is_worth_naming_value(const Folder *folder, const Node *name, unsigned ingredients) {
    const Symbol *symbol = name->symbol;
    if (symbol->kind == SYMBOL_ENUMERATOR || symbol->kind == SYMBOL_CONSTANT ||
        symbol->is_file_scope || name->type->kind == TYPE_VECTOR)
        return false;
    // `best = max(best, x)` is clearer than `best = max(0, x)`.
    const Node *statement = node_statement(name);
    if (symbol->is_changed && statement->kind == NODE_EXPRESSION &&
        effects_writes(statement, symbol))
        return false;
    // The names of thresholds, gains and bit patterns say more than their digits.
    const bool is_count = type_is_integer(name->type) && !(ingredients & FROM_HEXADECIMAL);
    return (folder->scope == FOLD_ALL && (is_count || (ingredients & FROM_OPTION))) ||
           ((ingredients & FROM_PASS) && !(ingredients & (FROM_NAME | FROM_OPTION)));
}

static bool is_worth_folding(const Folder *folder, const Node *node, unsigned ingredients) {
    const Name *macro = spelling_macro(folder->cx, node);
    if (macro && !(ingredients & FROM_PASS) && node->kind != NODE_INDEX)
        return folder->scope == FOLD_ALL && !(ingredients & FROM_PREDEFINED) &&
               spelling_is_option(folder->cx, macro);
    if (is_literal(node) || ((ingredients & FROM_PREDEFINED) && !expression_is_truth(node)))
        return false;
    if (node->kind == NODE_NAME)
        return is_worth_naming_value(folder, node, ingredients);
    if (folder->scope == FOLD_ALL || (folder->scope == FOLD_OPTIONS && (ingredients & FROM_OPTION)))
        return true;
    if (!spelling_is_touched(node) && !(ingredients & FROM_PASS))
        return false;
    // `2 * WIDTH + x` keeps its name, but `taps[RADIUS - 1]` is better as `taps[0]`.
    return !(ingredients & (FROM_NAME | FROM_OPTION)) || expression_is_truth(node) ||
           node_is(node_user(node), NODE_INDEX);
}

// Whether digits in its place would change what a driver fuses: it is such a product, or the
// conversion that keeps one from being a constant.
static bool keeps_fusion(const Node *node) {
    const Node *product = contraction_product(node), *user = node_user(node);
    if (product && contraction_must_stay(product))
        return true;
    return call_builtin(node) && string_starts_with(call_name(node), "convert_") &&
           contraction_must_stay(user);
}

static Node *replace_by_digits(Folder *folder, Node *node, const Constant *constant) {
    Node *digits = build_constant(folder, node, constant);
    const bool is_same = digits && !spelling_macro(folder->cx, node) && node_equal(digits, node);
    const bool is_longer = digits && node->type->kind == TYPE_VECTOR &&
                           !spelling_is_touched(node) && digits->count > 2 &&
                           node_size(digits) > node_size(node);
    if (!digits || is_same || is_longer || !fold_begin(folder, node, "constants folded"))
        return node;
    fold_drop(folder, node);
    return edit_replace(folder->cx, node, digits);
}

// Returns the node that stands in its place.
static Node *fold_if_constant(Folder *folder, Node *node) {
    if (node->kind == NODE_NUMBER && folder->scope != FOLD_ALL)
        return node;
    Constant constant;
    if (!fold_evaluate(folder, node, &constant) ||
        !is_worth_folding(folder, node, constant.ingredients) ||
        !reads_well(folder, node, &constant) || keeps_fusion(node))
        return node;
    return replace_by_digits(folder, node, &constant);
}

// ---- Conditions ----

static bool compare_ranges(Operator op, Range left, Range right, bool *holds) {
    if (op == OP_GREATER || op == OP_LESS_EQUAL)
        return compare_ranges(operator_mirror(op), right, left, holds);
    const bool is_below = left.most < right.least;
    if (op == OP_LESS || op == OP_GREATER_EQUAL) {
        *holds = is_below == (op == OP_LESS);
        return is_below || left.least >= right.most;
    }
    *holds = op == OP_NOT_EQUAL;
    return is_below || right.most < left.least;
}

// `lid < 0`, once unrolling has made the bound a number.
static bool decide_by_ranges(Folder *folder, const Node *node, bool *holds) {
    if (!expression_is_comparison(node) || !spelling_is_touched(node))
        return false;
    const Node *left = node->children[LEFT], *right = node->children[RIGHT];
    if (!type_is_integer(left->type) || !type_is_integer(right->type))
        return false;
    const Type *compared = type_common(folder->cx, left->type, right->type);
    const Range first = range_of(folder->ranges, left), second = range_of(folder->ranges, right);
    return range_fits(first, compared) && range_fits(second, compared) &&
           compare_ranges(node->op, first, second, holds) && effects_is_pure(node);
}

bool fold_decides(Folder *folder, const Node *condition, bool *holds) {
    Constant constant;
    if (!type_is_arithmetic(condition->type) || !fold_evaluate(folder, condition, &constant))
        return false;
    *holds = value_is_true(constant.lanes[0]);
    return folder->scope != FOLD_TOUCHED || spelling_is_new_here(condition) ||
           (constant.ingredients & FROM_PASS);
}

// ---- The walk ----

static void fold_place(Folder *folder, Node *place) {
    if (place->kind == NODE_PAREN || (place->kind == NODE_MEMBER && place->op == OP_DOT)) {
        fold_place(folder, place->children[OPERAND]);
    } else if (place->kind == NODE_INDEX) {
        Node *base = place->children[INDEX_BASE];
        if (base->type->kind == TYPE_VECTOR)
            fold_place(folder, base);
        else
            fold_expression(folder, base);
        fold_expression(folder, place->children[INDEX_VALUE]);
    } else if (place->kind != NODE_NAME) {
        FOR_EACH_CHILD (child, place)
            if (node_is_expression(child))
                child = fold_expression(folder, child);
    }
}

static void fold_if_reached(Folder *folder, Node *expression) {
    const size_t mark = facts_mark(folder);
    fold_expression(folder, expression);
    facts_forget_since(folder, mark);
}

bool fold_condition(Folder *folder, Node *condition, bool *holds) {
    if (fold_decides(folder, condition, holds))
        return true;
    const EditMark mark = edit_mark(folder->cx);
    condition = fold_expression(folder, condition);
    return edit_mark(folder->cx) != mark && fold_decides(folder, condition, holds);
}

// A driver fuses `(1 ? a * b : d) + c`, and not `(on ? a * b : d) + c`. So where another pass has
// made the condition constant, the product gets a conversion that changes nothing but hides it.
static Node *fold_to_product(Folder *folder, Node *choice, Node *product, const char *remark) {
    Context *cx = folder->cx;
    const Type *type = product->type;
    const bool must_hide = folder->scope == FOLD_TOUCHED;
    if (!type_equal(type, choice->type) ||
        (must_hide && type->kind == TYPE_DOUBLE && !expression_needs_double(product)) ||
        !fold_begin(folder, choice, "%s", remark))
        return choice;
    fold_drop(folder, choice);
    product = spelling_bare(cx, product);
    const char *conversion = string_format(cx, "convert_%s", type_builtin_name(cx, type));
    return edit_replace(cx, choice,
                        must_hide ? build_builtin_call(cx, conversion, &(Nodes){&product, 1, 1})
                                  : product);
}

static Node *fold_to_arm(Folder *folder, Node *choice, bool holds) {
    const size_t mark = facts_mark(folder);
    Node *arm = fold_expression(folder, choice->children[holds ? IF_THEN : IF_ELSE]);
    const char *remark = holds ? "the condition is always true" : "the condition is never true";
    Node *result = contraction_product(choice) && contraction_other_term(choice)
                       ? fold_to_product(folder, choice, arm, remark)
                       : fold_to_operand(folder, choice, arm, remark);
    // A choice that stays is evaluated again, and must not be decided by what its arm assigned.
    if (result == choice)
        facts_forget_since(folder, mark);
    return result;
}

static Node *fold_conditional(Folder *folder, Node *node) {
    bool holds = false;
    if (!node->children[IF_THEN]) {
        facts_forget_assigned(folder, node);
    } else if (fold_condition(folder, node->children[IF_CONDITION], &holds)) {
        return fold_to_arm(folder, node, holds);
    } else {
        fold_if_reached(folder, node->children[IF_THEN]);
        fold_if_reached(folder, node->children[IF_ELSE]);
    }
    return node;
}

static void fold_operands(Folder *folder, Node *node) {
    if (expression_is_assignment(node)) {
        fold_place(folder, node->children[LEFT]);
        if (node->kind == NODE_ASSIGN)
            fold_expression(folder, node->children[RIGHT]);
        facts_assign(folder, node);
    } else if (node->op == OP_ADDRESS) {
        fold_place(folder, node->children[OPERAND]);
    } else if (expression_is_logical(node)) {
        fold_expression(folder, node->children[LEFT]);
        fold_if_reached(folder, node->children[RIGHT]);
    } else if (node->kind == NODE_BLOCK_VALUE) {
        facts_forget_assigned(folder, node);
    } else if (node->kind != NODE_SIZEOF) {
        for (uint32_t i = 0; i < node->count; i++) {
            Node *child = node->children[i];
            if (node_is_expression(child) || child->kind == NODE_INITIALIZERS ||
                child->kind == NODE_DESIGNATED)
                fold_expression(folder, child);
        }
    }
}

Node *fold_expression(Folder *folder, Node *node) {
    if (!node_is_expression(node)) {
        fold_operands(folder, node); // a list of initializers
        return node;
    }
    Node *result = node->kind == NODE_PAREN ? node : fold_if_constant(folder, node);
    if (result != node || node->count == 0)
        return result;

    const EditMark mark = edit_mark(folder->cx);
    if (node->kind == NODE_CONDITIONAL)
        result = fold_conditional(folder, node);
    else
        fold_operands(folder, node);
    if (result == node)
        result = fold_algebra(folder, node);

    bool holds = false;
    if (decide_by_ranges(folder, result, &holds))
        return replace_by_digits(folder, result,
                                 &(Constant){.lanes = {value_of_integer(result->type, holds)}});
    const bool may_be_constant = edit_mark(folder->cx) != mark && result->kind != NODE_PAREN;
    return may_be_constant ? fold_if_constant(folder, result) : result;
}
