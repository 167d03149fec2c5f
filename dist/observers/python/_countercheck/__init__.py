"""Waits for a test runner to be imported, and only then loads its observer."""

import sys

OBSERVERS = {
    "_pytest.config": "pytest_observer",
    "unittest": "unittest_observer",
    "tox.execute.request": "tox_variables",
    "subprocess": "children",
}


def install():
    sys.meta_path.insert(0, ImportWatcher())
    for name in OBSERVERS.keys() & sys.modules.keys():
        attach(sys.modules[name])


def attach(module):
    try:
        if module.__name__ != "subprocess":
            __import__(f"{__name__}.missed", fromlist=["watch"]).watch()
        observer = __import__(f"{__name__}.{OBSERVERS[module.__name__]}", fromlist=["attach"])
        observer.attach(module)
    except Exception:
        pass  # An unknown version leaves no report, which is noticed.


class ImportWatcher:
    def __init__(self):
        self.searching = set()

    def find_spec(self, name, path=None, target=None):
        # Other finders may ask every finder in turn, as this one does.
        if name not in OBSERVERS or name in self.searching:
            return None
        self.searching.add(name)
        try:
            finders = (finder for finder in sys.meta_path if hasattr(finder, "find_spec"))
            spec = next(filter(None, (each.find_spec(name, path, target) for each in finders)), None)
        finally:
            self.searching.discard(name)
        # Other kinds of loader are shared between modules.
        if spec and type(spec.loader).__name__ in ("SourceFileLoader", "SourcelessFileLoader"):
            attach_after_loading(spec.loader)
        return spec


def attach_after_loading(loader):
    def exec_module(module):
        del loader.exec_module
        loader.exec_module(module)
        attach(module)

    loader.exec_module = exec_module
