// Copies remarks and launch rules out of the contexts of their files.
#include "backend/report/report.h"

#include "frontend/support/source.h"

static const char *copy(Context *cx, const char *string) {
    return string ? string_duplicate(cx, string) : NULL;
}

void report_add_remark(Context *cx, Report *report, Context *origin, const Remark *remark) {
    Position position = source_position(origin, remark->location);
    PlacedRemark placed = {
        .file = position.source ? copy(cx, position.source->path) : "",
        .line = position.line,
        .column = position.column,
        .remark = {.function = copy(cx, remark->function),
                   .pass = copy(cx, remark->pass),
                   .status = remark->status,
                   .message = copy(cx, remark->message),
                   .flag = copy(cx, remark->flag)},
    };
    if (remark->picture) {
        BankPicture *picture = NEW(cx, BankPicture);
        *picture = *remark->picture;
        placed.remark.picture = picture;
    }
    VECTOR_PUSH(cx, &report->remarks, placed);
}

void report_add_rule(Context *cx, Report *report, const char *file, const LaunchRule *rule) {
    VECTOR_PUSH(cx, &report->rule_files, copy(cx, file));
    VECTOR_PUSH(cx, &report->rules, launch_rule_copy(cx, rule));
}

size_t report_count(const Report *report, RemarkStatus status) {
    size_t count = 0;
    FOR_EACH (placed, &report->remarks)
        count += placed->remark.status == status;
    return count;
}
