// City-block distances from each point to those before it: the lower triangle, a row for each item.
__kernel void lower_gaps(__global const float *points, __global float *gaps, int n, int dims)
{
    int i = get_global_id(0);
    if (i < n)
        for (int j = 0; j < i; j++) {
            float gap = 0.0f;
            for (int d = 0; d < dims; d++)
                gap += fabs(points[i * dims + d] - points[j * dims + d]);
            gaps[i * n + j] = gap;
        }
}
