void cut_item(__global float *height, int at, float depth, size_t id_x)
{
    int x = id_x;
    height[at + x] -= depth;
}

__kernel void cut(__global float *height, int at, float depth)
{
    int x = get_global_id(0);
    height[at + x] -= depth;
}

// Made by clopt from cut (checksum ab53283f). Launch cut_batch once, as a single work-group, in
// place of many launches of cut: pass at as arrays with a value for each launch, and after the old
// arguments the number of launches and the three old global sizes; they have no offset.
__kernel void cut_batch(__global float *height, __global const int *at, float depth, uint launches,
                        uint size_x, uint size_y, uint size_z)
{
    const uint columns = clamp(size_x, 1u, (uint)get_local_size(0));
    const uint rows = get_local_size(0) / columns;
    const uint first_x = get_local_id(0) % columns;
    const uint first_y = get_local_id(0) < columns * rows ? get_local_id(0) / columns : size_y;
    for (uint launch = 0; launch < launches; launch++) {
        for (uint id_z = 0; id_z < size_z; id_z++)
            for (uint id_y = first_y; id_y < size_y; id_y += rows)
                for (uint id_x = first_x; id_x < size_x; id_x += columns)
                    cut_item(height, at[launch], depth, id_x);
        barrier(CLK_GLOBAL_MEM_FENCE);
    }
}
