import unittest

import hkxkit
from support import BENCH, CAR, FACES, TETRAHEDRON, Case

try:
    import numpy
except ImportError:
    numpy = None


@unittest.skipIf(numpy is None, "needs numpy")
class Numpy(Case):
    def test_asarray_makes_no_copy(self):
        shape = hkxkit.open(CAR).shapes[8]
        vertices = numpy.asarray(shape.vertices)
        self.assertEqual((vertices.shape, vertices.dtype, vertices.flags.writeable), ((8, 3), numpy.float64, False))
        self.assertTrue(numpy.shares_memory(vertices, numpy.asarray(shape.vertices)))
        self.assertEqual(numpy.asarray(shape.triangles).tolist(), shape.triangles.tolist())

    def test_a_model_is_changed_in_place(self):
        car = hkxkit.open(CAR)
        model = car.model()
        numpy.asarray(model.objects[8].vertices)[:, 2] += 0.05
        report = car.inject(model).report
        self.assertEqual((report.changes[0].shape, report.unchanged), ("hull_8_door_left", 9))

    def test_any_type_and_order(self):
        def built(vertices, triangles):
            return bytes(hkxkit.build(hkxkit.Object("rock", vertices, triangles), like=BENCH, kind="mesh", scale=numpy.float32(2)))

        want = built(TETRAHEDRON, FACES)
        for real, whole in (("f4", "i8"), ("f8", "u2"), (">f8", ">i4"), ("i4", "u4")):
            with self.subTest(real):
                self.assertEqual(built(numpy.array(TETRAHEDRON, real, order="F"), numpy.array(FACES, whole)), want)
        with self.assertRaisesRegex(hkxkit.BadOptionError, r"shape is \(3, 4\)"):
            built(numpy.array(TETRAHEDRON).T, FACES)
