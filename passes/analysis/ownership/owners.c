// Proves that no two work-items meet in a local array. Every subscript splits into an owner, which
// is the same expression in all uses and never changes, and a place within the owner's part. It
// remains to show that no two items meet (distinct.c), and to shape a part (parts.c).
#include "frontend/sema/sema.h"
#include "passes/analysis/access.h"
#include "passes/analysis/ownership/proof.h"
#include "passes/analysis/registers.h"

// One value for the whole life of a work-item.
static bool is_lifelong(const Term *term) {
    for (int i = 0; i < term->degree; i++) {
        if (term->atoms[i]->kind == ATOM_IMPURE)
            return false;
        FOR_EACH_NODE (node, term->atoms[i]->node) {
            const Symbol *symbol = node->symbol;
            if (node->kind == NODE_NAME && symbol_is_variable(symbol) &&
                (!effects_is_fixed(symbol) || node_enclosing_loop(symbol->declaration)))
                return false;
        }
    }
    return true;
}

static bool is_all_lifelong(Polynomial polynomial) {
    for (size_t i = 0; i < polynomial.count; i++)
        if (!is_lifelong(&polynomial.terms[i]))
            return false;
    return polynomial.is_valid;
}

// ---- Finding the cells ----

static bool add_cell(Proof *proof, Cell cell) {
    if (effects_use(cell.element) & USE_ADDRESS)
        return proof_fail(proof, cell.element, "has the address of an element taken");
    VECTOR_PUSH(proof->cx, &proof->cells, cell);
    return true;
}

// A pointer to a row of a matrix or into a flat array. It is only subscripted, so it never moves.
static bool add_slice(Proof *proof, const Node *name) {
    Context *cx = proof->cx;
    Node *variable = node_enclosing(name, NODE_VARIABLE);
    const Symbol *slice = variable ? variable->symbol : NULL;
    if (!slice || slice->type->kind != TYPE_POINTER ||
        !type_equal(slice->type->element, proof->result.element) || proof->rank > 2)
        return proof_fail(proof, name, "is used as a pointer");
    const Node *initializer = variable->children[VARIABLE_INITIALIZER];
    Address start = address_of_pointer(cx, initializer);
    Polynomial row = polynomial_divide(cx, start.offset, proof->rank == 2 ? proof->lengths[1] : 1);
    if (start.root != proof->array || !is_all_lifelong(row) || !effects_is_pure(initializer))
        return proof_fail(proof, name, "is used as a pointer");
    VECTOR_PUSH(cx, &proof->result.slices, variable);
    FOR_EACH (use, &slice->uses) {
        Cell cell = {.element = expression_subscript(*use), .places = {row}};
        if (!cell.element || sema_lookup(cx, *use, proof->array->name) != proof->array)
            return proof_fail(proof, *use, "is used as a pointer");
        Node *index = cell.subscripts[proof->rank - 1] = cell.element->children[INDEX_VALUE];
        Polynomial place = polynomial_of(cx, index, POLYNOMIAL_INDEX);
        if (proof->rank == 2 && !range_is_within(range_of(proof->ranges, index), proof->lengths[1]))
            return proof_fail(proof, *use, "is used through a pointer that may leave its row");
        cell.places[proof->rank - 1] = proof->rank == 2 ? place : polynomial_add(cx, row, place);
        if (!add_cell(proof, cell))
            return false;
    }
    return true;
}

static bool add_use(Proof *proof, Node *name) {
    Cell cell = {.element = name};
    for (int i = 0; i < proof->rank; i++) {
        cell.element = expression_subscript(cell.element);
        if (!cell.element)
            return add_slice(proof, name);
        cell.subscripts[i] = cell.element->children[INDEX_VALUE];
        cell.places[i] = polynomial_of(proof->cx, cell.subscripts[i], POLYNOMIAL_INDEX);
    }
    bool is_addressed = node_is_unary(node_user(cell.element), OP_ADDRESS);
    return is_addressed ? add_slice(proof, name) : add_cell(proof, cell);
}

static bool find_cells(Proof *proof) {
    const Node *declaration = proof->array->declaration;
    const Type *type = proof->array->type;
    for (; type->kind == TYPE_ARRAY; type = type->element) {
        if (proof->rank == OWNED_MAX_RANK || type->length <= 0)
            return proof_fail(proof, declaration, "has a shape that is not known here");
        proof->lengths[proof->rank++] = type->length;
    }
    proof->result.element = type_unqualified(proof->cx, type);
    if (type->is_volatile)
        return proof_fail(proof, declaration, "is volatile");
    if (proof->rank == 0)
        return proof_fail(proof, declaration, "is one value that the whole work-group shares");
    if (effects_of(proof->kernel->children[FUNCTION_BODY]) & EFFECT_GOTO)
        return proof_fail(proof, declaration, "is in a kernel with a goto");
    FOR_EACH (use, &proof->array->uses)
        if (!add_use(proof, *use))
            return false;
    FOR_EACH (cell, &proof->cells)
        for (int i = 0; i < proof->rank; i++) {
            const Node *subscript = cell->subscripts[i];
            if (subscript && (effects_of(subscript) & EFFECT_READS_LOCAL) &&
                (proof->result.slices.count > 0 || effects_mentions(subscript, proof->array)))
                return proof_fail(proof, subscript,
                                  "may be indexed by values that are read from it");
        }
    return proof->cells.count > 0 || proof_fail(proof, declaration, "is never used");
}

// ---- Finding the owner ----

// The terms that every use has in one subscript.
static Polynomial common_terms(const Proof *proof, int dimension) {
    Context *cx = proof->cx;
    Polynomial first = proof->cells.items[0].places[dimension], common = polynomial_constant(0);
    for (size_t i = 0; i < first.count; i++) {
        Polynomial term = {.is_valid = true, .count = 1, .terms = &first.terms[i]};
        bool is_common = is_lifelong(term.terms);
        FOR_EACH (cell, &proof->cells) {
            Polynomial place = cell->places[dimension];
            is_common = is_common && place.is_valid &&
                        polynomial_subtract(cx, place, term).count < place.count;
        }
        if (is_common)
            common = polynomial_add(cx, common, term);
    }
    return common;
}

static bool is_same_in_all(const Proof *proof, int dimension) {
    Polynomial first = proof->cells.items[0].places[dimension];
    FOR_EACH (cell, &proof->cells)
        if (!polynomial_equal(cell->places[dimension], first))
            return false;
    return first.count > 0 && is_all_lifelong(first);
}

static bool find_owners(Proof *proof) {
    bool is_found = false;
    for (int i = 0; i < proof->rank; i++) {
        Polynomial owner = is_same_in_all(proof, i) ? proof->cells.items[0].places[i]
                           : proof->rank == 1       ? common_terms(proof, i)
                                                    : polynomial_constant(0);
        proof->owners[i] = owner;
        is_found |= owner.count > 0;
        FOR_EACH (cell, &proof->cells) {
            if (owner.count > 0 && cell->subscripts[i] && !effects_is_pure(cell->subscripts[i]))
                return proof_fail(proof, cell->subscripts[i], "has an index with a side effect");
            cell->places[i] = polynomial_subtract(proof->cx, cell->places[i], owner);
        }
    }
    return is_found || proof_fail(proof, proof->array->declaration,
                                  "may be shared, since its uses do not all index it by the same "
                                  "expression of the local id");
}

Ownership ownership_analyze(Context *cx, const Symbol *array) {
    const Node *kernel = node_enclosing(array->declaration, NODE_FUNCTION);
    Proof proof = {.cx = cx, .array = array, .kernel = kernel, .ranges = ranges_create(cx, kernel)};
    if (find_cells(&proof) && find_owners(&proof) && proof_tell_owners_apart(&proof))
        proof_carve_parts(&proof);
    return proof.result;
}

bool ownership_fits_registers(Context *cx, const Ownership *owned) {
    FOR_EACH (use, &owned->uses)
        for (int i = 0; i < owned->rank; i++)
            if (!registers_can_index(cx, use->indices[i], use->element))
                return false;
    return owned->bytes <= REGISTER_BYTES;
}
