// Without a plan, a kernel is rewritten at its first launch, which gives the planner its hints. A
// build takes some tenths of a second, so a kernel whose launches are small waits until it is hot.
#include "driver/session/proposal.h"

#include <inttypes.h>
#include <string.h>

#include "backend/report/rule_json.h"
#include "driver/layer/protocol/turns.h"
#include "driver/options/script.h"
#include "driver/session/cache.h"
#include "driver/session/inspection.h"
#include "driver/session/isolate.h"
#include "driver/session/plan.h"
#include "driver/session/sources.h"

// In one launch, as an Inspection counts them.
#define OPERATIONS_WORTH_A_BUILD 2e7

typedef struct Occasion {
    const Session *session;
    const SeenKernel *kernel;
    const Message *request;
    LaunchHead head;
} Occasion;

static Proposal refusal(Offer offer, const char *reason) {
    return (Proposal){offer, reason, "", ""};
}

static ArgumentHint hint_for_argument(const Occasion *occasion, size_t index) {
    const Inspection *inspection = occasion->kernel->inspection;
    const Parameter *parameter = &inspection->parameters[index];
    const Element element = parameter->element;
    const Bytes *value = &occasion->request->fields[LAUNCH_ARGUMENTS + 2 * index + 1];
    ArgumentHint hint = {.name = inspection->names.items[index]};
    Shape shape = {0};
    message_read(occasion->request, LAUNCH_ARGUMENTS + 2 * index, &shape, sizeof shape);
    if (parameter->kind == PARAMETER_LOCAL)
        hint.local_bytes = (int64_t)shape.size;
    hint.has_value = parameter->kind == PARAMETER_SCALAR && !element.is_struct &&
                     element.kind != LANE_FLOAT && element.width == 1 &&
                     value->size == element.lane_bytes &&
                     !tally_argument_varies(occasion->kernel->tally, (uint32_t)index);
    if (hint.has_value) {
        const double number = lane_to_double(element, lane_load(element, value->bytes, 0));
        hint.has_value = number >= INT32_MIN && number <= UINT32_MAX;
        hint.value = hint.has_value ? (int64_t)number : 0;
    }
    return hint;
}

static LaunchHint hint_for(Context *cx, const Occasion *occasion) {
    const NdRange *range = &occasion->head.range;
    LaunchHint hint = {.kernel = occasion->kernel->name, .dimensions = range->dimensions};
    for (int d = 0; d < 3; d++) {
        hint.global[d] = range->global[d];
        hint.local[d] = range->local[d];
        hint.global_step[d] = (int64_t)occasion->kernel->tally->global_step[d];
    }
    const size_t count = occasion->kernel->inspection->names.count;
    for (size_t i = 0; i < count && occasion->request->count == LAUNCH_ARGUMENTS + 2 * count; i++)
        VECTOR_PUSH(cx, &hint.arguments, hint_for_argument(occasion, i));
    return hint;
}

const char *proposal_passes(Context *cx, const Rewrite *rewrite, const char *kernel) {
    Strings names = {0};
    for (size_t i = 0; pass_at(i); i++) {
        bool is_applied = false;
        FOR_EACH (remark, &rewrite->remarks)
            is_applied |= remark->status == REMARK_APPLIED && remark->function &&
                          strcmp(remark->function, kernel) == 0 &&
                          strcmp(remark->pass, pass_at(i)->name) == 0;
        if (is_applied)
            VECTOR_PUSH(cx, &names, pass_at(i)->name);
    }
    return string_join(cx, &names, ", ");
}

static bool wants_device(const Rewrite *rewrite) {
    FOR_EACH (remark, &rewrite->remarks)
        if (remark->flag && strstr(remark->flag, "--device"))
            return true;
    return false;
}

typedef struct SecondTry {
    RewriteRequest request;
    const SeenSource *source;
    Rewrite *result;
} SecondTry;

// Opening the device takes a while, so that waits until one of its macros matters.
static void rewrite_with_device(Context *cx, void *data) {
    SecondTry *attempt = data;
    attempt->request.probe = source_probe(cx, attempt->source);
    *attempt->result = rewrite_source(cx, &attempt->request, source_file(cx, attempt->source));
}

static const char *explain_no_change(const Rewrite *rewrite) {
    FOR_EACH (remark, &rewrite->remarks)
        if (strstr(remark->message, REMARK_FRAGILE_BARRIERS))
            return REMARK_FRAGILE_BARRIERS;
    return "no pass is expected to gain on it";
}

// The results are a note, a rule and a text, or only a note if the text stays as it is.
static void rewrite(Context *cx, const void *data, Fields *results) {
    const Occasion *occasion = data;
    const SeenKernel *kernel = occasion->kernel;
    RewriteRequest request = source_request(cx, occasion->session, kernel->source);
    const Steps steps = request.steps;
    request.steps = (Steps){0};
    FOR_EACH (step, &steps) {
        if (step->function && strcmp(step->function, kernel->name) != 0)
            continue;
        VECTOR_PUSH(cx, &request.steps, *step);
        VECTOR_LAST(&request.steps).function = kernel->name;
    }
    const LaunchHint hint = hint_for(cx, occasion);
    VECTOR_PUSH(cx, &request.settings.hints, hint);
    Rewrite result = rewrite_source(cx, &request, source_file(cx, kernel->source));
    const bool needs_device = wants_device(&result) || kernel->inspection->asks_for_language;
    if (needs_device)
        inspection_refuse_hidden_state(cx, occasion->session, kernel);
    Context *fresh = needs_device ? context_create() : NULL;
    if (fresh)
        context_try(fresh, rewrite_with_device, &(SecondTry){request, kernel->source, &result});
    if (strcmp(text_string(&result.text), kernel->source->text) == 0) {
        VECTOR_PUSH(cx, results, field_of_string(explain_no_change(&result)));
        return;
    }

    const LaunchRule *rule = launch_rule_find_rest(cx, &result.rules, kernel->name);
    VECTOR_PUSH(cx, results, field_of_string(proposal_passes(cx, &result, kernel->name)));
    const Text rule_text = rule ? json_text(cx, rule_to_json(cx, rule)) : (Text){0};
    VECTOR_PUSH(cx, results, field_of_string(text_string(&rule_text)));
    VECTOR_PUSH(cx, results, field_of_string(text_string(&result.text)));
}

static Proposal propose_anew(Session *session, SeenKernel *kernel, const Occasion *occasion,
                             bool is_wanted) {
    Context *cx = session->job->cx;
    const Inspection *inspection = inspection_of(session, kernel);
    if (inspection->obstacle)
        return refusal(OFFER_NOTHING, inspection->obstacle);
    double operations = inspection->operations;
    for (int d = 0; d < 3; d++)
        operations *= (double)occasion->head.range.global[d];
    if (!is_wanted && operations < OPERATIONS_WORTH_A_BUILD)
        return refusal(OFFER_LATER, "");

    Message results;
    const char *error = isolate(cx, rewrite, occasion, &results);
    Proposal proposal = refusal(OFFER_NOTHING, "");
    if (error)
        proposal.note = string_format(cx, "clopt cannot rewrite it: %s", error);
    else if (*message_string(&results, 2))
        proposal = (Proposal){OFFER_ON_TRIAL, string_duplicate(cx, message_string(&results, 0)),
                              string_duplicate(cx, message_string(&results, 1)),
                              string_duplicate(cx, message_string(&results, 2))};
    else
        proposal.note = string_duplicate(cx, message_string(&results, 0));
    message_free(&results);
    return proposal;
}

// Scalars are left out. They only guide choices, and some differ in every run.
static const char *cache_key(Context *cx, const Occasion *occasion) {
    const Invocation *invocation = &occasion->session->job->invocation;
    const SeenSource *source = occasion->kernel->source;
    const NdRange *range = &occasion->head.range;
    Text key = {0};
    text_printf(cx, &key, "%s%d %d\n%s %s\n%s\n%s\n", script_spell(cx, &invocation->request),
                invocation->has_target, invocation->eager, source->device.name,
                source->device.driver_version, source->options, occasion->kernel->name);
    for (int d = 0; d < range->dimensions; d++)
        text_printf(cx, &key, "%" PRId64 "/%" PRId64 "\n", range->global[d], range->local[d]);
    text_put(cx, &key, source->text);
    return key.bytes;
}

Proposal proposal_for(Session *session, SeenKernel *kernel, const Message *request) {
    Context *cx = session->job->cx;
    if (kernel->source->obstacle)
        return refusal(OFFER_NOTHING, kernel->source->obstacle);
    if (session->plan)
        return plan_propose(cx, session->plan, kernel);

    Occasion occasion = {session, kernel, .request = request};
    message_read(request, LAUNCH_HEAD, &occasion.head, sizeof occasion.head);
    // A later launch may ask, but the next run will look under the first.
    if (!kernel->cache_key)
        kernel->cache_key = cache_key(cx, &occasion);
    const bool is_eager = session->job->invocation.eager;
    const bool is_wanted = occasion.head.is_hot || is_eager;
    Proposal proposal;
    if (!cache_find(cx, kernel->cache_key, &proposal) || occasion.head.has_outgrown ||
        (proposal.offer == OFFER_LATER && is_wanted)) {
        proposal = propose_anew(session, kernel, &occasion, is_wanted);
        if (is_eager && proposal.offer == OFFER_ON_TRIAL)
            proposal.offer = OFFER_FINAL;
        cache_store(cx, kernel->cache_key, &proposal);
    }
    return proposal;
}

void proposals_conclude(const Session *session) {
    Context *cx = session->job->cx;
    FOR_EACH (item, &session->kernels) {
        const SeenKernel *kernel = *item;
        Proposal proposal;
        const bool has_failed = kernel->tally->outcomes[OUTCOME_NOT_BUILT] > 0;
        if (!kernel->passes || !kernel->cache_key ||
            !cache_find(cx, kernel->cache_key, &proposal) ||
            (proposal.offer != OFFER_ON_TRIAL && !has_failed))
            continue;
        proposal.offer = OFFER_FINAL;
        if (has_failed)
            proposal = refusal(OFFER_NOTHING, "its rewrite did not build in an earlier run");
        else if (turns_show_no_gain(kernel->tally))
            proposal = refusal(OFFER_NOTHING, "its rewrite was no faster in an earlier run");
        cache_store(cx, kernel->cache_key, &proposal);
    }
}
