// Parentheses and braces that change grouping survive, including those around a comma and before an else.
int second(int x, int y)
{
    return y - x;
}

__kernel void k(__global const int *a, __global int8 *out)
{
    int i = get_global_id(0);
    int x = a[i], y = i + 1, t, r = 0;
    int v[2] = {x, y}, *p = v;
    if (x > 0) {
        for (t = 0; t < 2; t++)
            if (y & 1)
                r += 1;
    } else
        r = 50;
    int c = second((t = 4, t + x), y);
    (*p)++;
    out[i] = (int8)(x - (y - 3), x * (y / 3), (x & 6) == 2, (x > 0 ? 0 : y) ? 7 : 8,
            (uchar)(x + y), -(x >> 1), c, r + v[0]);
}
