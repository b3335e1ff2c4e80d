// A helper is copied for the padded layout; its other callers keep the original.
int at(__local const int *cells, int i) {
    return cells[i];
}
int column(__local const int *cells, int x, int y) {
    return at(cells, x * 32 + y);
}
int corner(__local int tile[][32], int x) {
    return tile[x][0];
}

int at_padded(__local const int *cells, int i) {
    return cells[i + (i >> 5)];
}

int column_padded(__local const int *cells, int x, int y) {
    return at_padded(cells, x * 32 + y);
}

int corner_padded(__local int tile[][32 + 1], int x) {
    return tile[x][0];
}

__kernel void k(__global const int *in, __global int *out) {
    __local int flat[32 * 32 + 32], tile[32][32 + 1], line[32];
    int lid = get_local_id(0);
    for (int r = 0; r < 32; r++)
        flat[r * 33 + lid + (lid >> 5)] = tile[r + (lid >> 5)][lid & 31] = in[r * 32 + lid];
    line[lid] = lid;
    barrier(CLK_LOCAL_MEM_FENCE);
    out[lid] = column_padded(flat, lid, 3) + at_padded(flat + 66, lid) + corner_padded(tile, lid) + at(line, 31 - lid);
}
