// The output of --bundle: a file that builds without -I.
#ifndef CLOPT_BACKEND_BUNDLE_H
#define CLOPT_BACKEND_BUNDLE_H

#include "frontend/preprocess/token.h"

// The main file of `cx` with each #include replaced by the header's own text, after the files of
// -include. Positions in it are those of the files that it was made from.
Source *bundle_source(Context *cx);

#endif
