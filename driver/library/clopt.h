/* libclopt: optimizes OpenCL C at run time, just before clBuildProgram.
 *
 * The functions may be called from several threads at once. They never print and never exit.
 * Later versions may add members to the end of these structures, so do not allocate or copy them.
 */
#ifndef CLOPT_H
#define CLOPT_H

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum clopt_status {
    CLOPT_DONE = 0,
    CLOPT_BAD_INPUT = 1,  /* the source, a header or a script */
    CLOPT_BAD_OPTIONS = 2 /* the option string */
} clopt_status;

/* All that it points to lives until clopt_free(). */
typedef struct clopt_result {
    clopt_status status;
    const char *log;           /* errors and warnings, as a compiler prints them; may be empty */
    const char *text;          /* the new source, with a NUL after it; NULL unless CLOPT_DONE */
    size_t length;             /* of the text */
    const char *build_options; /* the options less clopt's own, for clBuildProgram; likewise */
} clopt_result;

typedef struct clopt_remark {
    const char *file;
    unsigned line, column;
    const char *function; /* NULL outside functions */
    const char *pass;
    const char *status; /* "applied", "declined" or "advice" */
    const char *message;
} clopt_remark;

/* A __local argument of n bytes now needs n + ceil(n / period) * padding. */
typedef struct clopt_local_growth {
    unsigned argument;
    size_t period, padding;
} clopt_local_growth;

/* How to launch `variant` in place of `kernel`. There are rules only with --relaunch. */
typedef struct clopt_rule {
    const char *kernel, *variant;
    const char *description; /* the whole rule in one sentence */
    /* The old sizes must be multiples of these, and are divided by them. */
    size_t global_divisor[3], local_divisor[3];
    size_t required_local[3]; /* the old local size that the variant needs; all 0 for any */
    int any_local_size;       /* any local size that divides the new global size will do */
    int is_batch;             /* made by the batch pass, with other arguments */
    size_t growth_count;
    const clopt_local_growth *growth;
} clopt_rule;

/* Rewrites `length` bytes of source. `options` holds the options of clBuildProgram and those of
 * the clopt command that shape the result, such as "-DN=16 -O2 --target cpu"; it may be NULL.
 * `name` is the path for messages and for #include "..."; it may be NULL.
 * Returns NULL only when memory is short. */
clopt_result *clopt_optimize(const char *source, size_t length, const char *options,
                             const char *name);

/* Both return NULL past the last. */
const clopt_remark *clopt_remark_at(const clopt_result *result, size_t index);
const clopt_rule *clopt_rule_at(const clopt_result *result, size_t index);

/* Does nothing for NULL. */
void clopt_free(clopt_result *result);

const char *clopt_version(void);

#ifdef __cplusplus
}
#endif

#endif
