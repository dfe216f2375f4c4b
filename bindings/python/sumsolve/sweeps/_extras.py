"""Optional dependencies."""

from importlib.util import find_spec


def require(module: str, extra: str) -> None:
    if find_spec(module) is None:
        raise ModuleNotFoundError(f"this needs {module}: install it, or sumsolve's extra [{extra}]", name=module)
