"""Listens to the one result object of a run. Results that tests make themselves go unheard."""

import os
import sys
from traceback import walk_tb

from .attempt import Attempt, subtest_label
from .report import quietly

OUTCOMES = {
    "addSuccess": "passed",
    "addFailure": "failed",
    "addError": "failed",
    "addUnexpectedSuccess": "failed",
    "addSkip": "skipped",
    "addExpectedFailure": "skipped",
}
EVENTS = (*OUTCOMES, "addSubTest", "startTest", "stopTest")


class Recorder:
    current = None

    def __init__(self, report, result):
        self.report = report
        self.settings = report.settings
        self.result = result
        self.directory = quietly(os.getcwd)()
        self.own_methods = {}
        self.tests_by_fixture = {}
        self.test = self.attempt = None
        self.outcomes_heard = 0

    @quietly
    def begin(self, suite):
        self.own_methods = {name: vars(self.result).get(name) for name in EVENTS}
        for name in EVENTS:
            if hasattr(self.result, name):
                setattr(self.result, name, self.listener(name, getattr(self.result, name)))
        if self.settings.select or self.settings.keep_going:
            self.result.failfast = False
        if self.settings.select:
            self.narrow(suite)
        self.index(suite)

    @quietly
    def finish(self):
        self.flush()
        for name, method in self.own_methods.items():
            vars(self.result).pop(name, None)
            if method:
                setattr(self.result, name, method)
        if self.settings.keep_going:
            self.result.wasSuccessful = lambda: True
        if self.settings.select and not self.result.testsRun:
            self.result.testsRun = 1  # From Python 3.12, a run of no tests exits 5.

    def listener(self, name, method):
        def listen(*args, **kwargs):
            heard = self.outcomes_heard
            returned = method(*args, **kwargs)
            # A result that turns one outcome into another has the last word.
            if heard == self.outcomes_heard:
                self.outcomes_heard += name not in ("startTest", "stopTest")
                self.record(name, *args, *kwargs.values())
            return returned

        return listen

    def narrow(self, suite):
        suite._tests[:] = [
            test
            for test in suite._tests
            if test is not None
            and (
                is_suite(test)
                # That module may hold selected tests.
                or is_failed_import(test)
                or self.settings.is_selected(*self.identify(test))
            )
        ]
        for inner in filter(is_suite, suite._tests):
            self.narrow(inner)

    def index(self, suite):
        """A skip in `setUpClass` or `setUpModule` names none of the tests that it skips."""
        for test in suite._tests:
            if is_suite(test):
                self.index(test)
            elif hasattr(test, "id"):
                module, identity = type(test).__module__, self.identify(test)
                owner = f"{module}.{type(test).__qualname__}"
                for fixture in (f"setUpModule ({module})", f"setUpClass ({owner})"):
                    self.tests_by_fixture.setdefault(fixture, []).append(identity)

    def identify(self, test):
        if hasattr(test, "_dt_test"):
            return test.id(), self.file(test._dt_test.filename)
        if type(test).__module__ == "unittest.loader":
            return test._testMethodName, None  # A module that did not load.
        test_id, module = test.id(), sys.modules.get(type(test).__module__)
        file = self.file(getattr(module, "__file__", None))
        if file and test_id.startswith("__main__."):
            test_id = file.rpartition(".")[0].replace("/", ".") + test_id[len("__main__") :]
        return test_id, file

    def file(self, path):
        return path and self.settings.file(path if path[0] == "/" else f"{self.directory}/{path}")

    @quietly
    def record(self, name, test, *details):
        if name == "stopTest":
            self.announce(None)
        elif name == "startTest":
            self.announce(test)
            if test is self.test and self.attempt.outcome == "failed":
                self.attempt = None  # The runner is trying it again.
            self.flush()
        elif name == "addSubTest":
            subtest, raised = details[:2]
            self.record_subtest(test, subtest, "failed" if raised else "passed", raised)
        else:
            self.record_outcome(test, OUTCOMES[name], details[0] if details else None)

    def announce(self, test):
        """Tells the marks in the source which test is running, if any."""
        if self.settings.is_marked:
            os.environ["COUNTERCHECK_TEST"] = "\t" + (self.identify(test)[0] if test else "")

    def record_outcome(self, test, outcome, raised):
        kind = type(test).__name__
        if kind == "_SubTest":
            self.record_subtest(test.test_case, test, outcome, raised)
        elif kind == "_ErrorHolder" and outcome == "skipped":
            for test_id, file in self.tests_by_fixture.get(test.id(), [(test.id(), None)]):
                self.report.test(test_id, "skipped", file)
        elif kind == "_ErrorHolder":
            tests = self.tests_by_fixture.get(test.id().replace("tearDown", "setUp", 1))
            file = tests[0][1] if tests else None
            self.report.error(test.id(), file, *self.failure(outcome, raised, file))
        elif is_failed_import(test):
            line, message = self.failure(outcome, raised, None) or (None, "")
            self.report.error(test._testMethodName, None, line, message.strip().split("\n")[-1])
        else:
            attempt = self.attempt_at(test)
            attempt.add(outcome, self.failure(outcome, raised, attempt.file))

    def record_subtest(self, test, subtest, outcome, raised):
        attempt = self.attempt_at(test)
        message = getattr(subtest, "_message", None)
        # No message is a bare `object()`.
        label = subtest_label(None if type(message) is object else message, subtest.params)
        attempt.add_subtest(label, outcome, self.failure(outcome, raised, attempt.file))

    def failure(self, outcome, raised, file):
        if outcome != "failed":
            return ()
        if not raised:
            return None, "unexpected success"
        return describe_failure(self.settings, raised, file) or ()

    def attempt_at(self, test):
        if test is not self.test:
            self.flush()
            self.test, self.attempt = test, Attempt(*self.identify(test))
        return self.attempt

    def flush(self):
        if self.attempt:
            self.attempt.write_to(self.report)
        self.test = self.attempt = None


def is_failed_import(test):
    return type(test).__name__ == "_FailedTest"


def is_suite(test):
    return isinstance(getattr(test, "_tests", None), list)


@quietly
def describe_failure(settings, raised, file):
    """The last line of `file` in the traceback, and a message."""
    kind, error, trace = raised
    places = ((frame.f_code.co_filename, line) for frame, line in walk_tb(trace))
    lines = [line for path, line in places if file and (settings.file(path) or path) == file]
    return (lines[-1] if lines else None), f"{kind.__name__}: {error}"
