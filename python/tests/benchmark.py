"""Prints the seconds that one piece of work takes. The Go benchmark in test/python runs it."""

import shutil
import sys
import time
from pathlib import Path

import hkxkit
import numpy

FILES = 1000
SIDE = 708  # squares along a terrain of a million triangles


def prepare():
    examples = sorted(Path("examples").glob("*.hkx"))
    Path("small").mkdir()
    for number in range(FILES):
        shutil.copy(examples[number % len(examples)], f"small/{number}.hkx")
    x, y = numpy.meshgrid(numpy.arange(SIDE + 1) / 4, numpy.arange(SIDE + 1) / 4)
    vertices = numpy.column_stack([x.ravel(), y.ravel(), (numpy.sin(x) * numpy.cos(y)).ravel()])
    a = (numpy.arange(SIDE)[:, None] * (SIDE + 1) + numpy.arange(SIDE)).ravel()
    b, c, d = a + 1, a + SIDE + 2, a + SIDE + 1
    triangles = numpy.concatenate([numpy.column_stack([a, b, c]), numpy.column_stack([a, c, d])])
    hkxkit.build(hkxkit.Object("terrain", vertices, triangles), like="examples/wd2-bench.hkx", kind="mesh").save("terrain.hkx")


def thousand_files():
    facts = 0
    for number in range(FILES):
        file = hkxkit.open(f"small/{number}.hkx")
        facts += len(file.bodies) + len(file.shapes) + len(file.joints) + file.info()["counts"]["triangles"]
    assert facts > FILES


def million_triangles():
    (shape,) = hkxkit.open("terrain.hkx").shapes
    assert numpy.asarray(shape.vertices)[:, 2].max() > 0.9
    assert len(numpy.asarray(shape.triangles)) >= 1_000_000


if __name__ == "__main__":
    work = {"prepare": prepare, "thousand-files": thousand_files, "million-triangles": million_triangles}[sys.argv[1]]
    start = time.perf_counter()
    work()
    print(time.perf_counter() - start)
