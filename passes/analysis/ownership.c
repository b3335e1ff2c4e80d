// Proves that no two work-items meet in a local array. Every subscript splits into an owner, which
// is the same expression in all uses and never changes, and a place within the owner's part. It
// remains to show that items have different owners, which follows in either of two ways:
//  - reqd_work_group_size is given, and the owner tells its local ids apart;
//  - there is a witness: a store that every user of the array makes, at one place and between the
//    same barriers. Two items with one owner would race on it, and kernels are free of races.
#include "passes/analysis/ownership.h"

#include <stdlib.h>

#include "frontend/sema/sema.h"
#include "frontend/support/name.h"
#include "frontend/tree/build.h"
#include "passes/analysis/access.h"
#include "passes/analysis/loop.h"
#include "passes/analysis/range.h"
#include "passes/analysis/registers.h"

enum { MAX_WITNESS_TRIPS = 1024, MAX_WITNESSES_TRIED = 32 };

typedef struct Cell {
    Node *element;
    Node *subscripts[OWNED_MAX_RANK];  // NULL where a slice supplies a part of it
    Polynomial places[OWNED_MAX_RANK]; // the subscripts, and later what the owner leaves of them
} Cell;

typedef struct Proof {
    Context *cx;
    const Symbol *array;
    const Node *kernel;
    Ranges *ranges;
    int rank;
    int64_t lengths[OWNED_MAX_RANK];
    VECTOR(Cell) cells;
    Polynomial owners[OWNED_MAX_RANK];
    bool has_witness;
    Range witnessed; // the least and the greatest place of the witness, in a flat array
    Ownership result;
} Proof;

static bool fail(Proof *proof, const Node *at, const char *obstacle) {
    proof->result.obstacle = obstacle;
    proof->result.obstacle_at = at;
    return false;
}

// One value for the whole life of a work-item.
static bool is_lifelong(const Term *term) {
    for (int i = 0; i < term->degree; i++) {
        if (term->atoms[i]->kind == ATOM_IMPURE)
            return false;
        FOR_EACH_NODE (node, term->atoms[i]->node) {
            const Symbol *symbol = node->kind == NODE_NAME ? node->symbol : NULL;
            if (symbol_is_variable(symbol) &&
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

static bool is_within(Range range, int64_t length) {
    return range.least >= 0 && range.most < length;
}

// Finding the cells

static bool add_cell(Proof *proof, Cell cell) {
    if (effects_use(cell.element) & USE_ADDRESS)
        return fail(proof, cell.element, "has the address of an element taken");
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
        return fail(proof, name, "is used as a pointer");
    const Node *initializer = variable->children[VARIABLE_INITIALIZER];
    Address start = address_of_pointer(cx, initializer);
    Polynomial row = polynomial_divide(cx, start.offset, proof->rank == 2 ? proof->lengths[1] : 1);
    if (start.root != proof->array || start.is_inside || !is_all_lifelong(row) ||
        !effects_is_pure(initializer))
        return fail(proof, name, "is used as a pointer");
    VECTOR_PUSH(cx, &proof->result.slices, variable);
    FOR_EACH (use, &slice->uses) {
        Cell cell = {.element = expression_subscript(*use), .places = {row}};
        if (!cell.element || sema_lookup(cx, *use, proof->array->name) != proof->array)
            return fail(proof, *use, "is used as a pointer");
        Node *index = cell.subscripts[proof->rank - 1] = cell.element->children[INDEX_VALUE];
        Polynomial place = polynomial_of(cx, index, POLYNOMIAL_INDEX);
        if (proof->rank == 2 && !is_within(range_of(proof->ranges, index), proof->lengths[1]))
            return fail(proof, *use, "is used through a pointer that may leave its row");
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
            return fail(proof, declaration, "has a shape that is not known here");
        proof->lengths[proof->rank++] = type->length;
    }
    proof->result.element = type_unqualified(proof->cx, type);
    if (type->is_volatile)
        return fail(proof, declaration, "is volatile");
    if (proof->rank == 0)
        return fail(proof, declaration, "is one cell for the whole group");
    if (effects_of(proof->kernel->children[FUNCTION_BODY]) & EFFECT_GOTO)
        return fail(proof, declaration, "is in a kernel with a goto");
    FOR_EACH (use, &proof->array->uses)
        if (!add_use(proof, *use))
            return false;
    FOR_EACH (cell, &proof->cells)
        for (int i = 0; i < proof->rank; i++) {
            const Node *subscript = cell->subscripts[i];
            if (subscript && (effects_of(subscript) & EFFECT_READS_LOCAL) &&
                (proof->result.slices.count > 0 || effects_mentions(subscript, proof->array)))
                return fail(proof, subscript, "may be indexed by its own contents");
        }
    return proof->cells.count > 0 || fail(proof, declaration, "is never used");
}

// Finding the owner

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
                return fail(proof, cell->subscripts[i], "has an index with a side effect");
            cell->places[i] = polynomial_subtract(proof->cx, cell->places[i], owner);
        }
    }
    return is_found || fail(proof, proof->array->declaration,
                            "is not indexed by one value of the work-item's own in all uses");
}

// Owners differ: by the group's shape

// The dimensions whose ids can be read back from `owner`, as the digits of a number can.
static Dimensions dimensions_told_apart(Polynomial owner, const int64_t size[GROUP_DIMENSIONS]) {
    Dimensions dimensions = 0;
    for (size_t i = 0; i < owner.count; i++) {
        const Atom *id = owner.terms[i].atoms[0];
        if (owner.terms[i].degree > 1 || id->kind != ATOM_QUERY ||
            id->query.kind != QUERY_LOCAL_ID || llabs(owner.terms[i].factor) > INT32_MAX)
            return 0;
        dimensions |= 1U << id->query.dimension;
    }
    for (size_t i = 0; i < owner.count; i++) {
        int64_t step = llabs(owner.terms[i].factor), below = 0;
        for (size_t j = 0; j < owner.count; j++)
            if (j != i && llabs(owner.terms[j].factor) <= step)
                below += llabs(owner.terms[j].factor) *
                         (size[owner.terms[j].atoms[0]->query.dimension] - 1);
        if (below >= step)
            return 0;
    }
    return dimensions;
}

static bool group_tells_owners_apart(const Proof *proof, const int64_t size[GROUP_DIMENSIONS]) {
    Dimensions dimensions = 0;
    for (int i = 0; i < proof->rank; i++)
        dimensions |= dimensions_told_apart(proof->owners[i], size);
    for (int i = 0; i < GROUP_DIMENSIONS; i++)
        if (size[i] > 1 && !(dimensions & 1U << i))
            return false;
    return true;
}

// Owners differ: by a witness

// The innermost block around all uses, unless a loop around it could put a barrier between two
// items' visits.
static const Node *common_block(const Proof *proof) {
    const Node *block = node_enclosing(proof->cells.items[0].element, NODE_BLOCK);
    FOR_EACH (cell, &proof->cells)
        while (!node_contains(block, cell->element))
            block = node_enclosing(block, NODE_BLOCK);
    for (const Node *outer = block; outer != proof->kernel; outer = outer->parent)
        if (node_is_loop(outer) && (effects_of(outer) & EFFECTS_SYNCHRONIZE))
            return NULL;
    return effects_of(block) & EFFECTS_ENTRY ? NULL : block;
}

// The statements of the block before this index are reached by every item that uses the array.
static uint32_t end_of_sure_statements(const Proof *proof, const Node *block) {
    uint32_t index = block->count;
    FOR_EACH (cell, &proof->cells) {
        uint32_t place = node_index(node_child_holding(block, cell->element));
        index = place < index ? place : index;
    }
    while (index < block->count && !(effects_of(block->children[index]) & EFFECTS_JUMP))
        index++;
    return index;
}

// Takes the counter of a loop around a witness out of its places. Every item must make the same
// trips, and at least one.
static bool run_through(Proof *proof, const Node *loop, Cell *witness, Range *span) {
    CountedLoop counted;
    Trips trips = {0};
    if (loop_analyze(proof->cx, loop, &counted) || (counted.effects & EFFECTS_JUMP) ||
        !loop_simulate(proof->cx, &counted, NULL, MAX_WITNESS_TRIPS, &trips) ||
        trips.values.count == 0)
        return false;
    for (int i = 0; i < proof->rank; i++) {
        Polynomial coefficient;
        int64_t factor;
        if (!polynomial_split(proof->cx, witness->places[i],
                              atom_variable(counted.counter.variable), &coefficient,
                              &witness->places[i]) ||
            !polynomial_is_constant(coefficient, &factor) || llabs(factor) > INT32_MAX)
            return false;
        Range reached = {INT64_MAX, INT64_MIN};
        FOR_EACH (value, &trips.values) {
            int64_t place = factor * (int32_t)value->integer;
            reached.least = place < reached.least ? place : reached.least;
            reached.most = place > reached.most ? place : reached.most;
        }
        if (reached.least < INT32_MIN || reached.most > INT32_MAX)
            return false;
        *span = (Range){span->least + reached.least, span->most + reached.most};
    }
    return true;
}

// The statement that stores to the cell, whatever else happens in it; or NULL.
static const Node *store_statement(const Cell *cell) {
    const Node *store = node_user(cell->element);
    bool is_store =
        node_is(store, NODE_ASSIGN) && node_strip(store->children[LEFT]) == cell->element;
    return is_store && node_is(node_user(store), NODE_EXPRESSION) ? node_user(store) : NULL;
}

static bool is_witness(Proof *proof, const Node *block, Cell cell) {
    Range span = {0, 0};
    for (const Node *inner = store_statement(&cell); inner->parent != block;
         inner = inner->parent) {
        const Node *outer = inner->parent;
        if (outer->kind != NODE_BLOCK && !(node_is_loop(outer) && loop_body(outer) == inner &&
                                           run_through(proof, outer, &cell, &span)))
            return false;
    }
    int64_t place = 0;
    for (int i = 0; i < proof->rank; i++)
        if (!polynomial_is_constant(cell.places[i], &place))
            return false;
    proof->witnessed = (Range){span.least + place, span.most + place};
    return true;
}

static bool find_witness(Proof *proof) {
    const Node *block = common_block(proof);
    if (!block)
        return false;
    uint32_t end = end_of_sure_statements(proof, block);
    int tried = 0;
    FOR_EACH (cell, &proof->cells)
        if (store_statement(cell) && node_index(node_child_holding(block, cell->element)) < end &&
            tried++ < MAX_WITNESSES_TRIED && is_witness(proof, block, *cell))
            return true;
    return false;
}

static bool prove_owners_differ(Proof *proof) {
    proof->has_witness = find_witness(proof);
    if (proof->has_witness)
        return true;
    GroupShape shape = group_shape(proof->cx, proof->kernel, NULL);
    bool would_differ = group_tells_owners_apart(proof, shape.size);
    if (would_differ && shape.evidence == GROUP_REQUIRED)
        return true;
    proof->result.lacks_only_group = would_differ;
    return fail(proof, proof->array->declaration, "may have one owner for several work-items");
}

// The shape of one part

static Node *declared_length(const Proof *proof, int dimension) {
    Node *lengths[OWNED_MAX_RANK];
    int spelled = 0;
    const Node *declarator = proof->array->declaration->children[VARIABLE_DECLARATOR];
    for (; declarator->kind == NODE_DECLARED_ARRAY && spelled < OWNED_MAX_RANK;
         declarator = declarator->children[ARRAY_INNER])
        lengths[spelled++] = declarator->children[ARRAY_LENGTH];
    return spelled == proof->rank ? lengths[proof->rank - 1 - dimension]
                                  : build_int(proof->cx, proof->lengths[dimension]);
}

static Node *build_place(const Proof *proof, const Cell *cell, Polynomial place) {
    return polynomial_is_visible(proof->cx, place, cell->element)
               ? polynomial_build(proof->cx, place, type_basic(TYPE_INT))
               : NULL;
}

static bool keep_dimension(Proof *proof, int dimension) {
    Ownership *result = &proof->result;
    for (size_t i = 0; i < proof->cells.count; i++) {
        const Cell *cell = &proof->cells.items[i];
        Node *index = cell->subscripts[dimension];
        index = index ? index : build_place(proof, cell, cell->places[dimension]);
        if (!index)
            return fail(proof, cell->element, "has an index that cannot be written here");
        result->uses.items[i].indices[result->rank] = index;
    }
    result->lengths[result->rank++] = declared_length(proof, dimension);
    result->bytes *= proof->lengths[dimension];
    return true;
}

static int64_t common_divisor(int64_t divisor, Polynomial polynomial) {
    for (size_t i = 0; i <= polynomial.count; i++) {
        int64_t next =
            llabs(i < polynomial.count ? polynomial.terms[i].factor : polynomial.constant);
        while (next != 0) {
            int64_t remainder = divisor % next;
            divisor = next;
            next = remainder;
        }
    }
    return divisor;
}

// Gives each use the index place / step, and returns their range.
static Range divide_places(Proof *proof, int64_t step) {
    Range all = {0, 0};
    for (size_t i = 0; i < proof->cells.count; i++) {
        const Cell *cell = &proof->cells.items[i];
        Node *index = build_place(proof, cell, polynomial_divide(proof->cx, cell->places[0], step));
        proof->result.uses.items[i].indices[0] = index;
        if (!index)
            return (Range){INT64_MIN, INT64_MAX};
        Range range = range_at(proof->ranges, index, cell->element);
        all.least = range.least < all.least ? range.least : all.least;
        all.most = range.most > all.most ? range.most : all.most;
    }
    return all;
}

// The witness stays within the array, which bounds the owner.
static bool owner_is_below(const Proof *proof, int64_t step) {
    if (proof->has_witness && proof->witnessed.least <= 0 &&
        proof->lengths[0] - proof->witnessed.most <= step)
        return true;
    const Cell *cell = &proof->cells.items[0];
    const Node *owner = build_place(proof, cell, proof->owners[0]);
    return owner && is_within(range_of(proof->ranges, owner), step);
}

// Parts lie side by side, as in a[lid * 9 + k], or interleaved, as in a[k * 128 + lid].
static bool carve_flat_array(Proof *proof) {
    int64_t step = 0, length = 0;
    FOR_EACH (cell, &proof->cells)
        step = common_divisor(step, cell->places[0]);
    Range places = divide_places(proof, 1);
    if (is_within(places, common_divisor(0, proof->owners[0]))) {
        length = places.most + 1;
    } else if (step > 1 && owner_is_below(proof, step)) {
        length = (proof->lengths[0] + step - 1) / step;
        divide_places(proof, step);
    }
    FOR_EACH (use, &proof->result.uses)
        if (length == 0 || !use->indices[0])
            return fail(proof, proof->array->declaration, "has parts that may overlap");
    proof->result.lengths[proof->result.rank++] = build_int(proof->cx, length);
    proof->result.bytes *= length;
    return true;
}

static bool carve_parts(Proof *proof) {
    bool is_one_cell = true;
    FOR_EACH (cell, &proof->cells) {
        VECTOR_PUSH(proof->cx, &proof->result.uses, (OwnedUse){.element = cell->element});
        is_one_cell &= polynomial_equal(cell->places[0], polynomial_constant(0));
    }
    proof->result.bytes = type_size(proof->result.element);
    if (proof->rank == 1)
        return is_one_cell || carve_flat_array(proof);
    for (int i = 0; i < proof->rank; i++)
        if (proof->owners[i].count == 0 && !keep_dimension(proof, i))
            return false;
    return true;
}

Ownership ownership_analyze(Context *cx, const Symbol *array) {
    const Node *kernel = node_enclosing(array->declaration, NODE_FUNCTION);
    Proof proof = {.cx = cx, .array = array, .kernel = kernel, .ranges = ranges_create(cx, kernel)};
    if (find_cells(&proof) && find_owners(&proof) && prove_owners_differ(&proof))
        carve_parts(&proof);
    return proof.result;
}

bool ownership_fits_registers(Context *cx, const Ownership *owned) {
    FOR_EACH (use, &owned->uses)
        for (int i = 0; i < owned->rank; i++)
            if (!registers_can_index(cx, use->indices[i], use->element))
                return false;
    return owned->bytes <= REGISTER_BYTES;
}
