// The built-in functions that generated kernels and their rewrites call, for running them as plain
// native code. Each is written for scalars, and its vector forms go lane by lane.
#define DEFINE __attribute__((overloadable))
#define WIDTHS(M, ...) \
    M(2, __VA_ARGS__) M(3, __VA_ARGS__) M(4, __VA_ARGS__) M(8, __VA_ARGS__) M(16, __VA_ARGS__)
#define LANES(n, R, lane) { R##n r; for (int i = 0; i < n; i++) r[i] = lane; return r; }

#define UNARY_N(n, R, f, T) R##n DEFINE f(T##n a) LANES(n, R, f((T)a[i]))
#define BINARY_N(n, R, f, T) R##n DEFINE f(T##n a, T##n b) LANES(n, R, f((T)a[i], (T)b[i])) \
    R##n DEFINE f(T##n a, T b) LANES(n, R, f((T)a[i], b))
#define TERNARY_N(n, f, T) \
    T##n DEFINE f(T##n a, T##n b, T##n c) LANES(n, T, f((T)a[i], (T)b[i], (T)c[i])) \
    T##n DEFINE f(T##n a, T b, T c) LANES(n, T, f((T)a[i], b, c))
#define UNARY(R, f, T, value) R DEFINE f(T a) { return value; } WIDTHS(UNARY_N, R, f, T)
#define BINARY(R, f, T, value) R DEFINE f(T a, T b) { return value; } WIDTHS(BINARY_N, R, f, T)
#define TERNARY(f, T, value) T DEFINE f(T a, T b, T c) { return value; } WIDTHS(TERNARY_N, f, T)

#define SPACE_N(n, T, space) \
    T##n DEFINE vload##n(size_t at, const space T *p) LANES(n, T, p[at * n + i]) \
    void DEFINE vstore##n(T##n v, size_t at, space T *p) { \
        for (int i = 0; i < n; i++) p[at * n + i] = v[i]; }
#define COPY(T, to, from, write_stride, read_stride) \
    event_t DEFINE async_work_group_strided_copy(to T *d, const from T *s, size_t n, \
                                                 size_t stride, event_t e) { \
        if (is_first_item()) \
            for (size_t i = 0; i < n; i++) d[i * write_stride] = s[i * read_stride]; \
        return e; } \
    event_t DEFINE async_work_group_copy(to T *d, const from T *s, size_t n, event_t e) { \
        return async_work_group_strided_copy(d, s, n, (size_t)1, e); }
#define COPIES(T) COPY(T, local, global, 1, stride) COPY(T, global, local, stride, 1)
#define ANY_N(n, T, S, U) \
    T##n DEFINE select(T##n a, T##n b, S##n c) LANES(n, T, c[i] < 0 ? b[i] : a[i]) \
    T##n DEFINE select(T##n a, T##n b, U##n c) LANES(n, T, (S)c[i] < 0 ? b[i] : a[i]) \
    SPACE_N(n, T, global) SPACE_N(n, T, local) SPACE_N(n, T, private) COPIES(T##n) \
    T##n DEFINE vload##n(size_t at, const constant T *p) LANES(n, T, p[at * n + i])
#define CONVERT_N(n, R, T) \
    R##n DEFINE convert_##R##n(T##n a) { return __builtin_convertvector(a, R##n); }
#define CONVERT(R, T) R DEFINE convert_##R(T a) { return a; } WIDTHS(CONVERT_N, R, T)
#define ANY(T, S, U) \
    BINARY(T, min, T, b < a ? b : a) BINARY(T, max, T, a < b ? b : a) \
    TERNARY(clamp, T, min(max(a, b), c)) COPIES(T) WIDTHS(ANY_N, T, S, U) \
    T DEFINE select(T a, T b, S c) { return c ? b : a; } \
    T DEFINE select(T a, T b, U c) { return c ? b : a; } \
    CONVERT(char, T) CONVERT(uchar, T) CONVERT(short, T) CONVERT(ushort, T) CONVERT(int, T) \
    CONVERT(uint, T) CONVERT(long, T) CONVERT(ulong, T) CONVERT(float, T) CONVERT(double, T)

#define BITS(T) (8 * (int)sizeof(T))
#define WIDE(a) ((__int128)(a))
#define SATURATED(value, least, most) \
    ((value) < (least) ? (least) : (value) > (most) ? (most) : (value))
#define SATURATE_N(n, T) \
    uchar##n DEFINE convert_uchar##n##_sat(T##n a) LANES(n, uchar, convert_uchar_sat((T)a[i]))
#define INTEGER(T, S, U, least, most) ANY(T, S, U) \
    UNARY(U, abs, T, a < 0 ? -WIDE(a) : a) BINARY(U, abs_diff, T, WIDE(max(a, b)) - min(a, b)) \
    UNARY(T, popcount, T, __builtin_popcountl((U)a)) BINARY(T, hadd, T, (WIDE(a) + b) >> 1) \
    UNARY(T, clz, T, a ? __builtin_clzl((U)a) - 64 + BITS(T) : BITS(T)) \
    BINARY(T, rotate, T, (U)a << (b & (BITS(T) - 1)) | (U)a >> (-(U)b & (BITS(T) - 1))) \
    BINARY(T, add_sat, T, SATURATED(WIDE(a) + b, least, most)) \
    BINARY(T, sub_sat, T, SATURATED(WIDE(a) - b, least, most)) \
    BINARY(T, mul_hi, T, (unsigned __int128)WIDE(a) * WIDE(b) >> BITS(T)) \
    TERNARY(bitselect, T, (a & ~c) | (b & c)) \
    uchar DEFINE convert_uchar_sat(T a) { return SATURATED(WIDE(a), 0, 255); } WIDTHS(SATURATE_N, T)
#define TESTS_N(n, S) \
    int DEFINE any(S##n a) { S r = 0; for (int i = 0; i < n; i++) r |= a[i]; return r < 0; } \
    int DEFINE all(S##n a) { return !any(~a); }
#define INTEGERS(S, least, most, unsigned_most) \
    INTEGER(S, S, u##S, least, most) INTEGER(u##S, S, u##S, 0, unsigned_most) WIDTHS(TESTS_N, S)

#define ISNAN_N(n, T, S) S##n DEFINE isnan(T##n a) { return a != a; }
#define LIBM(f, T, suffix) UNARY(T, f, T, __builtin_##f##suffix(a))
#define REAL(T, S, suffix) ANY(T, S, u##S) \
    LIBM(fabs, T, suffix) LIBM(floor, T, suffix) LIBM(rint, T, suffix) LIBM(sqrt, T, suffix) \
    LIBM(exp, T, suffix) LIBM(sin, T, suffix) LIBM(log, T, suffix) \
    BINARY(T, fmin, T, b < a || a != a ? b : a) BINARY(T, fmax, T, a < b || a != a ? b : a) \
    TERNARY(fma, T, __builtin_fma##suffix(a, b, c)) \
    int DEFINE isnan(T a) { return a != a; } WIDTHS(ISNAN_N, T, S)

// native_runtime.c has these.
size_t query_launch(int what, uint axis);
void wait_for_group(void);
enum { GLOBAL_SIZE, LOCAL_SIZE, OFFSET, GROUP_ID, LOCAL_ID, DIMENSIONS };

uint DEFINE get_work_dim(void) { return query_launch(DIMENSIONS, 0); }
size_t DEFINE get_global_size(uint axis) { return query_launch(GLOBAL_SIZE, axis); }
size_t DEFINE get_local_size(uint axis) { return query_launch(LOCAL_SIZE, axis); }
size_t DEFINE get_global_offset(uint axis) { return query_launch(OFFSET, axis); }
size_t DEFINE get_group_id(uint axis) { return query_launch(GROUP_ID, axis); }
size_t DEFINE get_local_id(uint axis) { return query_launch(LOCAL_ID, axis); }
size_t DEFINE get_num_groups(uint axis) { return get_global_size(axis) / get_local_size(axis); }
size_t DEFINE get_global_id(uint axis) {
    return get_global_offset(axis) + get_group_id(axis) * get_local_size(axis) + get_local_id(axis);
}
static bool is_first_item(void) { return !(get_local_id(0) | get_local_id(1) | get_local_id(2)); }
void DEFINE barrier(cl_mem_fence_flags flags) { wait_for_group(); }
void DEFINE mem_fence(cl_mem_fence_flags flags) {}

#define ATOMIC(T, space, f, value, ...) \
    T DEFINE atomic_##f(volatile space T *p, ##__VA_ARGS__) { T old = *p; *p = value; return old; }
#define ATOMICS(T, space) \
    ATOMIC(T, space, add, (uint)old + a, T a) ATOMIC(T, space, sub, (uint)old - a, T a) \
    ATOMIC(T, space, inc, (uint)old + 1) ATOMIC(T, space, dec, (uint)old - 1) \
    ATOMIC(T, space, min, a < old ? a : old, T a) ATOMIC(T, space, max, a > old ? a : old, T a) \
    ATOMIC(T, space, and, old & a, T a) ATOMIC(T, space, or, old | a, T a) \
    ATOMIC(T, space, xor, old ^ a, T a) ATOMIC(T, space, xchg, a, T a) \
    ATOMIC(T, space, cmpxchg, old == a ? b : old, T a, T b)
ATOMICS(int, global) ATOMICS(uint, global) ATOMICS(int, local) ATOMICS(uint, local)

INTEGERS(char, CHAR_MIN, CHAR_MAX, UCHAR_MAX)
INTEGERS(short, SHRT_MIN, SHRT_MAX, USHRT_MAX)
INTEGERS(int, INT_MIN, INT_MAX, UINT_MAX)
INTEGERS(long, LONG_MIN, LONG_MAX, ULONG_MAX)
BINARY(int, mul24, int, a * b) TERNARY(mad24, int, a * b + c)
BINARY(uint, mul24, uint, a * b) TERNARY(mad24, uint, a * b + c)
REAL(float, int, f)
REAL(double, long, )
