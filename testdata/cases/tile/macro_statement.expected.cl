#define ADD_SQUARE(sum, value) do { int v = (value); (sum) += v * v; } while (0)
#define ADD_IF_ODD(sum, value) do { if (!((value) & 1)) break; (sum) += (value); } while (0)

// clopt pins: the code below is right for these macros only.
#define CLOPT_DIFFER(a, b) !__builtin_constant_p(__builtin_strcmp(#a, #b)) || \
    __builtin_strcmp(#a, #b)
#define CLOPT_EXPAND(a, b) (CLOPT_DIFFER(a, b))
#define CLOPT_NEED_CODE(m, a) void clopt_pin(char, char edited_macro_##m[ \
    CLOPT_EXPAND(( m a ), ( CLOPT_WAS_##m a )) ? -1 : 1]);
#define CLOPT_WAS_ADD_SQUARE(sum, value) do { int v = (value); (sum) += v * v; } while (0)
#define CLOPT_WAS_ADD_IF_ODD(sum, value) do { if (!((value) & 1)) break; (sum) += (value); } while \
    (0)
CLOPT_NEED_CODE(ADD_SQUARE, (1_, 2_)) CLOPT_NEED_CODE(ADD_IF_ODD, (1_, 2_))
// clopt pins end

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

// Made by clopt from macro_statement (checksum f06394ff). Launch macro_statement_opt with a global
// size of (ceil(x / 8) * 16, y, z) in place of (x, y, z) and a local size of (16, 1, 1), whatever
// it was; x % 8 must be 4.
__kernel __attribute__((reqd_work_group_size(16, 1, 1)))
void macro_statement_opt(__global const int *a, __global int *sums, int n)
{
    const size_t old_size_x = get_num_groups(0) * 8 - 4;
    __local int a_tile[8][9];

    // A group takes a block of 8 values of row.
    const uint item = get_local_id(0);
    const int first_row = get_global_offset(0) + get_group_id(0) * 8;
    int row_count = min((int)(old_size_x - get_group_id(0) * 8), 8);
    int sum = 0;
    const uint k_trips = max(n, 0);
    for (uint next = 0; next < k_trips + 8; next += 8) {
        // Fetch the next trips' cells in memory order.
        int a_ahead[4] = {0};
        #pragma unroll
        for (int cell = 0; cell < 4; cell++) {
            const int local_row = item / 8 + 2 * cell;
            const int trip = item % 8;
            if (local_row < row_count && next + trip < k_trips) {
                int row = first_row + local_row;
                int k = next + trip;
                a_ahead[cell] = a[row * n + k];
            }
        }

        // Run the trips that the tiles hold.
        const uint k_done = next - 8;
        const int k_held = next ? min(k_trips - k_done, 8u) : 0;
        {
            const int local_row = item;
            if (local_row < row_count) {
                #pragma unroll 8
                for (int trip = 0; trip < k_held; trip++) {
                    int v = (a_tile[local_row][trip]);
                    (sum) += v * v;
                    int k = k_done + trip;
                    ADD_IF_ODD(sum, k);
                }
            }
        }
        barrier(CLK_LOCAL_MEM_FENCE);

        // Refill the tiles.
        #pragma unroll
        for (int cell = 0; cell < 4; cell++)
            a_tile[item / 8 + 2 * cell][item % 8] = a_ahead[cell];
        barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    }

    // Without this, PoCL may give a whole group one answer to a test.
    barrier(CLK_LOCAL_MEM_FENCE);
    const int local_row = item;
    if (local_row < row_count) {
        int row = first_row + local_row;
        sums[row] = sum;
    }
}
