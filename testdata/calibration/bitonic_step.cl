// One compare-and-exchange step of a bitonic sort.
__kernel void bitonic_step(__global int *keys, uint distance, uint run)
{
    uint id = get_global_id(0);
    uint left = id % distance + id / distance * 2 * distance, right = left + distance;
    int a = keys[left], b = keys[right];
    if ((a > b) == ((left & run) == 0)) {
        keys[left] = b;
        keys[right] = a;
    }
}
