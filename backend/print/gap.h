// The main file's text between two tokens: blanks, comments and directives.
//
// A gap is known by the token after it. Its tail is what stands on the line of the token before,
// and belongs to that statement; its head is the rest, and belongs to the next.
#ifndef CLOPT_BACKEND_PRINT_GAP_H
#define CLOPT_BACKEND_PRINT_GAP_H

#include "frontend/preprocess/token.h"

const char *gap_bytes(const TokenStream *stream, Location location);

// It is empty inside an expansion and before a header's token; the #include belongs to the gap
// before the main file's next token.
Extent gap_before(const TokenStream *stream, uint32_t token);
// At the first line end outside comments, or with the gap.
Location gap_tail_end(const TokenStream *stream, Extent gap);
Location gap_past_line_end(const TokenStream *stream, Location line_end);
bool gap_is_blank(const TokenStream *stream, Extent extent);
// The first comment in a stretch that holds no directive; empty if there is none.
Extent gap_first_comment(const TokenStream *stream, Extent extent);

// The index of the first directive that begins at or after a location.
uint32_t gap_first_directive(const TokenStream *stream, Location location);

#endif
