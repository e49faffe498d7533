import shutil
import zipfile

import hkxkit
from support import Case


class Folders(Case):
    def test_from_a_game_to_a_mod(self):
        game = hkxkit.Folder("game", names="game.filelist")
        (match,) = game.find("kind=vehicle", facts=True)
        self.assertEqual((match.name, match.facts.bodies, len(game.names())), ("graphics/car.hkx", 3, 2))
        self.assertEqual(len(hkxkit.open(match).joints), 2)
        self.assertEqual(len(hkxkit.open("game/graphics/bench.hkx").shapes), len(hkxkit.open(hkxkit.find("game", "bodies=0")[0]).shapes))

        summary = game.set("body:door*.mass=40", to=self.scratch / "mod")
        self.assertEqual((len(summary.edited), summary.unmatched), (1, 1))
        packed = hkxkit.pack(self.scratch / "mod", self.scratch / "mod.zip", author="Me")
        with zipfile.ZipFile(packed.outputs[0]) as mod:
            self.assertIn(b'"Me"', mod.read("modconfig.json"))

        hkxkit.pack(self.scratch / "mod", self.scratch / "mine.fat")
        self.assertEqual(hkxkit.open(self.scratch / "mine.fat" / "graphics" / "car.hkx").bodies[2].mass, 40)
        self.assertIn("graphics/car.hkx", game.unpack(to=self.scratch / "unpacked").unpacked)

    def test_a_render_model_out_of_a_game(self):
        model = "examples/game/graphics/vehicles/car.xbg"
        (written,) = hkxkit.export_model(model, self.scratch / "car.glb").outputs
        self.assertEqual(*([len(each.triangles) for each in hkxkit.open_model(path).objects] for path in (model, written)))

    def test_a_bad_file_is_a_warning_and_a_failure_in_the_summary(self):
        shutil.copytree("gen", self.scratch / "in")
        (self.scratch / "in" / "empty.hkx").touch()
        folder = hkxkit.Folder(self.scratch / "in")
        with self.assertWarnsRegex(hkxkit.HkxWarning, "empty.hkx"):
            self.assertEqual(len(list(folder)), 3)
        with self.assertWarnsRegex(hkxkit.HkxWarning, "empty.hkx"):
            summary = folder.export(self.scratch / "out")
        self.assertEqual((summary.exported, type(summary.failures[0])), (3, hkxkit.BadFileError))
        with self.assertWarns(hkxkit.HkxWarning):
            (mended,) = folder.repair(to=self.scratch / "mended").edited
        self.assertTrue(hkxkit.open(mended.outputs[0]).verify())
        self.assertEqual(folder.census()["unreadable"], 1)
