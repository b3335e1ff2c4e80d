// Works out which macros a function depends on, as a graph that is explored on demand:
//
//   - a declaration needs the names among its tokens, the macros that were expanded for it, and the
//     conditionals inside and around it;
//   - a name needs its declarations, and every conditional that defines, undefines, may declare or
//     (for a kernel) may call it, whether that branch is skipped or not;
//   - a conditional needs the macros that it tested, and the conditional around it.
//
// The leaves are demands: for a pin, or an obstacle. If all the pins hold, then each of those
// conditionals takes today's branch, and each of those macros and declarations of headers is as it
// is today, and so is the function. What skipped branches go on to use thus needs no pin of its
// own.
//
// An obstacle spreads to all that needs it as soon as it is found, so each edge is walked once.
#include "passes/framework/pins/pins.h"

#include "frontend/options.h"
#include "passes/framework/pins/contents.h"
#include "passes/framework/pins/headers.h"
#include "passes/framework/pins/placement.h"

typedef enum VertexKind {
    VERTEX_PART,
    VERTEX_NAME,
    VERTEX_CONDITIONAL,
    VERTEX_DEMAND,
    VERTEX_FILE,      // what every function needs
    VERTEX_OVERLOADS, // what every overloadable function needs
} VertexKind;

typedef struct Vertex Vertex;
typedef VECTOR(Vertex *) Vertices;

struct Vertex {
    VertexKind kind;
    const void *subject; // the Span, NameEntry, Conditional, Demand, History or macro_skippers
    Vertices needs, users;
    const char *obstacles[REMEDY_COUNT]; // the nearest of each kind
    bool is_required;
};

// A function that stands wholly inside a conditional is compiled only if that takes today's branch,
// so it does not depend on it. The functions of each such scope share a graph.
typedef struct Graph {
    MacroIndex *macros;
    const Conditional *scope;
    bool is_for_bundle;
    Map vertices; // by subject
    Vertices unexplored, spreading;
} Graph;

struct Pins {
    MacroIndex macros;
    Map graphs; // by scope
    Requirements required;
    Reliances relied_on;
    bool hides_contents;
    bool has_shown_contents; // to a step whose change stands
};

Pins *pins_create(Context *cx) {
    Pins *pins = NEW(cx, Pins);
    pins->macros = macro_index_create(cx);
    macro_index_add_unit(&pins->macros);
    return pins;
}

void pins_begin_step(Pins *pins, bool for_preset) {
    Context *cx = pins->macros.cx;
    const bool hides = for_preset && !cx->options->same_headers;
    if (hides == pins->hides_contents)
        return;
    pins->hides_contents = hides;
    FOR_EACH (table, &pins->macros.tables) {
        if (hides)
            contents_hide(cx, *table);
        else
            contents_show(*table);
    }
}

bool pins_hide(const Pins *pins, const Symbol *variable) {
    FOR_EACH (table, &pins->macros.tables)
        if ((*table)->symbol == variable)
            return pins->hides_contents && (*table)->children[VARIABLE_INITIALIZER];
    return false;
}

static Vertex *vertex_of(Graph *graph, VertexKind kind, const void *subject) {
    Context *cx = graph->macros->cx;
    Vertex *vertex = map_get(&graph->vertices, subject);
    if (!vertex) {
        vertex = NEW(cx, Vertex);
        *vertex = (Vertex){.kind = kind, .subject = subject};
        map_put(cx, &graph->vertices, subject, vertex);
        VECTOR_PUSH(cx, &graph->unexplored, vertex);
    }
    return vertex;
}

static void spread(Graph *graph, Vertex *start, const char *obstacle, Remedy remedy) {
    VECTOR_PUSH(graph->macros->cx, &graph->spreading, start);
    while (graph->spreading.count > 0) {
        Vertex *vertex = graph->spreading.items[--graph->spreading.count];
        if (vertex->obstacles[remedy])
            continue;
        vertex->obstacles[remedy] = obstacle;
        FOR_EACH (user, &vertex->users)
            VECTOR_PUSH(graph->macros->cx, &graph->spreading, *user);
    }
}

static void need(Graph *graph, Vertex *user, VertexKind kind, const void *subject) {
    Vertex *vertex = vertex_of(graph, kind, subject);
    if (vertex->users.count > 0 && VECTOR_LAST(&vertex->users) == user)
        return;
    VECTOR_PUSH(graph->macros->cx, &vertex->users, user);
    VECTOR_PUSH(graph->macros->cx, &user->needs, vertex);
    for (Remedy remedy = 0; remedy < REMEDY_COUNT; remedy++)
        if (vertex->obstacles[remedy])
            spread(graph, user, vertex->obstacles[remedy], remedy);
}

static const Conditional *conditional_at(const MacroIndex *macros, uint32_t index) {
    return &macros->history->conditionals.items[index];
}

static void need_conditional(Graph *graph, Vertex *user, uint32_t index) {
    if (index)
        need(graph, user, VERTEX_CONDITIONAL, conditional_at(graph->macros, index));
}

static void need_name(Graph *graph, Vertex *user, const Name *name) {
    const NameEntry *known = map_get(&graph->macros->names, name);
    if (known)
        need(graph, user, VERTEX_NAME, known);
}

static void need_demand(Graph *graph, Vertex *user, const Demand *demand) {
    if (demand && (demand->needs_pin || demand->obstacle || demand->reliance.name))
        need(graph, user, VERTEX_DEMAND, demand);
}

static void need_use(Graph *graph, Vertex *user, const MacroUse *use) {
    need_demand(graph, user, demand_of_use(graph->macros, use));
    need_name(graph, user, use->name);
}

// The undefined names in a computed #include are the words of a path. If it only locates its
// header, then options that no test can pin, a path above all, may change as -I may. A bundle is
// there to be built elsewhere, so it pins no location.
static void need_inclusion(Graph *graph, Vertex *user, const Inclusion *inclusion) {
    const bool only_locates = macro_index_only_locates(graph->macros, inclusion);
    FOR_EACH (use, &conditional_at(graph->macros, inclusion->conditional)->uses) {
        const Demand *demand = demand_of_use(graph->macros, use);
        const bool is_location = only_locates && use->origin == ORIGIN_OPTION &&
                                 (!demand->needs_pin || graph->is_for_bundle);
        if (use->origin != ORIGIN_NOBODY && !is_location)
            need_demand(graph, user, demand);
        need_name(graph, user, use->name);
    }
}

static void explore_part(Graph *graph, Vertex *vertex, Span span) {
    const History *history = graph->macros->history;
    const Token *tokens = graph->macros->cx->tokens->tokens.items;
    for (uint32_t i = span.first; i <= span.last; i++) {
        if (tokens[i].kind != TOKEN_IDENTIFIER)
            continue;
        const FreeName *unknown = map_get(&graph->macros->free_names, &tokens[i]);
        if (unknown)
            need_demand(graph, vertex, demand_of_free(graph->macros, unknown));
        const NameEntry *known = map_get(&graph->macros->names, tokens[i].name);
        if (known)
            FOR_EACH (name, &known->in_headers)
                need_demand(graph, vertex, demand_of_header_name(graph->macros, name, i));
        if (!(tokens[i].flags & TOKEN_KEPT))
            need_name(graph, vertex, tokens[i].name);
    }

    for (size_t i = COUNT_AT_MOST(&history->uses, before, span.first - 1);
         i < history->uses.count && history->uses.items[i].before <= span.last; i++)
        need_use(graph, vertex, &history->uses.items[i]);

    need_conditional(graph, vertex,
                     macro_index_conditional_around(graph->macros, (Span){span.first, span.first}));
    for (size_t i = COUNT_AT_MOST(&history->conditionals, first, span.first);
         i < history->conditionals.count && history->conditionals.items[i].first <= span.last; i++)
        if (history->conditionals.items[i].has_content)
            need_conditional(graph, vertex, (uint32_t)i);

    for (size_t i = COUNT_AT_MOST(&history->skipped, before, span.first - 1);
         i < history->skipped.count && history->skipped.items[i].before == span.first; i++)
        if (!history->skipped.items[i].callee)
            need_conditional(graph, vertex, history->skipped.items[i].conditional);

    need(graph, vertex, VERTEX_FILE, history);
}

static void explore_name(Graph *graph, Vertex *vertex, const NameEntry *known) {
    FOR_EACH (part, &known->parts)
        need(graph, vertex, VERTEX_PART, &graph->macros->parts.items[*part]);
    FOR_EACH (conditional, &known->skippers)
        need_conditional(graph, vertex, *conditional);
    if (known->is_overloadable)
        need(graph, vertex, VERTEX_OVERLOADS, &graph->macros->macro_skippers);
    FOR_EACH (change, &known->changes)
        need_conditional(graph, vertex, (*change)->conditional);
}

static bool is_settled_by_scope(const Graph *graph, const Conditional *conditional) {
    return conditional <= graph->scope && graph->scope->end <= conditional->end &&
           conditional_may_be_scope(conditional);
}

static void explore_conditional(Graph *graph, Vertex *vertex, const Conditional *conditional) {
    need_conditional(graph, vertex, conditional->parent);
    const Inclusion *inclusion = map_get(&graph->macros->inclusions, conditional);
    if (inclusion)
        need_inclusion(graph, vertex, inclusion);
    else if (!macro_index_is_fixed(graph->macros, conditional) &&
             !is_settled_by_scope(graph, conditional))
        FOR_EACH (use, &conditional->uses)
            need_use(graph, vertex, use);
}

static void explore_demand(Graph *graph, Vertex *vertex, const Demand *demand) {
    if (demand->obstacle)
        spread(graph, vertex, demand->obstacle, demand->remedy);
}

static void explore_file(Graph *graph, Vertex *vertex, const History *history) {
    for (uint32_t i = 1; i < history->conditionals.count; i++)
        if (history->conditionals.items[i].affects_all)
            need_conditional(graph, vertex, i);
}

static void explore(Graph *graph, Vertex *vertex) {
    switch (vertex->kind) {
    case VERTEX_PART:
        explore_part(graph, vertex, *(const Span *)vertex->subject);
        break;
    case VERTEX_NAME:
        explore_name(graph, vertex, vertex->subject);
        break;
    case VERTEX_CONDITIONAL:
        explore_conditional(graph, vertex, vertex->subject);
        break;
    case VERTEX_DEMAND:
        explore_demand(graph, vertex, vertex->subject);
        break;
    case VERTEX_FILE:
        explore_file(graph, vertex, vertex->subject);
        break;
    case VERTEX_OVERLOADS:
        FOR_EACH (conditional, &graph->macros->macro_skippers)
            need_conditional(graph, vertex, *conditional);
        break;
    }
}

static Graph *graph_for(Pins *pins, Span part) {
    MacroIndex *macros = &pins->macros;
    uint32_t index = macro_index_conditional_around(macros, part);
    while (index && !conditional_may_be_scope(conditional_at(macros, index)))
        index = conditional_at(macros, index)->parent;
    const Conditional *scope = conditional_at(macros, index);
    Graph *graph = map_get(&pins->graphs, scope);
    if (!graph) {
        graph = NEW(macros->cx, Graph);
        *graph = (Graph){.macros = macros, .scope = scope};
        map_put(macros->cx, &pins->graphs, scope, graph);
    }
    return graph;
}

// In the order of discovery, so that the obstacle which a remark names is the nearest.
static void explore_all(Graph *graph) {
    for (size_t i = 0; i < graph->unexplored.count; i++)
        explore(graph, graph->unexplored.items[i]);
    graph->unexplored.count = 0;
}

// A pass may bring in names that the text lacks, and a skipped `#define min` or `#define float4`
// would capture them.
static void need_new_names(Graph *graph, Vertex *user, const Node *function) {
    FOR_EACH_NODE (node, function)
        if ((node->flags & NODE_FRESH) && node->name && node->name->is_written)
            need_name(graph, user, node->name);
}

// The function, and those that passes have added for it, which stand next to it.
static void need_rewrites(Graph *graph, Vertex *user, const Node *function) {
    const Node *unit = function->parent;
    uint32_t first = node_index(function), past = first + 1;
    while (first > 0 && (unit->children[first - 1]->flags & NODE_ADDED))
        first--;
    while (past < unit->count && (unit->children[past]->flags & NODE_ADDED))
        past++;
    for (uint32_t i = first; i < past; i++)
        need_new_names(graph, user, unit->children[i]);
}

// Each question gets a root of its own, since the function changes from one to the next.
static Vertex *explored_vertex(Pins *pins, const Node *function) {
    MacroIndex *macros = &pins->macros;
    macro_index_build(macros);
    const Span *part = &macros->parts.items[macro_index_part_at(macros, function->span.first)];
    Graph *graph = graph_for(pins, *part);
    Vertex *vertex = NEW(macros->cx, Vertex);
    need(graph, vertex, VERTEX_PART, part);
    if (macros->history->conditionals.count > 1)
        need_rewrites(graph, vertex, function);
    explore_all(graph);
    return vertex;
}

PinObstacle pins_obstacle(Pins *pins, const Node *function, bool for_preset) {
    const char *const *found = explored_vertex(pins, function)->obstacles;
    if (found[REMEDY_NONE])
        return (PinObstacle){found[REMEDY_NONE], NULL};
    const char *word = found[REMEDY_WORD], *device = found[REMEDY_DEVICE];
    if (for_preset) {
        word = word ? word : found[REMEDY_WORD_FOR_PRESET];
        device = device ? device : found[REMEDY_DEVICE_FOR_PRESET];
    }
    const char *headers = for_preset ? found[REMEDY_HEADERS_FOR_PRESET] : NULL;
    Context *cx = pins->macros.cx;
    Strings flags = {0};
    if (word)
        VECTOR_PUSH(cx, &flags, "--assume no-other-macros");
    if (device)
        VECTOR_PUSH(cx, &flags, "--device SPEC");
    if (headers)
        VECTOR_PUSH(cx, &flags, SAME_HEADERS_FLAG);
    if (!flags.count)
        return (PinObstacle){0};
    return (PinObstacle){word ? word : device ? device : headers, string_join(cx, &flags, " ")};
}

static void require_all(Pins *pins, Vertex *start, uint32_t part) {
    Context *cx = pins->macros.cx;
    Vertices reached = {0};
    VECTOR_PUSH(cx, &reached, start);
    for (size_t i = 0; i < reached.count; i++) {
        Vertex *vertex = reached.items[i];
        if (vertex->is_required)
            continue;
        vertex->is_required = true;
        const Demand *demand = vertex->kind == VERTEX_DEMAND ? vertex->subject : NULL;
        if (demand && demand->needs_pin)
            VECTOR_PUSH(cx, &pins->required, (Requirement){demand->pin, part});
        if (demand && demand->reliance.name)
            VECTOR_PUSH(cx, &pins->relied_on, demand->reliance);
        FOR_EACH (needed, &vertex->needs)
            VECTOR_PUSH(cx, &reached, *needed);
    }
}

void pins_require(Pins *pins, const Node *function) {
    pins->has_shown_contents |= !pins->hides_contents;
    require_all(pins, explored_vertex(pins, function),
                macro_index_part_at(&pins->macros, function->span.first));
}

void pins_forbid(Pins *pins, const Node *function, const char *macro, const char *lack) {
    MacroIndex *macros = &pins->macros;
    const Pin pin = {PIN_UNDEFINED, name_of(macros->cx, macro), .origin = ORIGIN_DEVICE,
                     .meaning = lack};
    macro_index_build(macros);
    VECTOR_PUSH(macros->cx, &pins->required,
                (Requirement){pin, macro_index_part_at(macros, function->span.first)});
}

PinBlocks pins_blocks(Pins *pins) {
    Reliances reliances = {0};
    FOR_EACH (reliance, &pins->relied_on)
        if (!reliance->is_hidden || pins->has_shown_contents)
            VECTOR_PUSH(pins->macros.cx, &reliances, *reliance);
    return placement_plan(&pins->macros, &pins->required, &reliances);
}

TopBlock pins_block_for_bundle(Context *cx) {
    Pins pins = {.macros = macro_index_create(cx)};
    Graph graph = {
        .macros = &pins.macros, .scope = conditional_at(&pins.macros, 0), .is_for_bundle = true};
    Vertex root = {0};
    FOR_EACH (inclusion, &pins.macros.history->inclusions) {
        if (!inclusion->conditional)
            continue;
        macro_index_build(&pins.macros);
        need_inclusion(&graph, &root, inclusion);
    }
    explore_all(&graph);
    require_all(&pins, &root, 0);
    PinList outside = {0};
    FOR_EACH (requirement, &pins.required)
        if (requirement->pin.origin != ORIGIN_FILE && !requirement->pin.is_late)
            VECTOR_PUSH(cx, &outside, requirement->pin);
    return placement_at_top(cx, outside, "headers");
}
