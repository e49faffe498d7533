"""Covers the mesh on standard input with at most sys.argv[1] hulls by CoACD, and prints them with the time that took."""

import json
import sys
import time

import coacd
import numpy as np


def main() -> None:
    given = json.load(sys.stdin)
    vertices = np.array([[v["X"], v["Y"], v["Z"]] for v in given["Vertices"]])
    mesh = coacd.Mesh(vertices, np.array(given["Triangles"]))
    coacd.set_log_level("off")
    start = time.process_time()
    parts = coacd.run_coacd(mesh, max_convex_hull=int(sys.argv[1]))
    seconds = time.process_time() - start
    hulls = [[{"X": x, "Y": y, "Z": z} for x, y, z in corners.tolist()] for corners, _ in parts]
    json.dump({"Hulls": hulls, "Seconds": seconds}, sys.stdout)


if __name__ == "__main__":
    main()
