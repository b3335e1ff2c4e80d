// Constant expressions, a lane at a time. Beyond what a compiler must evaluate, this knows
// variables, vectors and tables, and it notes what went into the value.
#include <math.h>

#include "passes/transform/fold/folder.h"

// Bounds the time for one question, so that asking at every node of a long chain stays linear.
enum { EVALUATION_FUEL = 200 };

static bool evaluate(Evaluation *evaluation, const Node *node, int lane, Value *result);

static bool is_numeric(const Type *type) {
    return type && type_is_arithmetic(type_lane(type)) && type_lane(type)->kind != TYPE_HALF;
}

bool evaluate_lane(Evaluation *evaluation, const Node *expression, const Type *type, int lane,
                   Value *result) {
    if (!is_numeric(type) || !is_numeric(expression->type))
        return false;
    const bool is_vector = expression->type->kind == TYPE_VECTOR;
    // A true bool becomes -1 in a vector.
    if (expression->type->kind == TYPE_BOOL && type->kind == TYPE_VECTOR)
        return false;
    if (is_vector && type_width(expression->type) != type_width(type))
        return false;
    // A narrow lane is computed as an int, and wraps in its own type before it goes anywhere.
    Value value;
    return evaluate(evaluation, expression, is_vector ? lane : 0, &value) &&
           value_convert(value, type_lane(expression->type), &value) &&
           value_convert(value, type_lane(type), result);
}

static bool evaluate_own(Evaluation *evaluation, const Node *node, int lane, Value *result) {
    return evaluate_lane(evaluation, node, node->type, lane, result);
}

static void note_spelling(Evaluation *evaluation, const Node *leaf) {
    switch (spelling_of(evaluation->folder->cx, leaf)) {
    case SPELLED_BY_PASS:
        evaluation->ingredients |= FROM_PASS;
        break;
    case SPELLED_IN_MACRO:
        evaluation->ingredients |= FROM_NAME;
        break;
    case SPELLED_IN_OPTION:
        evaluation->ingredients |= FROM_OPTION;
        break;
    case SPELLED_IN_PLACE:
        break;
    }
}

static bool of_literal(Evaluation *evaluation, const Node *node, Value *result) {
    const char *text = node->name->text;
    if (node->kind != NODE_NUMBER)
        evaluation->ingredients |= FROM_PREDEFINED;
    else if (text[0] == '0' && (text[1] == 'x' || text[1] == 'X'))
        evaluation->ingredients |= FROM_HEXADECIMAL;
    if (node->kind != NODE_SIZEOF)
        note_spelling(evaluation, node);
    return constant_evaluate(node, NULL, result);
}

static bool of_name(Evaluation *evaluation, const Node *node, int lane, Value *result) {
    const Symbol *symbol = node->symbol;
    if (!symbol)
        return false;
    if (symbol->kind == SYMBOL_ENUMERATOR || symbol->kind == SYMBOL_CONSTANT) {
        const bool is_plain = symbol->kind == SYMBOL_ENUMERATOR || name_is(node->name, "true") ||
                              name_is(node->name, "false");
        evaluation->ingredients |= is_plain ? FROM_NAME : FROM_PREDEFINED;
        return constant_evaluate(node, NULL, result);
    }
    const Fact *fact = evaluation->frame && !symbol->is_file_scope
                           ? map_get(evaluation->frame, symbol)
                           : facts_lookup(evaluation->folder, symbol, evaluation->is_current);
    if (!fact)
        return false;
    evaluation->ingredients |= fact->ingredients;
    *result = fact->lanes[lane];
    return true;
}

// ---- Operators ----

static bool is_true(Evaluation *evaluation, const Node *condition, bool *holds) {
    Value value;
    if (!type_is_arithmetic(condition->type) || !evaluate_own(evaluation, condition, 0, &value))
        return false;
    *holds = value_is_true(value);
    return true;
}

// A rounded result would depend on the rounding mode, and on whether the driver fuses.
static bool is_exact(Operator op, Value left, Value right, Value result) {
    Value a, b;
    if (!type_is_floating(result.type))
        return true;
    if (!value_convert(left, result.type, &a) || !value_convert(right, result.type, &b))
        return false;
    if (op == OP_MULTIPLY)
        return fma(a.real, b.real, -result.real) == 0;
    if (op == OP_DIVIDE)
        return fma(result.real, b.real, -a.real) == 0;
    const double addend = op == OP_ADD ? b.real : -b.real;
    return result.real - a.real == addend && result.real - addend == a.real;
}

static bool of_vector_binary(Evaluation *evaluation, const Node *node, int lane, Value *result) {
    const Node *first = node->children[LEFT], *second = node->children[RIGHT];
    const Type *type = first->type->kind == TYPE_VECTOR ? first->type : second->type;
    Value left, right;
    if (expression_is_logical(node) || !evaluate_lane(evaluation, second, type, lane, &right) ||
        !evaluate_lane(evaluation, first, type, lane, &left))
        return false;
    // Lanes are not promoted, so a shift counts modulo their own width.
    if (node->op == OP_SHIFT_LEFT || node->op == OP_SHIFT_RIGHT)
        right.integer &= type_bits(type_lane(type)) - 1;
    if (!value_binary(node->op, left, right, result) || !is_exact(node->op, left, right, *result))
        return false;
    if (operator_is_comparison(node->op))
        result->integer = -result->integer;
    return true;
}

static bool of_binary(Evaluation *evaluation, const Node *node, int lane, Value *result) {
    if (node->op == OP_COMMA)
        return false;
    if (node->type->kind == TYPE_VECTOR)
        return of_vector_binary(evaluation, node, lane, result);
    if (expression_is_logical(node)) {
        bool holds = false;
        if (!is_true(evaluation, node->children[LEFT], &holds) ||
            (holds == (node->op == OP_AND) && !is_true(evaluation, node->children[RIGHT], &holds)))
            return false;
        *result = value_of_integer(node->type, holds);
        return true;
    }
    // Chains lean to the left, so the right operand is the quicker to fail.
    Value left, right;
    return evaluate_own(evaluation, node->children[RIGHT], 0, &right) &&
           evaluate_own(evaluation, node->children[LEFT], 0, &left) &&
           value_binary(node->op, left, right, result) && is_exact(node->op, left, right, *result);
}

static bool of_unary(Evaluation *evaluation, const Node *node, int lane, Value *result) {
    const Operator op = node->op;
    Value operand;
    if ((op != OP_PLUS && op != OP_NEGATE && op != OP_NOT && op != OP_COMPLEMENT) ||
        !evaluate_own(evaluation, node->children[OPERAND], lane, &operand) ||
        !value_unary(op, operand, result))
        return false;
    if (op == OP_NOT && node->type->kind == TYPE_VECTOR)
        result->integer = -result->integer;
    return true;
}

static bool of_conditional(Evaluation *evaluation, const Node *node, int lane, Value *result) {
    bool holds = false;
    return node->children[IF_THEN] && is_true(evaluation, node->children[IF_CONDITION], &holds) &&
           evaluate_lane(evaluation, node->children[holds ? IF_THEN : IF_ELSE], node->type, lane,
                         result);
}

// ---- Vectors ----

static bool of_vector(Evaluation *evaluation, const Node *node, int lane, Value *result) {
    if (node->count == 2)
        return evaluate_lane(evaluation, node->children[1], node->type, lane, result);
    for (uint32_t i = 1; i < node->count; i++) {
        const Node *element = node->children[i];
        if (!is_numeric(element->type))
            return false;
        if (lane < type_width(element->type))
            return evaluate_own(evaluation, element, lane, result);
        lane -= type_width(element->type);
    }
    return false;
}

static bool of_swizzle(Evaluation *evaluation, const Node *node, int lane, Value *result) {
    const Node *base = node->children[OPERAND];
    int lanes[MAX_LANES];
    swizzle_lanes(node, lanes);
    // The other lanes go too, and so must be free of side effects.
    return lanes[lane] < type_width(base->type) &&
           evaluate_own(evaluation, base, lanes[lane], result) && effects_is_pure(base);
}

// ---- Tables ----

static const Type *item_type(const Type *aggregate, uint32_t index) {
    if (aggregate->kind == TYPE_ARRAY)
        return aggregate->element;
    return index < aggregate->record->members.count ? aggregate->record->members.items[index].type
                                                    : NULL;
}

// Whether each item of the list stands for one element or member: no designators, no braces left
// out.
static bool is_regular(Folder *folder, Node *list, const Type *type) {
    if (!map_has(&folder->regular_lists, list)) {
        bool regular = list->kind == NODE_INITIALIZERS;
        for (uint32_t i = 0; regular && i < list->count; i++)
            regular =
                item_type(type, i) && initializer_gives_one(list->children[i], item_type(type, i));
        map_put(folder->cx, &folder->regular_lists, list, regular ? list : NULL);
    }
    return map_get(&folder->regular_lists, list);
}

// Which element or member of its base the node selects; -1 if that is not known.
static int64_t position_of(Evaluation *evaluation, const Node *node) {
    const Type *base = node->children[INDEX_BASE]->type;
    if (node->kind == NODE_MEMBER) {
        for (size_t i = 0; base->kind == TYPE_STRUCT && i < base->record->members.count; i++)
            if (base->record->members.items[i].name == node->name)
                return (int64_t)i;
        return -1;
    }
    // How an index is spelled says nothing about the element.
    const unsigned before = evaluation->ingredients;
    Value index;
    if (base->kind != TYPE_ARRAY ||
        !evaluate_own(evaluation, node->children[INDEX_VALUE], 0, &index))
        return -1;
    evaluation->ingredients = before | (evaluation->ingredients & FROM_PASS);
    return index.integer < base->length ? index.integer : -1;
}

// Finds the initializer of a part of a table. It is NULL for a part that is left to be zero.
static bool find_initializer(Evaluation *evaluation, const Node *part, Node **initializer) {
    part = node_strip(part);
    if (part->kind == NODE_NAME) {
        const Symbol *table = part->symbol;
        if (!table || !facts_never_changes(table) || !node_is(table->declaration, NODE_VARIABLE))
            return false;
        *initializer = table->declaration->children[VARIABLE_INITIALIZER];
        return *initializer != NULL;
    }
    if (part->kind != NODE_INDEX && part->kind != NODE_MEMBER)
        return false;
    const Node *base = part->children[INDEX_BASE];
    Node *list = NULL;
    if (!find_initializer(evaluation, base, &list))
        return false;
    const int64_t position = position_of(evaluation, part);
    if (position < 0 || (list && !is_regular(evaluation->folder, list, base->type)))
        return false;
    *initializer = list && position < list->count ? list->children[position] : NULL;
    return true;
}

static bool of_table(Evaluation *evaluation, const Node *node, int lane, Value *result) {
    Node *initializer = NULL;
    if (node->type->is_volatile || !find_initializer(evaluation, node, &initializer))
        return false;
    if (!initializer) {
        *result = value_of_integer(type_basic(TYPE_INT), 0);
        return true;
    }
    Evaluation at_table = {evaluation->folder, .frame = evaluation->frame,
                           .fuel = evaluation->fuel};
    const bool is_known = node_is_expression(initializer) &&
                          evaluate_lane(&at_table, initializer, node->type, lane, result);
    evaluation->fuel = at_table.fuel;
    evaluation->ingredients |= at_table.ingredients & (FROM_PREDEFINED | FROM_HEXADECIMAL);
    return is_known;
}

static bool evaluate(Evaluation *evaluation, const Node *node, int lane, Value *result) {
    if (evaluation->fuel-- <= 0)
        return false;
    switch (node->kind) {
    case NODE_NUMBER:
    case NODE_CHARACTER:
    case NODE_SIZEOF:
        return of_literal(evaluation, node, result);
    case NODE_NAME:
        return of_name(evaluation, node, lane, result);
    case NODE_PAREN:
        return evaluate(evaluation, node->children[OPERAND], lane, result);
    case NODE_UNARY:
        return of_unary(evaluation, node, lane, result);
    case NODE_BINARY:
        return of_binary(evaluation, node, lane, result);
    case NODE_CONDITIONAL:
        return of_conditional(evaluation, node, lane, result);
    case NODE_CAST:
        return evaluate_lane(evaluation, node->children[CAST_OPERAND], node->type, lane, result);
    case NODE_VECTOR:
        return of_vector(evaluation, node, lane, result);
    case NODE_MEMBER:
        if (node->children[OPERAND]->type->kind == TYPE_VECTOR)
            return of_swizzle(evaluation, node, lane, result);
        return of_table(evaluation, node, lane, result);
    case NODE_INDEX:
        return of_table(evaluation, node, lane, result);
    case NODE_CALL:
        return evaluate_call(evaluation, node, lane, result);
    default:
        return false;
    }
}

bool fold_evaluate_as(Folder *folder, const Node *expression, const Type *type, bool is_current,
                      Constant *result) {
    Evaluation evaluation = {folder, .is_current = is_current};
    for (int lane = 0; lane < type_width(type); lane++) {
        evaluation.fuel = EVALUATION_FUEL;
        if (!evaluate_lane(&evaluation, expression, type, lane, &result->lanes[lane]))
            return false;
    }
    result->ingredients = evaluation.ingredients;
    return true;
}

bool fold_evaluate(Folder *folder, const Node *expression, Constant *result) {
    return expression->type && fold_evaluate_as(folder, expression, expression->type, true, result);
}
