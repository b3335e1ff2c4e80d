// Recognises work-item queries, and finds a work-group's shape: from the attribute that fixes it,
// from hints, or by guessing from the local arrays that the ids index.
#include "passes/analysis/group.h"

#include <string.h>

#include "frontend/sema/builtin.h"
#include "frontend/sema/form.h"
#include "frontend/syntax/quote.h"
#include "frontend/tree/build.h"
#include "frontend/tree/edit.h"
#include "passes/analysis/polynomial.h"

enum { USUAL_ITEMS = 256, MAX_ITEMS = 1024 };

static const char *const QUERY_NAMES[] = {
    [QUERY_NONE] = "",
    [QUERY_GLOBAL_ID] = "get_global_id",
    [QUERY_LOCAL_ID] = "get_local_id",
    [QUERY_GROUP_ID] = "get_group_id",
    [QUERY_GLOBAL_SIZE] = "get_global_size",
    [QUERY_LOCAL_SIZE] = "get_local_size",
    [QUERY_NUM_GROUPS] = "get_num_groups",
    [QUERY_GLOBAL_OFFSET] = "get_global_offset",
    [QUERY_ENQUEUED_LOCAL_SIZE] = "get_enqueued_local_size",
    [QUERY_WORK_DIM] = "get_work_dim",
    [QUERY_GLOBAL_LINEAR_ID] = "get_global_linear_id",
    [QUERY_LOCAL_LINEAR_ID] = "get_local_linear_id",
};

Query query_of(const Node *node) {
    Query query = {QUERY_NONE, -1};
    const Builtin *builtin = node ? call_builtin(node) : NULL;
    if (!builtin || builtin->family != BUILTIN_WORK_ITEM)
        return query;
    const Node *call = node_strip(node);
    for (size_t kind = QUERY_GLOBAL_ID; kind < LENGTH_OF(QUERY_NAMES); kind++)
        if (strcmp(builtin->name, QUERY_NAMES[kind]) == 0)
            query.kind = (QueryKind)kind;
    int64_t dimension;
    if (call->count == 2 && constant_integer(call->children[1], &dimension) && dimension >= 0 &&
        dimension < GROUP_DIMENSIONS)
        query.dimension = (int)dimension;
    return query;
}

const char *query_name(QueryKind kind) {
    return QUERY_NAMES[kind];
}

Node *query_build(Context *cx, Query query) {
    Nodes arguments = {0};
    if (query.dimension >= 0)
        VECTOR_PUSH(cx, &arguments, build_int(cx, query.dimension));
    return build_builtin_call(cx, query_name(query.kind), &arguments);
}

bool query_is_id(QueryKind kind) {
    return kind == QUERY_GLOBAL_ID || kind == QUERY_LOCAL_ID || kind == QUERY_GLOBAL_LINEAR_ID ||
           kind == QUERY_LOCAL_LINEAR_ID;
}

static bool read_attribute(const Node *kernel, const char *name, int64_t size[GROUP_DIMENSIONS]) {
    const Node *item = node_attribute(kernel, name);
    if (!item || item->count != GROUP_DIMENSIONS)
        return false;
    int64_t read[GROUP_DIMENSIONS];
    for (int i = 0; i < GROUP_DIMENSIONS; i++)
        if (!constant_integer(item->children[i], &read[i]) || read[i] < 1 || read[i] > UINT16_MAX)
            return false;
    memcpy(size, read, sizeof read);
    return true;
}

bool group_required(const Node *kernel, int64_t size[GROUP_DIMENSIONS]) {
    return read_attribute(kernel, "reqd_work_group_size", size);
}

bool group_is_fixed(const Node *function, int64_t size[GROUP_DIMENSIONS]) {
    return symbol_is_entry_point(function->symbol) && group_required(function, size);
}

void group_require(Context *cx, Node *kernel, const int64_t size[GROUP_DIMENSIONS]) {
    Node *item = node_attribute(kernel, "reqd_work_group_size");
    if (item) {
        for (uint32_t i = 0; i < GROUP_DIMENSIONS && i < item->count; i++) {
            int64_t old;
            if (!constant_integer(item->children[i], &old) || old != size[i])
                edit_set_child(cx, item, i, build_int(cx, size[i]));
        }
        return;
    }
    Node *attribute =
        quote_attribute(cx, "__attribute__((reqd_work_group_size($1, $2, $3)))",
                        build_int(cx, size[0]), build_int(cx, size[1]), build_int(cx, size[2]));
    Node *specifiers = kernel->children[SPECIFIERS];
    uint32_t place = 0;
    FOR_EACH_CHILD (specifier, specifiers)
        if (name_is(specifier->name, "__kernel") || name_is(specifier->name, "kernel"))
            place = node_index(specifier) + 1;
    edit_insert_child(cx, specifiers, place, attribute);
}

Dimensions group_id_dimensions(Context *cx, const Node *function) {
    Dimensions dimensions = 0;
    const Nodes functions = function_with_callees(cx, function);
    FOR_EACH (each, &functions) {
        FOR_EACH_NODE (node, *each) {
            Query query = query_of(node);
            if (query_is_id(query.kind))
                dimensions |= query.dimension < 0 ? ALL_DIMENSIONS : 1U << query.dimension;
        }
    }
    return dimensions;
}

static int local_id_dimension(const Term *term) {
    const Atom *atom = term->atoms[0];
    bool is_local_id = atom->kind == ATOM_QUERY && atom->query.kind == QUERY_LOCAL_ID;
    return term->degree == 1 && term->factor > 0 && is_local_id ? atom->query.dimension : -1;
}

// An id cannot count past the array's end, nor, as a rule, past the next larger stride of the
// index.
static void bound_ids(Polynomial index, int64_t length, int64_t bound[GROUP_DIMENSIONS]) {
    for (size_t i = 0; i < index.count; i++) {
        int dimension = local_id_dimension(&index.terms[i]);
        if (dimension < 0)
            continue;
        int64_t stride = index.terms[i].factor, reach = length;
        for (size_t j = 0; j < index.count; j++)
            if (local_id_dimension(&index.terms[j]) >= 0 && index.terms[j].factor > stride &&
                index.terms[j].factor < reach)
                reach = index.terms[j].factor;
        if (reach >= stride && (bound[dimension] == 0 || reach / stride < bound[dimension]))
            bound[dimension] = reach / stride;
    }
}

// Halos and padding make arrays a little larger than the group, whose sides are mostly powers of 2.
static int64_t round_down_to_power_of_two(int64_t value) {
    int64_t power = 1;
    while (power * 2 <= value && power < MAX_ITEMS)
        power *= 2;
    return power;
}

static GroupShape guess_shape(Context *cx, const Node *kernel) {
    int64_t bound[GROUP_DIMENSIONS] = {0};
    FOR_EACH_NODE (node, kernel) {
        const Type *array = node->kind == NODE_INDEX ? node->children[INDEX_BASE]->type : NULL;
        if (array && array->kind == TYPE_ARRAY && array->space == SPACE_LOCAL)
            bound_ids(polynomial_of(cx, node->children[INDEX_VALUE], POLYNOMIAL_INDEX),
                      array->length, bound);
    }
    Dimensions used = group_id_dimensions(cx, kernel);
    GroupShape shape = {{USUAL_ITEMS, 1, 1}, GROUP_ASSUMED};
    if (used & 4)
        shape = (GroupShape){{16, 4, 4}, GROUP_ASSUMED};
    else if (used & 2)
        shape = (GroupShape){{16, 16, 1}, GROUP_ASSUMED};
    for (int i = 0; i < GROUP_DIMENSIONS; i++)
        if (bound[i] > 0) {
            shape.size[i] = round_down_to_power_of_two(bound[i]);
            used &= ~(1U << i);
            shape.evidence = used ? GROUP_PARTLY_INFERRED : GROUP_INFERRED;
        }
    for (int i = GROUP_DIMENSIONS - 1; i > 0; i--)
        while (group_items(&shape) > MAX_ITEMS && shape.size[i] > 1)
            shape.size[i] /= 2;
    return shape;
}

GroupShape group_shape(Context *cx, const Node *kernel, const LaunchHint *hint) {
    GroupShape shape = {.evidence = GROUP_REQUIRED};
    if (group_required(kernel, shape.size))
        return shape;
    shape.evidence = GROUP_HINTED;
    if (hint && hint->local[0] > 0) {
        memcpy(shape.size, hint->local, sizeof shape.size);
        return shape;
    }
    return read_attribute(kernel, "work_group_size_hint", shape.size) ? shape
                                                                      : guess_shape(cx, kernel);
}

int64_t group_items(const GroupShape *shape) {
    return shape->size[0] * shape->size[1] * shape->size[2];
}

const char *group_spell(Context *cx, const int64_t size[GROUP_DIMENSIONS]) {
    int dimensions = size[2] > 1 ? 3 : size[1] > 1 ? 2 : 1;
    Text text = {0};
    for (int i = 0; i < dimensions; i++)
        text_printf(cx, &text, "%s%lld", i ? "x" : "", (long long)size[i]);
    return text_string(&text);
}

bool group_may_be_column(Context *cx, const Node *kernel) {
    int64_t size[GROUP_DIMENSIONS];
    return group_id_dimensions(cx, kernel) > 1 && !(group_is_fixed(kernel, size) && size[0] > 1);
}
