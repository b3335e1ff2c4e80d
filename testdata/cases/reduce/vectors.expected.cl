// Vectors of each kind of integer, in a while loop.
__kernel void k(__global const int4 *in, __global int4 *out, int n)
{
    int4 sum = (int4)(1, 2, 3, 4);
    uint4 bits = ~0u;
    char3 product = 1;
    uchar2 count = 0;
    int i = 0;
    while (i != n) {
        sum -= in[i] >> 8;
        sum += i;
        bits = (as_uint4(in[i]) | 0xfff0u) & bits;
        product *= (char3)(1, -1, i == 5 ? 3 : 1);
        count++;
        i++;
    }
    out[0] = sum;
    out[1] = as_int4(bits);
    out[2] = (int4)(convert_int3(product), count.y);
}

// Made by clopt from k (checksum 8f58bdbf). Launch k_opt with a global size of (x * 16, y, z) in
// place of (x, y, z) and a local size of (16, 1, 1), whatever it was.
__kernel __attribute__((reqd_work_group_size(16, 1, 1)))
void k_opt(__global const int4 *in, __global int4 *out, int n)
{
    __local uchar2 count_parts[16];
    __local uchar3 product_parts[16];
    __local uint4 bits_parts[16];
    __local uint4 sum_parts[16];
    const uint item = get_local_id(0);

    // The work-items of the group take turns with the trips of a loop.
    uint4 sum_part = 0;
    uint4 bits_part = 4294967295u;
    uchar3 product_part = 1;
    uchar2 count_part = 0;
    {
        const uint trips = n > 0 ? (uint)n : 0;
        #pragma unroll 4
        for (uint trip = item; trip < trips; trip += 16) {
            const int i = trip;
            sum_part -= as_uint4(in[i] >> 8);
            sum_part += as_uint4((int4)(i));
            bits_part = (as_uint4(in[i]) | 0xfff0u) & bits_part;
            product_part *= as_uchar3((char3)(1, -1, i == 5 ? 3 : 1));
            count_part++;
        }
    }

    // Their parts are combined in a tree.
    sum_parts[item] = sum_part;
    bits_parts[item] = bits_part;
    product_parts[item] = product_part;
    count_parts[item] = count_part;
    for (uint gap = 8; gap > 0; gap /= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (item < gap) {
            sum_parts[item] += sum_parts[item + gap];
            bits_parts[item] &= bits_parts[item + gap];
            product_parts[item] *= product_parts[item + gap];
            count_parts[item] += count_parts[item + gap];
        }
    }
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    const uint4 sum_total = sum_parts[0];
    const uint4 bits_total = bits_parts[0];
    const uchar3 product_total = product_parts[0];
    const uchar2 count_total = count_parts[0];

    // One of them does the rest.
    if (item == 0) {
        int4 sum = (int4)(1, 2, 3, 4);
        uint4 bits = ~0u;
        char3 product = 1;
        uchar2 count = 0;
        int i;
        sum = as_int4(as_uint4(sum) + sum_total);
        bits &= bits_total;
        product = as_char3(as_uchar3(product) * product_total);
        count += count_total;
        out[0] = sum;
        out[1] = as_int4(bits);
        out[2] = (int4)(convert_int3(product), count.y);
    }
}
