// A work-item that is alone in its launch may store to a cell that it has loaded for all trips.
__kernel void divide_by_first(__global float *a, int n)
{
    float pivot = a[0];
    for (int j = 0; j < n; j++)
        a[j] /= pivot;
}
