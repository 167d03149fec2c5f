"""Writes down which of the project's files each test file imports and reads.

See src/languages/shared/observer/README.md. An audit hook sees files being opened. Python tells
nobody of an import that its cache answers, so imports are read from the source at the end.
"""

import os
import re
import sys
from importlib import _bootstrap
from importlib.util import resolve_name
from io import FileIO
from json import dumps
from os import getcwd, stat
from posixpath import dirname, join
from stat import S_ISREG
from time import time
from weakref import WeakSet

from pluggy import HookimplMarker

from .calls import Calls
from .report import quietly

hookimpl = HookimplMarker("pytest")

EVERY_TEST = ""
ANYTHING = "*"
STARTS_PROCESS = frozenset(
    "subprocess.Popen os.system os.exec os.fork os.forkpty os.posix_spawn os.spawn".split()
)
WATCHED = STARTS_PROCESS | {"open", "socket.bind", "socket.connect", "sqlite3.connect"}
ASKS_VERSION = re.compile(r"--?version|-V")
NOT_OWN = re.compile(r"(^|/)(site-packages|__pycache__|\.pytest_cache|\.hypothesis)/")
LIBRARY = re.compile(r"/(site|dist)-packages/")
LOADS_OR_QUOTES = re.compile(r"^<frozen importlib|/python[\d.]+t?/(traceback|(_py_)?warnings)\.py$")
IMPORT = re.compile(r"(?:\bfrom[ \t]+([.\w]+)[ \t]*)?\bimport\b[ \t]*(\([^)]*\)|(?:\\\n|[^\n])*)")
COMMENT = re.compile(r"#.*")
NAME = re.compile(r"[\w.]+")
QUOTED_NAME = re.compile(r"""["'](\w+(?:\.\w+)+)["':]""")
COMPUTED_IMPORT = re.compile(
    r"\b(import_module|__import__|importorskip|runpy|spec_from_file_location|multiprocessing"
    r"|ProcessPoolExecutor|sys\.modules)\b"
)


def prefixes(name):
    parts = name.split(".")
    return [".".join(parts[:end]) for end in range(1, len(parts) + 1)]


def imported_names(source, package):
    """Errs towards more: a name in a comment or a string counts too, as `mock.patch` takes one."""
    for origin, rest in IMPORT.findall(source):
        if origin.startswith("."):
            dots = len(origin) - len(origin.lstrip("."))
            origin = f"{package.rsplit('.', dots - 1)[0]}.{origin[dots:]}".strip(".")
        yield origin
        for name in NAME.findall(COMMENT.sub("", rest)):
            yield f"{origin}.{name}" if origin else name
    yield from QUOTED_NAME.findall(source)


def place_of(address):
    """A port, or the path of a socket."""
    return address[1] if isinstance(address, tuple) else address


@quietly
def place_served(server):
    return place_of(server.getsockname())


class Tracer:
    def __init__(self, settings, folder, id_of):
        self.settings = settings
        self.folder = folder
        self.started_at = time()
        self.links = set()
        self.tests = set()
        self.running = self.collecting = None
        self.servers = WeakSet()
        self.imported_by_name = set()
        self.is_muted = False
        self.loaded_early = set()
        self.calls = quietly(Calls)(self.own, id_of)
        hear = self.hear

        # This is called for every audited event, of which there are very many.
        def audit(event, args):
            if event in WATCHED:
                hear(event, args)

        sys.addaudithook(audit)
        self.watch_imports_by_name()

    @quietly
    def watch_imports_by_name(self):
        """`import_module` makes this check first. Unlike a wrapper, it is not on the import's stack."""
        check = _bootstrap._sanity_check

        def note_and_check(name, package, level):
            check(name, package, level)
            if self.running:
                self.note_import(name, package, level)

        _bootstrap._sanity_check = note_and_check

    @quietly
    def note_import(self, name, package, level):
        self.imported_by_name.add((self.running, resolve_name("." * level + name, package)))

    def own(self, path):
        file = self.settings.file(path)
        return None if not file or NOT_OWN.search(file) else file

    @quietly
    def hear(self, event, args):
        if self.is_muted:
            return
        if event == "socket.bind":
            self.servers.add(args[0])
        elif event == "socket.connect":
            if place_of(args[1]) not in map(place_served, list(self.servers)):
                self.use(ANYTHING)
        elif event == "subprocess.Popen" and self.is_probe(*args):
            return
        elif event in STARTS_PROCESS:
            self.use(ANYTHING)
        else:
            path = join(getcwd(), os.fsdecode(args[0]))
            if self.own(path):
                found = stat(path)
                if S_ISREG(found.st_mode) and found.st_ctime <= self.started_at:
                    self.use(self.own(os.path.realpath(path)))

    @quietly
    def is_probe(self, program, words, _folder, env):
        """A tool that is missing, or only tells its version, runs none of the project's code."""
        if env is not None or ("/" in program and not program.startswith("/")):
            return False
        # Tests mock the functions that `shutil.which` calls.
        places = (join(folder, program) for folder in os.environ["PATH"].split(":"))
        found = next(filter(quietly(stat), places), None)
        if not found:
            return "/" not in program
        if len(words) != 2 or not ASKS_VERSION.fullmatch(words[1]) or self.own(found):
            return False
        with FileIO(found) as file:
            return file.read(2) != b"#!"

    def use(self, file):
        """The caller is linked too, since it may keep what it read for later tests.

        A library, such as a template engine, may keep a data file for any other caller.
        """
        frame, caller, uses_library = sys._getframe(), None, False
        while frame and not caller:
            name = frame.f_code.co_filename
            if file.endswith(".py") and LOADS_OR_QUOTES.search(name):
                return
            uses_library = uses_library or LIBRARY.search(name)
            frame, caller = frame.f_back, self.own(name)
        if not caller and file.endswith(".py"):
            return  # The runner quotes the source of a failure or a warning.
        if self.calls and (file == ANYTHING or file.endswith(".py")):
            need = file if file == ANYTHING else f"{file}:{ANYTHING}"
            if self.collecting:
                self.calls.credit(self.collecting, [need])
            else:
                self.calls.noted.add(need)
        if uses_library and file != ANYTHING and not file.endswith(".py"):
            self.links.add((EVERY_TEST, file))
        shared = self.running if file == ANYTHING else EVERY_TEST
        self.links.update((user, file) for user in (caller or shared, self.running) if user != file)

    def pytest_sessionstart(self):
        self.loaded_early = set(sys.modules)

    @hookimpl(hookwrapper=True)
    def pytest_runtest_protocol(self, item):
        self.running = self.own(str(getattr(item, "path", None) or item.fspath))
        self.tests.add(self.running)
        yield
        self.running = None

    @hookimpl(hookwrapper=True)
    def pytest_make_collect_report(self, collector):
        if type(collector).__name__ == "Module":
            self.collecting = self.own(str(getattr(collector, "path", None) or collector.fspath))
            self.tests.add(self.collecting)
        yield
        self.collecting = None

    def pytest_sessionfinish(self, session):
        self.is_muted = True
        self.write(session.config.pluginmanager.get_plugins())

    @quietly
    def write(self, plugins):
        # A lazy module would load at a look at its attributes.
        spaces = {
            name: object.__getattribute__(module, "__dict__")
            for name, module in list(sys.modules.items())
            if issubclass(type(module), type(sys))
        }
        files = {name: self.own(space.get("__file__") or "") for name, space in spaces.items()}
        files = {name: file for name, file in files.items() if file and file.endswith(".py")}
        packages = {file: spaces[name].get("__package__") or "" for name, file in files.items()}
        for plugin in plugins:
            file = isinstance(plugin, type(sys)) and self.own(vars(plugin).get("__file__") or "")
            if file:
                packages[file] = vars(plugin).get("__package__") or ""
                self.link_plugin(file)
        for name in self.loaded_early & files.keys():
            if not files[name].endswith("conftest.py"):
                self.links.add((EVERY_TEST, files[name]))
        for test, name in list(self.imported_by_name):
            self.links.update((test, files[each]) for each in prefixes(name) if each in files)
        for file, package in packages.items():
            self.link_imports(file, package, files)
        lines = [{"from": a, "to": b} for a, b in self.links if None not in (a, b)]
        if self.calls:
            lines.append(self.calls.table())
        with FileIO(f"{self.folder}/{os.getpid()}-{os.urandom(6).hex()}.reads", "w") as out:
            out.write("".join(dumps(line) + "\n" for line in lines).encode())

    def link_plugin(self, file):
        folder = dirname(file) + "/" if file.endswith("/conftest.py") else ""
        self.links.update((test, file) for test in self.tests if test and test.startswith(folder))

    def link_imports(self, file, package, files):
        with FileIO(join(self.settings.root, file)) as stored:
            source = stored.read().decode("latin-1")
        self.links.add((file, file))
        if COMPUTED_IMPORT.search(source):
            self.links.add((file, ANYTHING))
        for name in {package, *imported_names(source, package)}:
            self.links.update((file, files[each]) for each in prefixes(name) if each in files)
