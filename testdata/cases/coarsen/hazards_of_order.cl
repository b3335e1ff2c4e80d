// Each block tempts merging to change the order of two effects, or a value's lifetime. `n` is 3.
__constant int first = 11, second = 13;

int next(int *state)
{
    return ++*state;
}

__kernel void k(__global const int *in, __global int *out, int n)
{
    const int i = get_global_id(0);
    __global int *cell = out + i;
    { // a step that assigns, for each item, what other heads read
        int u = 0, a = 0, b = 0;
        for (int j = 0; j < n; j++, a = u, cell[0] += u++)
            cell[0] += 5 * a;
        for (int j = 0; j < n; j++, b += u)
            cell[0] += b;
    }
    { // a barrier in a step
        int v = i;
        for (int j = 0; j < n; barrier(CLK_GLOBAL_MEM_FENCE), v += out[(i ^ 7) + 224], j++) {
            barrier(CLK_GLOBAL_MEM_FENCE);
            cell[224] = v;
        }
        cell[32] = v;
    }
    { // a value that lasts from one case of a switch to another, on a later trip
        int kept;
        for (int j = 0; j < n; j++)
            switch (j) {
            case 0:
                cell[64] += 1;
                kept = in[i];
                break;
            default:
                cell[64] += kept;
            }
    }
    { // coordinates whose calls must keep their order
        int state = i;
        const int2 at = (int2)(next(&state), next(&state));
        cell[96] = at.y;
    }
    { // an address that a built-in hands back
        int v = in[i], w = i;
        const int *chosen = (int *)select((ulong)&v, (ulong)&w, (ulong)n);
        for (int j = 0; j < n; j++)
            cell[128] += *chosen;
    }
    for (int j = 0; j < n; j++) { // declarations that must not overtake the statement before
        int sum = in[i] + first;
        int first = in[i + 1];
        for (int m = 0; m < n; m++)
            sum += first;
        sum += second;
        const int second = n;
        int count = j;
        sum += count;
        const int before = count++;
        cell[160] += sum + second + before;
    }
    { // a term that wraps before it is widened
        const uint previous = i - 1u;
        cell[192] = ((ulong)n + previous) >> 32;
    }
}
