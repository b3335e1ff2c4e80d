// pad: spare elements in local arrays, so that the lanes of a wave fall into different banks.
//
//     __local float tile[32][32];            __local float tile[32][32 + 1];
//     __local int rows[64 * 32];             __local int rows[64 * 32 + 64];
//     rows[lid * 32 + c] = tile[x][y];       rows[lid * (32 + 1) + c] = tile[x][y];
//     out[i] = rows[i];                      out[i] = rows[i + (i >> 5)];
//
// The bank model chooses; a wrong guess about the group costs speed, never results. It is legal if
//  - every use reaches one element, or a vector that no gap can cut (uses.c);
//  - a second pointer into a flat array never moves, and starts where a period does or
//    becomes an offset (dissolve.c);
//  - each subscript of an array of arrays stays in its row, or carries into the next (carry.c);
//  - all local memory is of known size and still fits;
//  - for a __local argument, the host may be told to pass more.
#include "passes/transform/pad/pad.h"

#include <string.h>

#include "frontend/support/source.h"
#include "passes/analysis/local.h"

enum { MAX_LINES_REPORTED = 8 };

typedef struct Kernel {
    PassRun *run;
    int banks;
    GroupShape shape;
    WaveSites sites;
    int64_t room;          // local memory that is still free
    const Symbol *unsized; // an argument that takes an unknown share of it, or NULL
} Kernel;

static WaveSites sites_of(const Kernel *kernel, const Symbol *array) {
    WaveSites sites = {0};
    FOR_EACH (site, &kernel->sites)
        if ((*site)->root == array)
            VECTOR_PUSH(kernel->run->cx, &sites, *site);
    return sites;
}

static bool check_argument(PassRun *run, const Symbol *array) {
    const Node *at = array->declaration;
    const LaunchRule *rule = pass_launch_rule(run);
    if (symbol_may_change(array) || array->type->element->kind == TYPE_ARRAY)
        return pass_declined(run, at,
                             "'%s' has bank conflicts, but the kernel changes that pointer or it "
                             "points to arrays, so it cannot be padded",
                             array->name->text);
    if (rule)
        FOR_EACH (growth, &rule->local_growth)
            if (name_is(array->name, growth->name))
                return pass_declined(run, at, "'%s' is padded already", array->name->text);
    return true;
}

// The sites whose lanes are a known distance apart.
static bool check_sites(const Kernel *kernel, const Symbol *array, WaveSites *sites) {
    PassRun *run = kernel->run;
    const char *name = array->name->text;
    WaveSites all = sites_of(kernel, array);
    FOR_EACH (site, &all)
        if (!(*site)->has_guessed_stride)
            VECTOR_PUSH(run->cx, sites, *site);
    if (banks_worst_site(kernel->banks, sites, array))
        return true;
    if (sites->count < all.count)
        return pass_needs_flag(run, array->declaration, "--launch",
                               "a stride in '%s' is known only at run time", name);
    return pass_declined(run, array->declaration,
                         "no bank conflicts found in '%s' for groups of %s", name,
                         group_spell(run->cx, kernel->shape.size));
}

// A remapped index costs arithmetic at every access, which a small gain does not repay.
static bool is_worthwhile(const Kernel *kernel, const Padding *padding, const WaveSites *sites) {
    Layout layout = pad_layout(padding);
    int64_t before = pad_turns(kernel->banks, sites, &(Layout){0});
    int64_t after = pad_turns(kernel->banks, sites, &layout);
    const int64_t gain = step_integer(kernel->run->step, "gain");
    return !gain ||
           (after * 100 <= before * (100 - gain) && (padding->rank > 1 || after * 2 <= before));
}

static bool plan_padding(Kernel *kernel, Padding *padding, const WaveSites *sites) {
    PassRun *run = kernel->run;
    const Node *at = padding->array->declaration;
    const char *name = padding->array->name->text;
    bool is_argument = padding->array->kind == SYMBOL_PARAMETER;
    if (padding->element_bytes <= 0 || (!is_argument && padding->bytes <= 0))
        return pass_declined(run, at, "the size of '%s' is not known here", name);
    if (is_argument && !check_argument(run, padding->array))
        return false;
    if (!is_argument && kernel->unsized)
        return pass_needs_flag(run, at, "--launch",
                               "a padded '%s' may not fit beside '%s', whose size the host chooses",
                               name, kernel->unsized->name->text);
    if (padding->rank == 1)
        pad_dissolve_pointers(run, padding->array);
    if (!pad_check_uses(run, padding))
        return false;
    Padding unlimited = *padding;
    if (!pad_choose(padding, kernel->banks, sites, kernel->room))
        return pad_choose(&unlimited, kernel->banks, sites, INT64_MAX)
                   ? pass_declined(run, at,
                                   "padding '%s' would exceed %d bytes of local memory, less what "
                                   "the driver needs",
                                   name, run->settings->target->local_bytes)
                   : pass_declined(run, at,
                                   "'%s' has bank conflicts that no possible padding would reduce",
                                   name);
    if (!is_worthwhile(kernel, padding, sites))
        return pass_needs_flag(run, at, "-p pad", "padding '%s' would gain little", name);
    return !is_argument || pass_require_relaunch(
                               run, at, string_format(run->cx, "padding the argument '%s'", name));
}

// "line 9: 1 -> 1, line 11: 32 -> 1"
static const char *describe_degrees(const Kernel *kernel, const WaveSites *sites,
                                    const Layout *layout) {
    Context *cx = kernel->run->cx;
    Strings entries = {0};
    const Name *last = NULL;
    FOR_EACH (site, sites) {
        Name *entry =
            name_of(cx, string_format(cx, "line %u: %d -> %d",
                                      source_position(cx, node_location(cx, (*site)->node)).line,
                                      banks_cost(kernel->banks, *site, &(Layout){0}).degree,
                                      banks_cost(kernel->banks, *site, layout).degree));
        if (entry != last && entries.count <= MAX_LINES_REPORTED)
            VECTOR_PUSH(cx, &entries, entries.count < MAX_LINES_REPORTED ? entry->text : "...");
        last = entry;
    }
    return string_join(cx, &entries, ", ");
}

static const char *describe_padding(Context *cx, const Padding *padding) {
    const char *elements = string_count(cx, padding->spare, "spare element");
    if (padding->rank == 1)
        return string_format(cx, "%s after every %lld", elements, (long long)padding->period);
    if (padding->spare_rows == 0)
        return string_format(cx, "%s in each row", elements);
    return string_format(cx, "%s in each row and %s in each plane", elements,
                         string_count(cx, padding->spare_rows, "spare row"));
}

static const BankPicture *draw_banks(const Kernel *kernel, const WaveSite *site,
                                     const Layout *layout) {
    const WaveSample *sample = banks_cost(kernel->banks, site, &(Layout){0}).worst;
    BankPicture *picture = NEW(kernel->run->cx, BankPicture);
    picture->banks = kernel->banks;
    for (int lane = 0; lane < WAVE_MAX_LANES; lane++) {
        if (!lane_is_in(sample->active, lane))
            continue;
        int64_t offset = sample->offset[lane];
        picture->before[picture->lanes] = (uint8_t)banks_bank(kernel->banks, &(Layout){0}, offset);
        picture->after[picture->lanes++] = (uint8_t)banks_bank(kernel->banks, layout, offset);
    }
    return picture;
}

static void commit_padding(Kernel *kernel, const Padding *padding, const WaveSites *sites) {
    PassRun *run = kernel->run;
    const Symbol *array = padding->array;
    Layout layout = pad_layout(padding);
    kernel->room -= pad_extra_bytes(padding);
    if (array->kind == SYMBOL_PARAMETER) {
        LaunchRule *rule = pass_change_launch(run);
        VECTOR_PUSH(run->cx, &rule->local_growth,
                    (LocalGrowth){array->name->text, node_index(array->declaration) - 1,
                                  layout.gaps[0].period, layout.gaps[0].padding});
    }
    const BankPicture *picture =
        draw_banks(kernel, banks_worst_site(kernel->banks, sites, array), &layout);
    Remark *remark = pass_applied(
        run, array->declaration, "'%s' gets %s; work-items that hit one bank, in groups of %s: %s",
        array->name->text, describe_padding(run->cx, padding),
        group_spell(run->cx, kernel->shape.size), describe_degrees(kernel, sites, &layout));
    remark->picture = picture;
}

// Planning may dissolve pointers, which is undone unless the array is then padded.
static bool pad_array(Kernel *kernel, Padding *padding) {
    Context *cx = kernel->run->cx;
    EditMark mark = edit_mark(cx);
    WaveSites sites = {0};
    if (check_sites(kernel, padding->array, &sites) && plan_padding(kernel, padding, &sites)) {
        commit_padding(kernel, padding, &sites);
        return true;
    }
    if (edit_mark(cx) != mark) {
        edit_undo(cx, mark);
        pass_refresh(kernel->run);
    }
    return false;
}

static Padding describe_array(const LocalObject *object) {
    Padding padding = {.array = object->symbol, .bytes = object->bytes};
    const Type *element = object->symbol->type;
    do {
        element = element->element;
        padding.rank++;
    } while (element->kind == TYPE_ARRAY);
    padding.element_bytes = type_size(element);
    return padding;
}

// The group is inferred from the extents of the arrays, so a second run could pad for another one.
static bool suggests_another_group(const Kernel *kernel) {
    PassRun *run = kernel->run;
    pass_refresh(run);
    const GroupShape shape = group_shape(run->cx, run->function, run->hint);
    return memcmp(shape.size, kernel->shape.size, sizeof shape.size) != 0;
}

static void run_pad(PassRun *run) {
    Context *cx = run->cx;
    const Target *target = run->settings->target;
    LocalObjects objects = local_objects(cx, run->function, run->hint);
    if (objects.count == 0)
        return;
    int banks = (int)step_integer(run->step, "banks");
    Kernel kernel = {.run = run,
                     .banks = banks ? banks : target->banks,
                     .shape = group_shape(cx, run->function, run->hint),
                     .room = local_room(target, local_total_bytes(&objects))};
    if (kernel.banks == 0) {
        pass_declined(run, run->function, "local memory has no banks on target %s", target->name);
        return;
    }
    FOR_EACH (object, &objects)
        if (object->symbol->kind == SYMBOL_PARAMETER && object->bytes == 0)
            kernel.unsized = object->symbol;
    kernel.sites = wave_trace(cx, run->function, SPACE_LOCAL, &kernel.shape,
                              banks ? banks : target->wave, run->hint);

    Paddings paddings = {0};
    FOR_EACH (object, &objects) {
        TypeKind kind = object->symbol->type->kind;
        if ((kind != TYPE_ARRAY && object->symbol->kind != SYMBOL_PARAMETER) ||
            !pass_selects(run, object->symbol->declaration))
            continue;
        Padding padding = describe_array(object);
        if (pad_array(&kernel, &padding))
            VECTOR_PUSH(cx, &paddings, padding);
    }
    pad_rewrite(run, &paddings);
    if (paddings.count && suggests_another_group(&kernel))
        pass_leave_note(run);
}

const Pass pass_pad = {
    .name = "pad",
    .summary = "pads local arrays against bank conflicts",
    .run = run_pad,
    .flags = PASS_KERNELS_ONLY | PASS_KEEPS_BRANCHES,
    .keys = {{"banks", "how many banks of 4 bytes there are, if not the target's", KEY_POWER_OF_TWO,
              4, MAX_BANKS, 0},
             {"gain",
              "the least percentage of bank turns to save; a flat array must then save half",
              KEY_INTEGER, 0, 99, 0}},
};
