// The arena, and the one place where errors unwind.
#define _DEFAULT_SOURCE // NOLINT(bugprone-reserved-identifier): for madvise()
#include "frontend/support/context.h"

#include <stdalign.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "frontend/support/text.h"

enum {
    LARGEST_SHARED = 64 << 10, // a larger allocation has a block to itself
    LARGEST_BLOCK = 16 << 20,
    HUGE_PAGE = 2 << 20,
    BOOKKEEPING = 64, // what a block costs beyond its bytes, malloc's share included
    ALIGNMENT = alignof(int64_t)
};

struct ArenaBlock {
    ArenaBlock *next;
    alignas(max_align_t) char bytes[];
};

Context *context_create(void) {
    return calloc(1, sizeof(Context));
}

static void free_blocks(Context *cx) {
    while (cx->blocks) {
        ArenaBlock *next = cx->blocks->next;
        free(cx->blocks);
        cx->blocks = next;
    }
}

void context_destroy(Context *cx) {
    if (cx)
        free_blocks(cx);
    free(cx);
}

// With small pages, a large file spends a third of its time in page faults.
static void prefer_huge_pages(ArenaBlock *block, size_t size) {
#ifdef MADV_HUGEPAGE
    const size_t before = (uintptr_t)block % (size_t)sysconf(_SC_PAGESIZE);
    if (size >= HUGE_PAGE - BOOKKEEPING)
        madvise((char *)block - before, before + sizeof *block + size, MADV_HUGEPAGE);
#endif
}

static void charge(Context *cx, size_t size) {
    if (cx->limit && size > cx->limit - cx->allocated) {
        const size_t limit = cx->limit;
        cx->limit = 0; // the message needs room too
        context_fail(cx, 0, "the input is too large: it needs more than %zu MiB", limit >> 20);
    }
    cx->allocated += size;
}

static ArenaBlock *obtained(Context *cx, ArenaBlock *block, size_t size) {
    if (!block) {
        cx->out_of_memory = true;
        context_unwind(cx);
    }
    prefer_huge_pages(block, size);
    return block;
}

static char *add_block(Context *cx, size_t size) {
    charge(cx, size);
    ArenaBlock *block =
        obtained(cx, size < SIZE_MAX / 2 ? calloc(1, sizeof *block + size) : NULL, size);
    block->next = cx->blocks;
    cx->blocks = block;
    return block->bytes;
}

// Just under a power of two, so that a large block maps to whole huge pages.
static size_t next_block_size(const Context *cx) {
    size_t size = (size_t)2 * LARGEST_SHARED;
    while (size < LARGEST_BLOCK && size < cx->allocated)
        size *= 2;
    return size - BOOKKEEPING;
}

void *context_allocate(Context *cx, size_t size) {
    if (size > LARGEST_SHARED)
        return add_block(cx, size);
    size = (size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    if (!cx->free_begin || size > (size_t)(cx->free_end - cx->free_begin)) {
        const size_t block_size = next_block_size(cx);
        cx->free_begin = add_block(cx, block_size);
        cx->free_end = cx->free_begin + block_size;
    }
    char *memory = cx->free_begin;
    cx->free_begin += size;
    return memory;
}

void *vector_reserve(Context *cx, void *items, size_t *capacity, size_t needed, size_t item_size) {
    if (items && needed <= *capacity)
        return items;
    size_t grown = *capacity ? *capacity * 2 : 4;
    if (grown < needed)
        grown = needed;
    void *moved = context_allocate(cx, grown * item_size);
    if (items)
        memcpy(moved, items, *capacity * item_size);
    *capacity = grown;
    return moved;
}

void *vector_grow_unshared(Context *cx, void *items, size_t *capacity, size_t item_size) {
    const size_t size = *capacity * item_size;
    if (size <= LARGEST_SHARED)
        return vector_reserve(cx, items, capacity, *capacity + 1, item_size);
    ArenaBlock **link = &cx->blocks;
    while ((*link)->bytes != items)
        link = &(*link)->next;
    charge(cx, size);
    *link = obtained(cx, realloc(*link, sizeof **link + 2 * size), 2 * size);
    *capacity *= 2;
    return (*link)->bytes;
}

bool context_try(Context *cx, void (*body)(Context *cx, void *data), void *data) {
    jmp_buf here;
    jmp_buf *const outer = cx->recovery;
    if (setjmp(here)) {
        cx->recovery = outer;
        return false;
    }
    cx->recovery = &here;
    body(cx, data);
    cx->recovery = outer;
    return true;
}

bool context_nest(Context *cx, void (*body)(Context *inner, void *data), void *data) {
    Context *inner = NEW(cx, Context);
    inner->sources = cx->sources;
    inner->diagnostics = cx->diagnostics;
    const bool finished = context_try(inner, body, data);
    ArenaBlock **end = &inner->blocks;
    while (*end)
        end = &(*end)->next;
    *end = cx->blocks;
    cx->blocks = inner->blocks;
    cx->sources = inner->sources;
    cx->diagnostics = inner->diagnostics;
    cx->out_of_memory |= inner->out_of_memory;
    if (cx->out_of_memory)
        context_unwind(cx);
    return finished;
}

void context_unwind(Context *cx) {
    longjmp(*cx->recovery, 1);
}

void context_fail(Context *cx, Location location, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *message = string_format_list(cx, format, arguments);
    va_end(arguments);
    VECTOR_PUSH(cx, &cx->diagnostics, (Diagnostic){SEVERITY_ERROR, location, message});
    context_unwind(cx);
}

void context_report(Context *cx, Severity severity, Location location, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *message = string_format_list(cx, format, arguments);
    va_end(arguments);
    VECTOR_PUSH(cx, &cx->diagnostics, (Diagnostic){severity, location, message});
}

typedef struct Scratch {
    Context *context;
    void (*body)(Context *scratch, void *data);
    void *data;
    bool has_finished;
} Scratch;

static void try_in_scratch(Context *cx, void *data) {
    (void)cx;
    Scratch *scratch = data;
    scratch->has_finished = context_try(scratch->context, scratch->body, scratch->data);
}

bool context_scratch(Context *cx, size_t limit, void (*body)(Context *scratch, void *data),
                     void *data) {
    Context context = {.limit = limit, .options = cx->options};
    Scratch scratch = {&context, body, data, false};
    const bool is_outer_whole = context_try(cx, try_in_scratch, &scratch); // the body may use both
    free_blocks(&context);
    cx->out_of_memory |= context.out_of_memory;
    if (!is_outer_whole || context.out_of_memory)
        context_unwind(cx);
    return scratch.has_finished;
}
