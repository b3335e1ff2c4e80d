// Each body sums the pull of the others into fields of its own struct.
typedef struct { float x, y, mass, ax, ay; } body;
// Rewritten by clopt: promote.
kernel void body_fields(global body *bodies, uint count, float soft)
{
    uint i = get_global_id(0);
    if (i >= count) return;
    bodies[i].ax = 0.0f;
    bodies[i].ay = 0.0f;
    float bodies_sum = bodies[i].ax;
    float bodies_sum2 = bodies[i].ay;
    for (uint j = 0; j < count; j++) {
        if (j == i) continue;
        float dx = bodies[j].x - bodies[i].x, dy = bodies[j].y - bodies[i].y;
        float r2 = dx * dx + dy * dy + soft;
        float pull = bodies[j].mass / (r2 * sqrt(r2));
        bodies_sum += dx * pull;
        bodies_sum2 += dy * pull;
    }
    bodies[i].ax = bodies_sum;
    bodies[i].ay = bodies_sum2;
}
