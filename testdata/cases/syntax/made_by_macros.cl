// Kernels, loops and statements that macros make, with conditionals and definitions in between.
#define N 3
#define AT(p, i) (p)[(i) + base]
#define TWO(a, b) a += 1; b += 2
#define REPEAT(v, n) for (int v = 0; v < (n); v++)
#define LIMIT(v) do { if ((v) > 50) (v) = 50; } while (0)
#define NOTHING
#define JOIN(a, b) a##b
#define KERNELS(name, op) \
    __kernel void JOIN(name, _one)(__global int *p) { REPEAT(j, 2) p[j] = p[j] op j; } \
    __kernel void JOIN(name, _two)(__global int *p) { int i = get_global_id(0); if (i < 9) { p[i] = p[i] op N; } }

KERNELS(add, +) // a pair

__kernel void k(__global const int *a, __global int *out, int n) /* before the body */
{
    const int base = get_global_id(0); int s = 0, t = 1;
    if (base >= n) // past the end
        return;
#define SCALE 2
    NOTHING REPEAT(j, N) {
        // each tap
        s += AT(a, j) * SCALE; /* scaled */
#if N > 2
        TWO(s, t);
#else
        never parsed
#endif
        LIMIT(s);
    } // taps
#undef NOTHING
#define GAIN 5
    for (int j = 0; j < 2; j++)
#if N
        t += JOIN(GA, IN) * j;
#endif
    out[base] = s > t ? s : /* else */ t;
#undef REPEAT
}
