"""The add-on's tests, which Blender runs without a window."""

import math
import os
import shutil
import sys
import tempfile
import unittest
import zipfile
from pathlib import Path

import bpy
from mathutils import Matrix

sys.path.insert(0, os.path.dirname(__file__))
from support import CAR, addon, hkxkit, listed, select

objects = None


class Case(unittest.TestCase):
    def setUp(self):
        global objects
        bpy.ops.wm.read_homefile(use_empty=True)
        objects = bpy.data.objects
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.out = Path(scratch.name, "out.hkx")

    def load(self, path=CAR, **options):
        bpy.ops.hkxkit.import_file(filepath=os.path.abspath(path), **options)

    def export(self, **options):
        bpy.ops.hkxkit.export_file(filepath=str(self.out), **options)
        file = hkxkit.open(self.out, types=bpy.context.scene.hkxkit.types or ())
        self.assertTrue(file.verify())
        return file

    def assert_near(self, got, want):
        self.assertLess(math.dist(got, want), 1e-3, f"{got} is not {want}")


def top(shape):
    return max(z for *_, z in shape.vertices)


class RoundTrip(Case):
    def assert_untouched(self, path):
        self.setUp()
        self.load(path)
        bpy.ops.hkxkit.export_file(filepath=str(self.out))
        self.assertTrue(self.out.read_bytes() == Path(path).read_bytes(), listed("INFO", "WARNING"))
        self.assertIn("Nothing changed, so the file equals its source", listed("INFO"))

    def test_untouched_examples_keep_their_bytes(self):
        for path in sorted(Path("examples").glob("*.hkx")):
            if hkxkit.open(path).shapes:
                with self.subTest(path.name):
                    self.assert_untouched(path)
                    self.assertEqual(listed("WARNING"), [])

    @unittest.skipUnless(os.environ["HKX_SAMPLES"], "needs the samples")
    def test_untouched_real_files_keep_their_bytes(self):
        for name in os.environ.get("HKX_ROUND_TRIPS", "").split() or [
            "real/botw/Enemy_Golem_Fire.hkx",
            "real/darksouls3/h30_00_00_00_003501.hkx",
            "real/fallout4/FO4_skeleton.hkx",
            "real/fallout4/VltGearDoor01.hkx",
            "real/lostworld/zdlc02_misc.hkx",
            "standins/wd1/graphics/building.hkx",
            "standins/wdl/graphics/prop.hkx",
        ]:
            with self.subTest(name):
                self.assert_untouched(Path(os.environ["HKX_SAMPLES"], name))

    def test_a_second_import_and_a_saved_blend_keep_their_sources(self):
        self.load()
        self.load()
        blend = str(self.out.with_suffix(".blend"))
        bpy.ops.wm.save_as_mainfile(filepath=blend)
        bpy.ops.wm.open_mainfile(filepath=blend)
        select("body_1_door_left.001").hkxkit.mass = 31
        self.assertEqual(self.export().bodies[1].mass, 31)
        select("body_1_door_left")
        self.assertEqual(bytes(self.export()), Path(CAR).read_bytes())


class Edits(Case):
    def setUp(self):
        super().setUp()
        self.load()
        self.car = hkxkit.open(CAR)

    def test_a_shape_a_mass_and_a_hinge_arrive(self):
        roof = objects["hull_1_chassis"]
        roof.matrix_world = Matrix.Translation((0, 0, 0.1)) @ roof.matrix_world
        roof.hkxkit.surface = 9
        objects["body_1_door_left"].hkxkit.mass = 40
        objects["body_1_door_left"].hkxkit.friction = 0.9
        hinge = objects["joint_0_hinge_left"]
        hinge.matrix_world = Matrix.Translation((0, 0.1, 0)) @ hinge.matrix_world
        hinge.hkxkit.limits["angle"].low = math.radians(-90)
        objects["hull_9_door_right"].hkxkit.kind = "box"
        file = self.export()
        self.assert_near((top(file.shapes[1]), file.shapes[1].surfaces[0]), (top(self.car.shapes[1]) + 0.1, 9))
        self.assert_near((file.bodies[1].mass, file.bodies[1].friction, file.bodies[2].mass), (40, 0.9, 25))
        self.assert_near((*file.joints[0].pivot, file.joints[0].limits[0].min), (-0.89, 0.85, 0.62, -math.pi / 2))
        self.assertEqual(file.shapes[9].kind, "box")
        self.assertIn("body_1_door_left: mass: 25 -> 40", listed("INFO"))
        (warning,) = listed("WARNING")
        self.assertIn("box that is fitted around it", warning)

    def test_hidden_objects_modifiers_and_loose_points_count(self):
        roof = objects["hull_1_chassis"]
        lift = roof.modifiers.new("lift", "DISPLACE")
        lift.direction = "Z"
        lift.space = "GLOBAL"
        lift.mid_level = 0.8
        roof.hide_viewport = True
        objects["hull_0_chassis"].hide_set(True)
        door = objects["hull_8_door_left"]
        door.data.vertices.add(1)
        door.data.vertices[-1].co = door.matrix_world.inverted() @ Matrix.Translation((-0.89, 0.3, 1.3)).translation
        file = self.export()
        self.assert_near((len(file.shapes), top(file.shapes[1]), top(file.shapes[8])), (10, top(self.car.shapes[1]) + 0.2, 1.3))
        self.assertTrue(roof.hide_viewport)
        self.assertEqual(len(bpy.context.scene.collection.objects), 0)

    def test_the_buttons_add_a_part_a_body_and_a_joint(self):
        bpy.context.scene.cursor.location = (0, -2, 1.2)
        select("hull_1_chassis")
        bpy.ops.hkxkit.add_part(kind="box")
        self.assertEqual(bpy.context.view_layer.objects.active.name, "box_new_1")
        select("hull_8_door_left")
        bpy.ops.hkxkit.add_body(label="rear spoiler")
        objects["body_new_1_rear_spoiler"].hkxkit.mass = 3
        bpy.ops.hkxkit.add_joint()
        objects["joint_new_0_mount"].hkxkit.limits["angle"].high = 0.5
        for name in ("hull_8_door_left", "joint_0_hinge_left", "body_1_door_left", "joint_1_hinge_right"):
            objects.remove(objects[name])
        file = self.export()
        self.assertEqual([(body.name, body.mass) for body in file.bodies], [("chassis", 1200), ("door_right", 25), ("rear_spoiler", 3)])
        (joint,) = file.joints
        self.assert_near((joint.child, joint.parent, *joint.pivot, joint.limits[0].max), (2, 0, 0, -2, 1.2, 0.5))
        self.assertEqual([shape.kind for shape in file.shapes if shape.body == 0].count("box"), 3)

    def test_a_click_on_a_warning_selects_its_object(self):
        objects["hull_8_door_left"].scale *= 100
        select("hull_0_chassis")
        bpy.ops.hkxkit.check()
        self.assertTrue(listed("WARNING"))
        bpy.context.scene.hkxkit.active_message = 0
        self.assertEqual([obj.name for obj in bpy.context.selected_objects], ["hull_8_door_left"])
        self.assertFalse(self.out.exists())

    def test_check_lists_a_refusal_as_a_fault(self):
        objects["hull_1_chassis"].name = "my roof"
        bpy.ops.hkxkit.check()
        self.assertEqual([(m.level, m.subject) for m in bpy.context.scene.hkxkit.messages], [("ERROR", "my roof")])

    def test_hulls_for_a_render_object_go_to_the_selected_body(self):
        bpy.ops.mesh.primitive_torus_add(major_radius=0.3, minor_radius=0.08, location=(0.9, 0, 0.8))
        select("body_2_door_right", "Torus")
        bpy.ops.hkxkit.make_collision(kind="hulls", max_hulls=4)
        self.assertEqual([shape.kind for shape in self.export().shapes if shape.body == 2], ["hull"] * 5)


class Making(Case):
    def test_a_mesh_within_a_budget_for_a_donor(self):
        bpy.ops.mesh.primitive_uv_sphere_add(segments=64, ring_count=32, location=(3, 0, 0))
        objects["Sphere"].data.materials.append(bpy.data.materials.new("surface_6"))
        bpy.ops.hkxkit.make_collision(kind="mesh", max_triangles=300)
        (made,) = bpy.context.selected_objects
        self.assertTrue(200 <= len(made.data.polygons) <= 300)
        self.assertTrue(any(text.startswith(f"Triangles: 3968 before, {len(made.data.polygons)} after") for text in listed("INFO")))
        with self.assertRaisesRegex(RuntimeError, "needs a donor"):
            self.export()
        made.users_collection[0].hkxkit.source = os.path.abspath("examples/legion-bench.hkx")
        (shape,) = self.export().shapes
        self.assertEqual((shape.kind, len(shape.triangles), set(shape.surfaces)), ("mesh", len(made.data.polygons), {6}))
        self.assertAlmostEqual(max(x for x, *_ in shape.vertices), 4, delta=0.05)

    def test_a_box(self):
        bpy.ops.mesh.primitive_monkey_add()
        bpy.ops.hkxkit.make_collision(kind="box")
        self.assertEqual([(obj.name, len(obj.data.vertices)) for obj in bpy.context.selected_objects], [("box_0", 8)])


class Sources(Case):
    def test_out_of_a_game_and_into_a_mod(self):
        settings = bpy.context.scene.hkxkit
        settings.game = os.path.abspath("examples/game")
        settings.query = "graphics\\vehicles\\car.hkx"
        bpy.ops.hkxkit.find()
        self.assertEqual(len(settings.matches), 1)
        settings.names = os.path.abspath("examples/game.filelist")
        settings.query = "car bodies>1"
        bpy.ops.hkxkit.find()
        bpy.ops.hkxkit.import_match()
        objects["body_0_chassis"].hkxkit.mass = 900
        self.assertEqual(self.export(pack_mod=True, author="Me").bodies[0].mass, 900)
        with zipfile.ZipFile(self.out.with_name("out-mod.zip")) as mod:
            mod.extractall(self.out.parent / "mod")
        (index,) = (self.out.parent / "mod").rglob("*.fat")
        self.assertEqual(hkxkit.open(index / "graphics/vehicles/car.hkx").bodies[0].mass, 900)

    def test_a_skeleton_and_an_animation(self):
        self.load("gen/rig.hkx")
        self.assertEqual([len(armature.bones) for armature in bpy.data.armatures], [5])
        self.load("gen/clip.hkx", skeleton="rig.hkx")
        self.assertEqual(len(bpy.data.armatures), 2)
        self.assertTrue(bpy.data.actions)

    def test_a_source_that_changed_is_a_warning(self):
        source = shutil.copy(CAR, self.out.with_name("car.hkx"))
        self.load(source)
        Path(source).write_bytes(bytes(hkxkit.open(CAR).set("body:0.mass=5")))
        bpy.ops.hkxkit.check()
        self.assertIn("has changed since it was imported", listed("WARNING")[0])

    def test_an_error_is_a_message(self):
        def export_over_the_source():
            self.load()
            bpy.ops.hkxkit.export_file(filepath=CAR)

        for text, attempt in [
            ("no Havok data", lambda: self.load("examples/arch.obj")),
            ("can't be read", lambda: self.load("absent.hkx")),
            ("Select an object", bpy.ops.hkxkit.check),
            ("Select the render objects", bpy.ops.hkxkit.make_collision),
            ("Choose the folder", bpy.ops.hkxkit.find),
            ("inputs are never changed", export_over_the_source),
            ("fill in Path in Game", lambda: self.export(pack_mod=True)),
        ]:
            with self.subTest(text):
                with self.assertRaisesRegex(RuntimeError, text) as caught:
                    attempt()
                self.assertNotIn("Traceback", str(caught.exception))
                self.assertIn(text, listed("ERROR")[0])


class Package(Case):
    def test_it_carries_a_manifest_and_comes_off_cleanly(self):
        manifest = Path(addon.__file__).with_name("blender_manifest.toml").read_text()
        self.assertRegex(manifest, r'(?s)\nversion = "9.8.7".*platforms = \["\w+-\w+"\]')
        self.assertEqual(addon.bl_info["version"], (9, 8, 7))
        bpy.ops.preferences.addon_disable(module="hkxkit_blender")
        self.assertFalse(hasattr(bpy.context.scene, "hkxkit"))
        bpy.ops.preferences.addon_enable(module="hkxkit_blender")
        self.load()


if not unittest.main(argv=["background"], exit=False, buffer=True).result.wasSuccessful():
    raise RuntimeError("tests failed")
