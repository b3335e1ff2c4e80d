// Finds the loops that all points of a block can run through together, and sorts their accesses by
// the cell that they name.
#include <stdlib.h>

#include "passes/analysis/affine.h"
#include "passes/rewrite/substitute.h"
#include "passes/transform/tile/tiling.h"

enum {
    FEWEST_TRIPS = 16,    // of a loop worth two barriers
    MOST_ACCESSES = 64,   // in a stage; they are compared in pairs
    NEIGHBOUR_STRIDE = 4, // in elements: so close that a wave still uses what it fetches
};

static bool is_declared_before(const void *region, const Node *expression) {
    const Symbol *symbol = expression_symbol(expression);
    return symbol_is_private(symbol) && !node_contains(region, symbol->declaration);
}

// Whatever may have wrapped before the region stays inside its variable.
Polynomial exact_address(Context *cx, const Node *lvalue, const Node *region) {
    const Reading reading = {cx, POLYNOMIAL_INDEX, .is_opaque = is_declared_before, .data = region};
    const Affine address = affine_read_address(&reading, lvalue);
    return address.provisos.count ? (Polynomial){0} : address.value;
}

static bool names_same_cell(Context *cx, const Access *one, const Access *other,
                            const Node *region) {
    if (one->kind != ACCESS_LVALUE || other->kind != ACCESS_LVALUE)
        return false;
    const Node *first = substitute_locals(cx, one->node, region);
    const Node *second = substitute_locals(cx, other->node, region);
    if (!first || !second || node_equal(first, second))
        return first && second;
    return type_equal(one->type, other->type) &&
           polynomial_equal(exact_address(cx, one->node, region),
                            exact_address(cx, other->node, region));
}

Node *operand_cell_outside(Context *cx, const Operand *operand, const Node *loop) {
    Node *cell = substitute_locals(cx, operand->lvalue, loop_body(loop));
    FOR_EACH_NODE (node, cell)
        if (node->kind == NODE_NAME && symbol_is_private(node->symbol) &&
            node_contains(loop_body(loop), node->symbol->declaration))
            return NULL;
    return cell;
}

Cell operand_cell(PassRun *run, const Operand *operand, const Node *loop, const char *suffix) {
    const char *stem = access_stem(&operand->accesses.items[0]);
    return (Cell){operand_cell_outside(run->cx, operand, loop), operand->accesses,
                  operand->is_written,
                  .name = pass_fresh_name(run, string_format(run->cx, "%s_%s", stem, suffix))};
}

// The loop must stay a statement of the nest, so its entry is tested around each transfer.
void stage_replace_cells(Context *cx, const Stage *stage, const Cells *cells) {
    Guard entry = {0};
    guard_add(cx, &entry, guard_entry_test(cx, stage->counted.loop));
    const Transfers transfers =
        cells_replace(cx, cells, stage->counted.loop, guard_build(cx, &entry));
    cells_insert_transfers(cx, &transfers, stage->counted.loop);
}

const char *access_stem(const Access *access) {
    return access->address.root ? access->address.root->name->text : "cells";
}

bool access_can_be_held(const Access *access) {
    if (access->kind != ACCESS_LVALUE)
        return false;
    const Type *lane = type_lane(access->type);
    return type_is_arithmetic(lane) && lane->kind != TYPE_BOOL && !lane->is_enum &&
           !lane->has_device_width && !access->type->is_realigned && access->space != SPACE_GENERIC;
}

static void add_access(const Nest *nest, Operands *operands, const Access *access,
                       const Node *region) {
    Context *cx = nest->cx;
    const Variation variation =
        access_can_be_held(access) ? nest_address_variation(nest, access->node) : VARIES_WITH_DATA;
    Operand *found = NULL;
    FOR_EACH (operand, operands)
        if (!((variation | operand->variation) & VARIES_WITH_DATA) &&
            names_same_cell(cx, &operand->accesses.items[0], access, region))
            found = operand;
    if (!found) {
        VECTOR_PUSH(cx, operands, (Operand){.variation = variation});
        found = &VECTOR_LAST(operands);
    }
    VECTOR_PUSH(cx, &found->accesses, *access);
    found->is_read |= access->reads;
    found->is_written |= access->writes;
}

static bool always_runs(Context *cx, const Nodes *statements, const Node *node) {
    FOR_EACH (statement, statements) {
        if (node_contains(*statement, node))
            return node_enclosing_loop(node) == node_enclosing_loop(*statement) &&
                   loop_always_reaches(cx, *statement, node);
        if (effects_of(*statement) & EFFECTS_JUMP)
            break;
    }
    return false;
}

// The value of the counter on the one trip that skips the branch of `if (counter != value)`.
static Polynomial skipped_trip(Context *cx, const Node *branch, const Symbol *counter) {
    const Node *test = node_strip(branch->children[IF_CONDITION]);
    const Reading reading = {cx, .flags = POLYNOMIAL_INDEX};
    for (int side = LEFT; side <= RIGHT && node_is_binary(test, OP_NOT_EQUAL); side++) {
        if (expression_symbol(test->children[side]) != counter ||
            !type_is_integer(test->children[!side]->type))
            continue;
        const Affine value =
            affine_read(&reading, test->children[!side], type_unqualified(cx, counter->type));
        if (!value.provisos.count && polynomial_is_stable(value.value))
            return value.value;
    }
    return (Polynomial){0};
}

// Whether each point surely loads those bytes before it comes to the loop.
static bool is_loaded_before(const Nest *nest, const Node *loop, Polynomial address, int64_t size) {
    Context *cx = nest->cx;
    FOR_EACH (statement, &nest->statements) {
        if (node_contains(*statement, loop))
            break;
        const Accesses accesses = accesses_of(cx, *statement);
        FOR_EACH (earlier, &accesses) {
            int64_t offset;
            if (earlier->reads && earlier->kind == ACCESS_LVALUE &&
                always_runs(cx, &nest->statements, earlier->node) &&
                polynomial_difference(
                    address, exact_address(cx, earlier->node, nest->run->function), &offset) &&
                offset >= 0 && offset + size <= type_size(earlier->type))
                return true;
        }
    }
    return false;
}

// `if (k != i) ... p[k]` misses one cell, which a point has touched all the same if it loaded p[i].
static bool misses_only_loaded_cell(const Nest *nest, const Access *load, const Node *loop,
                                    const Nodes *statements) {
    Context *cx = nest->cx;
    const Node *branch = node_enclosing(load->node, NODE_IF);
    if (loop->kind != NODE_FOR || !branch || !node_contains(loop, branch) ||
        !always_runs(cx, statements, branch->children[IF_CONDITION]) ||
        nest_address_variation(nest, load->node) != variation_along(COORDINATE_TRIP))
        return false;
    const Nodes guarded = statement_list(cx, branch->children[IF_THEN]);
    if (!always_runs(cx, &guarded, load->node))
        return false;
    // The copy knows only the variables of the loop's top level.
    FOR_EACH_NODE (node, load->node)
        if (node->kind == NODE_NAME && symbol_is_private(node->symbol) &&
            node_contains(branch, node->symbol->declaration))
            return false;
    const Node *cell = node_strip(load->node);
    while (cell->kind == NODE_MEMBER && expression_has_type(cell->children[OPERAND], TYPE_VECTOR))
        cell = node_strip(cell->children[OPERAND]); // a lane has no address
    Symbol *counter = statement_variable(loop_init(loop))->symbol;
    const Polynomial missed =
        polynomial_substitute(cx, exact_address(cx, cell, nest->run->function),
                              atom_variable(counter), skipped_trip(cx, branch, counter));
    return polynomial_is_stable(missed) &&
           is_loaded_before(nest, loop, missed, type_size(cell->type));
}

// A copy may load only what the original surely touches, and store only what it surely stores. That
// access then comes first and stands for the others, which may run on only some trips.
static void find_certain_access(const Nest *nest, Operand *operand, const Node *region,
                                const Nodes *statements) {
    FOR_EACH (access, &operand->accesses) {
        if (operand->variation & VARIES_WITH_DATA || (operand->is_written && !access->writes) ||
            !(always_runs(nest->cx, statements, access->node) ||
              (!operand->is_written && misses_only_loaded_cell(nest, access, region, statements))))
            continue;
        const Access certain = *access;
        *access = operand->accesses.items[0];
        operand->accesses.items[0] = certain;
        operand->lvalue = certain.node;
        operand->type = type_unqualified(nest->cx, certain.type);
        operand->variation = nest_address_variation(nest, certain.node);
        return;
    }
}

Operands operands_of(const Nest *nest, const Node *region, const Nodes *statements) {
    Operands operands = {0};
    size_t count = 0;
    FOR_EACH (statement, statements) {
        const Accesses accesses = accesses_of(nest->cx, *statement);
        FOR_EACH (access, &accesses) {
            if (access->space == SPACE_PRIVATE || nest_is_common_constant(nest, access->node))
                continue;
            if (++count > MOST_ACCESSES)
                return (Operands){0};
            add_access(nest, &operands, access, region);
        }
    }
    FOR_EACH (operand, &operands)
        find_certain_access(nest, operand, region, statements);
    return operands;
}

bool access_follows(const Nest *nest, const Access *access, Coordinate coordinate,
                    const Stage *stage) {
    const Atom atom = coordinate == COORDINATE_TRIP ? atom_variable(stage->counted.counter.variable)
                      : coordinate == COORDINATE_SPREAD
                          ? atom_variable(nest->spread.counter.variable)
                          : atom_query(QUERY_GLOBAL_ID, (int)coordinate);
    Polynomial coefficient;
    int64_t stride;
    return polynomial_split(nest->cx, access->address.offset, atom, &coefficient, NULL) &&
           polynomial_is_constant(coefficient, &stride) && stride != 0 &&
           llabs(stride) <= NEIGHBOUR_STRIDE;
}

bool tiling_can_share(const Nest *nest, Node *loop, CountedLoop *counted) {
    return loop->kind == NODE_FOR && !trips_analyze(nest->cx, loop, counted) &&
           !(counted->effects & EFFECT_CONTINUES) && loop_hint(loop).kind != HINT_OTHER &&
           !nest_variation(nest, counted->counter.start) && !nest_variation(nest, counted->bound);
}

static bool has_stream(const Operands *operands) {
    FOR_EACH (operand, operands)
        if (operand->lvalue && operand->variation & variation_along(COORDINATE_TRIP))
            return true;
    return false;
}

// Of nested loops, the innermost that has something to tile is taken.
static void find_stages_among(Tiling *tiling, const Nodes *statements) {
    Nest *nest = &tiling->nest;
    FOR_EACH (statement, statements) {
        Stage stage;
        if (!tiling_can_share(nest, *statement, &stage.counted))
            continue;
        const size_t before = tiling->stages.count;
        const Nodes body = statement_list(nest->cx, stage.counted.body);
        nest_enter_loop(nest, &stage.counted, 0);
        find_stages_among(tiling, &body);
        if (tiling->stages.count > before)
            continue;
        nest_enter_loop(nest, &stage.counted, variation_along(COORDINATE_TRIP));
        stage.operands = operands_of(nest, *statement, &body);
        const int64_t trips = loop_trip_count(&stage.counted);
        if (has_stream(&stage.operands) && (trips < 0 || trips >= FEWEST_TRIPS))
            VECTOR_PUSH(nest->cx, &tiling->stages, stage);
    }
}

void tiling_find_stages(Tiling *tiling) {
    find_stages_among(tiling, &tiling->nest.statements);
}
