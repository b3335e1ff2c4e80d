// A variable is read as the definition that reaches it. In a counted loop, one to which each trip
// adds the same amount is an induction variable: its start, plus that amount for each trip so far.
#include "passes/analysis/affine/reader.h"

#include <stdlib.h>

#include "passes/analysis/affine/reaching.h"
#include "passes/analysis/loop.h"

static const Polynomial INVALID = {0};

// ---- Writes ----

static Polynomial read_increment(Reader *reader, const Node *write) {
    const Node *target = write->children[OPERAND];
    const Type *type = target->type;
    const int64_t unit = type->kind == TYPE_POINTER ? type_size(type->element) : 1;
    if (unit <= 0 || (type_is_integer(type) && type_bits(type) < 32) || type->is_enum)
        return INVALID;
    const Polynomial value =
        polynomial_add(reader->cx, read_expression(reader, target),
                       polynomial_constant(write->op == OP_INCREMENT ? unit : -unit));
    const bool is_exact = type->kind == TYPE_POINTER || (type_is_signed(type) && !value.may_wrap);
    return is_exact ? value : read_wrapped(reader, value, type);
}

Polynomial read_write(Reader *reader, const Node *write) {
    if (write->kind == NODE_VARIABLE) {
        const Node *initializer = write->children[VARIABLE_INITIALIZER];
        return initializer && node_is_expression(initializer)
                   ? read_as(reader, initializer, write->symbol->type)
                   : INVALID;
    }
    if (write->kind != NODE_ASSIGN)
        return read_increment(reader, write);
    const Type *type = write->children[LEFT]->type, *given = write->children[RIGHT]->type;
    if (write->op == OP_NONE)
        return read_as(reader, write->children[RIGHT], type);
    if (type->kind == TYPE_POINTER)
        return read_pointer_sum(reader, write);
    if (!type_is_integer(given))
        return INVALID;
    const Type *common =
        write->op == OP_SHIFT_LEFT ? type_promoted(type) : type_common_scalar(type, given);
    return read_converted(reader, read_arithmetic(reader, write, common), write, common, type);
}

// ---- Whether atoms keep their values ----

// From one place to a later one, or else throughout a loop.
typedef struct Passage {
    const Node *from, *to, *loop;
} Passage;

static bool keeps_variable(Context *cx, const Symbol *symbol, Passage passage) {
    if (!symbol_is_private(symbol))
        return true;
    return passage.loop ? !effects_writes(passage.loop, symbol)
                        : reaching_is_same(cx, symbol, passage.from, passage.to);
}

static bool keeps_atoms(Context *cx, Polynomial value, Passage passage) {
    const Atoms atoms = polynomial_atoms(cx, value);
    FOR_EACH (atom, &atoms) {
        if (atom->kind == ATOM_IMPURE)
            return false;
        if (atom->kind != ATOM_VARIABLE && atom->kind != ATOM_OPAQUE)
            continue;
        FOR_EACH_NODE (node, atom->node)
            if (!keeps_variable(cx, node->symbol, passage))
                return false;
    }
    return value.is_valid;
}

// `value`, if its atoms and those of the provisos from `first` on keep their values.
static Polynomial carried(Reader *reader, Polynomial value, size_t first, Passage passage) {
    for (size_t i = first; value.is_valid && i < reader->provisos.count; i++)
        if (!keeps_atoms(reader->cx, reader->provisos.items[i].value, passage))
            return INVALID;
    return keeps_atoms(reader->cx, value, passage) ? value : INVALID;
}

static Polynomial read_definition(Reader *reader, Symbol *symbol, Definition definition,
                                  const Node *use);

// ---- Induction variables ----

static Polynomial read_amount(Reader *reader, const Node *write, const Node *loop,
                              const Node *use) {
    const size_t first = reader->provisos.count;
    const Symbol *outer = reader->held;
    reader->held = use->symbol;
    Polynomial amount = polynomial_subtract(reader->cx, read_write(reader, write),
                                            polynomial_atom(reader->cx, atom_of(use)));
    reader->held = outer;
    return carried(reader, amount, first, (Passage){.loop = loop});
}

// What each trip adds to the variable.
static Polynomial read_trip(Reader *reader, const CountedLoop *counted, const Node *use) {
    const Node *loop = counted->loop;
    Nodes writes = {0};
    Polynomial sum = polynomial_constant(0);
    reaching_writes(reader->cx, use->symbol, SIZE_MAX, &writes);
    FOR_EACH (write, &writes) {
        const Node *part = node_child_holding(loop, *write);
        if (!part || part == loop_init(loop))
            continue;
        if (part == loop_condition(loop) || !reaching_is_certain(*write, part) ||
            (part == counted->body && (counted->effects & EFFECT_CONTINUES)))
            return INVALID;
        FOR_EACH (other, &writes)
            if (*other != *write && node_contains(*write, *other))
                return INVALID;
        sum = polynomial_add(reader->cx, sum, read_amount(reader, *write, loop, use));
    }
    return sum;
}

// Whether its distance from the start tells the number of trips, since it cannot wrap.
static bool counts_trips(const CountedLoop *counted) {
    const Induction *counter = &counted->counter;
    const Type *type = counter->variable->type;
    if (counter->stride == 0 || counted->place == UPDATE_IN_CONDITION || type_bits(type) < 32 ||
        counted->loop->kind == NODE_DO || (counter->step && !type_is_integer(counter->step->type)))
        return false;
    if (type_is_signed(type))
        return !counter->step || type_equal(type_common_scalar(type, counter->step->type), type);
    return counted->bound && type_equal(counted->compared, type) &&
           counted->comparison == (counter->stride == 1 ? OP_LESS : OP_GREATER) &&
           (counter->stride == 1 || counter->stride == -1);
}

static Polynomial read_induction(Reader *reader, const Node *loop, const Node *use) {
    Context *cx = reader->cx;
    CountedLoop counted;
    if (effects_mentions(loop_condition(loop), use->symbol) || loop_analyze(cx, loop, &counted) ||
        !counts_trips(&counted))
        return INVALID;
    Symbol *counter = counted.counter.variable;
    if (!reaching_is_same(cx, counter, counted.body, use))
        return INVALID;
    const int64_t stride = counted.counter.stride;
    Polynomial rate = polynomial_divide(cx, read_trip(reader, &counted, use), llabs(stride));
    if (!rate.is_valid)
        return INVALID;
    rate = polynomial_scale(cx, rate, stride < 0 ? -1 : 1);

    const Node *name = counted.counter.update->children[OPERAND];
    const Polynomial first =
        read_definition(reader, counter, reaching_loop_entry(cx, counter, loop), use);
    if (first.may_wrap)
        return INVALID;
    const Polynomial distance = polynomial_subtract(cx, polynomial_atom(cx, atom_of(name)), first);
    const Polynomial start =
        read_definition(reader, use->symbol, reaching_loop_entry(cx, use->symbol, loop), use);
    const Polynomial value = polynomial_add(cx, start, polynomial_multiply(cx, rate, distance));
    return value.may_wrap ? read_wrapped(reader, value, use->type) : value;
}

// ---- Variables ----

// What the definition gave the variable, in terms of the atoms' values at `use`.
static Polynomial read_definition(Reader *reader, Symbol *symbol, Definition definition,
                                  const Node *use) {
    if (definition.kind == DEFINITION_ENTRY && symbol->type->kind == TYPE_POINTER)
        return polynomial_atom(reader->cx, atom_base(symbol));
    if (definition.kind == DEFINITION_TRIP && symbol == use->symbol)
        return read_induction(reader, definition.node, use);
    if (definition.kind != DEFINITION_WRITE)
        return INVALID;
    const size_t first = reader->provisos.count;
    const Polynomial value = read_write(reader, definition.node);
    return carried(reader, value, first, (Passage){definition.node, use, NULL});
}

Polynomial read_variable(Reader *reader, const Node *name) {
    Symbol *symbol = name->kind == NODE_NAME ? name->symbol : NULL;
    if (!(reader->reading.flags & POLYNOMIAL_THROUGH_VARIABLES) || symbol == reader->held ||
        !symbol_is_private(symbol) || symbol->type->is_volatile || !symbol->declaration)
        return INVALID;
    // This needs no search, and serves a name that is not in the tree too.
    const bool is_fixed = symbol->kind == SYMBOL_VARIABLE && !symbol_may_change(symbol);
    const Definition definition = is_fixed ? (Definition){DEFINITION_WRITE, symbol->declaration}
                                           : reaching_definition(reader->cx, symbol, name);
    return read_definition(reader, symbol, definition, name);
}
