// What the tuner tried, for people and for programs.
#ifndef CLOPT_DRIVER_TUNE_TABLE_H
#define CLOPT_DRIVER_TUNE_TABLE_H

#include "driver/tune/tuner.h"

typedef VECTOR(Tuning) Tunings;

Text table_text(Context *cx, const Tunings *tunings, const char *device);
Text table_json(Context *cx, const Tunings *tunings, const char *device);
// For the chart of --html.
void table_report(Context *cx, const Tunings *tunings, const char *device, Report *report);

#endif
