// The state of one file's translation. All memory comes from the context's arena and goes with
// it, so an error can unwind to context_try() from any depth without leaking.
#ifndef CLOPT_FRONTEND_SUPPORT_CONTEXT_H
#define CLOPT_FRONTEND_SUPPORT_CONTEXT_H

#include <setjmp.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "frontend/support/vector.h"

#define PRINTF_LIKE(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))
#define LENGTH_OF(array) (sizeof(array) / sizeof((array)[0]))

// A byte of some source. Each source owns a range of these numbers; 0 is nowhere.
typedef uint32_t Location;

typedef struct ArenaBlock ArenaBlock;
typedef struct BuildOptions BuildOptions;
typedef struct Journal Journal;
typedef struct Name Name;
typedef struct Node Node;
typedef struct Sema Sema;
typedef struct Source Source;
typedef struct TokenStream TokenStream;

typedef enum Severity { SEVERITY_NOTE, SEVERITY_WARNING, SEVERITY_ERROR } Severity;

typedef struct Diagnostic {
    Severity severity;
    Location location;
    const char *message;
} Diagnostic;

struct Context {
    ArenaBlock *blocks;
    char *free_begin, *free_end;
    size_t allocated;
    size_t limit;       // on `allocated`; 0 for none
    bool out_of_memory; // set instead of a diagnostic, which could not be stored
    jmp_buf *recovery;

    Name *names;
    VECTOR(Source *) sources;
    VECTOR(Diagnostic) diagnostics;

    const BuildOptions *options;
    TokenStream *tokens; // set by preprocess()
    Node *unit;          // set by parse_unit()
    Sema *sema;          // set by sema_unit()
    Journal *journal;    // the edits so far, for undoing them
};

// Returns NULL when memory is short.
Context *context_create(void);
void context_destroy(Context *cx);

// Zeroed memory that lives as long as the context. Fails when memory is short.
void *context_allocate(Context *cx, size_t size) __attribute__((returns_nonnull));
#define NEW(cx, Type) ((Type *)context_allocate(cx, sizeof(Type)))
#define NEW_ARRAY(cx, Type, count) ((Type *)context_allocate(cx, sizeof(Type) * (size_t)(count)))

// Runs `body`, and returns false if it failed. Calls nest. Whatever allocates runs inside one.
bool context_try(Context *cx, void (*body)(Context *cx, void *data), void *data);

// Runs `body` in a fresh context that knows the sources of `cx`, and then hands its memory, sources
// and diagnostics over to `cx`. So one context can hold the results of several translations.
bool context_nest(Context *cx, void (*body)(Context *inner, void *data), void *data);

// Runs `body` in a context that has only the options of `cx`, and frees it afterwards. Returns
// false if the body failed there, as it does past `limit` bytes.
bool context_scratch(Context *cx, size_t limit, void (*body)(Context *scratch, void *data),
                     void *data);

// Records an error and unwinds to the innermost context_try().
_Noreturn void context_fail(Context *cx, Location location, const char *format, ...) PRINTF_LIKE(3);

// Unwinds again after a context_try() whose failure is not the caller's to handle.
_Noreturn void context_unwind(Context *cx);

void context_report(Context *cx, Severity severity, Location location, const char *format, ...)
    PRINTF_LIKE(4);

#endif
