// The output of -MD: a rule in the syntax that make and ninja share.
#ifndef CLOPT_BACKEND_HOST_DEPFILE_H
#define CLOPT_BACKEND_HOST_DEPFILE_H

#include "frontend/support/text.h"

// Appends a rule by which `target` depends on every file that preprocess() read in `cx` and on the
// `extra` ones (scripts, launch files). A phony rule, as of -MP, lets make go on when a file other
// than the source is deleted. Fails for a path that a rule cannot hold.
void depfile_append(Context *cx, const char *target, const Strings *extra, bool with_phony_rules,
                    Text *out);

#endif
