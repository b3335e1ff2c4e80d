// Vectors that are aligned only to their lanes can overlap in part.
typedef int4 __attribute__((aligned(4))) Loose;

// Rewritten by clopt: promote.
__kernel void k(__global int *data, int n, int shift) {
    __global Loose *sum = (__global Loose *)(data + get_global_id(0) * 32 + shift);
    __global Loose *terms = (__global Loose *)(data + get_global_id(0) * 32 + 4);
    if (n > 0 && (size_t)terms - (size_t)sum >= 16 &&
        ((size_t)sum - (size_t)terms) / 16 >= (size_t)n) {
        Loose sum_sum = *sum;
        for (int j = 0; j < n; j++)
            sum_sum += terms[j] * 3;
        *sum = sum_sum;
    } else {
        for (int j = 0; j < n; j++)
            *sum += terms[j] * 3;
    }
}
