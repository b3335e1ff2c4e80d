__kernel void lone_sum(__global const int *data, __global int *total, int n) {
    if (get_global_id(0) == 0) {
        int sum = 0;
        for (int i = 0; i < n; i++)
            sum += data[i];
        total[0] = sum;
    }
}
