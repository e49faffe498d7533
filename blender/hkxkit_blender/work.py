"""Operators whose work runs beside Blender, can be cancelled, and ends in a message rather than a traceback."""

import concurrent.futures
from collections.abc import Callable
from typing import Any

import bpy

from . import messages, selection
from .library import hkxkit

_TICK_SECONDS = 0.1

# One at a time, so that the panel's one button cancels it.
_job: hkxkit.Job | None = None
_title = ""


class UserError(Exception):
    """Something that the user can mend. Its text says how."""


def status() -> str:
    """Returns what is running and how far it has come, or nothing."""
    if _job is None:
        return ""
    now = _job.progress
    if now is None:
        return f"{_title}…"
    return f"{_title}: {now.stage} {now.done}" + (f" of {now.total}" if now.total else "")


def cancel() -> None:
    if _job is not None:
        _job.cancel()


class Guarded(bpy.types.Operator):
    def guarded(self, context: Any, step: Callable[[], set[str]]) -> set[str]:
        try:
            return step()
        except hkxkit.CancelledError:
            self.report({"INFO"}, "Cancelled")
        except (hkxkit.Error, UserError, OSError) as error:
            self.fail(context, str(error))
        except Exception as error:
            self.fail(context, f"hkxkit itself failed ({type(error).__name__}: {error}); please report that")
        return {"CANCELLED"}

    def fail(self, context: Any, text: str) -> None:
        collection = selection.current_collision(context)
        objects = [] if collection is None else selection.members(context.scene, collection)
        messages.show(context.scene, [messages.Message(messages.ERROR, text)], objects)
        self.report({"ERROR"}, text)


class Work(Guarded):
    """A subclass has start and finish. From a script, or without a window, the work is done before the call returns."""

    def start(self, context: Any) -> Callable[[], Any]:
        """Reads what it needs of Blender, and returns the work. That runs in another thread, and must not touch Blender."""
        raise NotImplementedError

    def finish(self, context: Any, result: Any) -> None:
        raise NotImplementedError

    @classmethod
    def poll(cls, context: Any) -> bool:
        return _job is None

    def execute(self, context: Any) -> set[str]:
        return self.guarded(context, lambda: self._begin(context))

    def modal(self, context: Any, event: Any) -> set[str]:
        if event.type == "ESC" and event.value == "PRESS":
            cancel()
            return {"RUNNING_MODAL"}
        if not self._future.done():
            _redraw(context)
            return {"PASS_THROUGH"}
        self._end(context)
        return self.guarded(context, lambda: self._complete(context, self._future.result()))

    def cancel(self, context: Any) -> None:
        """Blender calls this when the file closes, and when a dialog is left before any work began."""
        if hasattr(self, "_timer"):
            cancel()
            self._end(context)

    def _begin(self, context: Any) -> set[str]:
        global _job, _title
        work = self.start(context)
        if bpy.app.background or not self.options.is_invoke:
            return self._complete(context, work())
        job = _job = hkxkit.Job()
        _title = self.bl_label

        def work_in_job() -> Any:
            with job:
                return work()

        worker = concurrent.futures.ThreadPoolExecutor(1)
        self._future = worker.submit(work_in_job)
        worker.shutdown(wait=False)
        self._timer = context.window_manager.event_timer_add(_TICK_SECONDS, window=context.window)
        context.window_manager.modal_handler_add(self)
        return {"RUNNING_MODAL"}

    def _complete(self, context: Any, result: Any) -> set[str]:
        self.finish(context, result)
        return {"FINISHED"}

    def _end(self, context: Any) -> None:
        global _job
        _job = None
        context.window_manager.event_timer_remove(self._timer)
        _redraw(context)


def _redraw(context: Any) -> None:
    if context.workspace is not None:
        context.workspace.status_text_set(status() + "  (Esc cancels)" if _job is not None else None)
    for window in context.window_manager.windows:
        for area in window.screen.areas:
            for region in area.regions:
                if area.type == "VIEW_3D" and region.type == "UI":
                    region.tag_redraw()


class Cancel(bpy.types.Operator):
    """Stop the work that is running"""

    bl_idname = "hkxkit.cancel"
    bl_label = "Cancel"

    def execute(self, context: Any) -> set[str]:
        cancel()
        return {"FINISHED"}
