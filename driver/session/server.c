// Answers the requests of driver/layer/protocol/request.h, one at a time.
#include <math.h>
#include <sys/socket.h>
#include <unistd.h>

#include "backend/report/rule_json.h"
#include "driver/session/capture.h"
#include "driver/session/inspection.h"
#include "driver/session/plan.h"
#include "driver/session/sources.h"
#include "passes/framework/launch_range.h"

typedef struct Exchange {
    Session *session;
    int link;
    Message request;
} Exchange;

static void answer_source(const Exchange *exchange) {
    const uint32_t number = sources_add(exchange->session, &exchange->request);
    message_send(exchange->link, MESSAGE_OF(FIELD_OF(number)));
}

static void answer_kernel(const Exchange *exchange) {
    Session *session = exchange->session;
    uint32_t source = 0;
    if (!message_read(&exchange->request, KERNEL_SOURCE, &source, sizeof source) ||
        source >= session->sources.count)
        return;
    SeenKernel *kernel = sources_add_kernel(session, session->sources.items[source],
                                            message_string(&exchange->request, KERNEL_NAME));
    if (!kernel)
        return;
    if (session->capture)
        capture_add_source(session, kernel);
    KernelAnswer answer = {.number = kernel->number};
    Bytes parameters = {0}, lanes = {0};
    if (session->capture || session->ledger->checks) {
        const Inspection *inspection = inspection_of(session, kernel);
        answer.is_copyable = !inspection->obstacle && !inspection->prints;
        lanes = inspection->lanes;
        answer.tolerance =
            fmax(inspection->tolerance, session->plan ? plan_tolerance(session->plan) : 0);
        parameters = (Bytes){inspection->parameters, inspection->names.count * sizeof(Parameter)};
    }
    message_send(exchange->link, MESSAGE_OF(FIELD_OF(answer), parameters, lanes));
}

// Returns NULL, or what is wrong with the rule.
static const char *read_rule(Context *cx, const char *text, LaunchRule *rule) {
    json_t *object = json_loads(text, 0, NULL);
    const char *flaw = object ? rule_from_json(cx, object, rule) : "it is no JSON";
    json_decref(object);
    return flaw;
}

static void answer_variant(const Exchange *exchange, SeenKernel *kernel) {
    Context *cx = exchange->session->job->cx;
    Proposal proposal = proposal_for(exchange->session, kernel, &exchange->request);
    LaunchRule rule = launch_rule_identity(kernel->name);
    const char *flaw = *proposal.rule ? read_rule(cx, proposal.rule, &rule) : NULL;
    if (flaw)
        proposal =
            (Proposal){OFFER_NOTHING, .note = string_format(cx, "its rule is damaged: %s", flaw)};
    if (proposal.offer == OFFER_NOTHING)
        kernel->refusal = proposal.note;
    if (proposal.offer == OFFER_NOTHING || proposal.offer == OFFER_LATER) {
        message_send(exchange->link, MESSAGE_OF(FIELD_OF(proposal.offer)));
        return;
    }
    kernel->passes = proposal.note;
    const clopt_range_rule sizes = launch_rule_sizes(&rule);
    const Bytes growths = {rule.local_growth.items, rule.local_growth.count * sizeof(LocalGrowth)};
    message_send(exchange->link,
                 MESSAGE_OF(FIELD_OF(proposal.offer), field_of_string(proposal.text),
                            field_of_string(rule.variant), FIELD_OF(sizes), growths));
}

static void answer(Context *cx, void *data) {
    (void)cx;
    const Exchange *exchange = data;
    Session *session = exchange->session;
    RequestKind kind = REQUEST_SOURCE;
    if (!message_read(&exchange->request, 0, &kind, sizeof kind))
        return;
    LaunchHead head;
    const bool is_launch = message_read(&exchange->request, LAUNCH_HEAD, &head, sizeof head) &&
                           head.kernel < session->kernels.count;
    if (kind == REQUEST_SOURCE)
        answer_source(exchange);
    else if (kind == REQUEST_KERNEL)
        answer_kernel(exchange);
    else if (kind == REQUEST_VARIANT && is_launch)
        answer_variant(exchange, session->kernels.items[head.kernel]);
    else if (kind == REQUEST_SAMPLE && is_launch && session->capture)
        capture_add_launch(session, session->kernels.items[head.kernel], &exchange->request);
}

// If an answer fails, as on a full disk, the error is printed and the program goes on without.
void session_serve(Session *session) {
    Exchange exchange = {session, .link = accept(session->listener, NULL, NULL)};
    if (exchange.link < 0)
        return;
    if (message_receive(exchange.link, &exchange.request))
        context_try(session->job->cx, answer, &exchange);
    message_free(&exchange.request);
    close(exchange.link);
    job_print_diagnostics(session->job, session->job->cx);
}
