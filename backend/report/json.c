// The report as JSON.
#include "backend/json_text.h"
#include "backend/report/report.h"
#include "backend/report/rule_json.h"

static json_t *remark_entry(Context *cx, const PlacedRemark *placed) {
    const Remark *remark = &placed->remark;
    return json_pack("{ss sI sI ss? ss ss ss ss*}", "file", utf8_string(cx, placed->file), "line",
                     (json_int_t)placed->line, "column", (json_int_t)placed->column, "function",
                     utf8_string(cx, remark->function), "pass", remark->pass, "status",
                     remark_status_name(remark->status), "message",
                     utf8_string(cx, remark->message), "flag", utf8_string(cx, remark->flag));
}

static json_t *rule_entry(Context *cx, const Report *report, const LaunchRule *rule) {
    const char *file = report->rule_files.items[rule - report->rules.items];
    return json_put(rule_to_json(cx, rule), "file", json_string(utf8_string(cx, file)));
}

static json_t *candidate_list(Context *cx, const Report *report) {
    json_t *list = json_array();
    FOR_EACH (candidate, &report->candidates)
        list = json_append(
            list, json_pack("{ss so sb ss*}", "pipeline", utf8_string(cx, candidate->pipeline),
                            "speedup", json_rounded(candidate->speedup), "chosen",
                            candidate->chosen, "note", utf8_string(cx, candidate->note)));
    return list;
}

Text report_json(Context *cx, const Report *report) {
    json_t *remarks = json_array(), *listed = json_array(), *rules = json_array();
    FOR_EACH (remark, &report->remarks)
        remarks = json_append(remarks, remark_entry(cx, remark));
    FOR_EACH (rule, &report->rules) {
        if (launch_rule_is_listed(rule))
            listed = json_append(listed, rule_entry(cx, report, rule));
        rules = json_append(rules, rule_entry(cx, report, rule));
    }
    json_t *root = json_pack("{si so so so}", "format", 1, "remarks", remarks, "launch", listed,
                             "rules", rules);
    if (report->candidates.count)
        root = json_put(root, "candidates", candidate_list(cx, report));
    return json_text(cx, root);
}
