// Long enough for several runs of working and spare items. Each cell counts its visits.
__kernel void visit(__global int *cells)
{
    cells[get_global_id(0)] += 1;
}
