import concurrent.futures
import os
import subprocess
import sys
import time
import unittest
from pathlib import Path

import hkxkit
from support import CAR, Case


def is_running(pid):
    try:
        return "zombie" not in Path(f"/proc/{pid}/status").read_text()
    except OSError:
        return False


class Process(Case):
    def test_threads_share_it(self):
        car = hkxkit.open(CAR)
        with concurrent.futures.ThreadPoolExecutor(4) as pool:
            masses = list(pool.map(lambda mass: car.set(f"body:1.mass={mass}").bodies[1].mass, range(30, 50)))
        self.assertEqual([round(mass) for mass in masses], list(range(30, 50)))

    def test_after_a_shutdown_it_starts_again(self):
        car = hkxkit.open(CAR)
        hkxkit.shutdown()
        with self.assertRaisesRegex(hkxkit.Error, "open the file again"):
            car.verify()
        with self.assertRaisesRegex(hkxkit.Error, "open both again"):
            hkxkit.open(CAR).diff(car)

    def test_a_job_follows_and_cancels(self):
        seen = []
        with hkxkit.Job(seen.append):
            hkxkit.Folder("gen").census()
        self.assertEqual(seen[-1], hkxkit.Progress("files", 3, 3))

        job = hkxkit.Job(lambda _: job.cancel())
        with job, self.assertRaises(hkxkit.CancelledError):
            hkxkit.Folder("examples").export(self.scratch / "out", format="png")
        self.assertEqual(len(hkxkit.open(CAR).bodies), 3)

    @unittest.skipUnless(sys.platform == "linux", "looks at /proc")
    def test_nothing_is_left_behind(self):
        start = f"import hkxkit, os; hkxkit.open({CAR!r}).shapes[0].vertices; print(hkxkit._process.running()._child.pid, flush=True)"
        for ending in ("pass", "os.kill(os.getpid(), 9)"):
            with self.subTest(ending):
                environment = os.environ | {"TMPDIR": str(self.scratch)}
                ended = subprocess.run([sys.executable, "-X", "dev", "-c", f"{start}; {ending}"], env=environment, capture_output=True)
                self.assertEqual(ended.stderr, b"")
                give_up = time.monotonic() + 60
                while is_running(int(ended.stdout)) and time.monotonic() < give_up:
                    time.sleep(0.01)
                self.assertFalse(is_running(int(ended.stdout)))
                self.assertEqual(list(self.scratch.iterdir()), [])

    @unittest.skipUnless(sys.platform == "linux", "forks")
    def test_forked_workers_get_their_own(self):
        script = f"""
import hkxkit, multiprocessing
def mass(body):
    return hkxkit.open({CAR!r}).bodies[body].mass
car = hkxkit.open({CAR!r})
with multiprocessing.get_context("fork").Pool(2) as pool:
    print(pool.map(mass, [1, 2]), len(car.joints))
"""
        self.assertEqual(subprocess.check_output([sys.executable, "-W", "ignore", "-c", script], text=True), "[25.0, 25.0] 2\n")
