#include "passes/plan/features.h"

#include "frontend/options.h"
#include "frontend/sema/builtin.h"
#include "frontend/support/map.h"
#include "passes/analysis/access.h"
#include "passes/analysis/loop.h"
#include "passes/analysis/uniformity.h"

enum {
    GUESSED_TRIPS = 32,    // of a loop whose count is not known
    SERIAL_CALL_COST = 40, // of an image access, an atomic or an inexact built-in, in nodes
    COMPARED_READS = 64,   // looking for overlap among more would take quadratic time
    TRACED_VARIABLES = 3,  // between a condition and a load

};

typedef struct Extraction {
    Context *cx;
    bool keeps_inexact_scalar;
    const Uniformity *uniformity;
    Features features;
    Map starts;     // from the counter of a loop to the expression that it starts from
    Accesses reads; // contiguous ones, from global memory
} Extraction;

static Dimensions variation_of(const Extraction *extraction, Polynomial offset) {
    Dimensions varies = 0;
    const Atoms atoms = polynomial_atoms(extraction->cx, offset);
    FOR_EACH (atom, &atoms)
        if (atom->node)
            varies |= uniformity_of(extraction->uniformity, atom->node);
    return varies;
}

// The offset on the first trip of each loop. A counter itself would seem to vary wherever its loop
// lies under a guard, which a merge will hoist.
static Polynomial on_first_trip(const Extraction *extraction, Polynomial offset) {
    Context *cx = extraction->cx;
    const Atoms atoms = polynomial_atoms(cx, offset);
    FOR_EACH (atom, &atoms) {
        const Node *start = map_get(&extraction->starts, atom->symbol);
        if (start)
            offset = polynomial_substitute(cx, offset, *atom,
                                           polynomial_of(cx, start, POLYNOMIAL_INDEX));
    }
    return offset;
}

// How an offset grows with the id in one dimension; not valid if it does not grow evenly.
static Polynomial step_along(const Extraction *extraction, Polynomial offset, int dimension) {
    Context *cx = extraction->cx;
    Polynomial by_global, by_local;
    offset = on_first_trip(extraction, offset);
    if (!polynomial_split(cx, offset, atom_query(QUERY_GLOBAL_ID, dimension), &by_global,
                          &offset) ||
        !polynomial_split(cx, offset, atom_query(QUERY_LOCAL_ID, dimension), &by_local, &offset) ||
        (variation_of(extraction, offset) & (1U << dimension)))
        return (Polynomial){0};
    return polynomial_add(cx, by_global, by_local);
}

static bool is_contiguous_along(const Extraction *extraction, const Access *access, int dimension) {
    int64_t step;
    return type_is_arithmetic(type_lane(access->type)) && !access->address.is_inside &&
           polynomial_is_constant(step_along(extraction, access->address.offset, dimension),
                                  &step) &&
           step == access->length;
}

static void note_overlap(Extraction *extraction, const Access *read) {
    Features *features = &extraction->features;
    const Polynomial row = step_along(extraction, read->address.offset, 1);
    int64_t constant;
    FOR_EACH (other, &extraction->reads) {
        if (other->address.root != read->address.root)
            continue;
        const Polynomial apart =
            polynomial_subtract(extraction->cx, read->address.offset, other->address.offset);
        if (polynomial_is_constant(apart, &constant))
            features->overlaps_along_x |= constant != 0;
        else if (polynomial_difference(apart, row, &constant) ||
                 polynomial_is_constant(polynomial_add(extraction->cx, apart, row), &constant))
            features->overlaps_along_y = true;
    }
    if (extraction->reads.count < COMPARED_READS)
        VECTOR_PUSH(extraction->cx, &extraction->reads, *read);
}

static void note_contiguous(Extraction *extraction, const Access *access) {
    Features *features = &extraction->features;
    const int bytes = (int)type_size(access->type), lanes = type_width(access->type);
    if (!features->element_bytes || bytes < features->element_bytes)
        features->element_bytes = bytes;
    if (lanes > features->element_lanes)
        features->element_lanes = lanes;
    if (access->reads && access->space != SPACE_LOCAL)
        note_overlap(extraction, access);
}

static void note_access(Extraction *extraction, const Access *access, double runs) {
    Features *features = &extraction->features;
    Traffic *traffic =
        access->space == SPACE_LOCAL ? &features->local_memory : &features->global_memory;
    const Polynomial offset = on_first_trip(extraction, access->address.offset);
    const Dimensions varies = offset.is_valid ? variation_of(extraction, offset)
                                              : uniformity_of(extraction->uniformity, access->node);
    if (!(varies & ALONG_X)) {
        traffic->broadcast += runs;
        return;
    }
    if (!(varies & ALONG_Y) && (features->dimensions & ALONG_Y))
        traffic->common_to_rows += runs;
    if (is_contiguous_along(extraction, access, 0)) {
        traffic->contiguous += runs;
        note_contiguous(extraction, access);
    } else {
        traffic->scattered += runs;
        traffic->transposed += is_contiguous_along(extraction, access, 1) ? runs : 0;
    }
}

static bool is_serial_call(const Extraction *extraction, const Node *node) {
    const Builtin *builtin = call_builtin(node);
    if (!builtin)
        return false;
    if (builtin->family == BUILTIN_MATH)
        return !(builtin->flags & BUILTIN_EXACT) && extraction->keeps_inexact_scalar &&
               !call_is(node, "mad");
    return builtin->family == BUILTIN_IMAGE_READ || builtin->family == BUILTIN_IMAGE_WRITE ||
           builtin->family == BUILTIN_ATOMIC || builtin->family == BUILTIN_GEOMETRIC ||
           builtin->family == BUILTIN_OTHER;
}

// Neighbours make the same trips through such a loop, but for the last.
static bool strides_over_grid(const Extraction *extraction, const CountedLoop *counted) {
    return counted->counter.step &&
           polynomial_equal(polynomial_of(extraction->cx, counted->counter.step, POLYNOMIAL_INDEX),
                            polynomial_atom(extraction->cx, atom_query(QUERY_GLOBAL_SIZE, 0)));
}

// Returns the number of trips, and sets `diverges` if it differs between neighbours.
static double note_loop(Extraction *extraction, const Node *loop, bool *diverges) {
    CountedLoop counted;
    const bool is_counted = !loop_analyze(extraction->cx, loop, &counted);
    const Node *condition = loop_condition(loop);
    Dimensions varies = condition ? uniformity_of(extraction->uniformity, condition) : ALONG_X;
    if (is_counted && counted.bound && counted.counter.start && !(counted.effects & EFFECTS_JUMP)) {
        map_put(extraction->cx, &extraction->starts, counted.counter.variable,
                counted.counter.start);
        varies = uniformity_of(extraction->uniformity, counted.bound);
        extraction->features.has_own_bound |= varies != 0;
        if (!strides_over_grid(extraction, &counted))
            varies |= uniformity_of(extraction->uniformity, counted.counter.start);
    }
    *diverges |= (varies & ALONG_X) != 0;
    const int64_t trips = is_counted ? loop_trip_count(&counted) : -1;
    if (is_counted && strides_over_grid(extraction, &counted))
        return 1; // its trips share nothing
    return trips < 0 ? GUESSED_TRIPS : (double)trips;
}

static void note_images(Features *features, const Node *node) {
    const Builtin *builtin = call_builtin(node);
    features->reads_images |= builtin && builtin->family == BUILTIN_IMAGE_READ;
    features->writes_images |= builtin && builtin->family == BUILTIN_IMAGE_WRITE;
}

static void note_call(Extraction *extraction, const Node *call, double runs) {
    const Node *callee = call_definition(call);
    double cost = is_serial_call(extraction, call) ? SERIAL_CALL_COST : 0;
    note_images(&extraction->features, call);
    if (callee) {
        extraction->features.operations += runs * (double)node_size(callee);
        FOR_EACH_NODE (node, callee) {
            cost += is_serial_call(extraction, node) || node_is_loop(node) ? SERIAL_CALL_COST : 0;
            note_images(&extraction->features, node);
        }
    }
    extraction->features.operations += runs * cost;
    extraction->features.serial_operations += runs * cost;
}

static bool depends_on_data(const Node *expression, int depth) {
    FOR_EACH_NODE (node, expression) {
        const Symbol *symbol = node->kind == NODE_NAME ? node->symbol : NULL;
        const Node *value = symbol && depth < TRACED_VARIABLES ? effects_sole_value(symbol) : NULL;
        if (value && depends_on_data(value, depth + 1))
            return true;
    }
    return effects_of(expression) & EFFECTS_READ;
}

// A load that only some lanes may do cannot be a vector's. A guard on the ids is no such case.
static bool masks_loads(const Extraction *extraction, const Node *branch) {
    const Node *condition = branch->children[IF_CONDITION];
    const Effects arms =
        effects_of(branch->children[IF_THEN]) | effects_of(branch->children[IF_ELSE]);
    return (arms & EFFECT_READS_GLOBAL) &&
           (uniformity_of(extraction->uniformity, condition) & ALONG_X) &&
           depends_on_data(condition, 0);
}

static void note_node(Extraction *extraction, const Node *node, double runs, bool is_serial) {
    Features *features = &extraction->features;
    Access access;
    if (node->flags & NODE_FALLBACK)
        return;
    features->has_branches |= node_is_loop(node) || node->kind == NODE_IF;
    if (node_is_loop(node)) {
        runs *= note_loop(extraction, node, &is_serial);
        features->has_divergent_loop |= is_serial;
    } else if (node->kind == NODE_VARIABLE && node->type->kind == TYPE_ARRAY &&
               node->type->space == SPACE_PRIVATE) {
        features->private_bytes += type_size(node->type);
    } else if (node->kind == NODE_IF) {
        features->masked_loads += masks_loads(extraction, node) ? runs : 0;
    } else if (node->kind == NODE_CALL) {
        note_call(extraction, node, runs);
    }
    if (node->kind != NODE_PAREN && node_is_expression(node) &&
        access_of(extraction->cx, node, &access) && access.space != SPACE_PRIVATE)
        note_access(extraction, &access, runs);
    features->operations += runs;
    features->serial_operations += is_serial ? runs : 0;
    FOR_EACH_CHILD (child, node)
        note_node(extraction, child, runs, is_serial);
}

Features features_of(Context *cx, const Settings *settings, const Node *kernel) {
    const LaunchHint *hint = settings_hint(settings, kernel->name->text);
    const Effects effects = effects_of(kernel->children[FUNCTION_BODY]);
    Extraction extraction = {
        cx, !settings->assume_ulp && !cx->options->fast_relaxed_math,
        uniformity_analyze(cx, kernel),
        .features = {
            .group = group_shape(cx, kernel, hint),
            .dimensions = group_id_dimensions(cx, kernel),
            .observes_group = effects & (EFFECT_LOCAL_ID | EFFECT_GROUP | EFFECT_BARRIER),
            .has_barrier = effects & EFFECT_BARRIER,
            .has_atomics = effects & (EFFECT_ATOMIC | EFFECT_UNKNOWN),
        }};
    for (int d = 0; hint && d < GROUP_DIMENSIONS; d++)
        extraction.features.global[d] = hint->global[d];
    note_node(&extraction, kernel->children[FUNCTION_BODY], 1, false);
    return extraction.features;
}
