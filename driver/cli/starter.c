// clopt launch: writes a launch file to start from.
#include <string.h>

#include "driver/cli/commands.h"
#include "driver/run/launch/signature.h"
#include "driver/run/launch/starter.h"
#include "frontend/frontend.h"

static void write_starter(Context *cx, void *data) {
    Job *job = data;
    const Invocation *invocation = &job->invocation;
    const char *source = invocation->operands.items[0];
    const char *output = invocation->output ? invocation->output : "-";
    frontend_translate(cx, &invocation->request.options, job_read(cx, source));
    const Node *kernel = signature_find_kernel(cx, cx->unit, invocation->kernel, 0);
    Text text = starter_spell(cx, kernel, source, strcmp(output, "-") == 0 ? NULL : output);
    job_write(job, output, &text);
}

void command_launch(Job *job) {
    job_in_context(job, write_starter, job);
}
