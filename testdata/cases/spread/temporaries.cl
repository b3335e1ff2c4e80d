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
