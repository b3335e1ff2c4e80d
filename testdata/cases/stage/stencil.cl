// The box is one window. The cross takes two, since its corners are never read.
__kernel void k(__global const int *box, __global const int *cross, __global int *out, int pitch) {
    int x = get_global_id(0), y = get_global_id(1), sum = 0;
    for (int dy = 0; dy < 2; dy++)
        sum += box[(y + dy) * pitch + x] + box[(y + dy) * pitch + x + 1] * (dy + 2);
    int at = (y + 1) * pitch + x;
    out[y * pitch + x] = sum + cross[at - pitch] + cross[at - 1] * cross[at] + cross[at + pitch];
}
