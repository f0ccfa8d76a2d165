"""The build backend that pip calls (PEP 517). It needs no Python package, and writes nothing in
the source tree."""

import base64
import hashlib
import io
import re
import shutil
import sys
import sysconfig
import tarfile
import zipfile
from pathlib import Path

from native_module import ROOT, build_native_module

if sys.version_info < (3, 11):
    raise SystemExit("orrery: the package needs Python 3.11 or later")

import tomllib  # noqa: E402

# Importing this backend has made it.
shutil.rmtree(Path(__file__).with_name("__pycache__"), ignore_errors=True)

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
VERSION = re.findall(r"project\(Orrery VERSION (\S+)", (ROOT / "CMakeLists.txt").read_text())[0]
RELEASE = f"{PROJECT['name']}-{VERSION}"
INFO_FOLDER = f"{RELEASE}.dist-info"
SOURCES = "CMakeLists.txt README.md pyproject.toml cmake parser engine builtins api python".split()


def wheel_tag() -> str:
    python = f"cp{sys.version_info.major}{sys.version_info.minor}"
    return f"{python}-{python}{sys.abiflags}-{re.sub('[-.]', '_', sysconfig.get_platform())}"


def metadata() -> bytes:
    return (f"Metadata-Version: 2.2\nName: {PROJECT['name']}\nVersion: {VERSION}\n"
            f"Summary: {PROJECT['description']}\n"
            f"Requires-Python: {PROJECT['requires-python']}\n").encode()


def info_files() -> dict[str, bytes]:
    wheel = f"Wheel-Version: 1.0\nGenerator: orrery\nRoot-Is-Purelib: false\nTag: {wheel_tag()}\n"
    return {f"{INFO_FOLDER}/METADATA": metadata(), f"{INFO_FOLDER}/WHEEL": wheel.encode()}


def record_of(files: dict[str, bytes]) -> bytes:
    def line(name: str, content: bytes) -> str:
        digest = base64.urlsafe_b64encode(hashlib.sha256(content).digest()).rstrip(b"=")
        return f"{name},sha256={digest.decode()},{len(content)}\n"

    return "".join([*map(line, files, files.values()), f"{INFO_FOLDER}/RECORD,,\n"]).encode()


def prepare_metadata_for_build_wheel(metadata_directory: str,
                                     config_settings: object = None) -> str:
    Path(metadata_directory, INFO_FOLDER).mkdir()
    for name, content in info_files().items():
        Path(metadata_directory, name).write_bytes(content)
    return INFO_FOLDER


def build_wheel(wheel_directory: str, config_settings: object = None,
                metadata_directory: str | None = None) -> str:
    files = {f"orrery/{path.name}": path.read_bytes()
             for path in sorted((ROOT / "python" / "orrery").iterdir())
             if path.suffix in (".py", ".pyi", ".typed")}
    files[f"orrery/_native{sysconfig.get_config_var('EXT_SUFFIX')}"] = build_native_module()
    files |= info_files()
    files[f"{INFO_FOLDER}/RECORD"] = record_of(files)

    wheel_name = f"{RELEASE}-{wheel_tag()}.whl"
    with zipfile.ZipFile(Path(wheel_directory, wheel_name), "w") as wheel:
        for name, content in files.items():
            entry = zipfile.ZipInfo(name)
            entry.external_attr = 0o100644 << 16
            wheel.writestr(entry, content, zipfile.ZIP_DEFLATED)
    return wheel_name


def build_sdist(sdist_directory: str, config_settings: object = None) -> str:
    archive_name = f"{RELEASE}.tar.gz"
    with tarfile.open(Path(sdist_directory, archive_name), "w:gz") as archive:
        for source in SOURCES:
            archive.add(ROOT / source, f"{RELEASE}/{source}",
                        filter=lambda entry: None if "__pycache__" in entry.name else entry)
        entry = tarfile.TarInfo(f"{RELEASE}/PKG-INFO")
        entry.size = len(metadata())
        archive.addfile(entry, io.BytesIO(metadata()))
    return archive_name
