// What a run has to tell, gathered from any number of files. It keeps copies, so that it outlives
// their contexts.
#ifndef CLOPT_BACKEND_REPORT_REPORT_H
#define CLOPT_BACKEND_REPORT_REPORT_H

#include "passes/framework/launch_rule.h"
#include "passes/framework/remark.h"

typedef struct PlacedRemark {
    const char *file;
    uint32_t line, column;
    Remark remark; // its location means nothing any more
} PlacedRemark;

typedef struct Comparison {
    const char *path;
    Text before, after;
} Comparison;

// One pipeline that `tune` tried.
typedef struct TuneResult {
    const char *pipeline; // with its options and local size, as shown to people
    double speedup;       // over the original; 0 if it was rejected
    const char *note;     // why it was rejected, or NULL
    bool chosen;
} TuneResult;

// One kernel of a whole program: its device time, and what `tune` expects it to become.
typedef struct KernelTime {
    const char *kernel;
    double before, after; // seconds
} KernelTime;

typedef struct Report {
    VECTOR(PlacedRemark) remarks;
    LaunchRules rules;
    Strings rule_files; // one for each rule
    VECTOR(Comparison) comparisons;
    VECTOR(TuneResult) candidates;
    VECTOR(KernelTime) times;
    const char *device; // on which the candidates ran
} Report;

// These copy into `cx`. The remark's location is one of `origin`.
void report_add_remark(Context *cx, Report *report, Context *origin, const Remark *remark);
void report_add_rule(Context *cx, Report *report, const char *file, const LaunchRule *rule);

size_t report_count(const Report *report, RemarkStatus status);

Text report_json(Context *cx, const Report *report);
// One self-contained page.
Text report_html(Context *cx, const Report *report);

#endif
