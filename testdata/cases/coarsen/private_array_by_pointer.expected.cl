// A private array, a struct and a pointer into them that live across a barrier exist once for each original work-item.
// PoCL 3.1's optimizer gets the original wrong on some processors, so it is off.
typedef struct { int low, high; } Span;

__kernel void k(__global const int *a, __global int *out) {
    __local int tile[8][8];
    int x = get_local_id(0), y = get_local_id(1);
    int at = get_global_id(1) * get_global_size(0) + get_global_id(0);
    int kept[2] = {a[at], at};
    Span span = {x, y};
    int *chosen = kept[0] > 0 ? &kept[1] : &span.high;
    tile[y][x] = kept[0];
    barrier(CLK_LOCAL_MEM_FENCE);
    *chosen += tile[x][y];
    out[at] = kept[1] * 1000 + span.high - span.low;
}

// Made by clopt from k (checksum 2678d234). Launch k_opt with the global size divided by (2, 2, 1)
// and a local size of (4, 4, 1) in place of (8, 8, 1); the old sizes must divide evenly.
__kernel void k_opt(__global const int *a, __global int *out) {
    const int stride_x = get_local_size(0);
    const size_t first_x =
            get_global_offset(0) + get_group_id(0) * get_local_size(0) * 2 + get_local_id(0);
    const size_t first_y = get_global_id(1) * 2 - get_global_offset(1);
    __local int tile[8][8];
    int x = get_local_id(0);
    int y = get_local_id(1) * 2;
    int kept[2][2][2];
    Span span[2][2];
    int *chosen[2][2];
    #pragma unroll
    for (int item_y = 0; item_y < 2; item_y++) {
        #pragma unroll
        for (int item_x = 0; item_x < 2; item_x++) {
            int at = (first_y + item_y) * (get_global_size(0) * 2) + first_x + item_x * stride_x;
            {
                int kept_start[2] = {a[at], at};
                for (int element = 0; element < 2; element++)
                    kept[item_y][item_x][element] = kept_start[element];
            }
            {
                Span span_start = {x + item_x * stride_x, y + item_y};
                span[item_y][item_x] = span_start;
            }
            chosen[item_y][item_x] = kept[item_y][item_x][0] > 0 ? &kept[item_y][item_x][1]
                                     : &span[item_y][item_x].high;
            tile[y + item_y][x + item_x * stride_x] = kept[item_y][item_x][0];
        }
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    #pragma unroll
    for (int item_y = 0; item_y < 2; item_y++) {
        #pragma unroll
        for (int item_x = 0; item_x < 2; item_x++) {
            int at = (first_y + item_y) * (get_global_size(0) * 2) + first_x + item_x * stride_x;
            *chosen[item_y][item_x] += tile[x + item_x * stride_x][y + item_y];
            out[at] = kept[item_y][item_x][1] * 1000 + span[item_y][item_x].high - span[item_y][item_x].low;
        }
    }
}
