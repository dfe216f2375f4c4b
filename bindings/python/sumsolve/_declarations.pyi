# The build makes this module from include/sumsolve.h.
from typing import Any

ffi: Any
