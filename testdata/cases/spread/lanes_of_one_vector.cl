// Two trips store to lanes of one vector, and each store rewrites all of it.
__kernel void k(__global const float2 *restrict points, __global float4 *restrict edges, int n) {
    const int row = get_global_id(0);
    for (int j = 1; j < n; j++) {
        const float2 point = points[row * n + j];
        edges[row * n + j].xy = point;
        edges[row * n + j - 1].zw = point;
    }
}
