// Follows every use of an array that is to be padded, through pointer variables and into helpers.
// Each must reach one element, or a vector that no gap can cut.
#include "passes/transform/pad/pad.h"

#include "frontend/support/map.h"
#include "passes/analysis/access.h"
#include "passes/analysis/range.h"
#include "passes/rewrite/compose.h"

enum { LONGEST_PERIOD = 1024 };

static bool is_child(const Node *parent, uint32_t index, const Node *node) {
    return index < parent->count && node_strip(parent->children[index]) == node;
}

static bool subtracts_signed(const Node *node) {
    return node_is_binary(node, OP_SUBTRACT) && type_is_signed(node->children[RIGHT]->type);
}

// Takes in `p + i`, `p - i` and `&p[i]`, as often as they apply.
static void gather_offsets(Context *cx, PointerUse *use) {
    for (;;) {
        Node *user = node_user(use->whole);
        bool is_sum = node_is_binary(user, OP_ADD) || subtracts_signed(user);
        bool is_address = node_is(user, NODE_INDEX) && node_is_unary(node_user(user), OP_ADDRESS);
        if (!(is_sum || is_address) || !is_child(user, LEFT, use->whole))
            return;
        Node *offset = user->children[RIGHT];
        if (subtracts_signed(user))
            offset = build_unary(cx, OP_NEGATE, offset);
        VECTOR_PUSH(cx, &use->offsets, offset);
        use->whole = is_sum ? user : node_user(user);
    }
}

static const char *follow_to_cell(const Node *cell, PointerUse *use) {
    unsigned how = effects_use(cell);
    use->kind = how == USE_NONE ? POINTER_UNUSED : POINTER_CELL;
    if (how == USE_NONE && cell->type->kind == TYPE_ARRAY)
        return "has the size of a row taken";
    return how & USE_ADDRESS ? "has the address of a part of an element taken" : NULL;
}

static const char *follow_to_receiver(PointerUse *use, PointerUseKind kind, Symbol *receiver) {
    use->kind = kind;
    use->receiver = receiver;
    if (!receiver || receiver->type->kind != TYPE_POINTER ||
        !type_equal(receiver->type->element, use->start->type->element))
        return "is seen through a pointer of another type";
    return symbol_may_change(receiver) ? "is walked by a pointer that moves" : NULL;
}

static const char *follow_into_call(Context *cx, PointerUse *use) {
    const Node *call = use->user, *helper = call_definition(call);
    uint32_t place = 1;
    while (place < call->count && !is_child(call, place, use->whole))
        place++;
    if (helper && !helper->symbol->is_kernel && place < function_declarator(helper)->count)
        return follow_to_receiver(use, POINTER_ARGUMENT,
                                  function_declarator(helper)->children[place]->symbol);
    const Builtin *builtin = call_builtin(call);
    Access access;
    if (builtin && (builtin->family == BUILTIN_ATOMIC || (builtin->flags & BUILTIN_OUTPUT))) {
        use->kind = POINTER_CELL;
        return NULL;
    }
    // A scalar that vstoren spreads does not tell how many elements are stored.
    if (builtin && access_of(cx, call, &access) && type_width(access.type) > 1 &&
        type_equal(type_lane(access.type), use->start->type->element)) {
        use->kind = POINTER_VECTOR;
        use->width = type_width(access.type);
        return NULL;
    }
    return string_format(cx, "is handed to %s, which expects no gaps",
                         builtin ? call_name(call) : "a function");
}

const char *pad_follow_pointer(Context *cx, Node *pointer, PointerUse *use) {
    *use = (PointerUse){.start = pointer, .whole = pointer};
    gather_offsets(cx, use);
    Node *user = use->user = node_user(use->whole);
    if (expression_subscript(use->whole)) {
        VECTOR_PUSH(cx, &use->offsets, user->children[INDEX_VALUE]);
        use->whole = user;
        return follow_to_cell(user, use);
    }
    if (node_is_unary(user, OP_DEREFERENCE) || node_is(user, NODE_MEMBER))
        return follow_to_cell(user, use);
    if (node_is(user, NODE_VARIABLE))
        return follow_to_receiver(use, POINTER_ALIAS, user->symbol);
    if (node_is(user, NODE_CALL))
        return follow_into_call(cx, use);
    return node_is(user, NODE_CAST)     ? "is cast to another type"
           : node_is(user, NODE_SIZEOF) ? "is measured by sizeof"
                                        : "is used as a pointer";
}

Node *pad_vector_offset(const PointerUse *use) {
    if (use->kind != POINTER_VECTOR)
        return NULL;
    Node *offset = use->user->children[use->user->count - 2];
    int64_t value;
    return constant_integer(offset, &value) && value == 0 ? NULL : offset;
}

// NULL unless the declarator itself spells every dimension, rather than a typedef.
Node *pad_declared_length(const Symbol *array, int from_last) {
    const Node *declaration = array->declaration;
    const Node *declarator =
        declaration
            ->children[declaration->kind == NODE_VARIABLE ? VARIABLE_DECLARATOR : DECLARATOR];
    int spelled = 0, rank = 0;
    FOR_EACH_NODE (node, declarator)
        spelled += node->kind == NODE_DECLARED_ARRAY || node->kind == NODE_DECLARED_POINTER;
    for (const Type *type = array->type; type->kind == TYPE_ARRAY || type->kind == TYPE_POINTER;
         type = type->element)
        rank++;
    if (from_last > 0 && node_is(declarator, NODE_DECLARED_ARRAY))
        declarator = declarator->children[ARRAY_INNER];
    return spelled == rank && node_is(declarator, NODE_DECLARED_ARRAY)
               ? declarator->children[ARRAY_LENGTH]
               : NULL;
}

typedef struct Check {
    PassRun *run;
    Padding *padding;
    Map seen;
    VECTOR(Symbol *) pending; // the array, and every pointer to it
} Check;

Polynomial pad_total_offset(Context *cx, const PointerUse *use) {
    Polynomial total = polynomial_constant(0);
    FOR_EACH (offset, &use->offsets)
        total = polynomial_add(cx, total, polynomial_of(cx, *offset, POLYNOMIAL_INDEX));
    return total;
}

static Node *as_signed(Context *cx, Node *offset) {
    return type_is_integer(offset->type) && type_is_signed(type_promoted(offset->type))
               ? offset
               : build_conversion(cx, type_basic(TYPE_INT), offset);
}

// The sum of several is signed, since from a second pointer it may be negative.
Node *pad_sum_offsets(Context *cx, const PointerUse *use) {
    Node *vector_offset = pad_vector_offset(use), *sum = NULL;
    if (!vector_offset && use->offsets.count == 1)
        return use->offsets.items[0];
    FOR_EACH (offset, &use->offsets) {
        Node *term = as_signed(cx, *offset);
        if (!sum)
            sum = term;
        else if (node_is_unary(term, OP_NEGATE))
            sum = build_binary(cx, OP_SUBTRACT, sum, term->children[OPERAND]);
        else
            sum = build_binary(cx, OP_ADD, sum, term);
    }
    if (!vector_offset)
        return sum;
    Node *elements =
        build_binary(cx, OP_MULTIPLY, as_signed(cx, vector_offset), build_int(cx, use->width));
    return compose_join(cx, OP_ADD, sum, elements);
}

static bool is_aligned_vector(Context *cx, const PointerUse *use) {
    return use->width != 3 && polynomial_is_multiple(pad_total_offset(cx, use), use->width);
}

static const char *check_flat_use(Check *check, Node *name, PointerUse *use) {
    Context *cx = check->run->cx;
    const char *problem = pad_follow_pointer(cx, name, use);
    if (problem)
        return problem;
    Node *vector_offset = pad_vector_offset(use);
    FOR_EACH (offset, &use->offsets)
        if (!effects_is_pure(*offset))
            return "has an index with a side effect, which the new index would repeat";
    if (effects_of(vector_offset) & (EFFECTS_SIDE | EFFECT_READS_LOCAL))
        return "has a vector offset that cannot be moved";
    if (use->kind == POINTER_VECTOR && !is_aligned_vector(cx, use))
        return "is accessed as a vector that could span a gap";
    if (use->receiver && use->offsets.count > 0) {
        Polynomial offset = pad_total_offset(cx, use);
        int64_t *period = &check->padding->longest_period;
        while (*period > 1 && !polynomial_is_multiple(offset, *period))
            *period /= 2;
    }
    return NULL;
}

static bool stays_in_row(Context *cx, const PointerUse *use) {
    int64_t length = use->start->type->length, width = use->width ? use->width : 1;
    Node *vector_offset = pad_vector_offset(use);
    Ranges *ranges = ranges_create(cx, node_enclosing(use->start, NODE_FUNCTION));
    int64_t end = width;
    for (size_t i = 0; i < use->offsets.count + (vector_offset != NULL); i++) {
        bool is_plain = i < use->offsets.count;
        Range range = range_of(ranges, is_plain ? use->offsets.items[i] : vector_offset);
        if (range.least < 0 || range.most > length)
            return false;
        end += range.most * (is_plain ? 1 : width);
    }
    return end <= length;
}

// Whether the use is one subscript of a row, and reaches no further than some row's end.
static bool is_one_subscript(Context *cx, const PointerUse *use) {
    const int64_t width = use->width ? use->width : 1;
    return !pad_vector_offset(use) && use->offsets.count == 1 && expression_subscript(use->start) &&
           (width == 1 || (use->start->type->length % width == 0 && is_aligned_vector(cx, use)));
}

// C keeps a subscript within its row, but people let it run on into the rows after it.
static const char *check_row_use(Check *check, Node *name, PointerUse *use) {
    Context *cx = check->run->cx;
    Node *row = name;
    while (row->type->element->kind == TYPE_ARRAY && expression_subscript(row))
        row = expression_subscript(row);
    const char *problem = pad_follow_pointer(cx, row, use);
    if (problem)
        return problem;
    if (row == name && use->kind == POINTER_ARGUMENT)
        return NULL;
    if (use->kind == POINTER_UNUSED)
        return NULL;
    if (use->receiver || row->type->element->kind == TYPE_ARRAY ||
        !(stays_in_row(cx, use) || is_one_subscript(cx, use)))
        return "is used through a pointer that may run from one row into the next";
    return pad_check_carry(check->run, check->padding, name);
}

static bool spells_its_lengths(const Padding *padding, const Symbol *symbol) {
    if (padding->rank == 1 && symbol->type->kind == TYPE_POINTER)
        return true;
    return pad_declared_length(symbol, 0) && (padding->rank < 3 || pad_declared_length(symbol, 1));
}

static bool check_symbol(Check *check, Symbol *symbol) {
    PassRun *run = check->run;
    Padding *padding = check->padding;
    const char *array = padding->array->name->text;
    const Node *function = node_enclosing(symbol->declaration, NODE_FUNCTION);
    if (function != run->function && !pass_may_edit(run, function))
        return pass_declined(run, padding->array->declaration,
                             "'%s' goes to '%s', which may not be copied and changed", array,
                             function->name->text);
    if (function != run->function && node_static_variable(function))
        return pass_declined(run, padding->array->declaration,
                             "'%s' goes to '%s', whose static variables a copy would not share",
                             array, function->name->text);
    if (!spells_its_lengths(padding, symbol))
        return pass_declined(run, symbol->declaration, "the size of '%s' comes from a typedef",
                             symbol->name->text);
    FOR_EACH (name, &symbol->uses) {
        PointerUse use;
        const char *problem = padding->rank == 1 ? check_flat_use(check, *name, &use)
                                                 : check_row_use(check, *name, &use);
        if (!problem && (padding->rank == 1 || use.receiver) && !pass_may_edit(run, *name))
            problem = "is used in code that may not be changed";
        if (problem)
            return pass_declined(run, *name, "'%s' has bank conflicts, but %s", array, problem);
        if (use.width > padding->widest_vector && use.width != 3)
            padding->widest_vector = use.width;
        if (use.receiver && map_add(run->cx, &check->seen, use.receiver))
            VECTOR_PUSH(run->cx, &check->pending, use.receiver);
    }
    return true;
}

bool pad_check_uses(PassRun *run, Padding *padding) {
    padding->widest_vector = 1;
    padding->longest_period = LONGEST_PERIOD;
    Check check = {.run = run, .padding = padding};
    VECTOR_PUSH(run->cx, &check.pending, padding->array);
    while (check.pending.count > 0)
        if (!check_symbol(&check, check.pending.items[--check.pending.count]))
            return false;
    return true;
}
