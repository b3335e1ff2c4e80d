// Answers one question about two accesses: by their roots, then by a proof, then by a test.
#include "passes/analysis/dependence/questions.h"

#include "frontend/support/text.h"

enum { MAX_SEPARATIONS = 8, MAX_PREMISES = 12, MAX_PROOFS = 2048 };

typedef enum ViewKind {
    // Variables give way to what they were computed from, and a test covers all ids.
    VIEW_LAUNCH,
    // Variables that the region leaves alone are taken as they are, and a test may name them.
    VIEW_ITEM,
    VIEW_COUNT,
} ViewKind;

typedef struct View {
    ViewKind kind;
    const Dependences *dependences;
    Reading reading;
    Map entries; // from the node of an access
} View;

struct Views {
    View of[VIEW_COUNT];
    Uniformity *uniformity; // NULL until it is needed
    int proofs;
};

typedef struct Entry {
    const Node *place;
    Instance *instance;
    bool is_swept, has_footprint;
    Footprint footprint;
    Facts premises; // of the footprint
} Entry;

// ---- Views ----

static bool is_settled_variable(const void *data, const Node *expression) {
    const Symbol *symbol = expression_symbol(expression);
    return symbol_is_private(symbol) && symbol->type->kind != TYPE_ARRAY &&
           (symbol->kind != SYMBOL_PARAMETER || symbol_may_change(symbol)) &&
           effects_is_invariant(expression, data);
}

Dependences *dependences_create(Context *cx, const Settings *settings, const Node *region,
                                TestScope scope) {
    const Node *function = node_enclosing(region, NODE_FUNCTION);
    Dependences *dependences = NEW(cx, Dependences);
    *dependences = (Dependences){cx, settings, region, function, scope, .views = NEW(cx, Views)};
    dependences->condition = condition_create(cx);
    const Reading reading = {cx, POLYNOMIAL_INDEX, ranges_create(cx, function), .data = region};
    for (ViewKind kind = 0; kind < VIEW_COUNT; kind++)
        dependences->views->of[kind] = (View){kind, dependences, .reading = reading};
    dependences->views->of[VIEW_ITEM].reading.is_opaque = is_settled_variable;
    return dependences;
}

Dependences *dependences_copy(const Dependences *dependences) {
    Dependences *copy = NEW(dependences->cx, Dependences);
    *copy = *dependences;
    copy->condition = condition_copy(&dependences->condition);
    return copy;
}

static Entry *entry_of(View *view, const Access *access, const Node *hoisted_to) {
    const Node *place = hoisted_to ? hoisted_to : access->node;
    Entry *entry = map_get(&view->entries, access->node);
    if (!entry || entry->place != place) {
        entry = NEW(view->reading.cx, Entry);
        entry->place = place;
        entry->instance =
            instance_of(&view->reading, access, place, view->dependences->tells_lanes_apart);
        map_put(view->reading.cx, &view->entries, access->node, entry);
    }
    return entry;
}

// ---- What a test can name ----

const Uniformity *dependences_uniformity(const Dependences *dependences) {
    Views *views = dependences->views;
    if (!views->uniformity)
        views->uniformity = uniformity_analyze(dependences->cx, dependences->function);
    return views->uniformity;
}

static bool can_name(const void *data, const Atom *atom) {
    const View *view = data;
    const Dependences *dependences = view->dependences;
    Context *cx = dependences->cx;
    const bool is_for_launch = dependences->scope == TEST_LAUNCH;
    const Relation relation = {is_for_launch ? ANY_ITEMS : ONE_ITEM, .scope = dependences->region};
    const Node *body = dependences->function->children[FUNCTION_BODY];
    if (atom->kind == ATOM_IMPURE || !relation_shares(cx, &relation, atom))
        return false;
    if (atom->kind == ATOM_QUERY)
        return view->kind == VIEW_ITEM || !query_is_id(atom->query.kind);
    if (!polynomial_is_visible(cx, polynomial_atom(cx, *atom),
                               is_for_launch ? body->children[0] : dependences->region))
        return false;
    if (atom->kind == ATOM_BASE)
        return is_for_launch || atom->symbol->type->kind != TYPE_POINTER ||
               !symbol_may_change(atom->symbol);
    return effects_is_harmless(atom->node) &&
           (is_for_launch || effects_names_reach(cx, atom->node, dependences->region)) &&
           (is_for_launch || view->kind == VIEW_ITEM ||
            uniformity_of(dependences_uniformity(dependences), atom->node) == 0);
}

static Extremes extremes_in(const View *view) {
    return (Extremes){view->reading.cx, can_name, view, {0}};
}

static bool sweep(Extremes *extremes, const Instance *instance, const Facts *facts,
                  Footprint *footprint) {
    const Polynomial end =
        polynomial_add(extremes->cx, instance->offset, polynomial_constant(instance->size));
    footprint->base = instance->base;
    footprint->start = extreme_least(extremes, facts, instance->offset);
    footprint->end = extreme_greatest(extremes, facts, end);
    return footprint->start.is_valid && footprint->end.is_valid;
}

// The facts, given premises under which the counters do not wrap.
static Facts facts_without_wraps(Extremes *extremes, const Domain *domain) {
    Facts facts = facts_copy(extremes->cx, &domain->facts);
    FOR_EACH (supposition, &domain->suppositions)
        if (extreme_assume(extremes, &(Facts){domain->facts.items, supposition->known, 0},
                           supposition->claim))
            facts_add(extremes->cx, &facts, supposition->fact);
    return facts;
}

static bool find_footprint(const View *view, Entry *entry) {
    const Instance *instance = entry->instance;
    if (entry->is_swept || !instance)
        return entry->has_footprint;
    entry->is_swept = true;
    Extremes extremes = extremes_in(view);
    if (!can_name(view, &instance->base) || !meeting_assume_exact(instance, &extremes))
        return false;
    entry->has_footprint = sweep(&extremes, instance, &instance->domain.facts, &entry->footprint);
    if (!entry->has_footprint && instance->domain.suppositions.count > 0) {
        const Facts facts = facts_without_wraps(&extremes, &instance->domain);
        entry->has_footprint = sweep(&extremes, instance, &facts, &entry->footprint);
    }
    entry->premises = extremes.premises;
    return entry->has_footprint;
}

// ---- Answers ----

typedef struct Question {
    Dependences *dependences;
    Relation relation;
    const Access *one, *other;
    const char *obstacle; // to a test
} Question;

static bool have_one_base(const Question *question, const Entry *one, const Entry *other) {
    return one->instance && other->instance &&
           atom_equal(&one->instance->base, &other->instance->base) &&
           relation_shares(question->dependences->cx, &question->relation, &one->instance->base);
}

static bool prove(const Question *question, View *view, Extremes *extremes) {
    const Entry *one = entry_of(view, question->one, question->relation.hoisted_to);
    const Entry *other = entry_of(view, question->other, NULL);
    return have_one_base(question, one, other) &&
           question->dependences->views->proofs++ < MAX_PROOFS &&
           meeting_is_excluded(&question->relation, one->instance, other->instance, extremes);
}

static bool commit(Question *question, const Condition *condition) {
    Node *test;
    if (condition->separations.count > MAX_SEPARATIONS ||
        condition->premises.all.count > MAX_PREMISES) {
        question->obstacle = "there are too many pairs of pointers to test";
        return false;
    }
    if (!condition_build(condition, &test))
        return false;
    question->dependences->condition = *condition;
    return true;
}

static bool test_premises(Question *question, View *view) {
    Extremes extremes = extremes_in(view);
    if (!prove(question, view, &extremes))
        return false;
    Condition condition = condition_copy(&question->dependences->condition);
    return condition_assume(&condition, &extremes.premises) && commit(question, &condition);
}

// Of two footprints with one base.
static bool may_end_before(Context *cx, const Entry *earlier, const Entry *later) {
    if (polynomial_equal(earlier->footprint.start, later->footprint.start))
        return false;
    // In cells, since room for two wide ones is no likelier than for two narrow ones.
    Polynomial gap = polynomial_subtract(cx, later->footprint.start, earlier->footprint.end);
    if (polynomial_is_multiple(gap, earlier->instance->size))
        gap = polynomial_divide(cx, gap, earlier->instance->size);
    Facts both = facts_copy(cx, &earlier->instance->domain.facts);
    FOR_EACH (fact, &later->instance->domain.facts)
        facts_add(cx, &both, *fact);
    return extreme_is_plausible(cx, &both, gap);
}

static bool test_footprints(Question *question, View *view) {
    Context *cx = view->reading.cx;
    Entry *one = entry_of(view, question->one, question->relation.hoisted_to);
    Entry *other = entry_of(view, question->other, NULL);
    if (!find_footprint(view, one) || !find_footprint(view, other)) {
        question->obstacle = string_format(
            cx, "the part of %s in use cannot be told beforehand",
            access_describe(cx, one->has_footprint ? question->other : question->one));
        return false;
    }
    if (have_one_base(question, one, other) && !may_end_before(cx, one, other) &&
        !may_end_before(cx, other, one))
        return false;
    Condition condition = condition_copy(&question->dependences->condition);
    condition_separate(&condition, one->footprint, other->footprint);
    return condition_assume(&condition, &one->premises) &&
           condition_assume(&condition, &other->premises) && commit(question, &condition);
}

static bool test(Question *question, bool has_one_root) {
    const Dependences *dependences = question->dependences;
    View *launch = &dependences->views->of[VIEW_LAUNCH], *item = &dependences->views->of[VIEW_ITEM];
    const bool is_in_item = question->relation.parties == ONE_ITEM;
    if (question->one->space != question->other->space) {
        question->obstacle = "addresses of different spaces cannot be compared";
        return false;
    }
    if (dependences->scope == TEST_LAUNCH)
        return symbol_is_entry_point(dependences->function->symbol) &&
               (test_premises(question, launch) || test_footprints(question, launch));
    // The parts of one buffer that all work-items use between them are likely to interleave.
    return is_in_item && (test_premises(question, launch) || test_premises(question, item) ||
                          (!has_one_root && test_footprints(question, launch)) ||
                          test_footprints(question, item));
}

static Dependence perhaps(const Question *question, bool has_one_root) {
    Context *cx = question->dependences->cx;
    const char *one = access_describe(cx, question->one);
    if (has_one_root)
        return (Dependence){DEPENDENCE_PERHAPS,
                            string_format(cx, "two accesses to %s may reach the same cell", one),
                            NULL};
    return (Dependence){
        DEPENDENCE_PERHAPS,
        string_format(cx, "%s may overlap %s%s%s", one, access_describe(cx, question->other),
                      question->obstacle ? ", and " : "",
                      question->obstacle ? question->obstacle : ""),
        access_separate(&(Settings){.assume_noalias = true}, question->one, question->other)
            ? "--assume noalias"
            : NULL};
}

Dependence dependence_ask(Dependences *dependences, Relation relation, const Access *one,
                          const Access *other) {
    if (access_separate(dependences->settings, one, other))
        return (Dependence){.verdict = DEPENDENCE_NONE};
    relation.scope = relation.scope ? relation.scope : dependences->region;
    Question question = {dependences, relation, one, other, NULL};
    View *views = dependences->views->of;
    const bool is_in_item = relation.parties == ONE_ITEM;
    const bool has_one_root = one->address.root && one->address.root == other->address.root;
    // Nothing says that all work-items pass the same arguments to a helper.
    const bool can_prove = (has_one_root || !one->address.root || !other->address.root) &&
                           (is_in_item || symbol_is_entry_point(dependences->function->symbol));
    if (can_prove && (prove(&question, &views[VIEW_LAUNCH], NULL) ||
                      (is_in_item && prove(&question, &views[VIEW_ITEM], NULL))))
        return (Dependence){.verdict = DEPENDENCE_NONE};
    if (dependences->scope != TEST_NEVER && test(&question, has_one_root))
        return (Dependence){.verdict = dependences_need_test(dependences) ? DEPENDENCE_TESTED
                                                                          : DEPENDENCE_NONE};
    return perhaps(&question, has_one_root);
}

Node *dependences_test(const Dependences *dependences) {
    Node *test = NULL;
    condition_build(&dependences->condition, &test);
    return test;
}

bool dependences_need_test(const Dependences *dependences) {
    return dependences->condition.premises.all.count + dependences->condition.separations.count > 0;
}
