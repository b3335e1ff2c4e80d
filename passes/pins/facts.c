// Gathers what is known of each name, and decides what a use of it demands: nothing, a pin, or that
// the code which depends on it be left alone.
#include "passes/pins/facts.h"

#include <string.h>

#include "frontend/options.h"
#include "frontend/tree/symbol.h"

size_t count_at_most(const void *items, size_t count, size_t size, size_t offset, uint32_t limit) {
    size_t low = 0;
    for (size_t high = count; low < high;) {
        size_t middle = low + (high - low) / 2;
        uint32_t key;
        memcpy(&key, (const char *)items + middle * size + offset, sizeof key);
        if (key <= limit)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static NameFacts *facts_of(Facts *facts, Name *name) {
    NameFacts *known = map_get(&facts->names, name);
    if (!known) {
        known = NEW(facts->cx, NameFacts);
        known->name = name;
        map_put(facts->cx, &facts->names, name, known);
    }
    return known;
}

static bool declares_name(const Node *node, const Node *declaration) {
    if (node->kind == NODE_TAGGED)
        return node->name && node->children[TAGGED_MEMBERS];
    return node->kind == NODE_FUNCTION || node->kind == NODE_ENUMERATOR ||
           (node->kind == NODE_VARIABLE && node->parent == declaration);
}

static void add_declaration(Facts *facts, const Node *declaration) {
    Context *cx = facts->cx;
    uint32_t site = token_outer_site(cx->tokens, declaration->span.first);
    if (site && facts->parts.count &&
        site == token_outer_site(cx->tokens, VECTOR_LAST(&facts->parts).last))
        VECTOR_LAST(&facts->parts).last = declaration->span.last;
    else
        VECTOR_PUSH(cx, &facts->parts, declaration->span);

    for (const Node *node = declaration; node;) {
        if (node->name && declares_name(node, declaration)) {
            NameFacts *known = facts_of(facts, node->name);
            VECTOR_PUSH(cx, &known->parts, (uint32_t)facts->parts.count - 1);
        }
        bool is_code = node->kind == NODE_BLOCK || node->kind == NODE_INITIALIZERS;
        node = is_code ? node_skip(declaration, node) : node_next(declaration, node);
    }
}

Facts facts_create(Context *cx) {
    Facts facts = {.cx = cx, .history = cx->tokens->history, .block = block_locate(cx)};
    FOR_EACH_CHILD (declaration, cx->unit) {
        add_declaration(&facts, declaration);
        if (!facts.first_kernel && declaration->kind == NODE_FUNCTION &&
            declaration->symbol->is_kernel)
            facts.first_kernel = declaration->name->text;
    }
    return facts;
}

uint32_t facts_part_at(const Facts *facts, uint32_t token) {
    size_t count = COUNT_AT_MOST(&facts->parts, first, token);
    return count ? (uint32_t)count - 1 : 0;
}

bool facts_is_in_block(const Facts *facts, const Conditional *conditional) {
    return facts->block.extent.begin <= conditional->location &&
           conditional->location < facts->block.extent.end;
}

// At file scope, a skipped `name(` may declare an overload, or take a built-in's place.
static bool may_declare(const Facts *facts, const SkippedCode *skipped) {
    if (!skipped->callee || skipped->callee->was_macro ||
        string_starts_with(skipped->callee->text, "__attribute"))
        return false;
    Span part = facts->parts.items[facts_part_at(facts, skipped->before)];
    return skipped->before <= part.first || skipped->before > part.last;
}

void facts_index(Facts *facts) {
    if (facts->is_indexed)
        return;
    facts->is_indexed = true;
    FOR_EACH (change, &facts->history->changes) {
        if (!change->conditional && !change->precedes_main)
            continue;
        NameFacts *known = facts_of(facts, change->name);
        VECTOR_PUSH(facts->cx, &known->changes, change);
    }
    FOR_EACH (skipped, &facts->history->skipped) {
        if (!may_declare(facts, skipped))
            continue;
        NameFacts *known = facts_of(facts, skipped->callee);
        VECTOR_PUSH(facts->cx, &known->declaring_conditionals, skipped->conditional);
    }
    FOR_EACH (conditional, &facts->history->conditionals)
        FOR_EACH (use, &conditional->uses)
            facts_of(facts, use->name)->is_tested |= !facts_is_in_block(facts, conditional);
}

static Demand refuse(Context *cx, const Name *name, const char *clause, const char *flag) {
    PinObstacle obstacle = {string_format(cx, "it depends on the macro %s, %s", name->text, clause),
                            flag};
    return (Demand){.obstacle = obstacle, .preset_obstacle = obstacle};
}

static Demand demand_pin(Facts *facts, const NameFacts *known, const MacroUse *use) {
    Context *cx = facts->cx;
    Pin pin = pin_of(cx, use->name, use->reads_value);
    if (pin.kind == PIN_IMPOSSIBLE)
        return refuse(cx, use->name,
                      "whose value no test can pin (one name or number can be, as can arithmetic "
                      "in parentheses)",
                      NULL);
    FOR_EACH (change, &known->changes)
        if ((*change)->precedes_main)
            return refuse(cx, use->name, "which a file of -include may change before any test",
                          NULL);
    pin.has_default = pin.macro && use->origin == ORIGIN_OPTION && !known->is_tested &&
                      !map_has(&facts->history->tested_when_skipped, use->name);
    return (Demand){.needs_pin = true, .pin = pin};
}

// For a name that the user has said nothing about, and that the application may choose.
static Demand demand_unsettled_pin(Facts *facts, const NameFacts *known, const MacroUse *use,
                                   const char *flag) {
    Demand demand = demand_pin(facts, known, use);
    if (demand.needs_pin && !block_has(facts->cx, &facts->block, &demand.pin))
        demand.preset_obstacle =
            refuse(facts->cx, use->name, "which the host may set otherwise", flag).obstacle;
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

static Demand decide(Facts *facts, const NameFacts *known, const MacroUse *use) {
    Context *cx = facts->cx;
    if (options_keeps(cx->options, use->name->text))
        return refuse(cx, use->name, "which --keep names", NULL);
    switch ((Origin)use->origin) {
    case ORIGIN_OPTION:
    case ORIGIN_FLAG:
        return demand_pin(facts, known, use);
    case ORIGIN_NOBODY:
        return demand_unsettled_pin(facts, known, use, string_format(cx, "-U%s", use->name->text));
    case ORIGIN_DEFAULT_STANDARD:
        return use->reads_value ? demand_unsettled_pin(facts, known, use, "-cl-std=CL1.2")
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

Demand *facts_demand(Facts *facts, const MacroUse *use) {
    NameFacts *known = facts_of(facts, use->name);
    Demand **demand = &known->demands[use->origin][use->reads_value];
    if (!*demand) {
        *demand = NEW(facts->cx, Demand);
        **demand = decide(facts, known, use);
    }
    return *demand;
}
