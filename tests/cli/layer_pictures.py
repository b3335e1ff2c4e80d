"""An OpenCV script that knows nothing of clopt: it finds the bright shapes of a picture."""

import sys
import time
import zlib

import cv2
import numpy

side, steps = map(int, sys.argv[1:])
picture = cv2.UMat(numpy.random.default_rng(1).integers(0, 256, (side, side, 3), numpy.uint8))
for step in range(steps + 1):
    gray = cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY)
    shapes = cv2.threshold(cv2.flip(gray, 1), 100 + step % 50, 255, cv2.THRESH_BINARY)[1]
    if step == 0:
        cv2.ocl.finish()
        start = time.perf_counter()
print(zlib.crc32(shapes.get()))
print(f"loop: {time.perf_counter() - start:.3f} s", file=sys.stderr)
