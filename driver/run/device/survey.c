// Goes by the values that changed, since the others say nothing of the kernel.
//
// A sum that cancels is small, but its rounding error is as large as that of its neighbours. So a
// tolerance is relative only down to a floor, which follows the magnitudes that were written to
// that field of the buffer. Their geometric mean is used, as a few huge values hardly move it.
#include "driver/run/device/survey.h"

#include <math.h>

#include "driver/run/device/changes.h"

enum { SAMPLED_CHUNKS = 8 };
// Values that are spread evenly up to some bound have a geometric mean of 1/e of it.
#define FLOOR_FACTOR 4.0

typedef struct Magnitudes {
    double sum_of_logarithms;
    size_t count;
} Magnitudes;

static bool add_magnitude(const Change *change, void *data) {
    Magnitudes *magnitudes = (Magnitudes *)data + change->field;
    const double value = lane_to_double(change->lane, change->after);
    if (change->lane.kind == LANE_FLOAT && isfinite(value) && value != 0) {
        magnitudes->sum_of_logarithms += log2(fabs(value));
        magnitudes->count++;
    }
    return true;
}

static void set_floors(Context *cx, Workspace *workspace, Store *store) {
    const size_t fields = store->argument->layout.fields.count;
    Magnitudes *magnitudes = NEW_ARRAY(cx, Magnitudes, fields);
    changes_walk(cx, workspace,
                 &(ChangeWalk){store, store->initial, store->current, .most_chunks = SAMPLED_CHUNKS,
                               .visit = add_magnitude, .data = magnitudes});
    for (size_t i = 0; i < fields; i++) {
        const Magnitudes *own = &magnitudes[i];
        store->floors[i] =
            own->count ? fmin(1, FLOOR_FACTOR * exp2(own->sum_of_logarithms / (double)own->count))
                       : 0;
    }
}

typedef struct Survey {
    const Store *store;
    double tolerance;
    Writes writes;
} Survey;

// The walk goes from the new value to the old, as a comparison with an idle kernel would.
static bool add_write(const Change *change, void *data) {
    Survey *survey = data;
    Writes *writes = &survey->writes;
    const double value = lane_to_double(change->lane, change->before);
    if (change->lane.kind != LANE_FLOAT)
        writes->has_integer = true;
    else if (isfinite(value))
        writes->has_finite = true;
    else
        *(isnan(value) ? &writes->has_nan : &writes->has_infinity) = true;
    writes->is_within_tolerance &= change_is_tolerated(change, survey->store, survey->tolerance);
    return writes->is_within_tolerance || !writes->has_finite;
}

static bool has_floats(const Layout *layout) {
    FOR_EACH (field, &layout->fields)
        if (field->lane.kind == LANE_FLOAT)
            return true;
    return false;
}

Writes survey_writes(Context *cx, Workspace *workspace, Store *store) {
    if (!has_floats(&store->argument->layout))
        return (Writes){.has_integer = true};
    Survey survey = {store, workspace->launch->tolerance, {.is_within_tolerance = true}};
    if (survey.tolerance > 0)
        set_floors(cx, workspace, store);
    changes_walk(
        cx, workspace,
        &(ChangeWalk){store, store->current, store->initial, .visit = add_write, .data = &survey});
    return survey.writes;
}
