// Why something was or was not rewritten.
#ifndef CLOPT_PASSES_FRAMEWORK_REMARK_H
#define CLOPT_PASSES_FRAMEWORK_REMARK_H

#include "frontend/support/context.h"

typedef enum RemarkStatus { REMARK_APPLIED, REMARK_DECLINED, REMARK_ADVICE } RemarkStatus;

typedef enum RemarkRank {
    RANK_ROUTINE = -1, // the pass is not meant for this code
    RANK_USUAL,
    RANK_VERDICT, // what the planner made of a whole kernel
} RemarkRank;

// Which bank each lane of a wave hits, in the worst access to a padded array.
typedef struct BankPicture {
    int banks, lanes;
    uint8_t before[64], after[64];
} BankPicture;

typedef struct Remark {
    Location location;
    const char *function;
    const char *pass; // for advice, its stable name
    RemarkStatus status;
    const char *message;
    const char *flag;           // the option that would allow what was declined, or NULL
    const BankPicture *picture; // or NULL
    RemarkRank rank;
} Remark;

typedef VECTOR(Remark) Remarks;

// "applied", "declined" or "advice".
const char *remark_status_name(RemarkStatus status);

// The message of a decline: the reason, and the flag that would allow it unless that is NULL.
const char *remark_refusal(Context *cx, const char *reason, const char *flag);

// What matters first: verdicts on whole kernels, rewrites, what an option would allow, the rest.
Remarks remarks_by_weight(Context *cx, const Remarks *remarks);

// Puts remarks in source order, and drops the repeats that copies of a statement give rise to.
void remarks_sort(Context *cx, Remarks *remarks);

#endif
