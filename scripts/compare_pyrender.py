"""Times Glassbox against pyrender. Run it through scripts/compare-pyrender.

Every time is that of a whole process, from start to exit, and the median of some runs that follow
one to warm the shader caches. pyrender is given the cameras that Glassbox chose.

Both drivers are printed: on a CPU the figures are fair only if they are the same Mesa.
"""

import json
import os
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

# Otherwise NumPy's idle threads spin, on the cores that pyrender draws with.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

import numpy as np

SIDE = 512


def draw(model, cameras, folder, outputs):
    """What a pyrender user would write, with the files saved on other threads as Glassbox's are."""
    os.environ.setdefault("PYOPENGL_PLATFORM", "egl")
    os.environ.setdefault("EGL_PLATFORM", "surfaceless")
    import pyrender
    import trimesh
    from OpenGL import GL
    from PIL import Image

    scene = pyrender.Scene.from_trimesh_scene(
        trimesh.load(model, force="scene"), bg_color=[0.17, 0.17, 0.18], ambient_light=[0.1] * 3
    )
    views = json.loads(Path(cameras).read_text())
    (fx, _, cx), (_, fy, cy), _ = views[0]["intrinsics"]
    lens = pyrender.IntrinsicsCamera(fx, fy, cx, cy, znear=scene.scale / 100, zfar=scene.scale * 10)
    camera = scene.add(lens)
    # Three lights that follow the camera, as Glassbox has.
    for towards, strength in [([-5, 6, 6.5], 2.0), ([8, -1, 5.5], 0.5), ([4.5, 5, -7.5], 0.7)]:
        pose = trimesh.geometry.align_vectors([0, 0, 1], towards)
        scene.add(pyrender.DirectionalLight(intensity=strength), pose=pose, parent_node=camera)

    def save(stem, color, depth):
        Image.fromarray(color).save(f"{stem}.color.png", compress_level=1)
        if "depth" in outputs:
            np.save(f"{stem}.depth.npy", depth)

    os.makedirs(folder)
    renderer = pyrender.OffscreenRenderer(SIDE, SIDE)
    with ThreadPoolExecutor() as pool:
        saves = []
        for number, view in enumerate(views):
            scene.set_pose(camera, np.array(view["world_from_camera"]) @ np.diag([1, -1, -1, 1]))
            saves.append(pool.submit(save, f"{folder}/{number:03}", *renderer.render(scene)))
        for saved in saves:
            saved.result()
    renderer._platform.make_current()
    print(GL.glGetString(GL.GL_RENDERER).decode(), GL.glGetString(GL.GL_VERSION).decode())


def run(command, output):
    """Seconds, and what it printed. `output` is removed first, so that nothing is resumed."""
    shutil.rmtree(output, ignore_errors=True)
    start = time.perf_counter()
    result = subprocess.run(list(map(str, command)), capture_output=True, text=True)
    if result.returncode:
        sys.exit(result.stderr)
    return time.perf_counter() - start, result.stdout.strip()


def our_driver(render):
    """From what Bevy logs of its adapter."""
    environment = os.environ | {"RUST_LOG": "bevy_render=info"}
    log = subprocess.run(render, env=environment, capture_output=True, text=True).stderr
    return " ".join(re.findall(r'(?:name|driver_info): "(.*?)"', log))


def median_seconds(contenders, repeats):
    """They take turns, so that a busy moment does not fall on one alone."""
    rounds = [[run(*contender)[0] for contender in contenders] for _ in range(1 + repeats)]
    return [statistics.median(seconds) for seconds in zip(*rounds[1:])]


def compare(glassbox, model, views=200, repeats=3):
    views, repeats = int(views), int(repeats)
    size = f"--size={SIDE}x{SIDE}"
    with tempfile.TemporaryDirectory() as scratch:
        ours, theirs, cameras, first = (Path(scratch, name) for name in ["a", "b", "c", "d"])
        batch = [glassbox, "batch", model, "-o", ours, size, f"--views={views}", "--show=color,depth"]
        render = [glassbox, "render", model, "-o", Path(scratch, "one.png"), size]
        pyrender = [sys.executable, __file__, "draw", model]

        run(batch, ours)
        records = [json.loads(path.read_text()) for path in sorted(ours.glob("*/*.json"))]
        cameras.write_text(json.dumps(records))
        first.write_text(json.dumps(records[:1]))
        _, their_driver = run([*pyrender, first, theirs, "color,depth"], theirs)
        drivers = {"Glassbox": our_driver(render), "pyrender": their_driver}
        our_depth, their_depth = (np.load(min(out.rglob("*.npy"))) for out in [ours, theirs])
        drawn = (our_depth > 0) | (their_depth > 0)
        agreement = np.isclose(our_depth, their_depth, rtol=0.01)[drawn].mean()

        many = [(batch, ours), ([*pyrender, cameras, theirs, "color,depth"], theirs)]
        one = [(render, ours), ([*pyrender, first, theirs, "color"], theirs)]
        many, one = median_seconds(many, repeats), median_seconds(one, repeats)

    print(f"{Path(model).name}, {SIDE}x{SIDE}, 4 samples a pixel, {os.cpu_count()} cores")
    for name, driver in drivers.items():
        print(f"{name}'s driver: {driver}")
    if len(set(re.findall(r"Mesa (\d+\.\d+)", " ".join(drivers.values())))) > 1:
        print("These are different versions of Mesa, so the comparison is not a fair one.")
    print(f"The depths agree to 1% in {agreement:.1%} of the pixels that either drew.\n")
    print(f"{'':42}{'Glassbox':>10}{'pyrender':>10}{'Speed-up':>10}")
    for label, figures, seconds in [
        (f"Images a second, over {views} views", [views / taken for taken in many], many),
        ("Seconds for one picture, start to exit", one, one),
    ]:
        print(f"{label:42}{figures[0]:10.2f}{figures[1]:10.2f}{seconds[1] / seconds[0]:9.2f}x")


if __name__ == "__main__":
    {"draw": draw, "compare": compare}[sys.argv[1]](*sys.argv[2:])
