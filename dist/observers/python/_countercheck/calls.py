"""Notes which of the project's functions each test runs. See src/languages/shared/observer/README.md.

This needs `sys.monitoring`, from Python 3.12, which tells of a function only once until it is
restarted. The older hooks would slow down every call.
"""

import sys
from collections import defaultdict

from pluggy import HookimplMarker

from .report import quietly

hookimpl = HookimplMarker("pytest")

OUTSIDE_TESTS = ""
# Python keeps the others for debuggers, coverage, profilers and optimizers.
FREE_TOOLS = (4, 3)


@quietly
def fixtures_of(item):
    """Those that it names, those that they override, and those that it asked for as it ran."""
    named = item._fixtureinfo.name2fixturedefs.values()
    return set(item._request._fixture_defs.values()).union(*named)


class Calls:
    def __init__(self, own, identify):
        self.identify = identify
        self.bits = {OUTSIDE_TESTS: 1}
        self.ran_by = defaultdict(int)
        self.in_fixtures = {}
        self.fixtures = set()
        self.outside = self.noted = set()
        monitoring = sys.monitoring
        self.restart, disable = monitoring.restart_events, monitoring.DISABLE
        files = {}

        def on_start(code, _):
            name = code.co_filename
            if name not in files:
                files[name] = own(name)
            if files[name]:
                # A function inside another counts as that one, and a module has no name.
                self.noted.add(f"{files[name]}:{code.co_qualname.partition('<')[0].rstrip('.')}")
            return disable

        tool = next(each for each in FREE_TOOLS if not monitoring.get_tool(each))
        monitoring.use_tool_id(tool, "countercheck")
        events = monitoring.events
        monitoring.register_callback(tool, events.PY_START, on_start)
        monitoring.register_callback(tool, events.PY_RESUME, on_start)
        monitoring.set_events(tool, events.PY_START | events.PY_RESUME)

    def note_in(self, noted):
        earlier, self.noted = self.noted, noted
        self.restart()
        return earlier

    def credit(self, test, functions):
        bit = self.bits.setdefault(test, 1 << len(self.bits))
        for function in list(functions):
            self.ran_by[function] |= bit

    @hookimpl(hookwrapper=True)
    def pytest_runtest_protocol(self, item):
        self.fixtures = set()
        self.note_in(set())
        yield
        ran = set(self.noted)
        wider = self.fixtures & self.in_fixtures.keys()
        self.credit(self.identify(item), ran.union(*map(self.in_fixtures.get, wider)))
        # The tests of a file may hand on state through a fixture of the project's that they share.
        for fixture in wider:
            if fixture.scope in ("class", "module") and self.in_fixtures[fixture]:
                self.in_fixtures[fixture] |= ran

    @hookimpl(hookwrapper=True)
    def pytest_runtest_teardown(self, item):
        self.fixtures = fixtures_of(item) or set()
        yield

    @hookimpl(hookwrapper=True)
    def pytest_fixture_setup(self, fixturedef):
        """What a wider fixture makes serves every test that asks for it."""
        if fixturedef.scope == "function":
            yield
            return
        self.in_fixtures[fixturedef] = set()
        earlier = self.note_in(self.in_fixtures[fixturedef])
        yield
        earlier.update(self.noted)
        self.noted = earlier

    def table(self):
        self.credit(OUTSIDE_TESTS, self.outside)
        ran_by = {function: f"{bits:x}" for function, bits in self.ran_by.items()}
        return {"tests": list(self.bits), "ranBy": ran_by}
