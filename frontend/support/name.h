// Interned spellings: within a context, equal text is the same Name.
#ifndef CLOPT_FRONTEND_SUPPORT_NAME_H
#define CLOPT_FRONTEND_SUPPORT_NAME_H

#include "frontend/support/hash.h"

// A name carries what each phase knows about it, which spares that phase a lookup.
struct Name {
    const char *text;
    uint32_t length;
    bool is_written;         // scanned in some source, be it in a skipped branch or a macro
    bool was_macro;          // defined as a macro at some point
    struct Macro *macro;     // the preprocessor's: its current definition
    struct Meaning *meaning; // the parser's: keyword, type name or neither
    struct Binding *binding; // the type checker's: its innermost declaration
    UT_hash_handle hh;
};

Name *name_intern(Context *cx, const char *text, size_t length);
Name *name_of(Context *cx, const char *text);
// False for a NULL name.
bool name_is(const Name *name, const char *text);

#endif
