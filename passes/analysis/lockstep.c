#include "passes/analysis/lockstep.h"

#include <stdlib.h>

#include "passes/analysis/affine.h"
#include "passes/analysis/effects.h"

enum {
    WAVE = 32,
    MAX_CELLS = 256, // between two barriers, which bounds the pairs
};

// An element of local memory whose index grows by one with the work-item.
typedef struct Cell {
    Node *node;
    Polynomial address;
    unsigned use; // Use bits
} Cell;

typedef VECTOR(Cell) Cells;

// A helper may be given the id.
static bool may_be_id(const Atom *atom, const Node *function) {
    if (atom->kind == ATOM_QUERY)
        return query_is_id(atom->query.kind);
    return atom->kind == ATOM_VARIABLE && atom->symbol->kind == SYMBOL_PARAMETER &&
           !function->symbol->is_kernel;
}

static int64_t coefficient_of(Context *cx, Polynomial polynomial, Atom atom) {
    Polynomial coefficient;
    int64_t value = 0;
    const bool is_linear = polynomial_split(cx, polynomial, atom, &coefficient, NULL);
    return is_linear && polynomial_is_constant(coefficient, &value) ? value : 0;
}

static void add_cell(Context *cx, const Node *function, Node *node, Cells *cells) {
    const Cell cell = {node, affine_address(cx, node).value, effects_use(node)};
    const Atoms atoms = polynomial_atoms(cx, cell.address);
    FOR_EACH (atom, &atoms) {
        if (may_be_id(atom, function) &&
            coefficient_of(cx, cell.address, *atom) == type_size(node->type)) {
            VECTOR_PUSH(cx, cells, cell);
            return;
        }
    }
}

// A later statement loads less than a wave away.
static bool follows_closely(const Cell *store, const Cell *load) {
    const int64_t reach = WAVE * type_size(load->node->type);
    int64_t bytes = 0;
    return store < load && node_statement(store->node) != node_statement(load->node) &&
           polynomial_difference(load->address, store->address, &bytes) && bytes != 0 &&
           bytes > -reach && bytes < reach;
}

// A loop without barriers changes the distance from trip to trip.
static bool follows_in_loop(Context *cx, const Cell *store, const Cell *load) {
    const Node *loop = node_enclosing_loop(store->node);
    if (!loop || !node_contains(loop, load->node))
        return false;
    const Polynomial distance = polynomial_subtract(cx, load->address, store->address);
    const Atoms atoms = polynomial_atoms(cx, distance);
    return atoms.count == 1 && atoms.items[0].kind == ATOM_VARIABLE &&
           llabs(coefficient_of(cx, distance, atoms.items[0])) == type_size(load->node->type) &&
           effects_writes(loop, atoms.items[0].symbol) && !(effects_of(loop) & EFFECT_BARRIER);
}

static Node *find_load(Context *cx, const Cells *cells) {
    FOR_EACH (store, cells)
        FOR_EACH (load, cells)
            if ((store->use & USE_WRITE) && (load->use & USE_READ) &&
                (follows_closely(store, load) || follows_in_loop(cx, store, load)))
                return load->node;
    return NULL;
}

static Node *find_in_function(Context *cx, const Node *function) {
    Cells cells = {0};
    FOR_EACH_NODE (node, function->children[FUNCTION_BODY]) {
        const Effects effects = effects_of_node(node);
        const bool is_element = node->kind == NODE_INDEX || node_is_unary(node, OP_DEREFERENCE);
        if (is_element && node->type->space == SPACE_LOCAL && !node->type->is_volatile &&
            cells.count < MAX_CELLS && (effects_use(node) & (USE_READ | USE_WRITE)) &&
            node->type->kind != TYPE_ARRAY)
            add_cell(cx, function, node, &cells);
        if (!(effects & EFFECT_BARRIER))
            continue;
        Node *load = find_load(cx, &cells);
        if (load)
            return load;
        cells.count = 0;
    }
    return find_load(cx, &cells);
}

Node *lockstep_find_load(Context *cx, const Node *function) {
    if (!(effects_of(function->children[FUNCTION_BODY]) & EFFECT_WRITES_LOCAL))
        return NULL;
    const Nodes functions = function_with_callees(cx, function);
    Node *load = NULL;
    FOR_EACH (each, &functions)
        load = load ? load : find_in_function(cx, *each);
    return load;
}
