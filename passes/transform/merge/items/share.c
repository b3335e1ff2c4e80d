// Loads that the copies have in common are made once, ahead of their loop: those that do not
// depend on all of the loop's dimensions, and those of a stencil, where one item's lower row is the
// next item's upper row:
//
//     for (item_y < 4)                           for (item_y < 4)
//         sum[item_y] = in[(y + item_y) * w]         in_rows[item_y] = in[(y + item_y) * w];
//             + in[(y + item_y + 1) * w];        in_rows[4] = in[(y + 3 + 1) * w];
//                                                for (item_y < 4)
//                                                    sum[item_y] = in_rows[item_y]
//                                                                  + in_rows[item_y + 1];
//
// Only a load that every item makes, before any store of its own, moves.
#include "passes/analysis/access.h"
#include "passes/transform/merge/items/layout.h"

// Each load is compared with the others, so a region gives up this many at most.
enum { MAX_LOADS = 256 };

typedef struct Load {
    Access access;
    int64_t row; // relative to the first load of its stencil
    bool is_taken;
} Load;

typedef VECTOR(Load) Loads;
typedef VECTOR(Load *) Stencil;

static bool is_movable(const Access *access, const Node *statement, const Map *assigned) {
    const bool is_buffer = access->space == SPACE_GLOBAL || access->space == SPACE_LOCAL;
    if (access->kind == ACCESS_CALL || access->writes || access->is_volatile || !is_buffer ||
        !type_is_arithmetic(type_lane(access->type)) ||
        type_lane(access->type)->kind == TYPE_HALF ||
        !expression_is_always_evaluated(access->node, statement))
        return false;
    FOR_EACH_NODE (node, access->node)
        if (node->kind == NODE_NAME && map_has(assigned, node->symbol))
            return false;
    return !(effects_of(access->node) & (EFFECTS_SIDE | EFFECT_READS_PRIVATE));
}

static Loads find_loads(Context *cx, const Region *region) {
    Loads loads = {0};
    Map assigned = {0};
    FOR_EACH (statement, &region->statements) {
        const Effects effects = effects_of(*statement);
        if (effects & (EFFECTS_SYNCHRONIZE | EFFECTS_JUMP | EFFECTS_ENTRY))
            break;
        FOR_EACH_NODE (node, *statement) {
            if (node->kind == NODE_VARIABLE)
                map_add(cx, &assigned, node->symbol);
            const Symbol *symbol =
                expression_is_assignment(node) ? effects_variable(node->children[0]) : NULL;
            if (symbol && symbol->type->space == SPACE_PRIVATE)
                map_add(cx, &assigned, symbol);
        }
        const bool stores = effects & EFFECTS_WRITE;
        if (statement_is_simple(*statement) && (!stores || statement_stores_last(*statement))) {
            const Accesses accesses = accesses_of(cx, *statement);
            FOR_EACH (access, &accesses)
                if (loads.count < MAX_LOADS && is_movable(access, *statement, &assigned))
                    VECTOR_PUSH(cx, &loads, (Load){.access = *access});
        }
        if (stores)
            break;
    }
    return loads;
}

// What one item's offset adds to its predecessor's.
static bool find_pitch(const Layout *layout, Polynomial offset, int dimension, Polynomial *pitch) {
    Context *cx = layout->cx;
    const Atoms atoms = polynomial_atoms(cx, offset);
    *pitch = polynomial_constant(0);
    FOR_EACH (atom, &atoms) {
        const Dimensions varies =
            atom->kind == ATOM_VARIABLE ? shape_symbol_varies(layout->shape, atom->symbol)
            : atom->kind == ATOM_QUERY  ? 0
                                        : shape_varies(layout->shape, atom->node);
        Polynomial coefficient = {0};
        if (varies)
            return false;
        if (atom->kind != ATOM_QUERY || !query_is_id(atom->query.kind) ||
            atom->query.dimension != dimension)
            continue;
        if (pitch->count || pitch->constant ||
            !polynomial_split(cx, offset, *atom, &coefficient, NULL))
            return false;
        *pitch = polynomial_scale(cx, coefficient, layout->merge->axes[dimension].lanes);
    }
    return offset.is_valid && (pitch->count || pitch->constant);
}

// Whether `other` is what the item `row` places further on loads in the place of `load`.
static bool is_row(Context *cx, const Access *load, const Access *other, Polynomial pitch,
                   int64_t row) {
    return other->address.root == load->address.root && !other->address.is_inside &&
           type_equal(other->type, load->type) &&
           polynomial_equal(
               other->address.offset,
               polynomial_add(cx, load->address.offset, polynomial_scale(cx, pitch, row)));
}

// Whether its offset is its true one, given its factors for mul24 and mad24.
static bool is_exact(const Layout *layout, const Access *load) {
    const Reading reading = {layout->cx, POLYNOMIAL_INDEX,
                             .ranges = strides_ranges(layout->shape->strides)};
    const Affine address = affine_read_address(&reading, load->node);
    FOR_EACH (proviso, &address.provisos)
        if (proviso->modulus && !step_space_is_small(load->space))
            return false;
    return address.value.is_valid;
}

// Whether the two meet where their offsets do, whatever wraps.
static bool wrap_alike(const Layout *layout, const Access *load, const Access *other) {
    return (access_wrap_alike(load, other) &&
            !shape_varies(layout->shape, load->node->children[INDEX_BASE])) ||
           (is_exact(layout, load) && is_exact(layout, other));
}

// The loads within an item count's reach of `load`, so that the rows have no gap.
static Stencil find_stencil(const Layout *layout, Loads *loads, Load *load, int dimension) {
    Stencil stencil = {0};
    Polynomial pitch = {0};
    const Address *address = &load->access.address;
    if (!address->root || address->is_inside ||
        !find_pitch(layout, address->offset, dimension, &pitch))
        return stencil;
    const int64_t reach = layout_count(layout, dimension) - 1;
    int64_t low = 0;
    int64_t high = 0;
    FOR_EACH (other, loads) {
        for (int64_t row = low - reach; !other->is_taken && row <= high + reach; row++) {
            if (!is_row(layout->cx, &load->access, &other->access, pitch, row) ||
                !wrap_alike(layout, &load->access, &other->access) ||
                !cells_share_factors(layout->cx, load->access.node, other->access.node, dimension,
                                     row * layout->merge->axes[dimension].lanes))
                continue;
            other->row = row;
            low = row < low ? row : low;
            high = row > high ? row : high;
            VECTOR_PUSH(layout->cx, &stencil, other);
            break;
        }
    }
    return low == high ? (Stencil){0} : stencil;
}

// Declares the variable for what `load` gives the items of `dimensions`, with `extra` more rows.
static Home declare_home(Layout *layout, const Access *load, Dimensions dimensions, int64_t extra,
                         Nodes *out) {
    Context *cx = layout->cx;
    const char *stem =
        string_format(cx, "%s_%s", expression_stem(load->node), extra ? "rows" : "shared");
    const Home home = {HOME_ARRAY, pass_fresh_name(layout->merge->run, stem),
                       .dimensions = dimensions};
    const Type *type = type_unqualified(cx, load->type);
    FOR_EACH_DIMENSION (dimension, dimensions)
        type = type_array(cx, type, layout_count(layout, dimension) + extra);
    Node *value = dimensions ? NULL : layout_first(layout, load->node);
    VECTOR_PUSH(cx, out, build_declaration(cx, type, home.name, value));
    layout->merge->shared_loads++;
    return home;
}

// Makes `load` into its home, for the items from `first` on. Only a stencil, which has one
// dimension, starts past 0.
static void load_ahead(Layout *layout, const Access *load, Home home, int64_t first, Nodes *out) {
    Context *cx = layout->cx;
    Item item = region_item(layout, home.dimensions);
    Node *ends[GROUP_DIMENSIONS] = {0};
    Dimensions loops = home.dimensions;
    FOR_EACH_DIMENSION (dimension, first ? home.dimensions : 0) {
        const int64_t trips = layout_count(layout, dimension) - first;
        ends[dimension] = build_int(cx, trips);
        item.index[dimension] =
            trips > 1 ? compose_offset(cx, item.index[dimension], first) : build_int(cx, first);
        loops = trips > 1 ? loops : 0;
    }
    Node *value = layout_rewrite(layout, load->node, item);
    Nodes turn = {0};
    region_recompute(layout, load->node, item, &(Map){0}, &turn);
    layout_settle(layout, load->node, home);
    Node *fill = quote_statement(cx, "$1 = $2;", layout_rewrite(layout, load->node, item), value);
    VECTOR_PUSH(cx, &turn, fill);
    VECTOR_PUSH(
        cx, out,
        region_loops(layout, loops, ends, turn.count > 1 ? build_block(cx, &turn) : fill, true));
}

// The lowest load that starts no further down than `row`, or NULL.
static const Load *lowest_within(const Stencil *stencil, int64_t row) {
    const Load *lowest = NULL;
    FOR_EACH (load, stencil)
        if ((*load)->row <= row && (!lowest || (*load)->row > lowest->row))
            lowest = *load;
    return lowest;
}

// Each row is loaded as some item loads it. The top load's index, carried on past the last item,
// could overflow.
static void share_rows(Layout *layout, const Stencil *stencil, int dimension, Nodes *out) {
    int64_t top = 0;
    FOR_EACH (load, stencil)
        top = (*load)->row < top ? (*load)->row : top;
    const int64_t bottom = lowest_within(stencil, INT64_MAX)->row;
    const int64_t count = layout_count(layout, dimension);
    Home home = declare_home(layout, &lowest_within(stencil, top)->access, 1U << dimension,
                             bottom - top, out);
    for (int64_t row = top; row < bottom + count;) {
        const Load *load = lowest_within(stencil, row);
        home.shift = load->row - top;
        load_ahead(layout, &load->access, home, row - load->row, out);
        row = load->row + count;
    }
    FOR_EACH (load, stencil) {
        home.shift = (*load)->row - top;
        layout_settle(layout, (*load)->access.node, home);
        (*load)->is_taken = true;
    }
}

static void share_whole(Layout *layout, Loads *loads, const Load *load, Dimensions dimensions,
                        Nodes *out) {
    const Home home = declare_home(layout, &load->access, dimensions, 0, out);
    if (dimensions)
        load_ahead(layout, &load->access, home, 0, out);
    FOR_EACH (other, loads) {
        if (!other->is_taken && node_equal(other->access.node, load->access.node)) {
            layout_settle(layout, other->access.node, home);
            other->is_taken = true;
        }
    }
}

static bool is_within_shared(const Layout *layout, const Node *node) {
    for (; !node_is_statement(node); node = node->parent)
        if (layout_home(layout, node))
            return true;
    return false;
}

void share_loads(Layout *layout, const Region *region, Nodes *out) {
    Loads loads = find_loads(layout->cx, region);
    FOR_EACH (load, &loads) {
        if (load->is_taken || is_within_shared(layout, load->access.node))
            continue;
        const Dimensions dimensions = shape_varies(layout->shape, load->access.node);
        FOR_EACH_DIMENSION (dimension, dimensions) {
            if (dimensions != 1U << dimension || layout->merge->axes[dimension].stride != 1)
                continue;
            const Stencil stencil = find_stencil(layout, &loads, load, dimension);
            if (stencil.count)
                share_rows(layout, &stencil, dimension, out);
        }
        if (!load->is_taken && dimensions != region->dimensions)
            share_whole(layout, &loads, load, dimensions, out);
    }
}
