// Finds the raw string literals of a C++ file, R"(...)", in which hosts keep their kernels.
#ifndef CLOPT_FRONTEND_SUPPORT_RAW_STRING_H
#define CLOPT_FRONTEND_SUPPORT_RAW_STRING_H

#include "frontend/support/source.h"

// The offsets in the file of what stands between a literal's parentheses.
typedef struct RawContent {
    uint32_t begin, end;
} RawContent;

// Literals that stand side by side, and so make one string.
typedef struct RawString {
    const char *closing; // such as `)cl"`, the same for all
    bool opens_file;     // only comments come before it
    VECTOR(RawContent) parts;
} RawString;

typedef VECTOR(RawString) RawStrings;

// It knows nothing of #if, and fails for a literal that is not closed.
RawStrings raw_strings_find(Context *cx, const Source *file);

// The string as a source, whose positions are those of the file. Where two of its literals meet at
// a line end, it has a comment in the place of that seam.
Source *raw_string_source(Context *cx, const Source *file, const RawString *string);
// A guess from the words in such a source, since hosts keep other texts in raw strings too.
bool raw_string_may_hold_kernel(const Source *code);
// Appends text that stands for such a source, with the file's own text for each of those comments.
void raw_string_append(Context *cx, const Source *file, const RawString *string, const char *text,
                       Text *out);

#endif
