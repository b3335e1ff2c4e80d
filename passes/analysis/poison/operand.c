// Operands are evaluated a lane at a time, and more boldly than fold does: their last bit does not
// matter here. One that only the driver can compute is taken to be poisonous. A driver also works
// out each arm of a choice by itself, so a conversion's operand is evaluated along every path.
#include "passes/analysis/poison/operand.h"

#include <math.h>
#include <string.h>

#include "frontend/sema/builtin.h"
#include "passes/analysis/effects.h"
#include "passes/analysis/poison/estimate.h"
#include "passes/analysis/poison/helper.h"
#include "passes/analysis/poison/sources.h"
#include "passes/analysis/poison/writer.h"

enum {
    EVALUATION_FUEL = 1000, // for one path
    MAX_CHOICES = 8,        // on one path
    MAX_PATHS = 1024,
};

// One way through the ?:, the `select`s and the assignments that an operand's value may come from.
typedef struct Path {
    size_t taken[MAX_CHOICES], options[MAX_CHOICES];
    const Node *chosen[MAX_CHOICES];
    int length, position;
    bool is_opaque;    // it passes a constant that only the driver can compute
    bool crosses_loop; // it takes a variable into or out of a loop that changes it
} Path;

// The parts of variables, and other places, whose sources are being followed.
typedef struct Trail {
    const Node *place;
    const struct Trail *earlier;
} Trail;

typedef struct Reading {
    const Frame *frame;
    int lane;
    int *fuel;
    Path *path;              // NULL where a value must be the same on all
    bool is_hope;            // whatever has several paths counts as 1
    const Assumption *trial; // a value to try for a variable, or NULL
    const Trail *trail;
} Reading;

static bool look_up(void *data, const Node *expression, Value *result);

static bool evaluate_as(Reading reading, const Node *expression, const Type *type, Value *result) {
    return expression && node_is_expression(expression) &&
           type_is_arithmetic(type_lane(expression->type)) &&
           constant_evaluate(expression, &(Environment){look_up, &reading}, result) &&
           value_convert(*result, type_lane(type), result);
}

static bool of_vector(Reading reading, const Node *vector, Value *result) {
    uint32_t i = 1;
    for (; i + 1 < vector->count && reading.lane >= type_width(vector->children[i]->type); i++)
        reading.lane -= type_width(vector->children[i]->type);
    return evaluate_as(reading, vector->children[i], vector->type, result);
}

// As value_binary(), but a quotient of floats need not be exact.
static bool combine(Operator op, Value left, Value right, Value *result) {
    const Type *type = type_is_floating(left.type) ? left.type : right.type;
    if (op != OP_DIVIDE || !type_is_floating(type))
        return value_binary(op, left, right, result);
    if (!value_convert(left, type, &left) || !value_convert(right, type, &right))
        return false;
    const Value quotient = {type_basic(TYPE_DOUBLE), .real = left.real / right.real};
    return !isnan(quotient.real) && value_convert(quotient, type, result);
}

static bool of_arithmetic(Reading reading, const Node *node, Value *result) {
    Value left, right;
    return evaluate_as(reading, node->children[RIGHT], node->type, &right) &&
           evaluate_as(reading, node->children[LEFT], node->type, &left) &&
           combine(node->op, left, right, result);
}

// Of `dot`, `length` and `distance`, which sum products over all lanes.
static bool of_geometric(Reading reading, const Node *call, Value *result) {
    const Type *widest = type_basic(TYPE_DOUBLE);
    const bool is_dot = call_is(call, "dot");
    if (!is_dot && !strstr(call_name(call), "length") && !strstr(call_name(call), "distance"))
        return false;
    double sum = 0;
    for (reading.lane = 0; reading.lane < type_width(call->children[1]->type); reading.lane++) {
        Value left, right = {0};
        if (!evaluate_as(reading, call->children[1], widest, &left) ||
            (call->count > 2 && !evaluate_as(reading, call->children[2], widest, &right)))
            return false;
        sum += is_dot ? left.real * right.real : pow(left.real - right.real, 2);
    }
    return !isnan(sum) &&
           value_convert((Value){widest, .real = is_dot ? sum : sqrt(sum)}, call->type, result);
}

static bool of_call(Reading reading, const Node *call, Value *result) {
    if (call_builtin(call) && call_builtin(call)->family == BUILTIN_GEOMETRIC)
        return of_geometric(reading, call, result);
    const Environment arguments = {look_up, &reading};
    return call_builtin(call)
               ? estimate_builtin(call, &arguments, result)
               : helper_run(reading.frame->knowledge->cx, call, &arguments, reading.fuel, result);
}

static bool of_write(Reading reading, const Node *write, Value *result) {
    const Node *target = write->children[LEFT];
    const bool is_plain = write->kind == NODE_ASSIGN;
    const Operator op = is_plain ? write->op : write->op == OP_INCREMENT ? OP_ADD : OP_SUBTRACT;
    Value old, step = value_of_integer(type_basic(TYPE_INT), 1);
    if (is_plain &&
        !evaluate_as(reading, write->children[RIGHT], write->children[RIGHT]->type, &step))
        return false;
    if (op != OP_NONE &&
        !(evaluate_as(reading, target, target->type, &old) && combine(op, old, step, &step)))
        return false;
    return value_convert(step, type_lane(target->type), result);
}

// As the stride of a reduction, which each copy of an unrolled body halves.
static bool of_stepped(Reading reading, const Node *name, Value *result) {
    const Node *writer = writer_last(name, reading.fuel), *declaration = name->symbol->declaration;
    if (writer == declaration->parent)
        return evaluate_as(reading, declaration->children[VARIABLE_INITIALIZER], name->type,
                           result);
    const Node *write = writer_write(writer);
    return write && expression_symbol(write->children[LEFT]) == name->symbol &&
           of_write(reading, write, result);
}

// The private array from which the expression selects an element by a constant, or NULL.
static const Node *array_of(Reading reading, const Node *element, int64_t *place) {
    const Node *array = element->kind == NODE_INDEX ? element->children[INDEX_BASE] : NULL;
    Value index;
    reading.path = NULL;
    if (!array || array->kind != NODE_NAME || array->type->kind != TYPE_ARRAY ||
        !symbol_is_private(array->symbol) || array->symbol->is_escaped ||
        !evaluate_as(reading, element->children[INDEX_VALUE], type_basic(TYPE_LONG), &index))
        return NULL;
    *place = index.integer;
    return array;
}

// As in a table of strides that an unrolled loop has filled.
static bool of_element(Reading reading, const Node *element, Value *result) {
    int64_t wanted = 0, place = 0;
    for (const Node *array = array_of(reading, element, &wanted); array;) {
        const Symbol *symbol = array->symbol;
        const Node *write = writer_write(writer_last(array, reading.fuel));
        array = write ? array_of(reading, write->children[LEFT], &place) : NULL;
        if (!array || array->symbol != symbol)
            return false;
        if (place == wanted)
            return of_write(reading, write, result);
    }
    return false;
}

// Moves on as an odometer does. False after the last.
static bool path_advance(Path *path) {
    while (path->length > 0 && ++path->taken[path->length - 1] == path->options[path->length - 1])
        path->taken[--path->length] = 0;
    path->position = 0;
    path->is_opaque = path->crosses_loop = false;
    return path->length > 0;
}

bool operand_is_computable(const Frame *frame, const Node *expression) {
    return computable_ask(frame->knowledge, expression) == COMPUTABLE_YES;
}

static bool of_stand_in(const Type *type, Value *result) {
    return value_convert(value_of_integer(type_basic(TYPE_INT), 1), type_lane(type), result);
}

static bool of_one_option(Reading reading, const Node *option, const Type *type, Value *result) {
    if (evaluate_as(reading, option, type, result))
        return true;
    const bool is_opaque = option && operand_is_computable(reading.frame, option);
    reading.path->is_opaque |= is_opaque;
    return is_opaque && of_stand_in(type, result);
}

static bool of_chosen(Reading reading, Node *const *options, size_t count, const Type *type,
                      Value *result) {
    Path *path = reading.path;
    if (reading.is_hope)
        return of_stand_in(type, result);
    if (!path || count == 0 || path->position == MAX_CHOICES)
        return false;
    if (path->position == path->length)
        path->options[path->length++] = count;
    const Node *chosen = path->chosen[path->position] = options[path->taken[path->position]];
    path->position++;
    return of_one_option(reading, chosen, type, result);
}

// Whether a test around the use keeps this value from it, as `best < FLT_MAX` does.
static bool is_ruled_out(Reading reading, const Node *name, const Node *value) {
    Assumption trial = {.variable = name->symbol};
    reading.path = NULL;
    if (name->kind != NODE_NAME || name->type->kind == TYPE_VECTOR ||
        !evaluate_as(reading, value, name->type, &trial.value))
        return false;
    reading.trial = &trial;
    for (const Node *arm = name; arm->parent; arm = arm->parent) {
        const Node *choice = arm->parent, *test = choice->children[IF_CONDITION];
        Value truth;
        if ((choice->kind == NODE_IF || choice->kind == NODE_CONDITIONAL) && arm != test &&
            type_is_arithmetic(test->type) && !effects_writes(choice, name->symbol) &&
            evaluate_as(reading, test, test->type, &truth) &&
            value_is_true(truth) != (node_index(arm) == IF_THEN))
            return true;
    }
    return false;
}

// Most assignments are constant on no path, and would only multiply the paths.
static void add_if_hopeful(Reading reading, const Node *name, Node *value, Nodes *values) {
    Value unused;
    Reading hope = reading;
    hope.is_hope = true;
    if (value && node_is_expression(value) &&
        (evaluate_as(hope, value, value->type, &unused) ||
         operand_is_computable(reading.frame, value)) &&
        !is_ruled_out(reading, name, value))
        VECTOR_PUSH(reading.frame->knowledge->cx, values, value);
}

static bool is_repeated_by(const Node *loop, const Node *node) {
    return node_contains(loop, node) && !(loop_init(loop) && node_contains(loop_init(loop), node));
}

// Whether a loop changes the variable that does not repeat both this value and its use.
static bool crosses_loop(const Node *value, const Node *name) {
    const Symbol *variable = effects_variable(name);
    if (!variable)
        return false;
    FOR_EACH (use, &variable->uses) {
        const bool writes = node_is_live(*use) && (effects_use(*use) & USE_WRITE);
        const Node *loop = writes ? node_enclosing_loop(*use) : NULL;
        if (loop && !(is_repeated_by(loop, value) && is_repeated_by(loop, name)))
            return true;
    }
    return false;
}

// Parts of one variable often feed each other, and going round would only multiply the paths.
static bool is_followed_already(Reading reading, const Node *source) {
    for (const Trail *trail = reading.trail; trail; trail = trail->earlier)
        if (node_contains(source, trail->place))
            return true;
    return false;
}

static bool of_any_source(Reading reading, const Node *place, Value *result) {
    if (!reading.path)
        return false;
    const Trail trail = {place, reading.trail};
    if (place->kind != NODE_NAME)
        reading.trail = &trail;
    const Nodes sources = sources_of(reading.frame->knowledge->cx, place);
    Nodes values = {0};
    for (size_t i = 0; i < sources.count && (*reading.fuel)-- > 0; i++) {
        Node *source = sources.items[i];
        if (!is_followed_already(reading, source) &&
            (!sources_is_argument(source) || operand_is_computable(reading.frame, source)))
            add_if_hopeful(reading, place, source, &values);
    }
    if (reading.is_hope)
        return values.count > 0 && of_stand_in(place->type, result);
    Path *path = reading.path;
    const int position = path->position;
    if (!of_chosen(reading, values.items, values.count, place->type, result))
        return false;
    const Node *chosen = path->chosen[position];
    path->crosses_loop |= crosses_loop(chosen, place);
    if (!sources_is_argument(chosen))
        return true;
    path->is_opaque = true;
    return of_stand_in(place->type, result);
}

static bool of_changed(Reading reading, const Node *name, Value *result) {
    if (reading.is_hope)
        return of_stand_in(name->type, result);
    const Node *last = reading.path ? writer_last_value(name, reading.fuel) : NULL;
    if (last)
        return of_one_option(reading, last, name->type, result);
    return (!name->symbol->is_escaped && of_stepped(reading, name, result)) ||
           of_any_source(reading, name, result);
}

static bool of_conditional(Reading reading, const Node *node, Value *result) {
    Value test;
    Reading on_all_paths = reading;
    on_all_paths.path = NULL;
    return reading.path &&
           !evaluate_as(on_all_paths, node->children[0], node->children[0]->type, &test) &&
           of_chosen(reading, &node->children[IF_THEN], 2, node->type, result);
}

static bool of_name(Reading reading, const Node *name, Value *result) {
    const Symbol *symbol = name->symbol;
    if (reading.trial && symbol == reading.trial->variable)
        return value_convert(reading.trial->value, name->type, result);
    if (symbol && symbol->kind == SYMBOL_VARIABLE && (symbol->is_changed || symbol->is_escaped))
        return of_changed(reading, name, result);
    if (!reading.frame->call || !symbol || symbol->kind != SYMBOL_PARAMETER ||
        symbol_may_change(symbol))
        return evaluate_as(reading, effects_sole_value(symbol), name->type, result);
    const Node *argument = node_child_from(reading.frame->call, node_index(symbol->declaration));
    reading.frame = reading.frame->caller;
    return evaluate_as(reading, argument, name->type, result);
}

static bool look_up(void *data, const Node *expression, Value *result) {
    const Reading reading = *(const Reading *)data;
    const Type *type = expression->type;
    // No evaluation goes on from NaN, so asking at every node of a long chain stays linear.
    if ((*reading.fuel)-- <= 0) {
        *result = (Value){type_basic(TYPE_FLOAT), .real = NAN};
        return true;
    }
    switch (expression->kind) {
    case NODE_NAME:
        return of_name(reading, expression, result);
    case NODE_PAREN:
        return type->kind == TYPE_VECTOR &&
               evaluate_as(reading, expression->children[OPERAND], type, result);
    case NODE_CAST:
    case NODE_VECTOR:
        return type->kind == TYPE_VECTOR && of_vector(reading, expression, result);
    case NODE_BINARY:
        return (type->kind == TYPE_VECTOR || expression->op == OP_DIVIDE) &&
               !expression_is_truth(expression) && of_arithmetic(reading, expression, result);
    case NODE_INDEX:
        return of_element(reading, expression, result) ||
               of_any_source(reading, expression, result);
    case NODE_MEMBER:
        return of_any_source(reading, expression, result);
    case NODE_UNARY:
        return expression->op == OP_DEREFERENCE && of_any_source(reading, expression, result);
    case NODE_CONDITIONAL:
        return of_conditional(reading, expression, result);
    case NODE_CALL:
        return call_is(expression, "select")
                   ? of_chosen(reading, &expression->children[1], 2, type, result)
                   : of_call(reading, expression, result) ||
                         of_any_source(reading, expression, result);
    default:
        return false;
    }
}

bool operand_evaluate(const Frame *frame, const Node *expression, int lane, Value *result) {
    return evaluate_as((Reading){frame, lane, .fuel = &(int){EVALUATION_FUEL}}, expression,
                       expression->type, result);
}

bool operand_update_fits(const Frame *frame, const Node *update) {
    Value unused;
    return of_write((Reading){frame, .fuel = &(int){EVALUATION_FUEL}}, update, &unused);
}

static bool is_bad(Value value, const Type *destination) {
    return destination ? !value_convert(value, destination, &value) : !value_is_true(value);
}

static void note_path(Context *cx, const Node *operand, const Path *path, Map *seen,
                      Poisons *found) {
    if (path->crosses_loop) {
        if (map_add(cx, seen, operand))
            VECTOR_PUSH(cx, found, (Poison){operand, .exposure = EXPOSURE_ACROSS_LOOP});
        return;
    }
    if (path->length == 0)
        VECTOR_PUSH(cx, found, (Poison){operand, .exposure = EXPOSURE_ALWAYS});
    for (int i = 0; i < path->length; i++)
        if (path->chosen[i] && map_add(cx, seen, path->chosen[i]))
            VECTOR_PUSH(cx, found, (Poison){operand, EXPOSURE_ON_A_PATH, path->chosen[i]});
}

// Past the limit, the paths that are left count as bad ones.
void operand_search(const Frame *frame, const Node *operand, int lane, const Type *destination,
                    Poisons *found) {
    Context *cx = frame->knowledge->cx;
    Path path = {0};
    Map seen = {0};
    for (int tried = 0; tried < MAX_PATHS; tried++) {
        const Reading reading = {frame, lane, &(int){EVALUATION_FUEL}, .path = &path};
        Value value;
        if (evaluate_as(reading, operand, operand->type, &value)
                ? path.is_opaque || is_bad(value, destination)
                : operand_is_computable(frame, operand))
            note_path(cx, operand, &path, &seen, found);
        if (!path_advance(&path))
            return;
    }
    VECTOR_PUSH(cx, found, (Poison){operand, .exposure = EXPOSURE_ON_A_PATH});
}
