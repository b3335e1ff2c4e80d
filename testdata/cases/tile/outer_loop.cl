float element(__global const float *matrix, int row, int col, int pitch)
{
    return matrix[row * pitch + col];
}

__kernel void nearest(__global const float *points, __global const float *centres, __global int *label,
                      int features, int clusters)
{
    size_t i = get_global_id(0);
    float best = FLT_MAX;
    int index = -1;
    for (int c = 0; c < clusters; c++) {
        float distance = 0.0f;
        for (uint f = 0; f < features; f++)
            distance += fabs(element(points, i, f, features) - element(centres, c, f, features));
        if (distance < best) {
            best = distance;
            index = c;
        }
    }
    label[i] = index;
}
