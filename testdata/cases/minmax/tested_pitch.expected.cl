// Each work-item has a cell of its own only if no row is wider than the pitch.
// Rewritten by clopt: minmax.
__kernel void k(__global int *image, int width, int pitch) {
    int x = get_global_id(0), y = get_global_id(1);
    if (x < width) {
        if (pitch >= 1 && pitch >= width)
            image[y * pitch + x] = min(image[y * pitch + x], 20);
        else {
            if (image[y * pitch + x] > 20)
                image[y * pitch + x] = 20;
        }
    }
}
