// Turns a stream of original tokens, the gaps between them and new text into output.
//
// Tokens and gaps that arrive in their original order gather into a run, which is copied as bytes.
// That is what keeps macro invocations: one that a run covers whole is copied as written. One that
// a run covers in part is written out (see expansion.h).
//
// The tail and the head of a gap (see gap.h) are each printed once in a function, so the copies of
// a statement do not repeat its comments.
#ifndef CLOPT_BACKEND_PRINT_WRITER_H
#define CLOPT_BACKEND_PRINT_WRITER_H

#include "backend/print/copier.h"
#include "backend/print/expansion.h"
#include "backend/print/trivia.h"

typedef struct Run {
    Span span;
    bool has_gap_after;
    Shift shift;
    const char *indent;
} Run;

typedef struct Writer {
    const TokenStream *stream;
    Output output;
    Copier copier;
    Expansion expansion;
    Shift shift;
    Run run;
    uint32_t function;       // counts the functions printed
    uint32_t *tails, *heads; // for each gap, the last function that printed that part
    Location copied_until;   // of a gap that an added function has split
    Map trivia;              // of the function being printed, by statement
    Map comments;            // those from passes that it has shown
} Writer;

Writer *writer_create(Context *cx, PinBlocks pins, bool edit_arguments);

void writer_tokens(Writer *writer, Span span);
void writer_gap(Writer *writer, uint32_t before);
void writer_text(Writer *writer, const char *text);
// Wraps a text, if it is not NULL, into `//` lines at the current indent.
void writer_comment(Writer *writer, const char *comment);
// Returns whether there is a comment, and this function has not shown it yet.
bool writer_claim_comment(Writer *writer, const char *comment);
void writer_soft_break(Writer *writer);
// Starts a line at the current indent.
void writer_line(Writer *writer);
// Ends the run, and returns the output for direct use.
Output *writer_flush(Writer *writer);

// The two parts of a gap, for code that is not in its old place. Token 0 has none.
void writer_tail(Writer *writer, uint32_t before);
void writer_head(Writer *writer, uint32_t before);
// Likewise, along with comments and directives from elsewhere.
void writer_tail_with(Writer *writer, uint32_t before, const Extents *trivia);
void writer_head_with(Writer *writer, uint32_t before, const Extents *trivia);
// Prints one tail, and never the other.
void writer_swap_tail(Writer *writer, uint32_t dropped, uint32_t printed);
// A gap up to the comment that belongs to the next declaration: past its last directive or blank
// line.
void writer_gap_preamble(Writer *writer, uint32_t before);
// A whole gap but for some of its lines.
void writer_gap_without(Writer *writer, uint32_t before, Extent lines);
bool writer_gap_breaks_line(const Writer *writer, uint32_t before);

// Brackets the code that takes the place of original tokens.
Replacement writer_begin_replacement(Writer *writer, Span place);
void writer_end_replacement(Writer *writer, const Replacement *replacement);

// The indent of a token's line, as written and as it comes out under the current shift. A #pragma
// may stand in the first column, so its loop speaks for it.
const char *writer_old_indent(const Writer *writer, uint32_t token);
const char *writer_new_indent(const Writer *writer, uint32_t token);

#endif
