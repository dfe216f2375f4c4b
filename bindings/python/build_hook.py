"""Puts the shared library into a wheel, with cffi's declarations for it, which are made from the C header."""

import json
import os
import re
import shutil
import subprocess
import sysconfig
import tempfile
from pathlib import Path
from typing import Any

from cffi import FFI
from hatchling.builders.hooks.plugin.interface import BuildHookInterface


def build_library(root: Path) -> Path:
    if shutil.which("cargo") is None:
        raise RuntimeError("building sumsolve from source needs Rust, but cargo is not on the PATH")
    command = ["cargo", "build", "--release", "--locked", "--lib", "--no-default-features"]
    log = subprocess.check_output([*command, "--message-format=json-render-diagnostics"], cwd=root)
    built = [message for message in map(json.loads, log.splitlines()) if message["reason"] == "compiler-artifact"]
    files = (
        Path(name) for message in built if message["target"]["name"] == "sumsolve" for name in message["filenames"]
    )
    return next(file for file in files if file.suffix in (".so", ".dylib", ".dll"))


def write_declarations(header: Path, module: Path) -> None:
    # cffi has no preprocessor, and of the directives it reads only integer constants.
    text = re.sub(r"(?s)#ifdef __cplusplus.*?#endif", "", header.read_text(encoding="utf-8"))
    ffi = FFI()
    ffi.cdef(re.sub(r"(?m)^#(?!define \w+ \d+$).*", "", text))
    ffi.set_source("sumsolve._declarations", None)  # type: ignore[arg-type, unused-ignore]
    ffi.emit_python_code(str(module))


class LibraryHook(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        root = Path(self.root)
        library = Path(os.environ.get("SUMSOLVE_LIBRARY") or build_library(root))
        self.scratch = tempfile.TemporaryDirectory()
        # An editable install imports from the source folder.
        folder = root / "bindings/python/sumsolve" if version == "editable" else Path(self.scratch.name)
        declarations, copy = folder / "_declarations.py", folder / f"libsumsolve{library.suffix}"
        write_declarations(root / "include/sumsolve.h", declarations)
        copy.unlink(missing_ok=True)
        shutil.copy(library, copy)
        if version != "editable":
            build_data["force_include"] |= {str(file): f"sumsolve/{file.name}" for file in (declarations, copy)}
        # The library does not link to Python, so one wheel serves every version.
        build_data["tag"] = "py3-none-" + re.sub(r"[-.]", "_", sysconfig.get_platform())
        build_data["pure_python"] = False
