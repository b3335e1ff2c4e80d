"""An OpenCV script that knows nothing of clopt: it cuts the mid-tones out of a picture."""

import sys
import time
import zlib

import cv2
import numpy

side, steps = map(int, sys.argv[1:])
picture = cv2.UMat(numpy.random.default_rng(1).integers(0, 256, (side, side), numpy.uint8))
for step in range(steps + 1):
    mask = cv2.erode(cv2.inRange(picture, 20 + step % 10, 230), numpy.ones((3, 3), numpy.uint8))
    shapes = cv2.bitwise_and(picture, mask)
    if step == 0:
        cv2.ocl.finish()
        start = time.process_time()
print(zlib.crc32(shapes.get()))
print(f"loop: {time.process_time() - start:.3f} s of CPU time", file=sys.stderr)
