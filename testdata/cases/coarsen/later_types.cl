// A test that moves to the top of the kernel cannot name a type that is declared below it.
__kernel void k(__global int *out, int width, int height) {
    const int x = get_global_id(0), y = get_global_id(1);
    if (x < width && y < height) {
        out[y * width + x] += 1;
        typedef int Row;
        struct Pair {
            int first, second;
        };
        Row cast = (Row)y, converted = (long)y;
        out[y * width + x] *= cast > 1 ? 2 : 3;
        out[y * width + x] += converted > 2 ? 5 : 7;
        out[y * width + x] -= y < (int)sizeof(struct Pair) ? 11 : 13;
    }
}
