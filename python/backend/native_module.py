"""Builds the native module with CMake.

CMAKE_ARGS has more options for CMake. ORRERY_BUILD_DIR names a build folder of the same sources to
use and keep, so that what is already compiled there is not compiled again.
"""

import os
import re
import shlex
import shutil
import subprocess
import sysconfig
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PACKAGES = ("g++ cmake ninja-build pkg-config python3-dev pybind11-dev libboost-dev "
            "libboost-context-dev libgmp-dev libutf8proc-dev libfmt-dev robin-map-dev "
            "nlohmann-json3-dev libpcre2-dev libasmjit-dev")

# Larger batches than usual, since nothing is compiled twice, but enough of them for several cores.
ONE_OFF_OPTIONS = ["-DORRERY_EXECUTABLE=OFF", "-DORRERY_TESTS=OFF", "-DORRERY_INSTALL=OFF",
                   "-DORRERY_CLUSTER=OFF", "-DORRERY_WERROR=OFF",
                   "-DCMAKE_UNITY_BUILD=ON",
                   "-DCMAKE_UNITY_BUILD_BATCH_SIZE=32"]


def configure(folder: Path, options: list[str]) -> None:
    if shutil.which("ninja") and not (folder / "CMakeCache.txt").exists():
        options = ["-G", "Ninja", *options]
    command = ["cmake", "-S", str(ROOT), "-B", str(folder), *options,
               f"-DORRERY_PYTHON_HEADERS={sysconfig.get_path('include')}",
               *shlex.split(os.environ.get("CMAKE_ARGS", ""))]
    if not shutil.which("cmake") or subprocess.run(command, check=False).returncode != 0:
        # A folder that is kept must go on building without Python.
        cache = folder / "CMakeCache.txt"
        if cache.exists():
            cache.write_text(re.sub(r"(?m)^(ORRERY_PYTHON_HEADERS:\w+=).*", r"\1",
                                    cache.read_text()))
        raise SystemExit("orrery: something that the build needs is missing. On Debian, run:\n"
                         f"  apt-get install {PACKAGES}")


def build_native_module() -> bytes:
    kept = os.environ.get("ORRERY_BUILD_DIR")
    jobs = os.environ.get("CMAKE_BUILD_PARALLEL_LEVEL") or str(len(os.sched_getaffinity(0)))
    with tempfile.TemporaryDirectory(prefix="orrery-") as scratch:
        folder = Path(kept or scratch)
        configure(folder, [] if kept else ONE_OFF_OPTIONS)
        command = ["cmake", "--build", str(folder), "--parallel", jobs, "--target", "orrery_python"]
        if subprocess.run(command, check=False).returncode != 0:
            raise SystemExit("orrery: the native module could not be compiled")
        return (folder / "python" / "_native.so").read_bytes()
