// The report as JSON, one remark or rule a line.
#include <jansson.h>
#include <stdlib.h>

#include "backend/report/report.h"
#include "backend/report/rule_json.h"
#include "backend/utf8.h"

typedef struct Dump {
    Text *out;
    char *line;
} Dump;

static void append_dump(Context *cx, void *data) {
    const Dump *dump = data;
    text_put(cx, dump->out, dump->out->bytes[dump->out->length - 1] == '[' ? "\n  " : ",\n  ");
    text_put(cx, dump->out, dump->line);
}

// Appends the entry to the open list, and releases it. jansson gives NULL when memory is short.
static void put_entry(Context *cx, Text *out, json_t *entry) {
    Dump dump = {out, entry ? json_dumps(entry, 0) : NULL};
    json_decref(entry);
    if (!dump.line)
        context_fail(cx, 0, "out of memory");
    bool appended = context_try(cx, append_dump, &dump);
    free(dump.line);
    if (!appended)
        context_unwind(cx);
}

static const char *optional(Context *cx, const char *string) {
    return string ? utf8_string(cx, string) : NULL;
}

static json_t *remark_entry(Context *cx, const PlacedRemark *placed) {
    const Remark *remark = &placed->remark;
    return json_pack("{ss sI sI ss? ss ss ss ss*}", "file", utf8_string(cx, placed->file), "line",
                     (json_int_t)placed->line, "column", (json_int_t)placed->column, "function",
                     optional(cx, remark->function), "pass", remark->pass, "status",
                     remark_status_name(remark->status), "message",
                     utf8_string(cx, remark->message), "flag", optional(cx, remark->flag));
}

static json_t *candidate_entry(Context *cx, const TuneResult *candidate) {
    return json_pack("{ss sf sb ss*}", "pipeline", utf8_string(cx, candidate->pipeline), "speedup",
                     candidate->speedup, "chosen", candidate->chosen, "note",
                     optional(cx, candidate->note));
}

Text report_json(Context *cx, const Report *report) {
    Text out = {0};
    text_put(cx, &out, "{\"format\": 1,\n \"remarks\": [");
    FOR_EACH (remark, &report->remarks)
        put_entry(cx, &out, remark_entry(cx, remark));
    text_put(cx, &out, "],\n \"launch\": [");
    FOR_EACH (rule, &report->rules)
        if (launch_rule_is_listed(rule))
            put_entry(cx, &out, rule_to_json(cx, rule));
    text_put(cx, &out, "],\n \"rules\": [");
    FOR_EACH (rule, &report->rules)
        put_entry(cx, &out, rule_to_json(cx, rule));
    if (report->candidates.count)
        text_put(cx, &out, "],\n \"candidates\": [");
    FOR_EACH (candidate, &report->candidates)
        put_entry(cx, &out, candidate_entry(cx, candidate));
    text_put(cx, &out, "]}\n");
    return out;
}
