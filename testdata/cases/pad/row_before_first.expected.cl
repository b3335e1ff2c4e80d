// A row of -1 exists behind a pointer into the array, and in a later plane. An unsigned row or
// column must not make 2^32 - 1 of it.
int above(__local int rows[][32], int row, uint column)
{
    uint wrapped = column & 63;
    return rows[row][wrapped];
}

int above_padded(__local int rows[][32 + 1], int row, uint column)
{
    uint wrapped = column & 63;
    return rows[(int)(row + (wrapped >> 5))][wrapped & 31];
}

__kernel void k(__global const int *in, __global int *out, int back)
{
    __local int tile[32][32 + 1], planes[2][32][32 + 1];
    int l = get_local_id(0);
    uint y = get_local_id(0);
    for (int c = 0; c < 32; c++)
        tile[l][c] = planes[0][l][c] = planes[1][l][c] = in[l * 32 + c];
    barrier(CLK_LOCAL_MEM_FENCE);
    out[l] = above_padded(tile + 1, -back, 2 * l) +
             planes[1][(int)(y + ((l - back) >> 5))][(l - back) & 31];
}
