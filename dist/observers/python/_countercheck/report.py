"""The report of one start of a runner. See src/languages/shared/observer/README.md.

Tests mock `os`, `open` and `json` while outcomes come in, so functions are bound on import, the
file stays open, and paths are handled as text.
"""

import os
from io import FileIO
from json import dumps, loads
from os import getpid
from posixpath import normpath
from time import time

VARIABLE = "COUNTERCHECK_REPORTS"
# This only bounds the file. The engine masks a message, and then cuts it shorter.
MESSAGE_LIMIT = 2048


def quietly(function):
    """A fault in an observer must not reach the runner."""

    def guarded(*args):
        try:
            return function(*args)
        except Exception:
            return None

    return guarded


class Settings:
    def __init__(self, root, select, keep_going=False, is_marked=False, traces_reads=False):
        self.root = root
        self.select = select
        self.keep_going = keep_going
        self.is_marked = is_marked
        self.traces_reads = traces_reads
        self.prefixes = (root + "/", os.path.realpath(root) + "/")
        self.selected_tests = frozenset(select["tests"] if select else ())
        self.spared_tests = frozenset(select.get("spared", ()) if select else ())

    def relative(self, text):
        for prefix in self.prefixes:
            text = text.replace(prefix, "")
        return text

    def file(self, path):
        """None for a path outside the copy."""
        path = normpath(path)
        inside = (path[len(prefix) :] for prefix in self.prefixes if path.startswith(prefix))
        return next(inside, None)

    def is_planted(self, test_id):
        return any(word in test_id for word in self.select["words"])

    def is_selected(self, test_id, file):
        if not self.select["words"] and not self.selected_tests:
            return file in self.select["files"] and self.relative(test_id) not in self.spared_tests
        return self.is_planted(test_id) or self.relative(test_id) in self.selected_tests


class Report:
    """While one is open, no other runner in this process or its children is observed."""

    current = None

    @classmethod
    @quietly
    def claim(cls):
        folder = os.environ.get(VARIABLE)
        if cls.current or not folder:
            return None
        with FileIO(folder + "/settings.json") as stored:
            settings = loads(stored.read())
        values = (settings[name] for name in ("root", "select", "keepGoing", "isMarked"))
        cls.current = cls(folder, Settings(*values, settings.get("tracesReads")))
        del os.environ[VARIABLE]
        return cls.current

    def __init__(self, folder, settings):
        self.folder = folder
        self.settings = settings
        self.pid = getpid()
        self.file = None
        self.tests = 0
        self.has_failure = False

    @quietly
    def start(self, runner):
        name = f"{int(time() * 1000)}-{os.urandom(6).hex()}.jsonl"
        self.file = FileIO(f"{self.folder}/{name}", "a")
        self.write({"event": "start", "runner": runner})

    def test(self, test_id, outcome, file=None, line=None, message=None):
        self.tests += 1
        self.has_failure |= outcome == "failed"
        self.write_about({"event": "test", "id": test_id, "outcome": outcome}, file, line, message)

    def error(self, error_id, file=None, line=None, message=None):
        self.has_failure = True
        self.write_about({"event": "error", "id": error_id}, file, line, message)

    def loaded(self, file):
        if file:
            self.write({"event": "loaded", "file": file})

    def deselected(self, test_id, file):
        self.write_about({"event": "deselected", "id": test_id}, file, None, None)

    def end(self, stopped_early=False):
        self.write({"event": "end", "tests": self.tests, "stoppedEarly": bool(stopped_early)})

    @quietly
    def discard(self):
        os.remove(self.file.name)

    @quietly
    def release(self):
        """Without an `end` before it, this leaves the report cut off."""
        if Report.current is not self or getpid() != self.pid:
            return
        Report.current = None
        os.environ[VARIABLE] = self.folder
        if self.file:
            self.file.close()

    def write_about(self, event, file, line, message):
        details = {"file": file, "line": line, "message": message and message[:MESSAGE_LIMIT]}
        self.write({**event, **{key: value for key, value in details.items() if value}})

    @quietly
    def write(self, event):
        # A test may fork, and its child may run on into the runner.
        if self.file and getpid() == self.pid:
            self.file.write(dumps(event).encode() + b"\n")
