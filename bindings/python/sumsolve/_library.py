"""The loaded C library."""

import sys
from pathlib import Path
from typing import Any, TypeAlias

from ._declarations import ffi as ffi

#: A pointer, struct or function of cffi's.
C: TypeAlias = Any

_SUFFIX = {"darwin": ".dylib", "win32": ".dll"}.get(sys.platform, ".so")

lib: C = ffi.dlopen(str(Path(__file__).with_name(f"libsumsolve{_SUFFIX}")))
