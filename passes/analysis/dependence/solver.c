// isl prints on errors, and GMP beneath it aborts when memory is short; libclopt may do neither. So
// driver/cmake/solver.cmake links private copies of both into this file's object, and redirects
// their calls to the C library to the solver_ functions below. Each question has a context of its
// own: isl allocates from its arena, and whatever would print or stop the process unwinds it. No
// isl object outlives its question, so none is freed by hand.
#include "passes/analysis/dependence/solver.h"

#include <isl/mat.h>
#include <isl/options.h>
#include <isl/set.h>
#include <isl/space.h>
#include <isl/val.h>
#include <stdalign.h>
#include <string.h>

// isl counts allocations and pivots, so the same question always meets the same limit.
enum { MAX_OPERATIONS = 20000, MAX_BYTES = 32 << 20 };

// ---- What isl and GMP see of the C library ----

void *solver_malloc(size_t size);
void *solver_calloc(size_t count, size_t size);
void *solver_realloc(void *old, size_t size);
char *solver_strdup(const char *text);
void solver_free(void *memory);
_Noreturn void solver_give_up(void);

static _Thread_local Context *scratch;

// The size is kept just below the memory, for solver_realloc().
void *solver_malloc(size_t size) {
    const size_t alignment = alignof(max_align_t);
    if (size > MAX_BYTES)
        solver_give_up();
    char *memory = (char *)context_allocate(scratch, sizeof size + alignment + size) + sizeof size;
    memory += -(uintptr_t)memory % alignment;
    memcpy(memory - sizeof size, &size, sizeof size);
    return memory;
}

void *solver_calloc(size_t count, size_t size) {
    size_t bytes;
    return solver_malloc(__builtin_mul_overflow(count, size, &bytes) ? SIZE_MAX : bytes);
}

void *solver_realloc(void *old, size_t size) {
    if (!old)
        return solver_malloc(size);
    size_t old_size;
    memcpy(&old_size, (char *)old - sizeof old_size, sizeof old_size);
    return size <= old_size ? old : memcpy(solver_malloc(size), old, old_size);
}

char *solver_strdup(const char *text) {
    const size_t size = strlen(text) + 1;
    return memcpy(solver_malloc(size), text, size);
}

void solver_free(void *memory) {
    (void)memory;
}

void solver_give_up(void) {
    context_unwind(scratch);
}

// ---- Asking ----

typedef struct Question {
    const Inequalities *system;
    bool is_refuted;
} Question;

static isl_mat *build_matrix(isl_ctx *isl, const Inequalities *system) {
    isl_mat *matrix = isl_mat_alloc(isl, (unsigned)system->rows, (unsigned)system->columns);
    for (size_t row = 0; row < system->rows; row++) {
        for (size_t column = 0; column < system->columns; column++) {
            const int64_t entry = system->entries[row * system->columns + column];
            const uint64_t magnitude = entry < 0 ? -(uint64_t)entry : (uint64_t)entry;
            if (magnitude <= INT32_MAX) {
                matrix = isl_mat_set_element_si(matrix, (int)row, (int)column, (int)entry);
                continue;
            }
            isl_val *value = isl_val_int_from_chunks(isl, 1, sizeof magnitude, &magnitude);
            matrix = isl_mat_set_element_val(matrix, (int)row, (int)column,
                                             entry < 0 ? isl_val_neg(value) : value);
        }
    }
    return matrix;
}

static void ask(Context *cx, void *data) {
    scratch = cx;
    Question *question = data;
    const unsigned columns = (unsigned)question->system->columns;
    isl_ctx *isl = isl_ctx_alloc();
    isl_options_set_on_error(isl, ISL_ON_ERROR_CONTINUE);
    isl_ctx_set_max_operations(isl, MAX_OPERATIONS);
    isl_basic_set *solutions = isl_basic_set_from_constraint_matrices(
        isl_space_set_alloc(isl, 0, columns - 1), isl_mat_alloc(isl, 0, columns),
        build_matrix(isl, question->system), isl_dim_cst, isl_dim_set, isl_dim_param, isl_dim_div);
    question->is_refuted = isl_basic_set_is_empty(solutions) == isl_bool_true;
}

bool solver_refutes(Context *cx, const Inequalities *system) {
    Question question = {system, false};
    context_scratch(cx, MAX_BYTES, ask, &question);
    return question.is_refuted;
}
