// The variables are declared outside the loop, and no trip reads what another left in them.
__kernel void temporaries(__global const int *a, __global int *distances, int n)
{
    int row = get_global_id(0), other, k, sum, difference;
    for (other = 0; other < n; other++) {
        sum = 0;
        for (k = 0; k < n; k++) {
            difference = a[row * n + k] - a[other * n + k];
            sum += difference * difference;
        }
        distances[row * n + other] = sum;
    }
}

// Made by clopt from temporaries (checksum 5aae145a). Launch temporaries_opt with a global size of
// (x * 16, y, z) in place of (x, y, z) and a local size of (16, 1, 1), whatever it was.
__kernel __attribute__((reqd_work_group_size(16, 1, 1)))
void temporaries_opt(__global const int *a, __global int *distances, int n)
{
    if (((size_t)distances - (size_t)a) / 4 >=
        (ulong)(get_global_offset(0) + get_num_groups(0)) * n &&
        ((size_t)a - (size_t)distances) / 4 >=
            (ulong)(get_global_offset(0) + get_num_groups(0)) * n &&
        ((size_t)distances - (size_t)a) / 4 >= (ulong)n * n) {
        // A group takes a block of 1 values of row by 32 values of other.
        const uint item = get_local_id(0);
        const int first_row = get_global_offset(0) + get_group_id(0);
        int row_count = min((int)(get_num_groups(0) - get_group_id(0)), 1);

        // 1 groups share the loop over other.
        const uint other_span = max(n, 0);
        for (uint other_offset = 0; other_offset < other_span; other_offset += 32) {
            const int first_other = other_offset;
            const int other_count = min(other_span - other_offset, 32u);
            #pragma unroll
            for (int own_other = 0; own_other < 2; own_other++) {
                const int local_row = item / 16;
                const int local_other = item % 16 + own_other * 16;
                if (local_row < row_count && local_other < other_count) {
                    int sum = 0;
                    int row = first_row + local_row;
                    int other = first_other + local_other;
                    for (int k = 0; k < n; k++) {
                        int difference = a[row * n + k] - a[other * n + k];
                        sum += difference * difference;
                    }
                    distances[row * n + other] = sum;
                }
            }
        }
    } else {
        for (size_t old_item = get_local_id(0); old_item < 1; old_item += 16) {
            int row = get_group_id(0) + get_global_offset(0), other, k, sum, difference;
            for (other = 0; other < n; other++) {
                sum = 0;
                for (k = 0; k < n; k++) {
                    difference = a[row * n + k] - a[other * n + k];
                    sum += difference * difference;
                }
                distances[row * n + other] = sum;
            }
        }
    }
}
