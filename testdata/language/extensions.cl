// The corners of OpenCL C 1.2, and the extensions that clang takes.
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
typedef unsigned int uint;
typedef float lanes __attribute__((ext_vector_type(4)));
typedef int T, (*Rows)[3], Pair[2];
struct node;
struct __attribute__((aligned(16))) node {
    __global struct node *next;
    union { int i; float f; };
    int a, T, b[2];;
    _Static_assert(sizeof(int) == 4, "an int " "has 32 bits");
} __attribute__((packed));
enum color { RED, GREEN __attribute__((unused)) = 4, BLUE, };
;
__constant sampler_t nearest = CLK_FILTER_NEAREST | CLK_ADDRESS_CLAMP;
__constant int table[] = {[1] = 2, [3 ... 5] = 7, 9,};
extern __constant int later;
__constant int later = 3;
int declared(int, float *, int[3], const Rows, int (*)[2]);
int labelled(void) __asm__("other");

static inline __attribute__((always_inline, const,)) int twice(const x) { return x + x; }
float __attribute__((overloadable)) pick(float a) { return a; }
int __attribute__((overloadable)) pick(int a) { return -a; }

int shadowing(int n, int a[static const 2]) {
    { int T = n; n += T * 2; }
    for (int T = 0; T < 2; T++)
        if (T) n++;
    T after = n;
    { T T = 1; n += T; }
    { enum { T = 2 }; n *= T; }
T:  if (--after > 0) goto T;
    unsigned long int const signed_ = 0b11 + 017 + 0xFuL + 'a' + '\n';
    return n + a[0] + 1[a] + (T)signed_ + sizeof(T) - 1 + sizeof n;
}

int statements(int n) {
    switch (n) {
    case 0: n++; __attribute__((fallthrough));
    case 1 ... 3: __attribute__((fallthrough));
    default: { break; }
    }
    do n--; while (n > 5);
    while (n) if (n & 1) break; else continue;
    for (;;) break;
#pragma unroll 2
    for (n = 0; n < 4; n++);
    __attribute__((opencl_unroll_hint(2))) while (n) n--;
    return __extension__({ __typeof__(n) m = n ?: 1; __auto_type k = m; k + 1; });
}

int opaque(int n) {
    __asm__ volatile("" : "+r"(n));
    int plain = 1, __attribute__((aligned(8))) placed = plain;
    _Alignas(8) int aligned = __builtin_offsetof(struct node, a);
    return _Generic(n, int: 1, default: 2) + aligned + __builtin_clz(n) + __func__[0];
}

__kernel __attribute__((reqd_work_group_size(8, 1, 1), vec_type_hint(float4)))
void vectors(global float4 *restrict out, read_only image2d_t in, __global half *halves,
             local volatile int *counter __attribute__((unused))) {
    float4 v = (float4)(1.0f, (float2)(2, 3), 4).wzyx + (float4)1.5f + (lanes)(1, 2, 3, 4);
    v.s01 = (__typeof__(v.xy))(1) * (float2){1e3f, 0x1p-2f};
    v[2] = (struct node){.a = 1, .b[1] = 2}.a + pick(1) + pick(.5f) + vload_half(0, halves);
    half h = 1.0h;
    long long wide = 1LL;
    out->x = h + wide + atomic_inc(counter) + table[BLUE];
    out[1] = v > 0 ? v : read_imagef(in, nearest, (int2)(0));
    printf("%v4f\n", v);
}
