// Vector loads that overlap, as a filter's do, share one window. It is loaded in pieces that can be
// aligned, and no cell is touched that the original left alone:
//
//     vload4(0, &a[i]) + vload4(0, &a[i + 1])      float4 a_at_0 = vload4(0, &a[i]);
//                                                  float a_at_4 = a[i + 4];
//                                                  a_at_0 + (float4)(a_at_0.s123, a_at_4)
//
// The loads of a window stand in one run of statements with no store between them.
#include "passes/analysis/access.h"
#include "passes/merge/layout.h"

// Each load is compared with the others, so a run gives up this many at most.
enum { MAX_LOADS = 512 };
enum { EFFECTS_MEMORY_CHANGE = EFFECTS_WRITE | EFFECTS_SYNCHRONIZE | EFFECT_VOLATILE };

typedef struct Load {
    Node *call;
    Node *statement; // of the run
    Address address;
    bool is_taken;
} Load;

typedef VECTOR(Load) Loads;
typedef VECTOR(Load *) Window;

typedef struct Piece {
    int64_t start, length;
    Node *name;
} Piece;

typedef VECTOR(Piece) Pieces;

static bool is_straight(const Node *statement) {
    if (statement->kind != NODE_BLOCK || (statement->flags & NODE_FALLBACK))
        return statement_is_simple(statement) &&
               (!(effects_of(statement) & EFFECTS_MEMORY_CHANGE) || stores_last(statement));
    FOR_EACH_CHILD (child, statement)
        if (!is_straight(child) || (effects_of(child) & EFFECTS_MEMORY_CHANGE))
            return false;
    return true;
}

// The cell in `vloadn(0, &cell)`, if that is a scalar of a buffer; else NULL.
static Node *first_cell(const Merge *merge, const Node *call) {
    if (!is_vector_access(call) || call_builtin(call)->family != BUILTIN_LOAD ||
        type_width(call->type) != merge->width || !node_is_unary(call->children[2], OP_ADDRESS))
        return NULL;
    Node *cell = call->children[2]->children[OPERAND];
    return cell->kind == NODE_INDEX ? cell : NULL;
}

static void add_loads(const Merge *merge, Node *statement, Loads *loads) {
    FOR_EACH_NODE (node, statement) {
        if (!first_cell(merge, node) || !is_always_evaluated(node, statement) ||
            loads->count == MAX_LOADS)
            continue;
        const Address address = address_of_pointer(merge->cx, node->children[2]);
        if (address.root && address.offset.is_valid && !address.is_inside)
            VECTOR_PUSH(merge->cx, loads, (Load){node, statement, address, false});
    }
}

// Whether the offset's atoms keep their values from the statement of `first` to that of `last`.
static bool keeps_value(Context *cx, const Load *first, const Load *last) {
    const Atoms atoms = polynomial_atoms(cx, first->address.offset);
    const Node *block = first->statement->parent;
    FOR_EACH (atom, &atoms) {
        if (atom->is_stable)
            continue;
        if (atom->kind != ATOM_VARIABLE)
            return false;
        for (uint32_t i = node_index(first->statement); i <= node_index(last->statement); i++)
            if (effects_writes(block->children[i], atom->symbol))
                return false;
    }
    return true;
}

static int64_t start_of(const Load *load) {
    return load->address.offset.constant;
}

// The loads from `first` on that overlap it or each other.
static Window find_window(const Merge *merge, const Loads *loads, Load *first, int64_t *low,
                          int64_t *high) {
    Window window = {0};
    *low = *high = start_of(first);
    for (size_t count = SIZE_MAX; count != window.count;) {
        count = window.count;
        for (Load *load = first; load != loads->items + loads->count; load++) {
            int64_t distance = 0;
            if (load->is_taken || load->address.root != first->address.root ||
                !type_equal(load->call->type, first->call->type) ||
                !polynomial_difference(load->address.offset, first->address.offset, &distance) ||
                start_of(load) <= *low - merge->width || start_of(load) >= *high + merge->width ||
                !keeps_value(merge->cx, first, load))
                continue;
            load->is_taken = true;
            *low = start_of(load) < *low ? start_of(load) : *low;
            *high = start_of(load) > *high ? start_of(load) : *high;
            VECTOR_PUSH(merge->cx, &window, load);
        }
    }
    return window;
}

static Node *cell_at(const Merge *merge, const Load *load, int64_t position) {
    const Node *cell = first_cell(merge, load->call);
    Node *index = expression_plus(merge->cx, cell->children[INDEX_VALUE], position - start_of(load),
                                  build_int(merge->cx, 1));
    return quote_expression(merge->cx, "$1[$2]", cell->children[INDEX_BASE], index);
}

static bool can_precede(const Load *load) {
    FOR_EACH_NODE (node, load->call)
        if (node->kind == NODE_NAME && node->symbol->declaration &&
            node_contains(load->statement, node->symbol->declaration))
            return false;
    return true;
}

static Pieces load_pieces(Merge *merge, const Load *first, int64_t low, int64_t end) {
    Context *cx = merge->cx;
    Pieces pieces = {0};
    for (int64_t start = low; start < end;) {
        int length = merge->width;
        while (start % length != 0 || start + length > end)
            length /= 2;
        const Type *type = type_vector(cx, type_lane(first->call->type), length);
        Name *name = pass_fresh_name(
            merge->run, string_format(cx, "%s_window", first->address.root->name->text));
        Node *cell = cell_at(merge, first, start);
        Node *value = length == 1 ? cell : layout_load(cx, type, build_unary(cx, OP_ADDRESS, cell));
        edit_insert_before(cx, first->statement, build_declaration(cx, type, name, value));
        VECTOR_PUSH(cx, &pieces, (Piece){start, length, build_name(cx, name, type)});
        start += length;
    }
    return pieces;
}

static Node *assemble(const Merge *merge, const Pieces *pieces, const Load *load) {
    const int64_t end = start_of(load) + merge->width;
    int64_t position = start_of(load);
    Nodes parts = {0};
    FOR_EACH (piece, pieces) {
        const int64_t stop =
            piece->start + piece->length < end ? piece->start + piece->length : end;
        while (position < stop) {
            int count = (int)(stop - position);
            while (count > 4 && count != 8 && count != 16)
                count--;
            VECTOR_PUSH(
                merge->cx, &parts,
                layout_swizzle(merge->cx, piece->name, (int)(position - piece->start), count));
            position += count;
        }
    }
    return parts.count == 1 ? parts.items[0] : build_vector(merge->cx, load->call->type, &parts);
}

static void share_windows(Merge *merge, Loads *loads) {
    FOR_EACH (first, loads) {
        int64_t low = 0;
        int64_t high = 0;
        if (first->is_taken || !can_precede(first))
            continue;
        const Window window = find_window(merge, loads, first, &low, &high);
        if (low == high)
            continue;
        const Pieces pieces = load_pieces(merge, first, low, high + merge->width);
        FOR_EACH (load, &window)
            edit_replace(merge->cx, (*load)->call, assemble(merge, &pieces, *load));
        merge->shared_loads += (int)window.count;
    }
    loads->count = 0;
}

static void visit_list(Merge *merge, const Node *list) {
    const Nodes statements = statements_of(merge->cx, list);
    Loads loads = {0};
    FOR_EACH (statement, &statements) {
        const bool joins = is_straight(*statement);
        if (joins)
            add_loads(merge, *statement, &loads);
        if (!joins || (effects_of(*statement) & EFFECTS_MEMORY_CHANGE))
            share_windows(merge, &loads);
        if (joins || ((*statement)->flags & NODE_FALLBACK))
            continue;
        const Nodes bodies = statement_bodies(merge->cx, *statement);
        FOR_EACH (body, &bodies)
            visit_list(merge, *body);
    }
    share_windows(merge, &loads);
}

void merge_windows(Merge *merge) {
    visit_list(merge, merge_body(merge));
    pass_refresh(merge->run);
}
