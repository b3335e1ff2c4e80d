// Accelerations of bodies, whose positions pass through local memory a tile at a time.
__kernel void nbody_tiled(__global const float4 *body, __global float4 *pull, __local float4 *tile, int n)
{
    int i = get_global_id(0), lid = get_local_id(0), size = get_local_size(0);
    float4 me = body[i];
    float ax = 0.0f, ay = 0.0f, az = 0.0f;
    for (int base = 0; base < n; base += size) {
        tile[lid] = body[base + lid];
        barrier(CLK_LOCAL_MEM_FENCE);
        for (int j = 0; j < size; j++) {
            float4 other = tile[j];
            float dx = other.x - me.x, dy = other.y - me.y, dz = other.z - me.z;
            float inverse = rsqrt(dx * dx + dy * dy + dz * dz + 0.1f);
            float s = other.w * inverse * inverse * inverse;
            ax += dx * s;
            ay += dy * s;
            az += dz * s;
        }
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    pull[i] = (float4)(ax, ay, az, 0.0f);
}
