// What clang takes and few kernels use. Each function named opaque_* must be left as it is.
#include <opencl-c-base.h>
#include <stddef.h>
#include <stdint.h>
#pragma OPENCL EXTENSION __cl_clang_function_pointers : enable
#sccs "rarities"

#if __has_warning("-Wall") + __is_target_os(none) + __has_c_attribute(unused) > 3
#error no query gives more than 1
#endif

#pragma ivdep
enum small : unsigned char { ONE = 1, TWO };
enum : uint { WIDE };
struct unfinished { uint8_t bytes[UINT8_MAX]; __INT64_TYPE__ last };
typedef int lanes __attribute__((vector_size(16)));
int __cdecl declared(int *_Nonnull, int[2] __attribute__((unused)), _Complex float);
int guarded(int n) __attribute__((enable_if(n > 0, "positive")));

void release(int *n) { *n = 0; }

int scopes(enum { LEFT, RIGHT } side, __global struct cell { int i; } *cells) {
    struct cell own = {i: RIGHT};
    struct unfinished;
    struct unfinished *later;
    struct unfinished { float f; } inner = {1};
    later = &inner;
    int caf\u00e9[2] = {[1] 2};
    __attribute__((nomerge)) release(café);
    switch (own.i) { case 2 ... 1: case 2: return 0; }
    return side + own.i + later->f + café[1] + sizeof ONE + INT32_C(1) + UINT64_C(2);
}

float2 literals(float2 v) {
    typedef __typeof__(v) pair;
    return (pair)(1, 2) + (__typeof__(v))(3, 4).y +
           (float __attribute__((ext_vector_type(2))))(5, 6);
}

int opaque_labels(int n) {
    ({ __label__ again; again: if (--n > 8) goto again; });
    ({ __label__ again; again: if (--n > 4) goto again; });
    return n;
}

float opaque_complex(float x) {
    __complex__ float z = 2.0fi;
    __real__ z = x;
    return __imag__ z;
}

int opaque_widths(int n) {
    unsigned _BitInt(7) narrow = n;
    return narrow;
}

int opaque_cleanup(void) {
    int n __attribute__((cleanup(release))) = 1;
    return n;
}

size_t opaque_offset(void) { return offsetof(struct unfinished, last); }

int opaque_literal(void) { return ((lanes)(1, 2, 3, 4))[1]; }

int opaque_space(__global int *p) { return *(__attribute__((opencl_global)) int *)p; }

void opaque_pointer(int n) {
    __typeof__(&release) call = &release;
    call(&n);
}

void opaque_jump(int n) {
    while (({ if (n++ > 3) break; 1; }));
}

int opaque_extern(void) {
    extern __constant int defined_later;
    return defined_later;
}
__constant int defined_later = 1;

__kernel void plain(__global int *out) {
    if (out[1] > out[0]) out[0] = out[1];
#pragma unroll
    for (int i = 0; i < 2; i++) out[i + 2] = TWO;
}
