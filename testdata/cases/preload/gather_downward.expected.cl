// A loaded index, a local variable, a byte counter, and a stride that runs down.
// Rewritten by clopt: preload.
__kernel void gather(__global const uchar *index, __global const uint4 *table, __global uint4 *out,
                     int n) {
    uint4 total = 0;
    int k;
    for (k = n; k > 8; k -= 12) {
        uint4 table_ahead[4];
        uint4 table_ahead2[4];
        #pragma unroll
        for (int trip = 0; trip < 4; trip++) {
            table_ahead[trip] = table[index[(int)(k - 3 * trip + get_global_id(0))]];
            table_ahead2[trip] = table[index[(int)(k - 3 * trip + get_global_id(0))]].yzwx;
        }
        #pragma unroll
        for (int trip = 0; trip < 4; trip++) {
            total += table_ahead[trip] * table_ahead2[trip];
        }
    }
    for (; k >= 0; k -= 3) {
        const int at = k + get_global_id(0);
        total += table[index[at]] * table[index[at]].yzwx;
    }
    uchar j = 2;
    for (; j < 10; j += 4) {
        uchar index_ahead[4];
        #pragma unroll
        for (int trip2 = 0; trip2 < 4; trip2++)
            index_ahead[trip2] = index[(uchar)(j + trip2)];
        #pragma unroll
        for (int trip2 = 0; trip2 < 4; trip2++)
            total.x += index_ahead[trip2];
    }
    for (; j < 13; j++)
        total.x += index[j];
    out[get_global_id(0)] = total + k;
}
