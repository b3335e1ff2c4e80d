// The parts of the language that random kernels lack, in three dimensions and with offsets.
typedef struct {
    int count;
    float3 place;
    short tags[3];
} Body;

typedef union {
    float real;
    uint bits;
    uchar4 bytes;
} Word;

__constant sampler_t nearest = CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;

int rank(void) { return get_local_id(0) + 4 * (get_local_id(1) + 2 * get_local_id(2)); }
void swap_with(__local int *line, int *value, int other)
{
    line[rank()] = *value;
    barrier(CLK_LOCAL_MEM_FENCE);
    *value = line[other];
    barrier(CLK_LOCAL_MEM_FENCE);
}
void fill(int *cells, int value) { cells[0] = cells[1] = cells[2] = value; }

__kernel void k(__read_only image2d_t image, __global const int *in, __global int *out,
                __global half *halves, __global int *count)
{
    __local int line[16], copied[16];
    const int x = get_global_id(0), y = get_global_id(1), z = get_global_id(2);
    const int i = x - get_global_offset(0) +
                  get_global_size(0) * (y - get_global_offset(1) +
                                        get_global_size(1) * (z - get_global_offset(2)));
    event_t event = async_work_group_copy(copied, in + 16 * get_group_id(2), 16, 0);
    wait_group_events(1, &event);
    int v = copied[15 - rank()] + x;
    swap_with(line, &v, rank() ^ 5);
    out[i] = v + get_num_groups(0) * 100 + get_group_id(1) * 1000 + get_local_size(2) * 10000;

    const float4 pixel = read_imagef(image, nearest, (int2)(x - 4, y + z));
    const int4 signs = pixel > 0.5f;
    out[i + 128] = signs.x + 2 * signs.w + (pixel.y > 0.5f) + any(signs) + (signs << v).z;

    Body body = {v, pixel.xyz, {x, y, z}}, twin = body;
    twin.place.zx += body.place.xy;
    twin.tags[i % 3] = 7;
    Word word = {twin.place.z};
    out[i + 256] = word.bytes.z + (word.bits >> 20) + twin.tags[1] + twin.count;

    int cells[3];
    fill(cells, v);
    barrier(CLK_LOCAL_MEM_FENCE);
    switch (in[i] & 3) {
    case 0:
        cells[1]++;
    case 1:
        cells[i % 3] <<= x;
        break;
    default:
        atomic_inc(count);
    }
    const bool is_odd = cells[1] & 1;
    float whole;
    const float part = fract(pixel.w * 9.0f, &whole);
    out[i + 384] = cells[0] ^ (cells[1] >> y) ^ is_odd ^ (int)whole;
    vstore_half(vload_half(i, halves) + part, i, halves);
}
