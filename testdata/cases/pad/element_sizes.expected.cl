// The padding is counted in elements, and depends on their size and on the group's shape.
typedef struct { int key, value; } Pair;
__kernel void k(__global const int *in, __global int *out) {
    __local uchar bytes[16][128 + 20];
    __local short shorts[16][64 + 18];
    __local int ints[16][16 + 2];
    __local Pair pairs[16][16 + 1];
    __local int4 quads[16][16 + 1];
    __local int cube[16][4][8 + 1];
    __local int along[16][16];
    int x = get_local_id(0), y = get_local_id(1), v = in[y * 16 + x];
    bytes[y + (x >> 7)][x & 127] = v;
    shorts[y + (x >> 6)][x & 63] = v * 3;
    ints[y + (x >> 4)][x & 15] = v * 5;
    pairs[y + (x >> 4)][x & 15] = (Pair){v, x};
    quads[y + (x >> 4)][x & 15] = (int4)(v, x, y, 1);
    along[y][x] = v;
    if (x < 4 && y < 8)
        for (int z = 0; z < 16; z++)
            cube[z][x][y] = v + z;
    barrier(CLK_LOCAL_MEM_FENCE);
    out[y * 16 + x] = bytes[x + (y >> 7)][y & 127] + shorts[x + (y >> 6)][y & 63] +
                      ints[x + (y >> 4)][y & 15] + pairs[x + (y >> 4)][y & 15].value +
                      quads[x + (y >> 4)][y & 15].x +
                      cube[x][y & 3][1] + along[y][15 - x];
}
