"""The tests run in a folder that holds examples/ and gen/, which the Go test in test/python makes."""

import tempfile
import unittest
from pathlib import Path

CAR = "examples/wd1-car.hkx"
BENCH = "examples/wd2-bench.hkx"
CONE = "examples/wd2-cone.hkx"

TETRAHEDRON = [(0, 0, 0), (1, 0, 0), (0, 1, 0), (0, 0, 1)]
FACES = [(0, 2, 1), (0, 1, 3), (1, 2, 3), (0, 3, 2)]


class Case(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.scratch = Path(scratch.name)

    def assert_near(self, got, want):
        self.assertEqual(len(got), len(want))
        for a, b in zip(got, want, strict=True):
            self.assertAlmostEqual(a, b, places=3, msg=f"{got} is not {want}")
