// Each block tempts merging to change the order of two effects, or a value's lifetime. `n` is 3.
__constant int first = 11, second = 13;

int next(int *state)
{
    return ++*state;
}

// Rewritten by clopt: coarsen. Launch k with the global size divided by (4, 1, 1) and the local
// size divided by (4, 1, 1); the old sizes must divide evenly.
__kernel void k(__global const int *in, __global int *out, int n)
{
    const int i = get_global_id(0) * 4 - get_global_offset(0) * 3;
    __global int *cell = out + i;
    // a step that assigns, for each item, what other heads read
    int a = 0;
    int b = 0;
    int u[4];
    #pragma unroll
    for (int item_x = 0; item_x < 4; item_x++)
        u[item_x] = 0;
    for (int j = 0; j < n;) {
        int cell_value[4];
        #pragma unroll
        for (int item_x = 0; item_x < 4; item_x++)
            cell_value[item_x] = (cell + item_x)[0] + 5 * a;
        #pragma unroll
        for (int item_x = 0; item_x < 4; item_x++)
            (cell + item_x)[0] = cell_value[item_x];
        j++;
        a = u[0];
        #pragma unroll
        for (int item_x = 0; item_x < 4; item_x++)
            (cell + item_x)[0] += u[item_x]++;
    }

    // Without this, PoCL may give a whole group one answer to a test.
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int j = 0; j < n; j++, b += u[0]) {
        int cell_value2[4];
        #pragma unroll
        for (int item_x = 0; item_x < 4; item_x++)
            cell_value2[item_x] = (cell + item_x)[0] + b;
        #pragma unroll
        for (int item_x = 0; item_x < 4; item_x++)
            (cell + item_x)[0] = cell_value2[item_x];
    }

    // Without this, PoCL may give a whole group one answer to a test.
    barrier(CLK_LOCAL_MEM_FENCE);
    // a barrier in a step
    int v[4];
    #pragma unroll
    for (int item_x = 0; item_x < 4; item_x++)
        v[item_x] = i + item_x;
    for (int j = 0; j < n; j++) {
        barrier(CLK_GLOBAL_MEM_FENCE);
        #pragma unroll
        for (int item_x = 0; item_x < 4; item_x++)
            (cell + item_x)[224] = v[item_x];
        barrier(CLK_GLOBAL_MEM_FENCE);
        #pragma unroll
        for (int item_x = 0; item_x < 4; item_x++)
            v[item_x] += out[((i + item_x) ^ 7) + 224];
    }

    // Without this, PoCL may give a whole group one answer to a test.
    barrier(CLK_LOCAL_MEM_FENCE);
    // a value that lasts from one case of a switch to another, on a later trip
    int kept[4];
    #pragma unroll
    for (int item_x = 0; item_x < 4; item_x++)
        (cell + item_x)[32] = v[item_x];
    for (int j = 0; j < n; j++) {
        #pragma unroll
        for (int item_x = 0; item_x < 4; item_x++)
            switch (j) {
            case 0:
                (cell + item_x)[64] += 1;
                kept[item_x] = in[i + item_x];
                break;
            default:
                (cell + item_x)[64] += kept[item_x];
            }
    }

    // Without this, PoCL may give a whole group one answer to a test.
    barrier(CLK_LOCAL_MEM_FENCE);
    // coordinates whose calls must keep their order
    int state[4];
    #pragma unroll
    for (int item_x = 0; item_x < 4; item_x++) {
        state[item_x] = i + item_x;
        const int2 at = (int2)(next(&state[item_x]), next(&state[item_x]));
        (cell + item_x)[96] = at.y;
    }
    // an address that a built-in hands back
    int v2[4];
    int w[4];
    const int *chosen[4];
    #pragma unroll
    for (int item_x = 0; item_x < 4; item_x++) {
        v2[item_x] = in[i + item_x];
        w[item_x] = i + item_x;
        chosen[item_x] = (int *)select((ulong)&v2[item_x], (ulong)&w[item_x], (ulong)n);
    }
    for (int j = 0; j < n; j++) {
        int cell_value3[4];
        #pragma unroll
        for (int item_x = 0; item_x < 4; item_x++)
            cell_value3[item_x] = (cell + item_x)[128] + *chosen[item_x];
        #pragma unroll
        for (int item_x = 0; item_x < 4; item_x++)
            (cell + item_x)[128] = cell_value3[item_x];
    }

    // Without this, PoCL may give a whole group one answer to a test.
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int j = 0; j < n; j++) { // declarations that must not overtake the statement before
        int sum[4];
        #pragma unroll
        for (int item_x = 0; item_x < 4; item_x++)
            sum[item_x] = in[i + item_x] + first;
        int first[4];
        #pragma unroll
        for (int item_x = 0; item_x < 4; item_x++)
            first[item_x] = in[i + item_x + 1];
        for (int m = 0; m < n; m++) {
            #pragma unroll
            for (int item_x = 0; item_x < 4; item_x++)
                sum[item_x] += first[item_x];
        }

        // Without this, PoCL may give a whole group one answer to a test.
        barrier(CLK_LOCAL_MEM_FENCE);
        #pragma unroll
        for (int item_x = 0; item_x < 4; item_x++)
            sum[item_x] += second;
        const int second = n;
        int count = j;
        #pragma unroll
        for (int item_x = 0; item_x < 4; item_x++)
            sum[item_x] += count;
        const int before = count++;
        int cell_value4[4];
        #pragma unroll
        for (int item_x = 0; item_x < 4; item_x++)
            cell_value4[item_x] = (cell + item_x)[160] + (sum[item_x] + second + before);
        #pragma unroll
        for (int item_x = 0; item_x < 4; item_x++)
            (cell + item_x)[160] = cell_value4[item_x];
    }

    // Without this, PoCL may give a whole group one answer to a test.
    barrier(CLK_LOCAL_MEM_FENCE);
    // a term that wraps before it is widened
    const uint previous = i - 1u;
    #pragma unroll
    for (int item_x = 0; item_x < 4; item_x++)
        (cell + item_x)[192] = ((ulong)n + (previous + item_x)) >> 32;
}
