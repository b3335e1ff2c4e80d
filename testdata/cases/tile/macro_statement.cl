#define ADD_SQUARE(sum, value) do { int v = (value); (sum) += v * v; } while (0)
#define ADD_IF_ODD(sum, value) do { if (!((value) & 1)) break; (sum) += (value); } while (0)

// The first macro is a block, whose load every trip makes. The second must stay a loop.
__kernel void macro_statement(__global const int *a, __global int *sums, int n)
{
    int row = get_global_id(0), sum = 0;
    for (int k = 0; k < n; k++) {
        ADD_SQUARE(sum, a[row * n + k]);
        ADD_IF_ODD(sum, k);
    }
    sums[row] = sum;
}
