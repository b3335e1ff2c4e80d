// The preprocessor's result: one flat array of tokens, each of which knows the text it came from.
#ifndef CLOPT_FRONTEND_PREPROCESS_TOKEN_H
#define CLOPT_FRONTEND_PREPROCESS_TOKEN_H

#include "frontend/support/name.h"
#include "frontend/support/source.h"

typedef enum TokenKind {
    TOKEN_END,
    TOKEN_IDENTIFIER, // keywords too
    TOKEN_NUMBER,
    TOKEN_CHARACTER,
    TOKEN_STRING,
    TOKEN_PUNCTUATOR, // digraphs arrive under their plain spelling
    TOKEN_OTHER,      // a stray byte or an unclosed quote: an error once it reaches the parser
    // A pragma that belongs to the next loop, from #pragma or _Pragma, is a run of tokens with a
    // site of its own. The first is named "unroll" or "nounroll", and the expanded count follows;
    // any other loop pragma has its whole text as the name.
    TOKEN_LOOP_PRAGMA,
    TOKEN_PRAGMA_END,
} TokenKind;

typedef enum TokenFlag {
    TOKEN_AFTER_SPACE = 1 << 0,
    TOKEN_STARTS_LINE = 1 << 1,
    TOKEN_NO_EXPAND = 1 << 2,
    TOKEN_IN_HEADER = 1 << 3, // produced while a file other than the main one was being read
    TOKEN_FENCED = 1 << 4,    // produced between `// clopt off` and `// clopt on`
    TOKEN_KEPT = 1 << 5,      // a --keep macro that stays an identifier
} TokenFlag;

typedef struct Token {
    Name *name;        // the spelling, without line splices
    Location location; // where it is spelled, which may be in a #define; 0 if nowhere
    uint32_t site;     // the innermost site that produced or passed it; 0 for plain text
    uint32_t length;   // of the spelling at `location`, with line splices
    uint8_t kind;      // TokenKind
    uint8_t flags;     // TokenFlag bits
} Token;

typedef enum SiteKind { SITE_MACRO, SITE_PRAGMA } SiteKind;

// A stretch of file text that stands for other tokens: a macro invocation that is written in a
// file (not in a macro's body), or a loop pragma. One that is written in the arguments of another
// has that as its parent. A token is written inside its site, as part of an argument, exactly if
// its location lies in [begin, end). When rescanning takes further tokens from the file, as an
// object-like macro that names a function-like one does, the site grows to cover them.
typedef struct Site {
    Location begin, end;
    uint32_t parent;
    SiteKind kind;
    Name *macro;
    bool uses_spelling; // # or ## was applied to something written in it
} Site;

typedef enum DirectiveKind {
    DIRECTIVE_IF,   // #if, #ifdef, #ifndef
    DIRECTIVE_ELSE, // #elif, #else
    DIRECTIVE_ENDIF,
    DIRECTIVE_DEFINE, // #define, #undef
    DIRECTIVE_INCLUDE,
    DIRECTIVE_PRAGMA, // any but a loop pragma
    DIRECTIVE_OTHER,
} DirectiveKind;

// A directive of the main file that is not inside skipped text.
typedef struct Directive {
    DirectiveKind kind;
    Location begin, end; // from the start of its line to past its line end
    Location resume;     // past the text that it skips; `end` if it skips none
    uint32_t group;      // for conditionals: the index of the directive that opens this one
} Directive;

// A pragma, of any file and either spelling, that is not a loop pragma.
typedef struct Pragma {
    uint32_t before;  // the index of the next token
    const char *text; // after the word `pragma`, with single blanks between tokens
} Pragma;

struct TokenStream {
    Source *main;
    VECTOR(Token) tokens;         // [0] is a dummy; the last is TOKEN_END, at the end of `main`
    VECTOR(Site) sites;           // [0] is a dummy
    VECTOR(Directive) directives; // in order
    VECTOR(Pragma) pragmas;       // in order
    struct History *history;
};

// The tokens from `first` to `last`, inclusive. Empty if `first` is 0.
typedef struct Span {
    uint32_t first, last;
} Span;

typedef struct Extent {
    Location begin, end;
} Extent;

// The outermost site around a token; 0 for plain text.
uint32_t token_outer_site(const TokenStream *stream, uint32_t index);
// The file text that a token stands in: its own, or that of its outermost site.
Extent token_extent(const TokenStream *stream, uint32_t index);
// Where to point at a token: at itself if it is written in file text, else at its site.
Location token_location(const TokenStream *stream, uint32_t index);

#endif
