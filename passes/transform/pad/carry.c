// A subscript that runs past its row reaches the next row only while rows have no gaps. Unless it
// is proven to stay, its excess is carried into the subscript before it:
//
//     tile[y][x]        tile[y + (x >> 5)][x & 31]
#include "passes/transform/pad/pad.h"

#include "passes/analysis/effects.h"

// `tile[y]` of `tile[y][x]`; NULL if the array is not subscripted down to a row.
static Node *row_of(const Node *name) {
    Node *row = expression_subscript(name);
    while (row && row->type->element->kind == TYPE_ARRAY)
        row = expression_subscript(row);
    return row;
}

static bool may_overrun(Ranges *ranges, const Node *subscript) {
    const Range range = range_of(ranges, subscript->children[INDEX_VALUE]);
    return range.least < 0 ||
           range.most >= node_strip(subscript->children[INDEX_BASE])->type->length;
}

static bool is_power_of_two(int64_t length) {
    return (length & (length - 1)) == 0;
}

static bool is_natural(Ranges *ranges, const Node *index) {
    const Range range = range_of(ranges, index);
    return range.least >= 0 && range.most <= INT32_MAX;
}

const char *pad_check_carry(PassRun *run, Padding *padding, const Node *name) {
    Ranges *ranges = ranges_create(run->cx, node_enclosing(name, NODE_FUNCTION));
    const Node *row = row_of(name), *cell = row ? expression_subscript(row) : NULL;
    const bool carries = cell && may_overrun(ranges, cell);
    padding->may_leave_plane |= padding->rank > 2 && (!row || carries || may_overrun(ranges, row));
    if (!carries)
        return NULL;
    const Node *column = cell->children[INDEX_VALUE];
    if (!pass_may_edit(run, cell))
        return "has a subscript that may run past its row in code that may not be changed";
    if (!effects_is_pure(column))
        return "has a subscript with a side effect that may run past its row";
    if (!is_power_of_two(row->type->length) && !is_natural(ranges, column))
        return "has a subscript that may be negative and reach into an earlier row, which padding "
               "would move";
    return NULL;
}

void pad_carry(Context *cx, Ranges *ranges, const Node *name) {
    Node *row = row_of(name), *cell = row ? expression_subscript(row) : NULL;
    if (!cell || !may_overrun(ranges, cell))
        return;
    const int64_t length = row->type->length;
    Node *column = cell->children[INDEX_VALUE], *excess = NULL, *rest = NULL;
    if (is_power_of_two(length)) {
        // A size_t that has wrapped counts backward.
        Node *number = is_natural(ranges, column)
                           ? column
                           : build_conversion(cx, type_basic(TYPE_INT), column);
        excess = quote_expression(cx, "$1 >> $2", number,
                                  build_int(cx, __builtin_ctzll((uint64_t)length)));
        rest = quote_expression(cx, "$1 & $2", column, build_int(cx, length - 1));
    } else {
        excess = quote_expression(cx, "$1 / $2", column, build_int(cx, length));
        rest = quote_expression(cx, "$1 % $2", column, build_int(cx, length));
    }
    Node *line = row->children[INDEX_VALUE];
    const bool is_first = line->kind == NODE_NUMBER && name_is(line->name, "0");
    Node *sum = is_first ? excess : build_binary(cx, OP_ADD, line, excess);
    // Row -1 exists behind a pointer into the array, and in a later plane.
    if (sum->type->kind == TYPE_UINT && !(is_natural(ranges, line) && is_natural(ranges, column)))
        sum = build_conversion(cx, type_basic(TYPE_INT), sum);
    edit_replace(cx, line, sum);
    edit_replace(cx, column, rest);
}
