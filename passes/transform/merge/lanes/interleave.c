// Scattered stores that together fill a range, as those of a complex number's two parts do, become
// vector stores:
//
//     out[2 * i] = re.s0;     out[2 * i + 2] = re.s1;      vstore2((float2)(re.s0, im.s0), 0, ...);
//     out[2 * i + 1] = im.s0; out[2 * i + 3] = im.s1;      vstore2((float2)(re.s1, im.s1), 0, ...);
//
// They all wait for the last of them, so nothing between them may touch memory or a variable.
#include "passes/analysis/access.h"
#include "passes/transform/merge/items/layout.h"

typedef struct Store {
    Node *statement, *cell, *value;
    Address address;
} Store;

typedef VECTOR(Store) Stores;

// `cell = vector.sN;` as a scatter leaves it.
static bool read_store(Context *cx, Ranges *ranges, Node *statement, Store *store) {
    const Node *assignment =
        statement->kind == NODE_EXPRESSION ? statement->children[OPERAND] : NULL;
    if (!assignment || assignment->kind != NODE_ASSIGN || assignment->op != OP_NONE ||
        !(assignment->flags & NODE_FRESH))
        return false;
    Node *cell = assignment->children[LEFT];
    Node *value = assignment->children[RIGHT];
    Access access = {0};
    if (cell->kind != NODE_INDEX || value->kind != NODE_MEMBER ||
        value->children[OPERAND]->kind != NODE_NAME ||
        value->children[OPERAND]->type->kind != TYPE_VECTOR || !simd_has_vectors(cell->type) ||
        !type_equal(cell->type, value->type) || !access_of(cx, cell, &access))
        return false;
    access.address.offset = cell_exact_offset(cx, ranges, cell, access.address.offset);
    *store = (Store){statement, cell, value, access.address};
    return (access.space == SPACE_GLOBAL || access.space == SPACE_LOCAL) && !access.is_volatile &&
           access.address.root && access.address.offset.is_valid && !access.address.is_inside &&
           type_equal(access_element(access.address.root), cell->type);
}

static bool continues(Context *cx, const Stores *stores, const Store *store) {
    int64_t distance = 0;
    return stores->count == 0 ||
           (store->address.root == stores->items[0].address.root &&
            cells_share_row(store->cell, stores->items[0].cell) &&
            polynomial_difference(store->address.offset, stores->items[0].address.offset,
                                  &distance) &&
            cells_share_factors(cx, store->cell, stores->items[0].cell, 0, 0));
}

// In the order of their cells; NULL unless they fill a range, each cell once.
static const Store **sort_by_cell(Context *cx, const Stores *stores) {
    const Store **sorted = NEW_ARRAY(cx, const Store *, stores->count);
    int64_t low = INT64_MAX;
    FOR_EACH (store, stores)
        low = store->address.offset.constant < low ? store->address.offset.constant : low;
    FOR_EACH (store, stores) {
        const uint64_t place = (uint64_t)store->address.offset.constant - (uint64_t)low;
        if (place >= stores->count || sorted[place])
            return NULL;
        sorted[place] = store;
    }
    return sorted;
}

static void join_stores(Merge *merge, Stores *stores) {
    Context *cx = merge->cx;
    const size_t width = (size_t)merge->width;
    const bool is_whole =
        stores->count > 0 && stores->count % width == 0 && stores->count <= MAX_CHANNELS * width;
    const Store **sorted = is_whole ? sort_by_cell(cx, stores) : NULL;
    for (size_t start = 0; sorted && start < stores->count; start += width) {
        Nodes values = {0};
        for (size_t i = start; i < start + width; i++)
            VECTOR_PUSH(cx, &values, sorted[i]->value);
        Node *vector = build_vector(
            cx, type_vector(cx, type_basic(sorted[start]->value->type->kind), merge->width),
            &values);
        Node *store = simd_store(cx, vector, build_unary(cx, OP_ADDRESS, sorted[start]->cell));
        edit_insert_before(cx, VECTOR_LAST(stores).statement,
                           statement_of_expression(cx, store, NULL));
        merge->global_vectors += sorted[start]->cell->type->space == SPACE_GLOBAL;
    }
    for (size_t i = 0; sorted && i < stores->count; i++)
        edit_remove(cx, stores->items[i].statement);
    stores->count = 0;
}

// A declaration that neither sees the stores before it, nor hides a name from them.
static bool is_transparent(const Stores *stores, const Node *statement) {
    const Node *variable = statement_variable(statement);
    if (!variable || (effects_of(statement) & (EFFECTS_SIDE | EFFECTS_READ)))
        return false;
    FOR_EACH (store, stores)
        FOR_EACH_NODE (node, store->statement)
            if (node->kind == NODE_NAME && node->name == variable->name)
                return false;
    return true;
}

static void visit_block(Merge *merge, Ranges *ranges, const Node *block) {
    const Nodes statements = statement_list(merge->cx, block);
    Stores stores = {0};
    FOR_EACH (statement, &statements) {
        Store store = {0};
        const bool is_store = read_store(merge->cx, ranges, *statement, &store);
        if (is_store ? !continues(merge->cx, &stores, &store)
                     : !is_transparent(&stores, *statement))
            join_stores(merge, &stores);
        if (is_store)
            VECTOR_PUSH(merge->cx, &stores, store);
    }
    join_stores(merge, &stores);
}

void merge_interleave(Merge *merge) {
    const Nodes blocks = node_collect(merge->cx, merge_body(merge), NODE_BLOCK);
    Ranges *ranges = ranges_create_unguarded(merge->cx, merge->run->function);
    FOR_EACH (block, &blocks)
        visit_block(merge, ranges, *block);
    pass_refresh(merge->run);
}
