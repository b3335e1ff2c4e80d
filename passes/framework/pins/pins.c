// Works out which outside macros a function depends on, as a graph that is explored on demand:
//
//   - a declaration needs the names among its tokens, the macros that were expanded for it, and the
//     conditionals inside and around it;
//   - a name needs its declarations, and every conditional that defines, undefines, may declare or
//     (for a kernel) may call it, whether that branch is skipped or not;
//   - a conditional needs the macros that it tested, and the conditional around it.
//
// The leaves are demands: for a pin, or an obstacle. If all the pins hold, then each of those
// conditionals takes today's branch and each of those macros has today's value, so the function
// means what it means today. What skipped branches go on to use thus needs no pin of its own.
//
// An obstacle spreads to all that needs it as soon as it is found, so each edge is walked once.
#include "passes/framework/pins/pins.h"

#include "passes/framework/pins/demand.h"

typedef enum VertexKind {
    VERTEX_PART,
    VERTEX_NAME,
    VERTEX_CONDITIONAL,
    VERTEX_DEMAND,
    VERTEX_FILE,      // what every function needs
    VERTEX_OVERLOADS, // what every overloadable function needs
} VertexKind;

// A remark names no more flags than this, and the search for them looks no further.
enum { MAX_FLAGS = 8, MAX_SEARCHED_VERTICES = 256 };

typedef struct Vertex Vertex;
typedef VECTOR(Vertex *) Vertices;

struct Vertex {
    VertexKind kind;
    const void *subject; // the Span, NameEntry, Conditional, Demand, History or macro_skippers
    Vertices needs, users;
    const PinObstacle *obstacles[FIRMNESS_COUNT];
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
    PinList required;
    Map places; // from a required name to its place in `required`
};

Pins *pins_create(Context *cx) {
    Pins *pins = NEW(cx, Pins);
    pins->macros = macro_index_create(cx);
    macro_index_add_unit(&pins->macros);
    return pins;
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

static void spread(Graph *graph, Vertex *start, const PinObstacle *obstacle, Firmness firmness) {
    VECTOR_PUSH(graph->macros->cx, &graph->spreading, start);
    while (graph->spreading.count > 0) {
        Vertex *vertex = graph->spreading.items[--graph->spreading.count];
        if (vertex->obstacles[firmness])
            continue;
        vertex->obstacles[firmness] = obstacle;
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
    for (Firmness firmness = 0; firmness < FIRMNESS_COUNT; firmness++)
        if (vertex->obstacles[firmness])
            spread(graph, user, vertex->obstacles[firmness], firmness);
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
    if (demand->needs_pin || demand->obstacle.reason)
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

// The innermost conditional that the tokens of `span` all come from, or 0.
static uint32_t conditional_around(const MacroIndex *macros, Span span) {
    uint32_t index = (uint32_t)COUNT_AT_MOST(&macros->history->conditionals, first, span.first) - 1;
    while (index && conditional_at(macros, index)->end <= span.last)
        index = conditional_at(macros, index)->parent;
    return index;
}

static void explore_part(Graph *graph, Vertex *vertex, Span span) {
    const History *history = graph->macros->history;
    const Token *tokens = graph->macros->cx->tokens->tokens.items;
    for (uint32_t i = span.first; i <= span.last; i++) {
        if (tokens[i].flags & TOKEN_KEPT)
            need_demand(graph, vertex, demand_of_kept(graph->macros, tokens[i].name));
        else if (tokens[i].kind == TOKEN_IDENTIFIER)
            need_name(graph, vertex, tokens[i].name);
    }

    for (size_t i = COUNT_AT_MOST(&history->uses, before, span.first - 1);
         i < history->uses.count && history->uses.items[i].before <= span.last; i++)
        need_use(graph, vertex, &history->uses.items[i]);

    need_conditional(graph, vertex,
                     conditional_around(graph->macros, (Span){span.first, span.first}));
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

// If another branch held code, that could be another kernel of the same name, which a host that
// follows a new launch rule would launch wrongly.
static bool may_be_scope(const Conditional *conditional) {
    return !conditional->has_skipped_code && !conditional->affects_all;
}

static bool is_settled_by_scope(const Graph *graph, const Conditional *conditional) {
    return conditional <= graph->scope && graph->scope->end <= conditional->end &&
           may_be_scope(conditional);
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
    for (Firmness firmness = 0; demand->obstacle.reason && firmness <= demand->firmness; firmness++)
        spread(graph, vertex, &demand->obstacle, firmness);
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
    uint32_t index = conditional_around(macros, part);
    while (index && !may_be_scope(conditional_at(macros, index)))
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

// The flags that together remove every obstacle; NULL if there are too many to name.
static const char *settling_flags(Context *cx, Vertex *start, Firmness firmness) {
    Strings flags = {0};
    Map seen = {0};
    Vertices reached = {0};
    VECTOR_PUSH(cx, &reached, start);
    for (size_t i = 0; i < reached.count; i++) {
        const Vertex *vertex = reached.items[i];
        const char *flag = vertex->obstacles[firmness]->flag;
        if (vertex->kind == VERTEX_DEMAND && map_add(cx, &seen, name_of(cx, flag)))
            VECTOR_PUSH(cx, &flags, flag);
        FOR_EACH (needed, &vertex->needs)
            if ((*needed)->obstacles[firmness] && map_add(cx, &seen, *needed))
                VECTOR_PUSH(cx, &reached, *needed);
        if (flags.count > MAX_FLAGS || reached.count > MAX_SEARCHED_VERTICES)
            return NULL;
    }
    return string_join(cx, &flags, " ");
}

PinObstacle pins_obstacle(Pins *pins, const Node *function, bool for_preset) {
    Context *cx = pins->macros.cx;
    Vertex *vertex = explored_vertex(pins, function);
    if (vertex->obstacles[STOPS_WITH_ANY_FLAG])
        return *vertex->obstacles[STOPS_WITH_ANY_FLAG];
    Firmness firmness = for_preset ? STOPS_PRESET : STOPS_NAMED_PASS;
    const PinObstacle *obstacle = vertex->obstacles[firmness];
    if (!obstacle)
        return (PinObstacle){0};
    const char *flags = settling_flags(cx, vertex, firmness);
    if (flags || vertex->obstacles[STOPS_NAMED_PASS])
        return (PinObstacle){obstacle->reason, flags};
    return (PinObstacle){
        string_format(cx, "%s, and on more such; a pass named with -p would pin them all",
                      obstacle->reason),
        NULL};
}

// A name gets one pin. That of its value also shows that it is defined.
static void require_pin(Pins *pins, const Pin *pin) {
    Context *cx = pins->macros.cx;
    size_t *place = map_get(&pins->places, pin->name);
    if (!place) {
        place = NEW(cx, size_t);
        *place = pins->required.count;
        map_put(cx, &pins->places, pin->name, place);
        VECTOR_PUSH(cx, &pins->required, *pin);
    } else if (pin->kind != PIN_DEFINED) {
        pins->required.items[*place] = *pin;
    }
}

static void require_all(Pins *pins, Vertex *start) {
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
            require_pin(pins, &demand->pin);
        FOR_EACH (needed, &vertex->needs)
            VECTOR_PUSH(cx, &reached, *needed);
    }
}

void pins_require(Pins *pins, const Node *function) {
    require_all(pins, explored_vertex(pins, function));
}

PinBlock pins_block(Pins *pins) {
    const MacroIndex *macros = &pins->macros;
    return block_write(macros->cx, &macros->block, &pins->required,
                       macros->kernels.count ? macros->kernels.items[0].name->text : "helpers");
}

PinBlock pins_block_for_bundle(Context *cx, const Source *text) {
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
    require_all(&pins, &root);
    const BlockPlace place = block_locate(cx, text);
    return block_write(cx, &place, &pins.required, "headers");
}
