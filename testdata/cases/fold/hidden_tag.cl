// Without its braces, the inner struct would hide the outer one from the last statement.
struct cell { int value; };

__kernel void k(__global int *data)
{
    int i = get_global_id(0);
    if (1) {
        data[i] = i * sizeof(struct cell { int values[4]; });
    }
    data[i] += i * sizeof(struct cell);
}
