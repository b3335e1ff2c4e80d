"""Small kernels and their launch files, for the tests that need a device."""

from support import CommandTest

SCALE = """\
__kernel void scale(__global const int* in, __global int* out, int factor)
{
    int i = get_global_id(0);
    out[i] = in[i] * factor + 1;
}
"""


def scale_launch(size=64, **changes):
    return {"source": "scale.cl", "kernel": "scale", "global": [size],
            "args": [{"name": "in", "type": "int", "count": size, "fill": "index"},
                     {"name": "out", "type": "int", "count": size, "fill": "zero"},
                     {"name": "factor", "type": "int", "value": 3}], **changes}


class DeviceTest(CommandTest):
    """Runs on PoCL, and fails where there is none."""

    def on_device(self, command, *arguments, **options):
        return self.clopt(command, *arguments, "--device", "PoCL", **options)

    def write_scale(self, size=64, **changes):
        self.write("scale.cl", SCALE)
        return self.write("scale.json", scale_launch(size, **changes))
