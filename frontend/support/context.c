// The arena, and the one place where errors unwind.
#define _DEFAULT_SOURCE // NOLINT(bugprone-reserved-identifier): for madvise()
#include "frontend/support/context.h"

#include <stdalign.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

#include "frontend/support/text.h"

enum {
    SMALLEST_BLOCK = 64 << 10,
    LARGEST_BLOCK = 16 << 20,
    HUGE_PAGE = 2 << 20,
    ALIGNMENT = alignof(int64_t)
};

struct ArenaBlock {
    ArenaBlock *next;
    alignas(max_align_t) char bytes[];
};

Context *context_create(void) {
    return calloc(1, sizeof(Context));
}

void context_destroy(Context *cx) {
    if (!cx)
        return;
    while (cx->blocks) {
        ArenaBlock *next = cx->blocks->next;
        free(cx->blocks);
        cx->blocks = next;
    }
    free(cx);
}

// With small pages, a large file spends a third of its time in page faults.
static void prefer_huge_pages(char *bytes, size_t size) {
#ifdef MADV_HUGEPAGE
    const size_t skipped = (HUGE_PAGE - (uintptr_t)bytes % HUGE_PAGE) % HUGE_PAGE;
    if (size >= skipped + HUGE_PAGE)
        madvise(bytes + skipped, (size - skipped) / HUGE_PAGE * HUGE_PAGE, MADV_HUGEPAGE);
#endif
}

static char *add_block(Context *cx, size_t size) {
    if (cx->limit && size > cx->limit - cx->allocated) {
        const size_t limit = cx->limit;
        cx->limit = 0; // the message needs room too
        context_fail(cx, 0, "the input is too large: it needs more than %zu MiB", limit >> 20);
    }
    ArenaBlock *block = size < SIZE_MAX / 2 ? calloc(1, sizeof *block + size) : NULL;
    if (!block) {
        cx->out_of_memory = true;
        context_unwind(cx);
    }
    prefer_huge_pages(block->bytes, size);
    block->next = cx->blocks;
    cx->blocks = block;
    cx->allocated += size;
    return block->bytes;
}

void *context_allocate(Context *cx, size_t size) {
    if (size > SMALLEST_BLOCK)
        return add_block(cx, size);
    size = (size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    if (!cx->free_begin || size > (size_t)(cx->free_end - cx->free_begin)) {
        const size_t wanted = SMALLEST_BLOCK + cx->allocated;
        const size_t block_size = wanted < LARGEST_BLOCK ? wanted : LARGEST_BLOCK;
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
