// Arms with side effects or with a bound that is off by one are not the operands of the comparison.
__kernel void k(__global const int *a, __global int4 *out) {
    int i = get_global_id(0);
    int j = i, x = a[i];
    int next = a[j++] > 3 ? a[j++] : 3;
    int wrapped = x > 10 ? 9 : x;
    int capped = min(x, 9);
    out[i] = (int4)(next, wrapped, capped, j);
}
