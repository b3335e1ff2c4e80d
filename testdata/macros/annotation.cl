kernel void twice(global float *v, int n) {
    CHECK(n > 0);
    v[get_global_id(0)] *= 2.0f;
}
