// A variable is read as the definition that reaches it. In a counted loop, one to which each trip
// adds the same amount is an induction variable: its start, plus that amount for each trip so far.
#include "passes/analysis/affine/reader.h"

#include <stdlib.h>

#include "passes/analysis/affine/reaching.h"
#include "passes/analysis/loop.h"

// A loop is analysed for each use of an induction variable.
enum { MAX_LOOP_NODES = 4096 };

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
    if (!passage.loop)
        return reaching_is_same(cx, symbol, passage.from, passage.to);
    Nodes writes = {0};
    if (!reaching_writes(cx, symbol, REACHING_MAX_USES, &writes))
        return false;
    FOR_EACH (write, &writes)
        if (node_contains(passage.loop, *write))
            return false;
    return true;
}

static bool keeps_atom(Context *cx, const Atom *atom, Passage passage) {
    if (atom->kind != ATOM_VARIABLE && atom->kind != ATOM_OPAQUE)
        return atom->kind != ATOM_IMPURE;
    FOR_EACH_NODE (node, atom->node)
        if (!keeps_variable(cx, node->symbol, passage))
            return false;
    return true;
}

static bool keeps_atoms(Context *cx, Polynomial value, Passage passage) {
    for (size_t i = 0; i < value.count; i++)
        for (int j = 0; j < value.terms[i].degree; j++)
            if (!keeps_atom(cx, value.terms[i].atoms[j], passage))
                return false;
    return value.is_valid;
}

// `value`, if its atoms and those of the provisos from `first` on keep their values.
static Polynomial carried(Reader *reader, Polynomial value, size_t first, Passage passage) {
    for (size_t i = first; value.is_valid && i < reader->provisos.count; i++)
        if (!keeps_atoms(reader->cx, reader->provisos.items[i].value, passage))
            return INVALID;
    return keeps_atoms(reader->cx, value, passage) ? value : INVALID;
}

// A quick look, before any variable is followed: the rounds of a hash would use up the whole budget
// only to fail on their own first atoms.
static bool may_carry(Reader *reader, const Node *write, Passage passage) {
    Reader glance = {reader->cx,
                     {reader->cx, .flags = POLYNOMIAL_NO_WRAP},
                     .sees_addresses = reader->sees_addresses,
                     .budget = reader->budget};
    const Polynomial value = read_write(&glance, write);
    for (size_t i = 0; i < value.count; i++) {
        const Atom *atom = value.terms[i].atoms[0];
        if (atom->kind != ATOM_VARIABLE && !keeps_atom(reader->cx, atom, passage) &&
            !node_is(atom->node, NODE_POSTFIX))
            return false;
    }
    return true;
}

static Polynomial read_definition(Reader *reader, Symbol *symbol, Definition definition,
                                  const Node *use);

// ---- Induction variables ----

static Polynomial read_amount(Reader *reader, const Node *write, const Node *loop,
                              const Node *use) {
    if (!may_carry(reader, write, (Passage){.loop = loop}))
        return INVALID;
    const size_t first = reader->provisos.count;
    const Symbol *outer = reader->held;
    reader->held = use->symbol;
    Polynomial amount = polynomial_subtract(reader->cx, read_write(reader, write),
                                            polynomial_atom(reader->cx, atom_of(use)));
    reader->held = outer;
    return carried(reader, amount, first, (Passage){.loop = loop});
}

// What each trip adds to the variable, unless a `continue` skips some of it.
static Polynomial read_trip(Reader *reader, const Node *loop, const Node *use) {
    Nodes writes = {0};
    Polynomial sum = polynomial_constant(0);
    reaching_writes(reader->cx, use->symbol, SIZE_MAX, &writes);
    FOR_EACH (write, &writes) {
        const Node *part = node_child_holding(loop, *write);
        if (!part || part == loop_init(loop))
            continue;
        if (part == loop_condition(loop) || !reaching_is_certain(*write, part) ||
            ((*write)->kind == NODE_ASSIGN && (*write)->op == OP_NONE &&
             !effects_mentions((*write)->children[RIGHT], use->symbol)))
            return INVALID;
        FOR_EACH (other, &writes)
            if (*other != *write && node_contains(*write, *other))
                return INVALID;
        sum = polynomial_add(reader->cx, sum, read_amount(reader, *write, loop, use));
        if (!sum.is_valid)
            break;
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
        return loop_counter_overflows(counter);
    return counted->bound && type_equal(counted->compared, type) &&
           counted->comparison == (counter->stride == 1 ? OP_LESS : OP_GREATER) &&
           (counter->stride == 1 || counter->stride == -1);
}

static bool is_large(const Node *loop) {
    size_t size = 0;
    FOR_EACH_NODE (node, loop)
        if (++size > MAX_LOOP_NODES)
            return true;
    return false;
}

static Polynomial read_induction(Reader *reader, const Node *loop, const Node *use) {
    Context *cx = reader->cx;
    if (effects_mentions(loop_condition(loop), use->symbol))
        return INVALID;
    const Polynomial amount = read_trip(reader, loop, use);
    CountedLoop counted;
    if (!amount.is_valid || is_large(loop) || loop_analyze(cx, loop, &counted) ||
        !counts_trips(&counted))
        return INVALID;
    const bool may_skip =
        (counted.effects & EFFECT_CONTINUES) && effects_writes(counted.body, use->symbol);
    Symbol *counter = counted.counter.variable;
    if (may_skip || !reaching_is_same(cx, counter, counted.body, use))
        return INVALID;
    const int64_t stride = counted.counter.stride;
    Polynomial rate = polynomial_divide(cx, amount, llabs(stride));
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
    const Passage passage = {definition.node, use, NULL};
    if (definition.kind != DEFINITION_WRITE ||
        (symbol->is_changed && !may_carry(reader, definition.node, passage)))
        return INVALID;
    const size_t first = reader->provisos.count;
    const Polynomial value = read_write(reader, definition.node);
    return carried(reader, value, first, passage);
}

Polynomial read_variable(Reader *reader, const Node *name) {
    Symbol *symbol = expression_symbol(name);
    if (!(reader->reading.flags & POLYNOMIAL_THROUGH_VARIABLES) || symbol == reader->held ||
        !symbol || !symbol_is_private(symbol) || symbol->type->is_volatile || !symbol->declaration)
        return INVALID;
    // This needs no search, and serves a name that is not in the tree too.
    const bool is_fixed = symbol->kind == SYMBOL_VARIABLE && !symbol_may_change(symbol);
    const Definition definition = is_fixed ? (Definition){DEFINITION_WRITE, symbol->declaration}
                                           : reaching_definition(reader->cx, symbol, name);
    const size_t provisos = reader->provisos.count;
    const Polynomial value = read_definition(reader, symbol, definition, name);
    const bool may_have_wrapped =
        reader->provisos.count > provisos || (value.may_wrap && type_bits(symbol->type) < 64);
    return may_have_wrapped && (reader->reading.flags & POLYNOMIAL_SETTLED) ? INVALID : value;
}
