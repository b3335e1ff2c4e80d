// Works out an address modulo a power of two. Wrap-around and conversions keep the low bits, so
// neither matters here.
#include "passes/transform/merge/analysis/residue.h"

// Variables are followed into their values, which could otherwise take exponential time.
enum { MAX_VISITS = 2000 };

// Which new conditions may be asked for. A pitch is usually a round number, where an argument that
// is simply added, such as the corner of a window, is usually not.
typedef enum Asking { ASK_NOTHING, ASK_USUAL, ASK_PITCH } Asking;

typedef struct Residues {
    const Merge *merge;
    Conditions *conditions;
    int visits;
} Residues;

// Integers count in units, and pointers in bytes.
static bool residue_of(Residues *residues, const Node *expression, int64_t modulus, Asking asking,
                       int64_t *residue);

static int64_t reduced(int64_t value, int64_t modulus) {
    return (int64_t)((uint64_t)value & (uint64_t)(modulus - 1));
}

static bool is_multiple(Residues *residues, const Node *subject, int64_t modulus, Asking asking,
                        Asking least) {
    FOR_EACH (condition, residues->conditions)
        if (!condition->is_withdrawn && condition->modulus >= modulus &&
            node_equal(condition->subject, subject))
            return true;
    const ArgumentHint hint = subject->kind == NODE_NAME
                                  ? hint_argument(residues->merge->run->hint, subject->name->text)
                                  : (ArgumentHint){0};
    if (asking == ASK_NOTHING ||
        (hint.has_value ? reduced(hint.value, modulus) != 0 : asking < least))
        return false;
    VECTOR_PUSH(residues->merge->cx, residues->conditions,
                (Condition){(Node *)subject, modulus, false});
    return true;
}

// Of `factor * expression`.
static bool scaled_residue(Residues *residues, const Node *expression, int64_t factor,
                           int64_t modulus, Asking asking, int64_t *residue) {
    factor = reduced(factor, modulus);
    const int64_t common = factor == 0 ? modulus : factor & -factor;
    const bool is_known = residue_of(residues, expression, modulus / common, asking, residue);
    *residue = reduced(*residue * factor, modulus);
    return is_known;
}

static bool try_zero(Residues *residues, const Node *expression, int64_t modulus, Asking asking) {
    const size_t count = residues->conditions->count;
    int64_t residue = 0;
    if (residue_of(residues, expression, modulus, asking, &residue) && residue == 0)
        return true;
    residues->conditions->count = count;
    return false;
}

static bool product_residue(Residues *residues, const Node *left, const Node *right,
                            int64_t modulus, Asking asking, int64_t *residue) {
    int64_t factor = 0;
    if (constant_integer(right, &factor))
        return scaled_residue(residues, left, factor, modulus, asking, residue);
    if (constant_integer(left, &factor))
        return scaled_residue(residues, right, factor, modulus, asking, residue);
    return try_zero(residues, right, modulus, ASK_NOTHING) ||
           try_zero(residues, left, modulus, ASK_NOTHING) ||
           (asking != ASK_NOTHING && (try_zero(residues, right, modulus, ASK_PITCH) ||
                                      try_zero(residues, left, modulus, ASK_PITCH)));
}

// What `amount` adds to a value of that type.
static bool term_residue(Residues *residues, const Node *amount, const Type *type, int64_t modulus,
                         Asking asking, int64_t *residue) {
    const bool counts_elements = type_is_integer(amount->type) && !type_is_integer(type);
    const int64_t unit = counts_elements ? type_size(type->element) : 1;
    return unit > 0 && scaled_residue(residues, amount, unit, modulus, asking, residue);
}

static bool sum_residue(Residues *residues, const Node *node, const Type *type, int64_t modulus,
                        Asking asking, int64_t *residue) {
    int64_t right = 0;
    if (!term_residue(residues, node->children[LEFT], type, modulus, asking, residue) ||
        !term_residue(residues, node->children[RIGHT], type, modulus, asking, &right))
        return false;
    *residue = reduced(node->op == OP_SUBTRACT ? *residue - right : *residue + right, modulus);
    return true;
}

// Every value that it is given must agree, and every increment be a multiple.
static bool variable_residue(Residues *residues, const Symbol *symbol, int64_t modulus,
                             Asking asking, int64_t *residue) {
    const Node *initializer = symbol->declaration->children[VARIABLE_INITIALIZER];
    if (!initializer || !node_is_expression(initializer) ||
        !residue_of(residues, initializer, modulus, asking, residue))
        return false;
    for (size_t i = 0; symbol->is_changed && i < symbol->uses.count; i++) {
        if (!(effects_use(symbol->uses.items[i]) & USE_WRITE))
            continue;
        const Node *write = node_user(symbol->uses.items[i]);
        const bool is_increment = write->op == OP_ADD || write->op == OP_SUBTRACT;
        int64_t value = 0;
        if (write->kind != NODE_ASSIGN || (!is_increment && write->op != OP_NONE) ||
            !term_residue(residues, write->children[RIGHT], symbol->type, modulus,
                          is_increment && asking ? ASK_PITCH : asking, &value) ||
            value != (is_increment ? 0 : *residue))
            return false;
    }
    return true;
}

// A __local argument is aligned by moving it, unless it is const, its size already has a rule, or
// the gain is too small to trouble the host.
static bool is_immovable(const Residues *residues, const Symbol *symbol) {
    const LaunchRule *rule = pass_launch_rule(residues->merge->run);
    if (symbol->kind != SYMBOL_PARAMETER || symbol->type->kind != TYPE_POINTER ||
        symbol->type->element->space != SPACE_LOCAL)
        return false;
    for (size_t i = 0; rule && i < rule->local_growth.count; i++)
        if (name_is(symbol->name, rule->local_growth.items[i].name) &&
            rule->local_growth.items[i].period != LOCAL_GROWTH_ONCE)
            return true;
    return symbol->type->is_const || !residues->merge->has_costly_vload;
}

static bool name_residue(Residues *residues, const Node *name, int64_t modulus, Asking asking,
                         int64_t *residue) {
    const Symbol *symbol = name->symbol;
    if (symbol->type->kind == TYPE_ARRAY)
        return symbol->type->space == SPACE_LOCAL &&
               is_multiple(residues, name, modulus, asking, ASK_USUAL);
    if (symbol->is_escaped || symbol->is_file_scope || is_immovable(residues, symbol))
        return false;
    if (symbol->kind == SYMBOL_PARAMETER)
        return is_multiple(residues, name, modulus, asking,
                           type_is_integer(symbol->type) ? ASK_PITCH : ASK_USUAL);
    return symbol->kind == SYMBOL_VARIABLE &&
           variable_residue(residues, symbol, modulus, asking, residue);
}

static bool call_residue(Residues *residues, const Node *call, int64_t modulus, Asking asking,
                         int64_t *residue) {
    const QueryKind query = query_of(call).kind;
    int64_t addend = 0;
    if (query == QUERY_GLOBAL_OFFSET || query == QUERY_GLOBAL_SIZE || query == QUERY_LOCAL_SIZE)
        return is_multiple(residues, call, modulus, asking, ASK_USUAL);
    if (!call_is(call, "mul24") &&
        !(call_is(call, "mad24") &&
          residue_of(residues, call->children[3], modulus, asking, &addend)))
        return false;
    const bool is_known =
        product_residue(residues, call->children[1], call->children[2], modulus, asking, residue);
    *residue = reduced(*residue + addend, modulus);
    return is_known;
}

static bool address_residue(Residues *residues, const Node *lvalue, int64_t modulus, Asking asking,
                            int64_t *residue) {
    const Node *node = node_strip(lvalue);
    if (node_is_unary(node, OP_DEREFERENCE))
        return residue_of(residues, node->children[OPERAND], modulus, asking, residue);
    return node->kind == NODE_INDEX && node->children[INDEX_BASE]->type->kind != TYPE_VECTOR &&
           sum_residue(residues, node, type_pointer(residues->merge->cx, node->type), modulus,
                       asking, residue);
}

static bool residue_of(Residues *residues, const Node *expression, int64_t modulus, Asking asking,
                       int64_t *residue) {
    const Node *node = node_strip(expression);
    const Type *type = node->type;
    int64_t constant = 0;
    *residue = 0;
    if (modulus == 1 || constant_integer(node, &constant)) {
        *residue = reduced(constant, modulus);
        return true;
    }
    if (++residues->visits > MAX_VISITS || type->kind == TYPE_BOOL ||
        !(type_is_integer(type) || type_is_address(type)))
        return false;
    if (node->kind == NODE_NAME)
        return name_residue(residues, node, modulus, asking, residue);
    if (type->kind == TYPE_ARRAY || node_is_unary(node, OP_ADDRESS))
        return address_residue(residues, type->kind == TYPE_ARRAY ? node : node->children[OPERAND],
                               modulus, asking, residue);
    if (node->kind == NODE_CAST)
        return residue_of(residues, node->children[CAST_OPERAND], modulus, asking, residue);
    if (node->kind == NODE_CONDITIONAL && node->children[IF_THEN])
        return residue_of(residues, node->children[IF_THEN], modulus, asking, residue) &&
               residue_of(residues, node->children[IF_ELSE], modulus, asking, &constant) &&
               constant == *residue;
    if (node_is_binary(node, OP_REMAINDER))
        return try_zero(residues, node->children[RIGHT], modulus, asking ? ASK_PITCH : asking) &&
               try_zero(residues, node->children[LEFT], modulus, asking);
    if (node->kind == NODE_CALL)
        return call_residue(residues, node, modulus, asking, residue);
    if (node_is_binary(node, OP_MULTIPLY))
        return product_residue(residues, node->children[LEFT], node->children[RIGHT], modulus,
                               asking, residue);
    if (node_is_binary(node, OP_SHIFT_LEFT))
        return constant_integer(node->children[RIGHT], &constant) && constant >= 0 &&
               constant < 31 &&
               scaled_residue(residues, node->children[LEFT], INT64_C(1) << constant, modulus,
                              asking, residue);
    const bool is_sum = node->kind == NODE_BINARY &&
                        (node->op == OP_ADD ||
                         (node->op == OP_SUBTRACT && type_is_integer(node->children[RIGHT]->type)));
    return is_sum && sum_residue(residues, node, type, modulus, asking, residue);
}

void residue_ask(const Merge *merge, const Node *pointer, int64_t bytes, Conditions *conditions) {
    try_zero(&(Residues){merge, conditions, 0}, pointer, bytes, ASK_USUAL);
}

bool residue_is_zero(const Merge *merge, const Node *pointer, int64_t bytes,
                     Conditions *conditions) {
    return try_zero(&(Residues){merge, conditions, 0}, pointer, bytes, ASK_NOTHING);
}
