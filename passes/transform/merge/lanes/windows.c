// Loads that overlap, as a filter's do, or that interleave, as those of a pixel's channels do,
// share one window. It is loaded in pieces that can be aligned, and touches no cell that they did
// not:
//
//     vload4(0, &a[i]) + vload4(0, &a[i + 1])      float4 a_piece = vload4(0, &a[i]);
//                                                  float a_piece2 = a[i + 4];
//                                                  a_piece + (float4)(a_piece.s123, a_piece2)
//
// The loads of a window stand in one run of statements with no store or jump between them.
#include "passes/analysis/access.h"
#include "passes/transform/merge/items/layout.h"

// Each load is compared with the others, so a run gives up this many at most.
enum { MAX_LOADS = 512 };
enum { EFFECTS_MEMORY_CHANGE = EFFECTS_WRITE | EFFECTS_SYNCHRONIZE | EFFECT_VOLATILE };

typedef struct Load {
    Node *node;      // a vloadn, or one lane of a gather
    Node *cell;      // the first that it reads
    Node *statement; // of the run
    Address address;
    int64_t start, end;
    bool is_taken;
} Load;

typedef VECTOR(Load) Loads;

typedef struct Window {
    VECTOR(Load *) loads;
    int64_t start, end;
} Window;

typedef struct Piece {
    int64_t start, end;
    Node *name;
} Piece;

typedef VECTOR(Piece) Pieces;

static bool is_straight(const Node *statement) {
    if (statement->kind != NODE_BLOCK || (statement->flags & NODE_FALLBACK))
        return statement_is_simple(statement) && !(effects_of(statement) & EFFECTS_JUMP) &&
               (!(effects_of(statement) & EFFECTS_MEMORY_CHANGE) ||
                statement_stores_last(statement));
    FOR_EACH_CHILD (child, statement)
        if (!is_straight(child) || (effects_of(child) & EFFECTS_MEMORY_CHANGE))
            return false;
    return true;
}

// NULL unless the node is a load that a window can serve.
static Node *first_cell(const Merge *merge, Node *node) {
    Node *cell = NULL;
    if (node_is(node->parent, NODE_VECTOR) && (node->parent->flags & NODE_FRESH))
        cell = node;
    if (expression_is_vector_access(node) && type_width(node->type) == merge->width &&
        call_builtin(node)->family == BUILTIN_LOAD && node_is_unary(node->children[2], OP_ADDRESS))
        cell = node->children[2]->children[OPERAND];
    if (!cell || cell->kind != NODE_INDEX || !simd_has_vectors(cell->type))
        return NULL;
    return cell->type->space != SPACE_PRIVATE && cell->type->space != SPACE_GENERIC ? cell : NULL;
}

static void add_loads(const Merge *merge, Ranges *ranges, Node *statement, Loads *loads) {
    FOR_EACH_NODE (node, statement) {
        Access access = {0};
        Node *cell = first_cell(merge, node);
        if (!cell || !effects_is_pure(cell) || !expression_is_always_evaluated(node, statement) ||
            loads->count == MAX_LOADS || !access_of(merge->cx, node, &access))
            continue;
        Address address = access.address;
        address.offset = cell_exact_offset(merge->cx, ranges, cell, address.offset);
        if (!address.root || !address.offset.is_valid || address.is_inside ||
            !type_equal(access_element(address.root), cell->type))
            continue;
        const int64_t start = address.offset.constant;
        VECTOR_PUSH(
            merge->cx, loads,
            (Load){node, cell, statement, address, start, start + type_width(node->type), false});
    }
}

static bool changes_between(const Load *first, const Load *last, const Symbol *symbol) {
    const Node *list = first->statement->parent;
    for (uint32_t i = node_index(first->statement); i <= node_index(last->statement); i++)
        if (effects_writes(list->children[i], symbol))
            return true;
    return false;
}

// Whether their cells lie a constant apart, with nothing changing that from `first` to `last`.
static bool are_related(Context *cx, const Load *first, const Load *last) {
    int64_t distance = 0;
    if (last->address.root != first->address.root || !cells_share_row(first->cell, last->cell) ||
        !polynomial_difference(last->address.offset, first->address.offset, &distance) ||
        !cells_share_factors(cx, first->cell, last->cell, 0, 0))
        return false;
    const Atoms atoms = polynomial_atoms(cx, first->address.offset);
    FOR_EACH (atom, &atoms)
        if (!atom->is_stable &&
            (atom->kind != ATOM_VARIABLE || changes_between(first, last, atom->symbol)))
            return false;
    return true;
}

// Vectors that merely touch have nothing to share.
static bool belongs(const Window *window, const Load *load) {
    const int64_t slack = load->node == load->cell;
    return !load->is_taken && load->start < window->end + slack &&
           load->end > window->start - slack;
}

// `first`, and the later loads that reach it or each other.
static Window find_window(Context *cx, const Loads *loads, Load *first) {
    Window related = {0};
    for (Load *load = first; load != loads->items + loads->count; load++)
        if (!load->is_taken && (load == first || are_related(cx, first, load)))
            VECTOR_PUSH(cx, &related.loads, load);
    Window window = {.start = first->start, .end = first->end};
    for (size_t count = SIZE_MAX; count != window.loads.count;) {
        count = window.loads.count;
        FOR_EACH (load, &related.loads) {
            if (!belongs(&window, *load))
                continue;
            (*load)->is_taken = true;
            window.start = (*load)->start < window.start ? (*load)->start : window.start;
            window.end = (*load)->end > window.end ? (*load)->end : window.end;
            VECTOR_PUSH(cx, &window.loads, *load);
        }
    }
    return window;
}

// Whether its cell is the same one just before its statement.
static bool can_precede(const Load *load) {
    FOR_EACH_NODE (node, load->cell)
        if (node->kind == NODE_NAME && node->symbol->declaration &&
            (node_contains(load->statement, node->symbol->declaration) ||
             (symbol_is_private(node->symbol) && effects_writes(load->statement, node->symbol))))
            return false;
    return true;
}

// Whether the index of `first` can count to an end of the window in its own type. It can if another
// load got there from the same pointer, and in the same type. Local memory ends long before an int.
static bool can_count_to_end(const Load *first, const Window *window, bool counts_down) {
    const Type *type = type_promoted(first->cell->children[INDEX_VALUE]->type);
    FOR_EACH (load, &window->loads) {
        Node *const *parts = (*load)->cell->children;
        if ((counts_down ? (*load)->start == window->start : (*load)->end == window->end) &&
            type_equal(parts[INDEX_VALUE]->type, type) &&
            node_equal(parts[INDEX_BASE], first->cell->children[INDEX_BASE]))
            return true;
    }
    return (type_is_signed(type) || !counts_down) &&
           (type_bits(type) > 32 || first->cell->type->space == SPACE_LOCAL);
}

static Node *cell_at(Context *cx, const Load *first, const Window *window, int64_t position) {
    const int64_t distance = position - first->start;
    Node *index = first->cell->children[INDEX_VALUE];
    if (distance != 0 && !can_count_to_end(first, window, distance < 0))
        index = build_conversion(cx, type_basic(TYPE_LONG), index);
    return quote_expression(cx, "$1[$2]", first->cell->children[INDEX_BASE],
                            compose_offset(cx, index, distance));
}

static Pieces load_pieces(Merge *merge, const Load *first, const Window *window) {
    Context *cx = merge->cx;
    Pieces pieces = {0};
    for (int64_t start = window->start; start < window->end;) {
        int length = merge->width;
        while (length > 1 && (start % length != 0 || start + length > window->end))
            length /= 2;
        const Type *type = type_vector(cx, type_basic(first->cell->type->kind), length);
        Name *name = pass_fresh_name(
            merge->run, string_format(cx, "%s_piece", first->address.root->name->text));
        Node *cell = cell_at(cx, first, window, start);
        Node *value = length == 1 ? cell : simd_load(cx, length, build_unary(cx, OP_ADDRESS, cell));
        edit_insert_before(cx, first->statement, build_declaration(cx, type, name, value));
        VECTOR_PUSH(cx, &pieces, (Piece){start, start + length, build_name(cx, name, type)});
        start += length;
    }
    return pieces;
}

static Node *assemble(Context *cx, const Pieces *pieces, const Load *load) {
    int64_t position = load->start;
    Nodes parts = {0};
    FOR_EACH (piece, pieces) {
        const int64_t stop = piece->end < load->end ? piece->end : load->end;
        while (position < stop) {
            int count = (int)(stop - position);
            while (count > 4 && count != 8 && count != 16)
                count--;
            VECTOR_PUSH(cx, &parts,
                        simd_lanes(cx, piece->name, (int)(position - piece->start), count));
            position += count;
        }
    }
    return parts.count == 1 ? parts.items[0] : build_vector(cx, load->node->type, &parts);
}

static bool is_lane_of(const Node *element, const Node *vector) {
    return element->kind == NODE_MEMBER &&
           type_equal(element->type, element->parent->type->element) &&
           element->name->length == 2 && element->name->text[0] == 's' &&
           vector->type->kind == TYPE_VECTOR && node_equal(element->children[OPERAND], vector);
}

// (a.s0, a.s2, b.s0, b.s2) reads better as (a.s02, b.s02).
static void join_swizzles(Context *cx, Node *literal) {
    for (uint32_t i = 1; i < literal->count; i++) {
        const Node *first = literal->children[i];
        if (first->kind != NODE_MEMBER || !(first->flags & NODE_FRESH) ||
            first->children[OPERAND]->kind != NODE_NAME)
            continue;
        Text lanes = {0};
        uint32_t count = 0;
        for (; i + count < literal->count &&
               is_lane_of(literal->children[i + count], first->children[OPERAND]);
             count++)
            text_put(cx, &lanes, literal->children[i + count]->name->text + 1);
        while (count > 4 && count != 8 && count != 16)
            count--;
        if (count < 2)
            continue;
        edit_set_child(cx, literal, i,
                       build_member(cx, first->children[OPERAND],
                                    string_format(cx, "s%.*s", (int)count, text_string(&lanes))));
        while (--count)
            edit_remove(cx, literal->children[i + 1]);
    }
}

static void share_windows(Merge *merge, Loads *loads) {
    Context *cx = merge->cx;
    FOR_EACH (first, loads) {
        if (first->is_taken || !can_precede(first))
            continue;
        const Window window = find_window(cx, loads, first);
        if (window.end - window.start < merge->width + (first->node != first->cell))
            continue;
        const Pieces pieces = load_pieces(merge, first, &window);
        FOR_EACH (load, &window.loads)
            edit_replace(cx, (*load)->node, assemble(cx, &pieces, *load));
        merge->shared_loads += (int)window.loads.count;
        merge->global_vectors +=
            first->node == first->cell && first->cell->type->space == SPACE_GLOBAL;
    }
    loads->count = 0;
}

static void visit_list(Merge *merge, Ranges *ranges, const Node *list) {
    const Nodes statements = statement_list(merge->cx, list);
    Loads loads = {0};
    FOR_EACH (statement, &statements) {
        const bool joins = is_straight(*statement);
        if (joins)
            add_loads(merge, ranges, *statement, &loads);
        if (!joins || (effects_of(*statement) & EFFECTS_MEMORY_CHANGE))
            share_windows(merge, &loads);
        if (joins || ((*statement)->flags & NODE_FALLBACK))
            continue;
        const Nodes bodies = statement_bodies(merge->cx, *statement);
        FOR_EACH (body, &bodies)
            visit_list(merge, ranges, *body);
    }
    share_windows(merge, &loads);
}

void merge_windows(Merge *merge) {
    visit_list(merge, ranges_create_unguarded(merge->cx, merge->run->function), merge_body(merge));
    const Nodes literals = node_collect(merge->cx, merge_body(merge), NODE_VECTOR);
    FOR_EACH (literal, &literals)
        if ((*literal)->flags & NODE_FRESH)
            join_swizzles(merge->cx, *literal);
    pass_refresh(merge->run);
}
