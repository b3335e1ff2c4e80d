// A launch rule as JSON, for reports and for plans that are read back.
#ifndef CLOPT_BACKEND_REPORT_RULE_JSON_H
#define CLOPT_BACKEND_REPORT_RULE_JSON_H

#include <jansson.h>

#include "passes/framework/launch_rule.h"

// A new object, which leaves out what has its default; NULL when memory is short.
json_t *rule_to_json(Context *cx, const LaunchRule *rule);

// Returns NULL, or what is wrong with the object. The rule keeps no pointer into it.
const char *rule_from_json(Context *cx, json_t *object, LaunchRule *rule);

#endif
