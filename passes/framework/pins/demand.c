// Decides by who gave the name its meaning, and by whether a test can tell its value from others.
#include "passes/framework/pins/demand.h"

#include "frontend/options.h"
#include "frontend/sema/sema.h"

static Demand refuse(Context *cx, const Name *name, const char *clause, const char *flag) {
    PinObstacle obstacle = {string_format(cx, "it depends on the macro %s, %s", name->text, clause),
                            flag};
    return (Demand){.obstacle = obstacle,
                    .firmness = flag ? STOPS_NAMED_PASS : STOPS_WITH_ANY_FLAG};
}

// The block may define a name for the host only if the original would not build without it. After
// -Dfloat=double or -Dsqrt=native_sqrt it would, and mean something else.
static bool is_needed_to_build(const MacroIndex *macros, const NameEntry *known) {
    Context *cx = macros->cx;
    Name *name = known->name;
    return !known->is_tested && !map_has(&macros->history->tested_when_skipped, name) &&
           !known->names_kernel && !name->meaning && !sema_lookup(cx, cx->unit, name);
}

static Demand demand_pin(MacroIndex *macros, const NameEntry *known, const MacroUse *use) {
    Context *cx = macros->cx;
    Pin pin = pin_of(cx, use->name, use->reads_value);
    if (pin.kind == PIN_IMPOSSIBLE && known->names_header)
        return refuse(cx, use->name,
                      "which names a header in a way that no test can pin (the output of --bundle "
                      "can be optimized)",
                      NULL);
    if (pin.kind == PIN_IMPOSSIBLE)
        return refuse(cx, use->name,
                      "whose value no test can pin (one name or number can be, as can arithmetic "
                      "in parentheses)",
                      NULL);
    FOR_EACH (change, &known->changes)
        if ((*change)->precedes_main)
            return refuse(cx, use->name, "which a file of -include may change before any test",
                          NULL);
    pin.has_default =
        pin.macro && use->origin == ORIGIN_OPTION && is_needed_to_build(macros, known);
    return (Demand){.needs_pin = true, .pin = pin};
}

// For a name that the user has said nothing about, and that the application may choose.
static Demand demand_unsettled_pin(MacroIndex *macros, const NameEntry *known, const MacroUse *use,
                                   const char *flag) {
    Demand demand = demand_pin(macros, known, use);
    if (demand.needs_pin && !block_has(macros->cx, &macros->block, &demand.pin)) {
        demand.obstacle =
            refuse(macros->cx, use->name, "which the host may set otherwise", flag).obstacle;
        demand.firmness = STOPS_PRESET;
    }
    return demand;
}

static Demand refuse_device_macro(Context *cx, const Name *name) {
    const char *flag = NULL;
    if (string_starts_with(name->text, "cl_") || string_starts_with(name->text, "__opencl_c_")) {
        bool is_defined = map_get(&cx->tokens->history->outside, name) != NULL;
        flag = string_format(cx, "-%c%s", is_defined ? 'D' : 'U', name->text);
    }
    return refuse(cx, name, "which differs between devices", flag);
}

static Demand decide(MacroIndex *macros, const NameEntry *known, const MacroUse *use) {
    Context *cx = macros->cx;
    if (options_keeps(cx->options, use->name->text))
        return refuse(cx, use->name, "which --keep names", NULL);
    switch ((Origin)use->origin) {
    case ORIGIN_OPTION:
    case ORIGIN_FLAG:
        return demand_pin(macros, known, use);
    case ORIGIN_NOBODY:
        return demand_unsettled_pin(macros, known, use, string_format(cx, "-U%s", use->name->text));
    case ORIGIN_DEFAULT_STANDARD:
        return use->reads_value ? demand_unsettled_pin(macros, known, use, "-cl-std=CL1.2")
                                : (Demand){0};
    case ORIGIN_VERSION:
        return use->reads_value ? refuse_device_macro(cx, use->name) : (Demand){0};
    case ORIGIN_DEVICE:
        return refuse_device_macro(cx, use->name);
    case ORIGIN_POSITION:
        return refuse(cx, use->name, "whose value would change if code were moved or copied", NULL);
    default:
        return (Demand){0};
    }
}

const Demand *demand_of_use(MacroIndex *macros, const MacroUse *use) {
    NameEntry *known = macro_index_entry(macros, use->name);
    Demand **demand = &known->demands[use->origin][use->reads_value];
    if (!*demand) {
        *demand = NEW(macros->cx, Demand);
        **demand = decide(macros, known, use);
    }
    return *demand;
}

// Passes take a kept name for one value, and carry it from a helper to its callers, above or below,
// and into a copy of a kernel. So once it has a value among the functions, it must keep that.
static bool changes_among_functions(const MacroIndex *macros, const NameEntry *known) {
    const Token *tokens = macros->cx->tokens->tokens.items;
    uint32_t first_use = 1;
    while (tokens[first_use].name != known->name)
        first_use++;
    FOR_EACH (change, &known->changes) {
        const uint32_t before = (*change)->before;
        if (before <= macros->functions.last &&
            (before > first_use || ((*change)->is_undef && before > macros->functions.first)))
            return true;
    }
    return false;
}

const Demand *demand_of_kept(MacroIndex *macros, Name *name) {
    NameEntry *known = macro_index_entry(macros, name);
    if (!known->kept_demand) {
        known->kept_demand = NEW(macros->cx, Demand);
        if (changes_among_functions(macros, known))
            *known->kept_demand =
                refuse(macros->cx, name, "which --keep names and the file redefines", NULL);
    }
    return known->kept_demand;
}
