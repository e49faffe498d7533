"""What only a window can show: work beside Blender, Esc, undo, and that the panel draws. With $HKX_PICTURE it saves the manual's."""

import os
import sys
import threading
import time
import traceback

import bpy
from mathutils import Euler

sys.path.insert(0, os.path.dirname(__file__))
from support import CAR, addon, hkxkit, listed, select

GIVE_UP_SECONDS = 300


def view():
    window = bpy.context.window_manager.windows[0]
    area = next(area for area in window.screen.areas if area.type == "VIEW_3D")
    return window, area, next(region for region in area.regions if region.type == "WINDOW")


def in_view():
    window, area, region = view()
    return bpy.context.temp_override(window=window, area=area, region=region)


def press(key, **where):
    for value in ("PRESS", "RELEASE"):
        view()[0].event_simulate(key, value, **where)


def until_idle():
    while addon.work.status():
        yield


def click(operator, **properties):
    with in_view():
        assert operator("INVOKE_DEFAULT", True, **properties) == {"RUNNING_MODAL"}


def open_the_panel():
    """Blender 3.4 has no call that chooses a tab, so this clicks down the tabs until ours is drawn."""
    drawn = []
    addon.panel.FilePanel.append(lambda *_: drawn.append(True))
    area = view()[1]
    area.spaces.active.show_region_ui = True
    for offset in range(20, 400, 12):
        yield from range(3)
        if drawn:
            return
        sidebar = next(region for region in area.regions if region.type == "UI")
        where = {"x": sidebar.x + sidebar.width - 10, "y": sidebar.y + sidebar.height - offset}
        view()[0].event_simulate("MOUSEMOVE", "NOTHING", **where)
        press("LEFTMOUSE", **where)
    raise AssertionError("the panel was never drawn")


def steps():
    for obj in list(bpy.data.objects):
        bpy.data.objects.remove(obj)
    with in_view():
        bpy.ops.ed.undo_push(message="Empty")
    yield from open_the_panel()

    click(bpy.ops.hkxkit.import_file, filepath=CAR)
    yield from until_idle()
    assert "hull_8_door_left" in bpy.data.objects
    with in_view():
        bpy.ops.ed.undo()
    assert len(bpy.data.objects) == 0
    with in_view():
        bpy.ops.ed.redo()
    assert bpy.data.objects["body_1_door_left"].hkxkit.mass == 25

    # The work is held up until Esc has come through, which it couldn't if Blender were frozen.
    may_go_on = threading.Event()
    build = hkxkit.build
    hkxkit.build = lambda *sources, **options: may_go_on.wait() and build(*sources, **options)
    with in_view():
        bpy.ops.mesh.primitive_torus_add()
    count = len(bpy.data.objects)
    click(bpy.ops.hkxkit.make_collision, kind="hulls")
    yield from range(3)
    press("ESC")
    while not addon.work._job.cancelled:
        yield
    may_go_on.set()
    yield from until_idle()
    assert len(bpy.data.objects) == count
    bpy.data.objects.remove(bpy.data.objects["Torus"])

    scene = bpy.context.scene.hkxkit
    scene.game = os.path.abspath("examples/game")
    scene.names = os.path.abspath("examples/game.filelist")
    click(bpy.ops.hkxkit.find)
    yield from until_idle()
    assert len(scene.matches) >= 3
    for name in ("joint_0_hinge_left", "body_0_chassis", "hull_8_door_left"):
        select(name)
        yield from range(2)
    bpy.data.objects["body_1_door_left"].hkxkit.mass = 40
    bpy.data.objects["hull_8_door_left"].hkxkit.surface = 7
    click(bpy.ops.hkxkit.check)
    yield from until_idle()
    assert len(listed("INFO")) == 2, listed("INFO", "WARNING", "ERROR")

    if "HKX_PICTURE" in os.environ:
        yield from take_the_picture()

    click(bpy.ops.hkxkit.export_file)
    yield from range(10)
    press("ESC")


def take_the_picture():
    scene = bpy.context.scene.hkxkit
    scene.game = os.path.relpath(scene.game)
    scene.names = os.path.relpath(scene.names)
    collision = bpy.data.collections["wd1-car.hkx"].hkxkit
    collision.source = os.path.relpath(collision.source)
    camera = view()[1].spaces.active.region_3d
    camera.view_rotation = Euler((1.2, 0, -2.1)).to_quaternion()
    camera.view_location = (0, -0.6, 0.6)
    camera.view_distance = 9
    view()[0].event_simulate("MOUSEMOVE", "NOTHING", x=300, y=200)
    yield from range(10)
    with in_view():
        bpy.ops.screen.screenshot(filepath=os.environ["HKX_PICTURE"])


def tick(running=steps(), give_up=time.monotonic() + GIVE_UP_SECONDS):  # noqa: B008 - the defaults hold the timer's state
    try:
        assert time.monotonic() < give_up
        next(running)
        return 0.05
    except StopIteration:
        print("every step passed", flush=True)
    except Exception:
        traceback.print_exc()
    hkxkit.shutdown()
    os._exit(0)


bpy.context.preferences.view.show_splash = False
bpy.app.timers.register(tick, first_interval=0.5, persistent=True)
