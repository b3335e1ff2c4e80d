// Moves particles that are stored as structs of vectors' components.
typedef struct { float x, y, vx, vy; } Particle;

__kernel void particles(__global Particle *p, float dt)
{
    int i = get_global_id(0);
    p[i].vy -= 9.81f * dt;
    p[i].x += p[i].vx * dt;
    p[i].y += p[i].vy * dt;
    if (p[i].y < 0.0f)
        p[i].vy = -p[i].vy;
}
