// A plan holds each source as it was captured, so a match is a comparison of texts.
#include "driver/session/plan.h"

#include <string.h>

#include "backend/report/rule_json.h"
#include "driver/session/folder.h"

typedef struct PlannedKernel {
    const char *name, *device, *options, *original;
    Proposal proposal;
} PlannedKernel;

struct Plan {
    double tolerance;
    VECTOR(PlannedKernel) kernels;
};

static const char *read_text(Context *cx, const char *folder, const Json *source, const char *key) {
    return source_read(cx, folder_path(cx, folder, index_file(cx, source, key)))->bytes;
}

static const char *read_rule(Context *cx, const Json *kernel) {
    const Json *written = json_member(kernel, "rule");
    if (!written)
        return "";
    json_t *object = json_export(cx, written);
    LaunchRule rule;
    const char *flaw = rule_from_json(cx, object, &rule);
    const Text text = json_text(cx, object);
    if (flaw)
        context_fail(cx, written->location, "this is no launch rule: %s", flaw);
    return text.bytes;
}

const Plan *plan_read(Context *cx, const char *folder) {
    Plan *plan = NEW(cx, Plan);
    const Json *index = folder_read_index(cx, folder, &plan_kind);
    const Json *sources = index_list(cx, index, "sources");
    if (json_member(index, "tolerance"))
        plan->tolerance = index_number(cx, index, "tolerance");
    FOR_EACH (source, &sources->items) {
        PlannedKernel planned = {
            .device = index_string(cx, *source, "device"),
            .options = index_string(cx, *source, "options"),
            .original = read_text(cx, folder, *source, "original"),
            .proposal = {OFFER_FINAL, .text = read_text(cx, folder, *source, "rewritten")}};
        const Json *kernels = index_list(cx, *source, "kernels");
        FOR_EACH (kernel, &kernels->items) {
            planned.name = index_string(cx, *kernel, "name");
            planned.proposal.note = index_string(cx, *kernel, "passes");
            planned.proposal.rule = read_rule(cx, *kernel);
            VECTOR_PUSH(cx, &plan->kernels, planned);
        }
    }
    return plan;
}

double plan_tolerance(const Plan *plan) {
    return plan->tolerance;
}

Proposal plan_propose(Context *cx, const Plan *plan, const SeenKernel *kernel) {
    // By how far the closest kernel of the plan agrees.
    static const char *const reasons[] = {
        "the plan has no rewrite of it",
        "its source or a header is not the plan's",
        "its build options are not the plan's",
        "the plan is for another device",
    };
    const SeenSource *source = kernel->source;
    const char *facts[] = {utf8_string(cx, kernel->name), source->text,
                           utf8_string(cx, source->options), utf8_string(cx, source->device.name)};
    size_t closest = 0;
    FOR_EACH (planned, &plan->kernels) {
        const char *wanted[] = {planned->name, planned->original, planned->options,
                                planned->device};
        size_t agreed = 0;
        while (agreed < LENGTH_OF(facts) && strcmp(facts[agreed], wanted[agreed]) == 0)
            agreed++;
        if (agreed == LENGTH_OF(facts))
            return planned->proposal;
        closest = agreed > closest ? agreed : closest;
    }
    return (Proposal){OFFER_NOTHING, reasons[closest], "", ""};
}
