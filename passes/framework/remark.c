// Names and orders remarks.
#include "passes/framework/remark.h"

#include <stdlib.h>
#include <string.h>

#include "frontend/support/text.h"

const char *remark_status_name(RemarkStatus status) {
    static const char *const names[] = {
        [REMARK_APPLIED] = "applied", [REMARK_DECLINED] = "declined", [REMARK_ADVICE] = "advice"};
    return names[status];
}

const char *remark_refusal(Context *cx, const char *reason, const char *flag) {
    return flag ? string_format(cx, "%s; %s would allow it", reason, flag) : reason;
}

enum { TIER_VERDICT, TIER_APPLIED, TIER_FLAG, TIER_OTHER, TIER_COUNT };

static int tier_of(const Remark *remark) {
    if (remark->rank == RANK_VERDICT)
        return TIER_VERDICT;
    return remark->status == REMARK_APPLIED ? TIER_APPLIED : remark->flag ? TIER_FLAG : TIER_OTHER;
}

Remarks remarks_by_weight(Context *cx, const Remarks *remarks) {
    Remarks ordered = {0};
    for (int tier = 0; tier < TIER_COUNT; tier++)
        FOR_EACH (remark, remarks)
            if (tier_of(remark) == tier)
                VECTOR_PUSH(cx, &ordered, *remark);
    return ordered;
}

// Remarks at one place stay in the order in which they were made.
static int compare_places(const void *left, const void *right) {
    const Remark *a = *(const Remark *const *)left, *b = *(const Remark *const *)right;
    if (a->location != b->location)
        return a->location < b->location ? -1 : 1;
    return (a > b) - (a < b);
}

static bool repeats(const Remarks *kept, const Remark *remark) {
    for (size_t i = kept->count; i-- && kept->items[i].location == remark->location;)
        if (kept->items[i].status == remark->status &&
            strcmp(kept->items[i].pass, remark->pass) == 0 &&
            strcmp(kept->items[i].message, remark->message) == 0)
            return true;
    return false;
}

void remarks_sort(Context *cx, Remarks *remarks) {
    const Remark **order = NEW_ARRAY(cx, const Remark *, remarks->count);
    for (size_t i = 0; i < remarks->count; i++)
        order[i] = &remarks->items[i];
    qsort(order, remarks->count, sizeof *order, compare_places);
    Remarks kept = {0};
    for (size_t i = 0; i < remarks->count; i++)
        if (!repeats(&kept, order[i]))
            VECTOR_PUSH(cx, &kept, *order[i]);
    *remarks = kept;
}
