// Straight-line code gains too little to pay for a test of its pointers.
kernel void four_adds(global const float *a, global const float *b, global float *sum)
{
    int i = get_global_id(0) * 4;
    sum[i] = a[i] + b[i];
    sum[i + 1] = a[i + 1] + b[i + 1];
    sum[i + 2] = a[i + 2] + b[i + 2];
    sum[i + 3] = a[i + 3] + b[i + 3];
}
