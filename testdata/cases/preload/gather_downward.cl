// A loaded index, a local variable, a byte counter, and a stride that runs down.
__kernel void gather(__global const uchar *index, __global const uint4 *table, __global uint4 *out,
                     int n) {
    uint4 total = 0;
    int k;
    for (k = n; k >= 0; k -= 3) {
        const int at = k + get_global_id(0);
        total += table[index[at]] * table[index[at]].yzwx;
    }
    for (uchar j = 2; j < 13; j++)
        total.x += index[j];
    out[get_global_id(0)] = total + k;
}
