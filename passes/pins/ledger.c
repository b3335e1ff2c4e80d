// Gathers what is known of each name, and decides what a use of it demands: nothing, a pin, or that
// the code which depends on it be left alone.
#include "passes/pins/ledger.h"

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

static NameEntry *entry_of(Ledger *ledger, Name *name) {
    NameEntry *known = map_get(&ledger->names, name);
    if (!known) {
        known = NEW(ledger->cx, NameEntry);
        known->name = name;
        map_put(ledger->cx, &ledger->names, name, known);
    }
    return known;
}

static bool declares_name(const Node *node, const Node *declaration) {
    if (node->kind == NODE_TAGGED)
        return node->name && node->children[TAGGED_MEMBERS];
    return node->kind == NODE_FUNCTION || node->kind == NODE_ENUMERATOR ||
           (node->kind == NODE_VARIABLE && node->parent == declaration);
}

static void add_declaration(Ledger *ledger, const Node *declaration) {
    Context *cx = ledger->cx;
    uint32_t site = token_outer_site(cx->tokens, declaration->span.first);
    if (site && ledger->parts.count &&
        site == token_outer_site(cx->tokens, VECTOR_LAST(&ledger->parts).last))
        VECTOR_LAST(&ledger->parts).last = declaration->span.last;
    else
        VECTOR_PUSH(cx, &ledger->parts, declaration->span);

    for (const Node *node = declaration; node;) {
        if (node->name && declares_name(node, declaration)) {
            NameEntry *known = entry_of(ledger, node->name);
            VECTOR_PUSH(cx, &known->parts, (uint32_t)ledger->parts.count - 1);
        }
        bool is_code = node->kind == NODE_BLOCK || node->kind == NODE_INITIALIZERS;
        node = is_code ? node_skip(declaration, node) : node_next(declaration, node);
    }
}

Ledger ledger_create(Context *cx) {
    Ledger ledger = {.cx = cx, .history = cx->tokens->history, .block = block_locate(cx)};
    FOR_EACH_CHILD (declaration, cx->unit) {
        add_declaration(&ledger, declaration);
        if (!ledger.first_kernel && declaration->kind == NODE_FUNCTION &&
            declaration->symbol->is_kernel)
            ledger.first_kernel = declaration->name->text;
    }
    return ledger;
}

uint32_t ledger_part_at(const Ledger *ledger, uint32_t token) {
    size_t count = COUNT_AT_MOST(&ledger->parts, first, token);
    return count ? (uint32_t)count - 1 : 0;
}

bool ledger_is_in_block(const Ledger *ledger, const Conditional *conditional) {
    return ledger->block.extent.begin <= conditional->location &&
           conditional->location < ledger->block.extent.end;
}

// At file scope, a skipped `name(` may declare an overload, or take a built-in's place.
static bool may_declare(const Ledger *ledger, const SkippedCode *skipped) {
    if (!skipped->callee || skipped->callee->was_macro ||
        string_starts_with(skipped->callee->text, "__attribute"))
        return false;
    Span part = ledger->parts.items[ledger_part_at(ledger, skipped->before)];
    return skipped->before <= part.first || skipped->before > part.last;
}

void ledger_index(Ledger *ledger) {
    if (ledger->is_indexed)
        return;
    ledger->is_indexed = true;
    FOR_EACH (change, &ledger->history->changes) {
        if (!change->conditional && !change->precedes_main)
            continue;
        NameEntry *known = entry_of(ledger, change->name);
        VECTOR_PUSH(ledger->cx, &known->changes, change);
    }
    FOR_EACH (skipped, &ledger->history->skipped) {
        if (!may_declare(ledger, skipped))
            continue;
        NameEntry *known = entry_of(ledger, skipped->callee);
        VECTOR_PUSH(ledger->cx, &known->declaring_conditionals, skipped->conditional);
    }
    FOR_EACH (inclusion, &ledger->history->inclusions)
        FOR_EACH (use, &ledger->history->conditionals.items[inclusion->conditional].uses)
            entry_of(ledger, use->name)->names_header = true;
    FOR_EACH (conditional, &ledger->history->conditionals)
        FOR_EACH (use, &conditional->uses)
            entry_of(ledger, use->name)->is_tested |= !ledger_is_in_block(ledger, conditional);
}

static Demand refuse(Context *cx, const Name *name, const char *clause, const char *flag) {
    PinObstacle obstacle = {string_format(cx, "it depends on the macro %s, %s", name->text, clause),
                            flag};
    return (Demand){.obstacle = obstacle,
                    .firmness = flag ? STOPS_NAMED_PASS : STOPS_WITH_ANY_FLAG};
}

static Demand demand_pin(Ledger *ledger, const NameEntry *known, const MacroUse *use) {
    Context *cx = ledger->cx;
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
    pin.has_default = pin.macro && use->origin == ORIGIN_OPTION && !known->is_tested &&
                      !map_has(&ledger->history->tested_when_skipped, use->name);
    return (Demand){.needs_pin = true, .pin = pin};
}

// For a name that the user has said nothing about, and that the application may choose.
static Demand demand_unsettled_pin(Ledger *ledger, const NameEntry *known, const MacroUse *use,
                                   const char *flag) {
    Demand demand = demand_pin(ledger, known, use);
    if (demand.needs_pin && !block_has(ledger->cx, &ledger->block, &demand.pin)) {
        demand.obstacle =
            refuse(ledger->cx, use->name, "which the host may set otherwise", flag).obstacle;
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

static Demand decide(Ledger *ledger, const NameEntry *known, const MacroUse *use) {
    Context *cx = ledger->cx;
    if (options_keeps(cx->options, use->name->text))
        return refuse(cx, use->name, "which --keep names", NULL);
    switch ((Origin)use->origin) {
    case ORIGIN_OPTION:
    case ORIGIN_FLAG:
        return demand_pin(ledger, known, use);
    case ORIGIN_NOBODY:
        return demand_unsettled_pin(ledger, known, use, string_format(cx, "-U%s", use->name->text));
    case ORIGIN_DEFAULT_STANDARD:
        return use->reads_value ? demand_unsettled_pin(ledger, known, use, "-cl-std=CL1.2")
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

Demand *ledger_demand(Ledger *ledger, const MacroUse *use) {
    NameEntry *known = entry_of(ledger, use->name);
    Demand **demand = &known->demands[use->origin][use->reads_value];
    if (!*demand) {
        *demand = NEW(ledger->cx, Demand);
        **demand = decide(ledger, known, use);
    }
    return *demand;
}
