"""Notices a runner's command that ends with no report, as under an unknown release."""

import atexit
import os
import sys

from .report import VARIABLE, quietly


def watch():
    folder = os.environ.get(VARIABLE)
    if folder:
        atexit.register(note_missed, folder, reports_in(folder), os.getpid())


def reports_in(folder):
    return [name for name in os.listdir(folder) if name.endswith(".jsonl")]


@quietly
def note_missed(folder, before, process):
    module = getattr(getattr(sys.modules["__main__"], "__spec__", None), "name", None)
    program = (module or os.path.basename(sys.argv[0])).replace(".__main__", "")
    if os.getpid() != process or len(reports_in(folder)) > len(before):
        return
    if program in ("pytest", "py.test", "unittest"):
        with open(f"{folder}/{process}.missed", "w", errors="replace") as note:
            note.write(" ".join(["python -m", program, *sys.argv[1:], os.environ.get("PYTEST_ADDOPTS", "")]))
