// Options, for the files that clopt writes and reads again: scripts and launch files.
#ifndef CLOPT_BACKEND_WORDS_H
#define CLOPT_BACKEND_WORDS_H

#include "frontend/support/text.h"

// One line that options_split() turns into these very words.
const char *words_spell(Context *cx, const Strings *words);

#endif
