// Ahead of the loop, `index` is another type.
typedef int index;

__kernel void k(__global int *out, int n)
{
    int i = get_global_id(0);
    for (int j = 0; j < n; j++) {
        typedef uchar index;
        out[(index)(i + 256)] += j;
    }
}
