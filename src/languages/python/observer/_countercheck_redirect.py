"""Makes an editable install of the checkout import the copy's code instead."""

import os
import sys


def _is_within(path, folder):
    return path == folder or path.startswith(folder + "/")


def _listed_in_pth_files():
    """Python leaves out the folders that it cannot see, and a sandbox hides the checkout."""
    for site in [entry for entry in sys.path if entry.endswith("-packages")]:
        for name in sorted(os.listdir(site) if os.path.isdir(site) else ()):
            if not name.endswith(".pth") or name.startswith("."):
                continue
            try:
                with open(os.path.join(site, name)) as listing:
                    lines = listing.read().splitlines()
            except (EnvironmentError, ValueError):
                continue
            for line in lines:
                if line.strip() and not line.startswith(("#", "import ", "import\t")):
                    yield os.path.join(site, line.rstrip())


def _finder_tables():
    """Those of setuptools, and of `editables`, which hatchling and PDM use."""
    for name, module in list(sys.modules.items()):
        if name.startswith("__editable__"):
            yield getattr(module, "MAPPING", {})
            yield getattr(module, "NAMESPACES", {})
    for finder in sys.meta_path:
        yield getattr(finder, "_redirections", {})


def redirect(checkout, copy):
    # An interpreter that lives in the checkout keeps its own library.
    prefixes = map(os.path.realpath, (sys.prefix, getattr(sys, "base_prefix", sys.prefix)))
    observer = os.path.dirname(os.path.realpath(__file__))
    kept = [copy, observer] + [each for each in prefixes if each.startswith(checkout + "/")]

    def moved(path):
        if isinstance(path, list):
            return [moved(each) for each in path]
        real = os.path.realpath(path) if path.startswith("/") else path
        if not _is_within(real, checkout) or any(_is_within(real, each) for each in kept):
            return path
        return copy + real[len(checkout) :]

    sys.path[:] = moved(sys.path)
    for path in _listed_in_pth_files():
        if moved(path) not in [path] + sys.path:
            sys.path.append(moved(path))
    for table in _finder_tables():
        table.update([(name, moved(path)) for name, path in table.items()])
