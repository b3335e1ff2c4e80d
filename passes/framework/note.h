// The comment that clopt writes above a function, and by which a later run knows its own work:
//
//     // Rewritten by clopt: unroll, widen. Launch blur with the global size divided by ...
//     // Made by clopt from blur (checksum 3f9a12c4). Launch blur_opt with ...
#ifndef CLOPT_PASSES_FRAMEWORK_NOTE_H
#define CLOPT_PASSES_FRAMEWORK_NOTE_H

#include "frontend/tree/node.h"
#include "passes/framework/launch_rule.h"

typedef struct Note {
    // Of a function that was rewritten in place. Version 0.1.0 stated only the rule.
    Strings passes;
    // Of a kernel that was added: the one that it stands for, and what that was like at the time.
    const char *original;
    unsigned checksum;
    const LaunchRule *rule; // or NULL
    // Of a note that was read:
    bool is_garbled; // it states a rule that cannot be read
    Extent extent;
} Note;

const char *note_spell(Context *cx, const Note *note);
// NULL if there is none above the function.
const Note *note_read(Context *cx, const Node *function);

#endif
