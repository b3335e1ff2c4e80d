// Prints a macro invocation in which something has changed.
//
// Its tokens are written out one by one, except for whole invocations in its arguments. If they all
// come by in order, and only text from the arguments was replaced, and alike wherever the macro
// uses it, then what was written is taken back, and the invocation is printed with those edits.
#ifndef CLOPT_BACKEND_PRINT_EXPANSION_H
#define CLOPT_BACKEND_PRINT_EXPANSION_H

#include "backend/print/output.h"

typedef struct ArgumentEdit {
    Span place;
    Extent written; // the place's text in the file
    const char *text;
} ArgumentEdit;

// An invocation whose tokens have so far come by in order.
typedef struct Progress {
    uint32_t first, next; // tokens; 0 if there is no such invocation
    size_t offset;        // where its output starts
    VECTOR(ArgumentEdit) edits;
} Progress;

typedef struct Expansion {
    Output *output;
    bool edit_arguments;
    Progress progress;
    int parentheses; // open in what was written out, to tell the semicolons of a `for`
} Expansion;

typedef struct Replacement {
    Span place;
    size_t offset;
    Progress outer;
} Replacement;

// Whether a token and the one before it come from the same invocation.
bool expansion_continues(const TokenStream *stream, uint32_t token);

// For tokens, and for a gap, within one invocation.
void expansion_tokens(Expansion *expansion, Span span, const char *indent);
void expansion_gap(Expansion *expansion, uint32_t before, const char *indent);
// Something else is about to be printed.
void expansion_interrupt(Expansion *expansion);

Replacement expansion_begin_replacement(Expansion *expansion, Span place);
void expansion_end_replacement(Expansion *expansion, const Replacement *replacement);

#endif
