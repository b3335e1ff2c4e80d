// Finds the windows: for each global access, the elements that one block of work-items reaches
// with it. These must fill a rectangle, since a copy may touch nothing that the original did not.
#include "passes/transform/stage/stage.h"

#include <stdlib.h>
#include <string.h>

#include "frontend/support/map.h"
#include "passes/analysis/loop.h"
#include "passes/rewrite/simd.h"

enum {
    NARROWEST_ROW = 4, // in elements; narrower rows are not worth a copy each
    MAX_EXTENT = 1 << 20,
    MAX_ACCESSES = 512, // they are compared in pairs
};

// A loop around an access, as far as it moves it.
typedef struct Sweep {
    Atom counter;
    Interval values;
    Polynomial coefficient;
    bool is_placed;
} Sweep;

typedef VECTOR(Sweep) Sweeps;

bool window_has_rows(const Window *window) {
    return window->rows.most > 1 || !polynomial_equal(window->pitch, polynomial_constant(0));
}

bool window_is_column(const Window *window) {
    return window_has_rows(window) && window->columns.most == 1;
}

// Whether it can be computed ahead of the blocks. The stretch changes nothing from outside it.
static bool is_known_ahead(const Staging *staging, Polynomial polynomial) {
    Atoms atoms = polynomial_atoms(staging->cx, polynomial);
    FOR_EACH (atom, &atoms) {
        if (!atom->node || atom->kind == ATOM_IMPURE || !effects_is_harmless(atom->node))
            return false;
        FOR_EACH_NODE (node, atom->node)
            if (node->symbol && stretch_holder(staging->stretch, node->symbol->declaration))
                return false;
    }
    return polynomial_is_visible(staging->cx, polynomial, staging->stretch.first);
}

// ---- Sweeps ----

static Polynomial plus(Context *cx, Polynomial polynomial, int64_t constant) {
    return polynomial_add(cx, polynomial, polynomial_constant(constant));
}

static Interval block_interval(const Staging *staging) {
    Context *cx = staging->cx;
    int64_t remainder = staging->trips % staging->block;
    Polynomial start = polynomial_atom(cx, atom_variable(staging->start));
    Polynomial count = remainder ? polynomial_atom(cx, atom_variable(staging->count))
                                 : polynomial_constant(staging->block);
    return (Interval){start, plus(cx, polynomial_add(cx, start, count), -1),
                      remainder ? remainder : staging->block, staging->block};
}

static bool counts_plainly(Context *cx, const Node *loop, CountedLoop *counted) {
    if (loop->kind != NODE_FOR || loop_analyze(cx, loop, counted) || loop_check_linear(cx, counted))
        return false;
    int64_t start;
    const Induction *counter = &counted->counter;
    return counter->stride == 1 && counter->start && node_contains(loop, counter->setup) &&
           !(counted->effects & EFFECTS_JUMP) && type_bits(counter->variable->type) >= 32 &&
           type_is_integer(counted->bound->type) && type_bits(counted->bound->type) <= 32 &&
           (type_is_signed(counted->compared) ||
            (constant_integer(counter->start, &start) && start >= 0));
}

static bool read_sweep(Staging *staging, const Node *loop, Sweep *sweep, Provisos *provisos) {
    Context *cx = staging->cx;
    CountedLoop counted;
    if (!counts_plainly(cx, loop, &counted))
        return false;
    sweep->counter = atom_variable(counted.counter.variable);
    if (stage_cuts(staging, loop)) {
        sweep->values = block_interval(staging);
        return true;
    }
    Polynomial first =
        offsets_read(staging, counted.counter.start, counted.counter.variable->type, provisos);
    Polynomial last = plus(cx, offsets_read(staging, counted.bound, counted.compared, provisos),
                           counted.comparison == OP_LESS ? -1 : 0);
    int64_t reach;
    if (!is_known_ahead(staging, first) || !is_known_ahead(staging, last))
        return false;
    if (!polynomial_difference(last, first, &reach)) {
        sweep->values = (Interval){first, last, 1, MAX_RUN_TIME_TRIPS};
        return true;
    }
    sweep->values = (Interval){first, last, reach + 1, reach + 1};
    return reach >= 0 && reach < MAX_EXTENT;
}

static bool is_always_evaluated(const Node *part) {
    const Node *whole = part->parent;
    if (node_is_choice(whole) || whole->kind == NODE_SWITCH)
        return node_index(part) == 0;
    return whole->kind != NODE_BLOCK_VALUE;
}

// False unless every item makes the access on every trip of the loops around it.
static bool find_sweeps(Staging *staging, const Node *access, Sweeps *sweeps, Provisos *provisos) {
    for (const Node *part = access; part != stretch_holder(staging->stretch, access);
         part = part->parent) {
        Sweep sweep = {0};
        if (!is_always_evaluated(part))
            return false;
        if (!node_is_loop(part->parent))
            continue;
        if (part != loop_body(part->parent) || !read_sweep(staging, part->parent, &sweep, provisos))
            return false;
        VECTOR_PUSH(staging->cx, sweeps, sweep);
    }
    return true;
}

// ---- Rectangles ----

static void extend(Context *cx, Interval *interval, Polynomial *position, Sweep *sweep,
                   int64_t step) {
    Interval values = sweep->values;
    Polynomial low = polynomial_scale(cx, step > 0 ? values.first : values.last, step);
    Polynomial high = polynomial_scale(cx, step > 0 ? values.last : values.first, step);
    *interval = (Interval){polynomial_add(cx, interval->first, low),
                           polynomial_add(cx, interval->last, high),
                           interval->least + llabs(step) * (values.least - 1),
                           interval->most + llabs(step) * (values.most - 1)};
    Polynomial moved = polynomial_scale(cx, polynomial_atom(cx, sweep->counter), step);
    *position = polynomial_add(cx, *position, moved);
    sweep->is_placed = true;
}

// A sweep runs along the row if its step leaves no gap after what is covered already.
static bool extend_columns(Context *cx, Window *window, Tap *tap, Sweeps *sweeps) {
    FOR_EACH (sweep, sweeps) {
        int64_t step;
        if (!sweep->is_placed && polynomial_is_constant(sweep->coefficient, &step) &&
            llabs(step) <= window->columns.least && window->columns.most < MAX_EXTENT) {
            extend(cx, &window->columns, &tap->column, sweep, step);
            return true;
        }
    }
    return false;
}

static bool extend_rows(Context *cx, Window *window, Tap *tap, Sweeps *sweeps) {
    FOR_EACH (sweep, sweeps) {
        if (sweep->is_placed)
            continue;
        if (window_has_rows(window) && !polynomial_equal(window->pitch, sweep->coefficient))
            return false;
        window->pitch = sweep->coefficient;
        extend(cx, &window->rows, &tap->row, sweep, 1);
    }
    return true;
}

// Whether the names that the tap's place in the buffer is written with mean the same there.
static bool can_locate(Context *cx, const Window *window, const Tap *tap) {
    return polynomial_is_visible(cx, polynomial_subtract(cx, tap->row, window->rows.first),
                                 tap->node) &&
           polynomial_is_visible(cx, polynomial_subtract(cx, tap->column, window->columns.first),
                                 tap->node);
}

static bool moves_with_block(const Staging *staging, const Window *window) {
    Atom start = atom_variable(staging->start);
    Polynomial first = polynomial_add(staging->cx, window->rows.first, window->columns.first), step;
    return polynomial_split(staging->cx, first, start, &step, NULL) && step.constant != 0;
}

static bool shape_window(Staging *staging, const Access *access, Polynomial origin, Sweeps *sweeps,
                         Window *window) {
    Context *cx = staging->cx;
    Polynomial zero = polynomial_constant(0);
    FOR_EACH (sweep, sweeps)
        if (!polynomial_split(cx, origin, sweep->counter, &sweep->coefficient, &origin) ||
            !is_known_ahead(staging, sweep->coefficient))
            return false;
    Tap tap = {access->node, access->length, zero, zero};
    *window = (Window){
        .root = access->address.root,
        .origin = origin,
        .pitch = zero,
        .rows = {zero, zero, 1, 1},
        .columns = {zero, polynomial_constant(tap.length - 1), tap.length, tap.length},
    };
    while (extend_columns(cx, window, &tap, sweeps))
        continue;
    if (!is_known_ahead(staging, origin) || !extend_rows(cx, window, &tap, sweeps) ||
        !can_locate(cx, window, &tap))
        return false;
    VECTOR_PUSH(cx, &window->taps, tap);
    return moves_with_block(staging, window) &&
           (!window_has_rows(window) || window_is_column(window) ||
            window->columns.most >= NARROWEST_ROW);
}

static Interval shifted(Context *cx, Interval interval, int64_t by) {
    interval.first = plus(cx, interval.first, by);
    interval.last = plus(cx, interval.last, by);
    return interval;
}

static bool is_same_interval(Interval left, Interval right) {
    return polynomial_equal(left.first, right.first) && polynomial_equal(left.last, right.last);
}

// The union of two intervals, if they touch in every block.
static bool unite(Context *cx, Interval *into, Interval other) {
    int64_t front, back;
    if (!polynomial_difference(other.first, into->first, &front) ||
        !polynomial_difference(other.last, into->last, &back) || front > into->least ||
        -front > other.least)
        return false;
    int64_t growth = (front < 0 ? -front : 0) + (back > 0 ? back : 0);
    *into =
        (Interval){front < 0 ? other.first : into->first, plus(cx, into->last, back > 0 ? back : 0),
                   into->least + growth, into->most + growth};
    return true;
}

static bool join_at(Context *cx, Window *into, const Window *other, int64_t down, int64_t across) {
    Interval rows = shifted(cx, other->rows, down), columns = shifted(cx, other->columns, across);
    bool is_joined = is_same_interval(into->columns, columns)
                         ? unite(cx, &into->rows, rows)
                         : is_same_interval(into->rows, rows) && !window_is_column(into) &&
                               unite(cx, &into->columns, columns);
    if (is_joined)
        FOR_EACH (tap, &other->taps)
            VECTOR_PUSH(cx, &into->taps,
                        (Tap){tap->node, tap->length, plus(cx, tap->row, down),
                              plus(cx, tap->column, across)});
    return is_joined;
}

// Two windows become one where together they fill a rectangle: the taps of a stencil.
static bool join(Context *cx, Window *into, const Window *other) {
    if (into->root != other->root || into->is_output != other->is_output ||
        !polynomial_equal(into->pitch, other->pitch))
        return false;
    int64_t reach = window_has_rows(into) ? MAX_RUN_TIME_TRIPS : 0, across;
    for (int64_t down = -reach; down <= reach; down++) {
        Polynomial row = polynomial_add(cx, into->origin, polynomial_scale(cx, into->pitch, down));
        if (polynomial_difference(other->origin, row, &across) && llabs(across) < MAX_EXTENT &&
            join_at(cx, into, other, down, across))
            return true;
    }
    return false;
}

// A window that has grown may fit one that it did not fit before.
static void add_window(Staging *staging, Window window) {
    Windows *windows = &staging->windows;
    for (size_t i = 0; i < windows->count; i++) {
        Window joined = windows->items[i];
        if (!join(staging->cx, &joined, &window))
            continue;
        memmove(&windows->items[i], &windows->items[i + 1], (--windows->count - i) * sizeof joined);
        add_window(staging, joined);
        return;
    }
    VECTOR_PUSH(staging->cx, windows, window);
}

// ---- Candidates ----

static bool can_copy(const Staging *staging, const Access *access) {
    const Symbol *root = access->address.root;
    if (access->space != SPACE_GLOBAL || access->kind == ACCESS_CALL || !root ||
        root->kind != SYMBOL_PARAMETER || symbol_may_change(root) || access->address.is_inside ||
        !pass_may_edit(staging->run, access->node) ||
        sema_lookup(staging->cx, staging->stretch.first, root->name) != root)
        return false;
    FOR_EACH_CHILD (operand, access->node)
        if (!effects_is_pure(operand))
            return false;
    // Copies exist for the types that vectors do, and expect their usual alignment.
    const Type *element = root->type->element;
    return simd_has_vectors(type_lane(element)) && type_width(element) != 3 &&
           !element->is_realigned &&
           (type_equal(access->type, element) ||
            (type_equal(type_lane(access->type), element) && type_width(access->type) != 3));
}

// An access that can be staged, with the window that it alone would need.
typedef struct Candidate {
    const Access *access;
    Sweeps sweeps;
    Provisos provisos;
    Window window;
} Candidate;

// Adds the bounds that its window is right within: that no index wraps, that a loop makes few
// enough trips, and that a column's pitch is positive.
static bool require_limits(const Staging *staging, const Candidate *candidate, Bounds *limits) {
    Context *cx = staging->cx;
    const Window *window = &candidate->window;
    const Range positive = {1, INT32_MAX}, trips = {1, MAX_RUN_TIME_TRIPS};
    if (window_is_column(window) && !bounds_require_within(limits, window->pitch, positive, NULL))
        return false;
    AtomRanges counters = {0};
    FOR_EACH (sweep, &candidate->sweeps) {
        Interval values = sweep->values;
        if (polynomial_equal(values.first, block_interval(staging).first))
            values =
                (Interval){polynomial_constant(0), .last = polynomial_constant(staging->trips - 1)};
        Polynomial count = plus(cx, polynomial_subtract(cx, values.last, values.first), 1);
        if (count.count > 0 && !bounds_require_within(limits, count, trips, NULL))
            return false;
        VECTOR_PUSH(cx, &counters, (AtomRange){sweep->counter, values.first, values.last});
    }
    FOR_EACH (proviso, &candidate->provisos)
        if (!bounds_require_within(limits, proviso->value, proviso->range, &counters))
            return false;
    FOR_EACH (limit, &limits->all)
        if (!is_known_ahead(staging, limit->slack))
            return false;
    return true;
}

static bool qualifies(Staging *staging, const Accesses *all, Candidate *candidate) {
    const Access *access = candidate->access;
    if (!can_copy(staging, access) || !stage_may_move(staging, all, access) ||
        !find_sweeps(staging, access->node, &candidate->sweeps, &candidate->provisos))
        return false;
    const Polynomial offset = offsets_read_access(staging, access, &candidate->provisos);
    Bounds limits = {staging->cx, staging->limits.ranges, .place = NULL};
    return offset.is_valid &&
           shape_window(staging, access, offset, &candidate->sweeps, &candidate->window) &&
           require_limits(staging, candidate, &limits);
}

static void admit(Staging *staging, const Candidate *candidate) {
    Context *cx = staging->cx;
    const Window *window = &candidate->window;
    require_limits(staging, candidate, &staging->limits);
    for (int is_output = 0; is_output <= 1; is_output++) {
        if (!(is_output ? candidate->access->writes : candidate->access->reads))
            continue;
        Window own = *window;
        own.is_output = is_output;
        own.taps = (Taps){0};
        VECTOR_PUSH(cx, &own.taps, window->taps.items[0]);
        add_window(staging, own);
    }
}

static Accesses global_accesses(const Staging *staging) {
    Accesses all = {0};
    const Nodes statements = stretch_statements(staging->cx, staging->stretch);
    FOR_EACH (statement, &statements) {
        Accesses accesses = accesses_of(staging->cx, *statement);
        FOR_EACH (access, &accesses)
            if (access->space == SPACE_GLOBAL || access->space == SPACE_GENERIC)
                VECTOR_PUSH(staging->cx, &all, *access);
    }
    return all;
}

// A buffer that is written is staged wholly or not at all: a DMA engine may bypass the cache.
void stage_find_windows(Staging *staging) {
    Context *cx = staging->cx;
    staging->windows.count = 0;
    staging->limits =
        (Bounds){cx, ranges_create_unguarded(cx, staging->run->function), .place = NULL};
    Accesses all = global_accesses(staging);
    if (all.count > MAX_ACCESSES)
        return;
    VECTOR(Candidate) candidates = {0};
    Map written = {0}, direct = {0};
    FOR_EACH (access, &all) {
        Candidate candidate = {.access = access};
        if (access->writes)
            map_add(cx, &written, access->address.root);
        if (qualifies(staging, &all, &candidate))
            VECTOR_PUSH(cx, &candidates, candidate);
        else
            map_add(cx, &direct, access->address.root);
    }
    FOR_EACH (candidate, &candidates)
        if (!map_has(&written, candidate->window.root) || !map_has(&direct, candidate->window.root))
            admit(staging, candidate);
}
