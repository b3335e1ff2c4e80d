// Scripts: files of pipeline steps, option lines and `#` comments.
#ifndef CLOPT_DRIVER_SCRIPT_H
#define CLOPT_DRIVER_SCRIPT_H

#include "driver/rewrite.h"

// A script that alone reproduces the request: its option lines, then one step a line.
const char *script_spell(Context *cx, const RewriteRequest *request);

#endif
