// An address is a multiple of a power of two if each term of its polynomial is. Wrap-around keeps
// the low bits, so the provisos do not matter here.
#include "passes/transform/merge/lanes/align.h"

#include "passes/analysis/affine.h"
#include "passes/analysis/affine/reaching.h"

// Variables are followed into their values, which could otherwise take exponential time.
enum { MAX_VISITS = 200 };

// Which new conditions may be asked for. A pitch is usually a round number, where an argument that
// is simply added, such as the corner of a window, is usually not.
typedef enum Asking { ASK_NOTHING, ASK_USUAL, ASK_PITCH } Asking;

typedef struct Search {
    const Merge *merge;
    Conditions *conditions;
    int visits;
} Search;

static bool is_multiple(Search *search, Polynomial value, int64_t modulus, Asking asking);

static bool require(Search *search, const Node *operand, int64_t modulus, Asking asking,
                    Asking least) {
    FOR_EACH (condition, search->conditions)
        if (!condition->is_withdrawn && condition->modulus >= modulus &&
            node_equal(condition->operand, operand))
            return true;
    const ArgumentHint hint = operand->kind == NODE_NAME
                                  ? hint_argument(search->merge->run->hint, operand->name->text)
                                  : (ArgumentHint){0};
    if (asking == ASK_NOTHING || (hint.has_value ? hint.value % modulus != 0 : asking < least))
        return false;
    VECTOR_PUSH(search->merge->cx, search->conditions,
                (Condition){(Node *)operand, modulus, false});
    return true;
}

// A __local argument is aligned by moving it, unless it is const, its size already has a rule, or
// the gain is too small to trouble the host.
static bool is_immovable(const Merge *merge, const Symbol *symbol) {
    const LaunchRule *rule = pass_launch_rule(merge->run);
    for (size_t i = 0; rule && i < rule->local_growth.count; i++)
        if (name_is(symbol->name, rule->local_growth.items[i].name) &&
            rule->local_growth.items[i].period != LOCAL_GROWTH_ONCE)
            return true;
    return symbol->type->is_const || merge->run->settings->target->kind == TARGET_CPU;
}

static bool base_is_multiple(Search *search, const Atom *base, int64_t modulus, Asking asking) {
    const Symbol *symbol = base->symbol;
    const Type *type = symbol->type;
    if (!base->node || !type_is_address(type))
        return false;
    const bool can_align =
        type->kind == TYPE_ARRAY
            ? type->space == SPACE_LOCAL && type_alignment(type) > 0
            : type->element->space != SPACE_LOCAL || !is_immovable(search->merge, symbol);
    return can_align && require(search, base->node, modulus, asking, ASK_USUAL);
}

// Every value that it is given must be one, given that the last was.
static bool variable_is_multiple(Search *search, const Atom *variable, int64_t modulus,
                                 Asking asking) {
    Context *cx = search->merge->cx;
    const Symbol *symbol = variable->symbol;
    if (symbol->kind == SYMBOL_PARAMETER)
        return !symbol_may_change(symbol) &&
               require(search, variable->node, modulus, asking, ASK_PITCH);
    Nodes writes = {0};
    if (!reaching_writes(cx, symbol, SIZE_MAX, &writes))
        return false;
    FOR_EACH (write, &writes) {
        const Affine given = affine_read_write(&(Reading){cx, .flags = POLYNOMIAL_INDEX}, *write);
        const Polynomial added =
            polynomial_substitute(cx, given.value, *variable, polynomial_constant(0));
        const bool is_increment = added.count < given.value.count;
        if (!is_multiple(search, added, modulus, is_increment && asking ? ASK_PITCH : asking))
            return false;
    }
    return true;
}

static bool operand_is_multiple(Search *search, const Node *operand, int64_t modulus,
                                Asking asking) {
    return operand &&
           is_multiple(search, affine_of(search->merge->cx, operand).value, modulus, asking);
}

static bool atom_is_multiple(Search *search, const Atom *atom, int64_t modulus, Asking asking) {
    const Node *node = atom->node;
    if (atom->kind == ATOM_BASE)
        return base_is_multiple(search, atom, modulus, asking);
    if (atom->kind == ATOM_VARIABLE)
        return variable_is_multiple(search, atom, modulus, asking);
    if (atom->kind == ATOM_QUERY) {
        const QueryKind kind = atom->query.kind;
        return (kind == QUERY_GLOBAL_OFFSET || kind == QUERY_GLOBAL_SIZE ||
                kind == QUERY_LOCAL_SIZE) &&
               require(search, node, modulus, asking, ASK_USUAL);
    }
    if (node->kind == NODE_CONDITIONAL)
        return operand_is_multiple(search, node->children[IF_THEN], modulus, asking) &&
               operand_is_multiple(search, node->children[IF_ELSE], modulus, asking);
    return node_is_binary(node, OP_REMAINDER) &&
           operand_is_multiple(search, node->children[RIGHT], modulus,
                               asking ? ASK_PITCH : asking) &&
           operand_is_multiple(search, node->children[LEFT], modulus, asking);
}

// From the right, where a pitch is usually written.
static bool some_atom_is_multiple(Search *search, const Term *term, int64_t modulus,
                                  Asking asking) {
    const size_t count = search->conditions->count;
    for (int i = term->degree; i-- > 0;) {
        if (atom_is_multiple(search, term->atoms[i], modulus, asking))
            return true;
        search->conditions->count = count;
    }
    return false;
}

static bool term_is_multiple(Search *search, const Term *term, int64_t modulus, Asking asking) {
    const int64_t own = term->factor & -term->factor;
    if (own >= modulus)
        return true;
    if (term->degree == 1)
        return some_atom_is_multiple(search, term, modulus / own, asking);
    return some_atom_is_multiple(search, term, modulus / own, ASK_NOTHING) ||
           (asking && some_atom_is_multiple(search, term, modulus / own, ASK_PITCH));
}

static bool is_multiple(Search *search, Polynomial value, int64_t modulus, Asking asking) {
    if (!value.is_valid || value.constant % modulus != 0 || ++search->visits > MAX_VISITS)
        return false;
    const size_t count = search->conditions->count;
    for (size_t i = 0; i < value.count; i++)
        if (!term_is_multiple(search, &value.terms[i], modulus, asking)) {
            search->conditions->count = count;
            return false;
        }
    return true;
}

// An offset in bytes to wider elements is mostly that of a whole row or image, and so round.
static bool is_cast_from_bytes(const Node *pointer) {
    const Node *node = node_strip(pointer);
    const Node *operand = node->kind == NODE_CAST ? node->children[CAST_OPERAND] : NULL;
    return operand && expression_is_address(operand) && type_size(operand->type->element) == 1;
}

void conditions_ask(const Merge *merge, const Node *pointer, int64_t bytes,
                    Conditions *conditions) {
    operand_is_multiple(&(Search){merge, conditions, 0}, pointer, bytes,
                        is_cast_from_bytes(pointer) ? ASK_PITCH : ASK_USUAL);
}

bool conditions_align(const Merge *merge, const Node *pointer, int64_t bytes,
                      Conditions *conditions) {
    return operand_is_multiple(&(Search){merge, conditions, 0}, pointer, bytes, ASK_NOTHING);
}
