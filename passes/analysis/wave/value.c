// Arithmetic on the values of a wave that is run on paper. It is done in 64 bits and then cut to
// the result's type, which is right for every value that is of use as an index.
#include "passes/analysis/wave/machine.h"

#include "frontend/sema/constant.h"

// The made-up launch: the second group of many, so that no test for the border is met by chance.
enum { GUESSED_GROUP_ID = 1, GUESSED_GROUPS = 64 };

WaveValue wave_uniform(int64_t value, bool is_guessed) {
    WaveValue result = {.known = ALL_LANES, .is_guessed = is_guessed};
    for (int lane = 0; lane < WAVE_MAX_LANES; lane++)
        result.lanes[lane] = value;
    return result;
}

bool wave_is_uniform(const WaveValue *value, LaneMask lanes) {
    if (!lanes || (lanes & ~value->known))
        return false;
    int64_t first = value->lanes[__builtin_ctz(lanes)];
    for (int lane = 0; lane < WAVE_MAX_LANES; lane++)
        if (lane_is_in(lanes, lane) && value->lanes[lane] != first)
            return false;
    return true;
}

void wave_convert(WaveValue *value, const Type *type) {
    bool is_pointer = type_is_address(type);
    if (is_pointer != (value->root != NULL) ||
        (!is_pointer && !type_is_integer(type) && type->kind != TYPE_UNKNOWN)) {
        value->known = 0;
        value->root = NULL;
    }
    if (!value->known || !type_is_integer(type) || type_bits(type) == 64)
        return;
    uint64_t range = UINT64_C(1) << type_bits(type), sign = type_is_signed(type) ? range / 2 : 0;
    for (int lane = 0; lane < WAVE_MAX_LANES; lane++) {
        uint64_t bits = (uint64_t)value->lanes[lane];
        value->lanes[lane] =
            type->kind == TYPE_BOOL ? bits != 0 : (int64_t)(((bits + sign) & (range - 1)) - sign);
    }
}

// The commonest operators are spelled out, since this runs for every lane.
static bool apply(Operator op, int64_t left, int64_t right, int64_t *result) {
    switch (op) {
    case OP_ADD:
        return !__builtin_add_overflow(left, right, result);
    case OP_SUBTRACT:
        return !__builtin_sub_overflow(left, right, result);
    case OP_MULTIPLY:
        return !__builtin_mul_overflow(left, right, result);
    default:
        break;
    }
    const Type *type = type_basic(TYPE_LONG);
    Value value;
    if (!value_binary(op, value_of_integer(type, left), value_of_integer(type, right), &value))
        return false;
    *result = value.integer;
    return true;
}

static bool scales_by_guess(const WaveValue *scaled, const WaveValue *factor) {
    return factor->is_guessed && !wave_is_uniform(scaled, scaled->known);
}

WaveValue wave_binary(Operator op, const WaveValue *left, const WaveValue *right) {
    WaveValue result = {
        .known = left->known & right->known,
        .is_guessed = left->is_guessed || right->is_guessed,
        .has_guessed_stride = left->has_guessed_stride || right->has_guessed_stride,
    };
    if (!result.known)
        return result;
    if (op != OP_ADD && op != OP_SUBTRACT)
        result.has_guessed_stride |=
            scales_by_guess(left, right) || (op == OP_MULTIPLY && scales_by_guess(right, left));
    bool is_defined = false;
    for (int lane = 0; lane < WAVE_MAX_LANES; lane++) {
        if (lane > 0 && left->lanes[lane] == left->lanes[lane - 1] &&
            right->lanes[lane] == right->lanes[lane - 1])
            result.lanes[lane] = result.lanes[lane - 1];
        else
            is_defined = apply(op, left->lanes[lane], right->lanes[lane], &result.lanes[lane]);
        if (!is_defined)
            result.known &= ~((LaneMask)1 << lane);
    }
    return result;
}

void wave_blend(WaveValue *into, const WaveValue *from, LaneMask lanes) {
    if (!lanes)
        return;
    if (!(into->known & ~lanes) || into->root != from->root)
        *into = (WaveValue){.root = from->root};
    into->known = (into->known & ~lanes) | (from->known & lanes);
    into->is_guessed |= from->is_guessed;
    into->has_guessed_stride |= from->has_guessed_stride;
    for (int lane = 0; lane < WAVE_MAX_LANES; lane++)
        if (lane_is_in(lanes, lane))
            into->lanes[lane] = from->lanes[lane];
}

// For a dimension of -1, the linear id.
static WaveValue local_ids(const Wave *wave, int dimension) {
    WaveValue ids = {.known = ALL_LANES};
    for (int lane = 0; lane < WAVE_MAX_LANES; lane++) {
        int64_t id = wave->first_item + lane;
        for (int i = 0; i < dimension; i++)
            id /= wave->shape->size[i];
        ids.lanes[lane] = dimension < 0 ? id : id % wave->shape->size[dimension];
    }
    return ids;
}

WaveValue wave_query(const Wave *wave, Query query) {
    if (query.kind == QUERY_LOCAL_LINEAR_ID)
        return local_ids(wave, -1);
    if (query.dimension < 0)
        return (WaveValue){0};
    int64_t size = wave->shape->size[query.dimension];
    WaveValue ids = local_ids(wave, query.dimension);
    WaveValue first = wave_uniform(GUESSED_GROUP_ID * size, true);
    switch (query.kind) {
    case QUERY_LOCAL_ID:
        return ids;
    case QUERY_GLOBAL_ID:
        return wave_binary(OP_ADD, &first, &ids);
    case QUERY_GROUP_ID:
        return wave_uniform(GUESSED_GROUP_ID, true);
    case QUERY_NUM_GROUPS:
        return wave_uniform(GUESSED_GROUPS, true);
    case QUERY_GLOBAL_SIZE:
        return wave_uniform(GUESSED_GROUPS * size, true);
    case QUERY_GLOBAL_OFFSET:
        return wave_uniform(0, true);
    default:
        return wave_uniform(size, false);
    }
}
