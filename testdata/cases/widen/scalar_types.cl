// Promotions and conversions of every scalar type, in operators, shifts and compound assignments.
__kernel void k(__global const char *c, __global const ushort *s, __global const long *l,
                __global const float *f, __global const double *d, __global long *out,
                __global uchar *bytes, __global double *reals, uint bias, char small)
{
    int i = get_global_id(0);
    char a = c[i];
    ushort b = s[i];
    long wide = l[i];
    bool is_odd = a & 1, is_large = f[i] * 2;
    a += b;
    a >>= 1;
    b *= 301;
    b--;
    wide <<= a & 15;
    uint mixed = a + bias;
    mixed /= 3;
    out[i] = wide + (a < bias) + (1 << (b & 7)) + ~b + -a + mixed % 7 + is_odd + 2 * is_large;
    out[i + 64] = (wide > a ? a : small) + abs(a) + mul_hi(b, (ushort)999) + convert_char_sat(b);
    out[i + 128] = (size_t)i * 3 + as_int(f[i]) + (is_odd && !is_large ? wide : 5) + (short)wide;
    bytes[i] += a * b;
    bytes[191 - i] = is_odd ? b : i;
    reals[i] = fmax(d[i], 0.25) / 4 + (f[i] > d[i] ? f[i] : a) + isless(d[i], 0.0) + ldexp(f[i], a & 3);
}
