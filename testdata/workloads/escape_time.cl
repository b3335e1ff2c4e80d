// The Mandelbrot set in fixed point: each work-item leaves its loop at another time.
#define FRACTION 12
#define ONE (1 << FRACTION)

__kernel void escape_time(__global ushort* steps, int width, int limit)
{
    int x = get_global_id(0), y = get_global_id(1);
    int cr = x * 3 * ONE / width - 2 * ONE;
    int ci = y * 3 * ONE / width - 3 * ONE / 2;
    int zr = 0, zi = 0, n = 0;
    while (n < limit) {
        int rr = zr * zr >> FRACTION, ii = zi * zi >> FRACTION;
        if (rr + ii > 4 * ONE)
            break;
        zi = (zr * zi >> (FRACTION - 1)) + ci;
        zr = rr - ii + cr;
        n++;
    }
    steps[y * width + x] = n;
}
