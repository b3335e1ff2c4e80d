// Subscripts that leave their row: backward, as a size_t in a helper, for a vector, in rows of 48,
// and from one plane into the next.
int before(__local int (*rows)[32], size_t at) { return rows[1][at - 40]; }

int before_padded(__local int (*rows)[32 + 6],
                  size_t at) { return rows[1 + ((int)(at - 40) >> 5)][(at - 40) & 31]; }

__kernel void k(__global const int *in, __global int *out) {
    __local int square[32][32 + 6], wide[32][48 + 1], cube[2][32][32 + 1];
    const int l = get_local_id(0);
    for (int c = 0; c < 48; c++)
        wide[l][c] = in[l * 48 + c];
    for (int c = 0; c < 32; c++)
        square[l][c] = cube[0][l][c] = cube[1][l][c] = in[l * 32 + c] + c;
    barrier(CLK_LOCAL_MEM_FENCE);
    out[l] = before_padded(square, l + 8) + square[3 + (-l >> 5)][-l & 31] +
             vload2(0, &square[(l * 6) >> 5][(l * 6) & 31]).y;
    out[l + 32] = wide[(in[l] & 1023) / 48][(in[l] & 1023) % 48] +
                  cube[0][l + 9 + ((l * 3) >> 5)][(l * 3) & 31];
}
