__kernel void visit(__global int *cells)
{
    cells[get_global_id(1) * 4 + get_global_id(0)] += 1;
}
