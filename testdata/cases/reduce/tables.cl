// Indices that a mask, a clamp, a remainder and a type bound; one that nothing bounds; single cells,
// of a struct too; and a helper. The sizes do not divide.
typedef struct { int sum; uint seen; int least; } Totals;
void count(volatile __global int *cell) {
    atomic_dec(cell);
}
__kernel void k(__global const int *in, __global int *restrict masked, __global uint *restrict clamped,
                __global int *restrict signs, __global int *restrict open, __global Totals *restrict totals,
                __global int *restrict copy, int width) {
    int x = get_global_id(0), y = get_global_id(1);
    if (x >= width)
        return;
    int v = in[y * width + x];
    copy[y * width + x] = v;
    atomic_add(masked + (v & 15), v * 20000000);
    count(&masked[16 + (uchar)v % 4]);
    atomic_max(&clamped[clamp(v, 3, 40)], x + y);
    atomic_xor(&(signs + 9)[v % 10], x);
    atomic_sub(&open[v + 100], 3);
    atomic_add(&totals->sum, v);
    atomic_or(&totals->seen, 1u << (v & 31));
    atomic_min(&totals->least, v);
}
