"""Waits for a test runner to be imported, and only then loads its observer."""

import sys

OBSERVERS = {
    "_pytest.config": "pytest_observer",
    "unittest": "unittest_observer",
    "tox.execute.request": "tox_variables",
}


def install():
    sys.meta_path.insert(0, ImportWatcher())
    for name in OBSERVERS.keys() & sys.modules.keys():
        attach(sys.modules[name])


def attach(module):
    try:
        observer = __import__(f"{__name__}.{OBSERVERS[module.__name__]}", fromlist=["attach"])
        observer.attach(module)
    except Exception:
        pass  # An unknown version is left to its exit code.


class ImportWatcher:
    def find_spec(self, name, path=None, target=None):
        if name not in OBSERVERS:
            return None
        for finder in sys.meta_path[sys.meta_path.index(self) + 1 :]:
            spec = finder.find_spec(name, path, target) if hasattr(finder, "find_spec") else None
            if spec is not None:
                # Other kinds of loader are shared between modules.
                if type(spec.loader).__name__ in ("SourceFileLoader", "SourcelessFileLoader"):
                    attach_after_loading(spec.loader)
                return spec
        return None


def attach_after_loading(loader):
    def exec_module(module):
        del loader.exec_module
        loader.exec_module(module)
        attach(module)

    loader.exec_module = exec_module
