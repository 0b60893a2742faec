"""Functions for workers that do not have the user's source files."""

import pickle
import site
import sys
import sysconfig
from contextlib import suppress
from pathlib import Path
from types import FunctionType, ModuleType

import cloudpickle


def with_own_modules(value: object) -> bytes:
    """A pickle that holds the user's own code in full, and refers to installed packages by name."""
    known = cloudpickle.list_registry_pickle_by_value()
    own = [module for module in _own_modules() if module.__name__ not in known]
    try:
        for module in own:
            cloudpickle.register_pickle_by_value(module)
        # A module may hold what no pickle can, such as a lock. Then the workers must be able to import it.
        with suppress(TypeError, pickle.PicklingError):
            return bytes(cloudpickle.dumps(value))
    finally:
        for module in own:
            cloudpickle.unregister_pickle_by_value(module)
    try:
        return bytes(cloudpickle.dumps(value))
    except (TypeError, pickle.PicklingError) as error:
        raise TypeError(f"a function cannot be sent to the workers: {error}") from error


def is_own(module: ModuleType | None) -> bool:
    """Whether it is neither this package nor installed. A notebook's `__main__` has no file."""
    if not isinstance(module, ModuleType) or module.__name__.partition(".")[0] == "yote_engine":
        return False
    file, spec = vars(module).get("__file__") or "", vars(module).get("__spec__")
    if spec is not None and spec.origin is None and not file:
        # A package with no `__init__.py` has only folders.
        return any(not is_installed(folder) for folder in spec.submodule_search_locations or ())
    return module.__name__ == "__main__" or (file.endswith(".py") and not is_installed(file))


def is_users(value: type | FunctionType) -> bool:
    return value.__module__ not in sys.modules or is_own(sys.modules[value.__module__])


def is_installed(path: str) -> bool:
    return path.startswith(_INSTALLED) or "site-packages" in path or "dist-packages" in path


def _own_modules() -> list[ModuleType]:
    return [module for name, module in sys.modules.copy().items() if is_own(module) and module.__name__ == name]


_INSTALLED = tuple(
    str(Path(folder, "_"))[:-1]
    for folder in [sysconfig.get_path("stdlib"), *site.getsitepackages(), site.getusersitepackages()]
)
