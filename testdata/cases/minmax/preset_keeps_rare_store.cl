// On a GPU, a preset keeps a branch that spares a store to global memory, and a macro's body.
#define SCALED(a, b) (2 * ((a) < (b) ? (a) : (b)))

__kernel void k(__global int *cells, __global int *out) {
    int i = get_global_id(0);
    if (cells[i] > 90)
        cells[i] = 90;
    out[i] = SCALED(i, 9);
}
