// Advice on global, local and private memory.
#include "passes/lint/check.h"

#include <stdlib.h>

#include "passes/analysis/access.h"
#include "passes/analysis/banks.h"
#include "passes/analysis/local.h"
#include "passes/analysis/loop.h"
#include "passes/analysis/ownership.h"
#include "passes/analysis/registers.h"

enum {
    SECTOR_BYTES = 32,      // the least that a GPU fetches
    TOLERATED_STRIDE = 4,   // in elements: the channels of a pixel share a sector, and the cache
    SMALL_ARRAY_BYTES = 64, // an array this small is indexed by selects, or stays in the cache
};

// The least distance in bytes between neighbouring items of one row of the group; 0 if none.
static int64_t lane_stride(const Lint *lint, const WaveSite *site) {
    int64_t least = INT64_MAX;
    FOR_EACH (sample, &site->samples)
        for (int lane = 1; lane < WAVE_MAX_LANES; lane++) {
            if (lane % lint->shape.size[0] == 0 || !lane_is_in(sample->active, lane) ||
                !lane_is_in(sample->active, lane - 1))
                continue;
            int64_t distance =
                llabs((sample->offset[lane] & INT32_MAX) - (sample->offset[lane - 1] & INT32_MAX));
            least = distance < least ? distance : least;
        }
    return least == INT64_MAX ? 0 : least;
}

void lint_strided_access(Lint *lint) {
    FOR_EACH (entry, &lint->global_sites) {
        const WaveSite *site = *entry;
        int64_t stride = lane_stride(lint, site);
        if (stride < SECTOR_BYTES || stride <= TOLERATED_STRIDE * site->bytes)
            continue;
        const char *distance = site->has_guessed_stride
                                   ? "a whole row"
                                   : string_format(lint->cx, "%lld bytes", (long long)stride);
        if (lint_advise(lint, site->root, site->node,
                        "neighbouring work-items %s elements of '%s' that lie %s apart, so each "
                        "needs a memory transaction of its own; let dimension 0 walk consecutive "
                        "elements",
                        site->writes ? "write" : "read", site->root->name->text, distance))
            lint_offer(lint, (Cure){.pipeline = "swap"});
    }
}

void lint_narrow_access(Lint *lint) {
    const WaveSite *narrow = NULL;
    FOR_EACH (entry, &lint->global_sites) {
        const WaveSite *site = *entry;
        if (lane_stride(lint, site) == 0)
            continue;
        if (site->bytes >= BANK_BYTES)
            return;
        if (!narrow && lane_stride(lint, site) == site->bytes)
            narrow = site;
    }
    if (narrow &&
        lint_advise(lint, lint->function, narrow->node,
                    "a work-item moves only %s of '%s' at a time, too little to keep "
                    "memory busy; let each handle a vector of elements",
                    string_count(lint->cx, narrow->bytes, "byte"), narrow->root->name->text))
        lint_offer(lint, (Cure){string_format(lint->cx, "widen:width=%lld",
                                              (long long)(16 / narrow->bytes)),
                                .needs_relaunch = true});
}

static const char *quoted_name(const Lint *lint, const Symbol *symbol) {
    return string_format(lint->cx, "'%s'", symbol->name->text);
}

void lint_bank_conflict(Lint *lint) {
    int banks = lint->settings->target->banks;
    LocalObjects objects = local_objects(lint->cx, lint->function, lint->hint);
    if (objects.count == 0)
        return;
    WaveSites sites = wave_trace(lint->cx, lint->function, SPACE_LOCAL, &lint->shape,
                                 lint->settings->target->wave, lint->hint);
    FOR_EACH (object, &objects) {
        const WaveSite *worst = banks_worst_site(banks, &sites, object->symbol);
        if (!worst)
            continue;
        int degree = banks_cost(banks, worst, &(Layout){0}).degree;
        // Two rows of a guessed group in one wave say more about the guess than about the kernel.
        if (degree == 2 && lint->shape.evidence < GROUP_HINTED && lint->shape.size[1] > 1)
            continue;
        if (lint_advise(
                lint, object->symbol, worst->node,
                "%d-way bank conflict on '%s' in groups of %s, so the access takes up to %d "
                "turns; give each row a spare element",
                degree, object->symbol->name->text, group_spell(lint->cx, lint->shape.size),
                degree))
            lint_offer(lint, (Cure){"pad", .about = quoted_name(lint, object->symbol),
                                    .needs_relaunch = object->symbol->kind == SYMBOL_PARAMETER});
    }
}

void lint_unshared_local(Lint *lint) {
    LocalObjects objects = local_objects(lint->cx, lint->function, NULL);
    FOR_EACH (object, &objects) {
        const Symbol *array = object->symbol;
        if (array->kind == SYMBOL_PARAMETER)
            continue;
        Ownership owned = ownership_analyze(lint->cx, array);
        if (!owned.obstacle && ownership_fits_registers(lint->cx, &owned) &&
            lint_advise(lint, array, array->declaration,
                        "no work-item reads another's part of '%s', so it could live in registers; "
                        "give each work-item a private variable",
                        array->name->text))
            lint_offer(lint, (Cure){"privatize", .about = quoted_name(lint, array)});
    }
}

// The first subscript of the array that unrolling cannot make constant, or NULL.
static const Node *find_dynamic_subscript(Context *cx, const Symbol *array) {
    FOR_EACH (use, &array->uses)
        for (const Node *element = expression_subscript(*use); element;
             element = expression_subscript(element))
            if (!registers_can_index(cx, element->children[INDEX_VALUE], element))
                return element;
    return NULL;
}

void lint_private_spill(Lint *lint) {
    FOR_EACH_NODE (node, lint->function->children[FUNCTION_BODY]) {
        const Symbol *array = node->kind == NODE_VARIABLE ? node->symbol : NULL;
        if (!array || array->kind != SYMBOL_VARIABLE || array->type->kind != TYPE_ARRAY ||
            array->type->space != SPACE_PRIVATE || !symbol_may_change(array))
            continue;
        long long bytes = type_size(array->type);
        const Node *dynamic = find_dynamic_subscript(lint->cx, array);
        if (bytes > REGISTER_BYTES)
            lint_advise(
                lint, array, node,
                "'%s' takes %lld bytes for each work-item, more than registers hold, and "
                "will spill to device memory; shrink it, or split the work among more items",
                array->name->text, bytes);
        else if (dynamic && bytes > SMALL_ARRAY_BYTES)
            lint_advise(
                lint, array, dynamic,
                "'%s' is indexed by a run-time value, so its %lld bytes will spill to device "
                "memory; make the loop bounds constant, or keep it in local memory",
                array->name->text, bytes);
    }
}

static bool is_fixed_cell(const Access *access, const Node *loop) {
    if (access->kind != ACCESS_LVALUE || access->space != SPACE_GLOBAL || access->is_volatile ||
        !access->address.root || access->node->kind != NODE_INDEX)
        return false;
    return effects_is_invariant(access->node->children[INDEX_BASE], loop) &&
           effects_is_invariant(access->node->children[INDEX_VALUE], loop);
}

static const Access *find_possible_alias(const Lint *lint, const Accesses *accesses,
                                         const Access *cell) {
    FOR_EACH (other, accesses)
        if (other->address.root && other->address.root != cell->address.root &&
            (other->writes || cell->writes) && !access_separate(lint->settings, cell, other))
            return other;
    return NULL;
}

void lint_missing_restrict(Lint *lint) {
    FOR_EACH_NODE (loop, lint->function) {
        if (!node_is_loop(loop) || (effects_of(loop) & EFFECTS_SYNCHRONIZE))
            continue;
        Accesses accesses = accesses_of(lint->cx, loop_body(loop));
        FOR_EACH (cell, &accesses) {
            if (node_enclosing_loop(cell->node) != loop || !cell->reads ||
                map_has(lint->advised, cell->address.root) || !is_fixed_cell(cell, loop))
                continue;
            const Access *other = find_possible_alias(lint, &accesses, cell);
            if (other &&
                lint_advise(lint, cell->address.root, cell->node,
                            "this element of '%s' goes through memory on every iteration, because "
                            "'%s' may overlap it; declare both restrict",
                            cell->address.root->name->text, other->address.root->name->text))
                lint_offer(lint, (Cure){"promote", .about = cell->address.root->name->text});
        }
    }
}
