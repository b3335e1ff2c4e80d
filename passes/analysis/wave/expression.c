// Evaluates expressions for a wave that is run on paper, and records each access to memory.
#include "passes/analysis/wave/machine.h"

#include "frontend/sema/builtin.h"
#include "frontend/sema/constant.h"
#include "frontend/support/name.h"
#include "passes/analysis/access.h"

enum {
    MAX_DEPTH = 200,        // of expressions and calls together: values are large for a stack
    MAX_CALL_STEPS = 20000, // after these, helpers are no longer entered
    GUESSED_DATUM = 64,     // what all lanes find in one cell, and the value of a host's macro
};

static const WaveValue UNKNOWN = {0};

void wave_assign(Wave *wave, const Symbol *variable, WaveValue value) {
    WaveValue *stored = map_get(&wave->variables, variable);
    if (!stored) {
        stored = NEW(wave->cx, WaveValue);
        map_put(wave->cx, &wave->variables, variable, stored);
    }
    if (wave->undecided > 0)
        VECTOR_PUSH(wave->cx, &wave->changes, (WaveChange){stored, *stored});
    wave_convert(&value, variable->type);
    wave_blend(stored, &value, wave->active);
}

// ---- Addresses ----

static WaveValue advance(Operator op, const WaveValue *pointer, const WaveValue *count,
                         int64_t bytes) {
    if (bytes <= 0)
        return UNKNOWN;
    WaveValue size = wave_uniform(bytes, false);
    WaveValue distance = wave_binary(OP_MULTIPLY, count, &size);
    WaveValue result = wave_binary(op, pointer, &distance);
    result.root = pointer->root;
    return result;
}

static WaveValue locate(Wave *wave, const Node *lvalue);

static WaveValue locate_element(Wave *wave, const Node *element) {
    const Node *base = node_strip(element->children[INDEX_BASE]);
    WaveValue pointer =
        type_is_address(base->type) ? wave_evaluate(wave, base) : locate(wave, base);
    WaveValue index = wave_evaluate(wave, element->children[INDEX_VALUE]);
    return advance(OP_ADD, &pointer, &index, type_size(element->type));
}

// A member is taken to lie at its parent's address: the same shift in all lanes changes no cost.
static WaveValue locate(Wave *wave, const Node *lvalue) {
    lvalue = node_strip(lvalue);
    if (lvalue->kind == NODE_NAME) {
        WaveValue address = wave_uniform(0, false);
        address.root = lvalue->symbol;
        return address;
    }
    if (lvalue->kind == NODE_INDEX)
        return locate_element(wave, lvalue);
    if (lvalue->kind == NODE_MEMBER && lvalue->op == OP_DOT)
        return locate(wave, lvalue->children[OPERAND]);
    if (lvalue->kind == NODE_MEMBER || node_is_unary(lvalue, OP_DEREFERENCE))
        return wave_evaluate(wave, lvalue->children[OPERAND]);
    wave_evaluate(wave, lvalue);
    return UNKNOWN;
}

static WaveValue load(Wave *wave, const Node *lvalue) {
    WaveValue address = locate(wave, lvalue);
    if (lvalue->type->kind == TYPE_ARRAY)
        return address;
    wave_record(wave, lvalue, &address, lvalue->type, false);
    bool is_shared = lvalue->type->space != SPACE_PRIVATE;
    return is_shared && wave_is_uniform(&address, wave->active) ? wave_uniform(GUESSED_DATUM, true)
                                                                : UNKNOWN;
}

static WaveValue evaluate_name(Wave *wave, const Node *name) {
    const WaveValue *stored = map_get(&wave->variables, name->symbol);
    int64_t constant;
    if (stored)
        return *stored;
    if (constant_integer(name, &constant))
        return wave_uniform(constant, false);
    return name->type->kind == TYPE_UNKNOWN ? wave_uniform(GUESSED_DATUM, true) : load(wave, name);
}

// ---- Operators ----

static WaveValue operate(Operator op, const Type *left_type, const WaveValue *left,
                         const WaveValue *right) {
    if (type_is_address(left_type) && (op == OP_ADD || op == OP_SUBTRACT))
        return right->root ? UNKNOWN : advance(op, left, right, type_size(left_type->element));
    return wave_binary(op, left, right);
}

// An assignment, or with `operand` 1 an increment. Returns the new value.
static WaveValue update(Wave *wave, const Node *target, Operator op, const WaveValue *operand) {
    const Symbol *variable = expression_symbol(target);
    if (!variable || variable->type->space != SPACE_PRIVATE) {
        WaveValue address = locate(wave, target);
        wave_record(wave, node_strip(target), &address, target->type, true);
        return UNKNOWN;
    }
    WaveValue value = *operand;
    if (op != OP_NONE) {
        WaveValue old = wave_evaluate(wave, target);
        value = operate(op, target->type, &old, operand);
    }
    wave_assign(wave, variable, value);
    return value;
}

static WaveValue evaluate_increment(Wave *wave, const Node *node) {
    WaveValue step = wave_uniform(node->op == OP_INCREMENT ? 1 : -1, false);
    WaveValue value = update(wave, node->children[OPERAND], OP_ADD, &step);
    return node->kind == NODE_POSTFIX ? operate(OP_SUBTRACT, node->type, &value, &step) : value;
}

WaveFork wave_fork(Wave *wave, const Node *condition) {
    condition = node_strip(condition);
    LaneMask before = wave->active;
    bool is_and = node_is_binary(condition, OP_AND);
    if ((is_and || node_is_binary(condition, OP_OR)) && wave->depth < MAX_DEPTH) {
        wave->depth++;
        WaveFork left = wave_fork(wave, condition->children[LEFT]);
        wave->active = is_and ? left.taken : left.skipped;
        WaveFork right = wave_fork(wave, condition->children[RIGHT]);
        wave->active = before;
        wave->depth--;
        return is_and ? (WaveFork){right.taken, left.skipped | right.skipped}
                      : (WaveFork){left.taken | right.taken, right.skipped};
    }
    WaveValue value = wave_evaluate(wave, condition);
    WaveFork fork = {before, before};
    for (int lane = 0; lane < WAVE_MAX_LANES && !value.is_guessed && !value.root; lane++)
        if (lane_is_in(value.known, lane))
            *(value.lanes[lane] ? &fork.skipped : &fork.taken) &= ~((LaneMask)1 << lane);
    return fork;
}

static WaveValue evaluate_logical(Wave *wave, const Node *node) {
    WaveFork fork = wave_fork(wave, node);
    WaveValue truth = {.known = fork.taken ^ fork.skipped};
    for (int lane = 0; lane < WAVE_MAX_LANES; lane++)
        truth.lanes[lane] = lane_is_in(fork.taken, lane);
    return truth;
}

static WaveValue evaluate_binary(Wave *wave, const Node *node) {
    if (expression_is_logical(node))
        return evaluate_logical(wave, node);
    const Node *left = node->children[LEFT], *right = node->children[RIGHT];
    WaveValue first = wave_evaluate(wave, left), second = wave_evaluate(wave, right);
    if (node->op == OP_COMMA)
        return second;
    if (node->op == OP_ADD && type_is_address(right->type))
        return operate(OP_ADD, right->type, &second, &first);
    return operate(node->op, left->type, &first, &second);
}

static WaveValue evaluate_unary(Wave *wave, const Node *node) {
    if (node->op == OP_ADDRESS)
        return locate(wave, node->children[OPERAND]);
    if (node->op == OP_DEREFERENCE)
        return load(wave, node);
    if (node->op == OP_INCREMENT || node->op == OP_DECREMENT)
        return evaluate_increment(wave, node);
    WaveValue operand = wave_evaluate(wave, node->children[OPERAND]);
    WaveValue base = wave_uniform(node->op == OP_COMPLEMENT ? -1 : 0, false);
    Operator op = node->op == OP_NOT ? OP_EQUAL : node->op == OP_PLUS ? OP_ADD : OP_SUBTRACT;
    return wave_binary(op, &base, &operand);
}

// Lanes that cannot tell take the arm that differs between lanes: the other is a border's value.
static WaveValue evaluate_conditional(Wave *wave, const Node *node) {
    LaneMask before = wave->active;
    WaveFork fork = wave_fork(wave, node->children[IF_CONDITION]);
    wave->active = fork.taken;
    WaveValue taken = wave_evaluate(wave, node->children[IF_THEN]);
    wave->active = fork.skipped;
    WaveValue result = wave_evaluate(wave, node->children[IF_ELSE]);
    wave->active = before;
    bool prefers_else = wave_is_uniform(&taken, fork.taken);
    wave_blend(&result, &taken, prefers_else ? fork.taken & ~fork.skipped : fork.taken);
    result.is_guessed |= (fork.taken & fork.skipped) != 0;
    return result;
}

// ---- Calls ----

// A helper is entered if it can reach the memory that is traced, or may compute an index.
static WaveValue call_helper(Wave *wave, const Node *call, const Node *function) {
    const Node *declarator = function_declarator(function);
    bool matters = type_is_integer(call->type) || type_is_address(call->type);
    for (uint32_t i = 1; i < call->count; i++) {
        WaveValue argument = wave_evaluate(wave, call->children[i]);
        matters |= wave_traces(wave, argument.root);
        if (i < declarator->count && declarator->children[i]->symbol)
            wave_assign(wave, declarator->children[i]->symbol, argument);
    }
    return matters && wave->steps < MAX_CALL_STEPS ? wave_run_function(wave, function) : UNKNOWN;
}

static WaveValue extreme(Operator better, WaveValue value, const WaveValue *other) {
    WaveValue wins = wave_binary(better, other, &value);
    for (int lane = 0; lane < WAVE_MAX_LANES; lane++)
        if (wins.lanes[lane])
            value.lanes[lane] = other->lanes[lane];
    value.known = wins.known;
    value.is_guessed = wins.is_guessed;
    value.has_guessed_stride |= other->has_guessed_stride;
    return value;
}

static WaveValue call_math(const Node *call, const WaveValue arguments[3]) {
    if (call_is(call, "min") || call_is(call, "max"))
        return extreme(call_is(call, "min") ? OP_LESS : OP_GREATER, arguments[0], &arguments[1]);
    if (call_is(call, "clamp"))
        return extreme(OP_LESS, extreme(OP_GREATER, arguments[0], &arguments[1]), &arguments[2]);
    if (!call_is(call, "mul24") && !call_is(call, "mad24"))
        return UNKNOWN;
    WaveValue product = wave_binary(OP_MULTIPLY, &arguments[0], &arguments[1]);
    return call_is(call, "mul24") ? product : wave_binary(OP_ADD, &product, &arguments[2]);
}

static void record_vector_access(Wave *wave, const Node *call, const WaveValue arguments[3]) {
    Access access;
    if (!access_of(wave->cx, call, &access))
        return;
    const WaveValue *offset = &arguments[access.writes], *pointer = offset + 1;
    int64_t bytes = type_size(type_lane(access.type)) * type_width(access.type);
    WaveValue address = advance(OP_ADD, pointer, offset, bytes);
    wave_record(wave, call, &address, access.type, access.writes);
}

static WaveValue evaluate_call(Wave *wave, const Node *call) {
    if (call_definition(call))
        return call_helper(wave, call, call_definition(call));
    WaveValue arguments[3] = {{0}};
    for (uint32_t i = 1; i < call->count; i++) {
        WaveValue argument = wave_evaluate(wave, call->children[i]);
        if (i <= LENGTH_OF(arguments))
            arguments[i - 1] = argument;
    }
    const Builtin *builtin = call_builtin(call);
    switch (builtin ? builtin->family : BUILTIN_OTHER) {
    case BUILTIN_WORK_ITEM:
        return wave_query(wave, query_of(call));
    case BUILTIN_MATH:
        return call_math(call, arguments);
    case BUILTIN_CONVERT:
        return arguments[0];
    case BUILTIN_LOAD:
    case BUILTIN_STORE:
        record_vector_access(wave, call, arguments);
        return UNKNOWN;
    case BUILTIN_ATOMIC:
        if (arguments[0].root)
            wave_record(wave, call, &arguments[0], call->children[1]->type->element, true);
        return UNKNOWN;
    default:
        return UNKNOWN;
    }
}

static WaveValue evaluate_node(Wave *wave, const Node *node) {
    int64_t constant;
    WaveValue value;
    switch (node->kind) {
    case NODE_NAME:
        return evaluate_name(wave, node);
    case NODE_NUMBER:
    case NODE_CHARACTER:
    case NODE_SIZEOF:
        return constant_integer(node, &constant) ? wave_uniform(constant, false) : UNKNOWN;
    case NODE_UNARY:
        return evaluate_unary(wave, node);
    case NODE_POSTFIX:
        return evaluate_increment(wave, node);
    case NODE_BINARY:
        return evaluate_binary(wave, node);
    case NODE_ASSIGN:
        value = wave_evaluate(wave, node->children[RIGHT]);
        return update(wave, node->children[LEFT], node->op, &value);
    case NODE_CONDITIONAL:
        return evaluate_conditional(wave, node);
    case NODE_CAST:
        return wave_evaluate(wave, node->children[CAST_OPERAND]);
    case NODE_CALL:
        return evaluate_call(wave, node);
    case NODE_INDEX:
    case NODE_MEMBER:
        return load(wave, node);
    default:
        FOR_EACH_CHILD (child, node)
            if (node_is_expression(child))
                wave_evaluate(wave, child);
        return UNKNOWN;
    }
}

WaveValue wave_evaluate(Wave *wave, const Node *expression) {
    if (!expression || !expression->type || !wave->active || wave->depth >= MAX_DEPTH)
        return UNKNOWN;
    wave->steps++;
    wave->depth++;
    WaveValue value = evaluate_node(wave, node_strip(expression));
    wave->depth--;
    wave_convert(&value, expression->type);
    return value;
}
