import contextlib
import os
from pathlib import Path

import hkxkit
from support import BENCH, CAR, CONE, FACES, TETRAHEDRON, Case


class Facts(Case):
    def test_bodies_joints_and_shapes(self):
        car = hkxkit.open(Path(CAR))
        self.assertEqual((car.bodies[1].name, car.bodies[1].mass, car.bodies[1].motion), ("door_left", 25, "dynamic"))
        self.assert_near(map_abs(car.joints[0].pivot), (0.89, 0.75, 0.62))
        self.assertEqual((car.joints[0].child, car.joints[0].limits[0].name), (1, "angle"))
        door = car.shapes[8]
        self.assertEqual((door.name, door.vertices.shape, door.triangles.shape), ("hull_8_door_left", (8, 3), (12, 3)))
        self.assertEqual(door.surfaces.tolist(), [2] * 12)
        self.assertEqual(door.vertices[-1], tuple(door.vertices.tolist()[7]))
        self.assertIsNone(car.nodes[0].parent)
        self.assertEqual(car.info()["game"], "Watch Dogs")

    def test_any_field(self):
        car = hkxkit.open(CAR)
        path = "root.@0x10.rigidBodies[1].material.friction"
        self.assertEqual(car.set(f"{path}=0.25").get(path), 0.25)
        self.assertEqual(car.get()["formatVersion"], 1)

    def test_bytes(self):
        data = Path(CAR).read_bytes()
        self.assertEqual(bytes(hkxkit.parse(data)), data)

    def test_paths_follow_the_working_folder(self):
        hkxkit.open(CAR).save(self.scratch / "tür.hkx")
        with contextlib.ExitStack() as stack:
            stack.callback(os.chdir, os.getcwd())
            os.chdir(self.scratch)
            self.assertEqual(len(hkxkit.open("tür.hkx").bodies), 3)

    def test_a_skeleton_and_its_clip(self):
        rig = hkxkit.open("gen/rig.hkx")
        self.assertIsNone(rig.skeletons[0].bones[0].parent)
        (clip,) = hkxkit.open("gen/clip.hkx").clips
        self.assertEqual((clip.codec, len(clip.sample(0.1).tracks)), ("spline", clip.tracks))
        player = clip.play(rig)
        self.assertEqual(player.skeleton, rig.skeletons[0])
        self.assertNotEqual(player.pose(0).world, player.pose(clip.duration / 2).world)
        self.assertEqual(clip.play(root_motion=False).pose(clip.duration).root.translation, (0, 0, 0))
        written = hkxkit.open("gen/clip.hkx").export(self.scratch / "clip.glb", skeleton=rig, fps=10)
        self.assertIn(b'"animations"', Path(written.outputs[0]).read_bytes())


def map_abs(vector):
    return [abs(x) for x in vector]


class Edits(Case):
    def test_set_and_save(self):
        car = hkxkit.open(CAR)
        heavy = car.set("body:door_left.mass=40")
        heavy.save(self.scratch / "new" / "car.hkx")
        self.assertEqual(hkxkit.open(self.scratch / "new" / "car.hkx").bodies[1].mass, 40)
        self.assertEqual((car.bodies[1].mass, heavy.report.changes[0].detail), (25, "25 -> 40"))
        self.assertEqual((len(car.diff(heavy)), car.diff(car)), (1, []))

    def test_an_untouched_export_goes_back_unchanged(self):
        car = hkxkit.open(CAR)
        (model,) = car.export(self.scratch / "car.glb").outputs
        for source in (model, Path(model).read_bytes(), car.model(), hkxkit.open_model(model)):
            with self.assertWarnsRegex(hkxkit.HkxWarning, "nothing changed"):
                self.assertEqual(car.inject(source).to_bytes(), car.to_bytes())

    def test_inject_from_lists(self):
        car = hkxkit.open(CAR)
        door = car.shapes[8]
        edited = car.inject(hkxkit.Object(door.name, [(x, y, z + 0.05) for x, y, z in door.vertices]))
        self.assertAlmostEqual(max(z for *_, z in edited.shapes[8].vertices), max(z for *_, z in door.vertices) + 0.05, places=4)

    def test_build_from_arrays_and_files(self):
        rock = hkxkit.Object("rock", TETRAHEDRON, FACES, ["Stone"])
        built = hkxkit.build(rock, like=BENCH, kind="mesh", surfaces={"Stone": 7})
        self.assertEqual((built.shapes[0].kind, built.shapes[0].surfaces.tolist()), ("mesh", [7] * 4))
        self.assert_near(sorted(built.shapes[0].vertices)[1], (0, 0, 1))
        self.assertTrue(built.verify())
        self.assertLess(hkxkit.build("examples/arch.obj", like=hkxkit.open(BENCH), kind="mesh").report.largest_distance, 0.001)
        self.assertEqual(hkxkit.build(rock, like=CONE, kind="hull", mass=12).bodies[0].mass, 12)

    def test_transform_and_remove(self):
        car = hkxkit.open(CAR)
        x, y, z = car.joints[0].pivot
        moved = car.transform(scale=2, rotate={"z": 90}, move=(0, 0, 1))
        self.assert_near(moved.joints[0].pivot, (-2 * y, 2 * x, 2 * z + 1))
        self.assertAlmostEqual(moved.bodies[1].mass, 200, places=2)
        self.assertEqual([body.name for body in car.remove("door_left").bodies], ["chassis", "door_right"])

    def test_verify_and_repair(self):
        stale = hkxkit.open("gen/stale.hkx")
        self.assertFalse(stale.verify())
        self.assertEqual(stale.verify().findings[0].rule, "containment")
        self.assertTrue(stale.repair().verify())


class Failures(Case):
    def test_kinds(self):
        car = hkxkit.open(CAR)
        (self.scratch / "taken.hkx").touch()
        for exception, text, attempt in [
            (FileNotFoundError, "absent.hkx: can't be read", lambda: hkxkit.open("absent.hkx")),
            (hkxkit.BadFileError, "no Havok data", lambda: hkxkit.open("examples/arch.obj")),
            (hkxkit.BadFileError, "damaged", lambda: hkxkit.parse(bytes(car)[:1000])),
            (FileExistsError, "the option overwrite", lambda: car.save(self.scratch / "taken.hkx")),
            (hkxkit.RefusedError, "inputs are never changed", lambda: car.save(CAR, overwrite=True)),
            (LookupError, "absent", lambda: car.set("body:absent.mass=1")),
            (ValueError, "PATH=VALUE", lambda: car.set("mass")),
            (ValueError, "scale", lambda: car.transform(scale=0)),
            (ValueError, "scale can't be this string; give a number", lambda: car.transform(scale="big")),
            (ValueError, "use hkxkit.parse", lambda: hkxkit.open(bytes(car))),
            (ValueError, "finite", lambda: car.transform(scale=float("nan"))),
            (ValueError, "rows of 3 numbers", lambda: car.inject(hkxkit.Object("hull_8", [(0, 0)]))),
            (ValueError, "whole numbers", lambda: car.inject(hkxkit.Object("hull_8", TETRAHEDRON, [(0, 1, -1)]))),
            (hkxkit.BadFileError, "names vertex 9", lambda: car.inject(hkxkit.Object("hull_8", TETRAHEDRON, [(0, 1, 9)]))),
        ]:
            with self.subTest(text), self.assertRaisesRegex(exception, text) as caught:
                attempt()
            self.assertIsInstance(caught.exception, hkxkit.Error)
            self.assertIn(text, str(caught.exception))

    def test_a_warning_points_at_the_callers_line(self):
        car = hkxkit.open(CAR)
        with self.assertWarns(hkxkit.HkxWarning) as caught:
            car.inject(car.model())
        self.assertEqual(caught.filename, __file__)
