"""A pytest plugin. It is registered by hand, so pytest's header does not list it."""

import os
from functools import wraps

from pluggy import HookimplMarker

from .attempt import Attempt, subtest_label
from .report import Report, Settings, quietly

hookimpl = HookimplMarker("pytest")

LISTING_OPTIONS = """collectonly help version markers showfixtures show_fixtures_per_test
    setuponly setupplan cacheshow""".split()
RUNNING_TEST = "COUNTERCHECK_TEST"
TRACED = "countercheck_reads"
MOST_FULL_TRACEBACKS = 5
TESTS_FAILED = 1
USAGE_ERROR = 4
NO_TESTS_COLLECTED = 5


def attach(module):
    get_config = module.get_config

    @wraps(get_config)
    def get_observed_config(*args, **kwargs):
        config = get_config(*args, **kwargs)
        if not Report.current:
            quietly(config.pluginmanager.register)(Starter())
        return config

    module.get_config = get_observed_config


class Starter:
    @hookimpl(hookwrapper=True, tryfirst=True)
    def pytest_load_initial_conftests(self, early_config):
        report = self.start(early_config)
        outcome = yield
        if report and outcome.excinfo:
            self.report_broken_conftest(report, outcome.excinfo[1])

    @quietly
    def start(self, config):
        report = Report.claim()
        if not report:
            return None
        config.add_cleanup(report.release)
        if any(getattr(config.known_args_namespace, name, None) for name in LISTING_OPTIONS):
            return None
        config.pluginmanager.register(Recorder(report, config))
        if report.settings.select:
            config.pluginmanager.register(Narrower(report.settings))
        if report.settings.keep_going:
            config.pluginmanager.register(KeepGoing(report))
        if report.settings.is_marked:
            config.pluginmanager.register(Hurried(config))
            config.pluginmanager.register(Announcer())
        if report.settings.traces_reads:
            trace(config, report.settings.root, report.folder)
        report.start("pytest")
        return report

    @quietly
    def report_broken_conftest(self, report, error):
        if type(error).__name__ == "ConftestImportFailure":
            file = report.settings.file(str(error.path))
            report.error(file or "conftest.py", file, None, str(error))
            report.end(stopped_early=True)

    def pytest_configure(self, config):
        handed_down = getattr(config, "workerinput", {}).get(__package__)
        if handed_down:
            config.pluginmanager.register(Narrower(Settings(*handed_down)))
        traced = getattr(config, "workerinput", {}).get(TRACED)
        if traced:
            trace(config, *traced)


@quietly
def trace(config, root, folder):
    from .reads import Tracer

    settings = Settings(root, None)

    def id_of(item):
        return settings.relative(identify(settings, path_of(item), item.nodeid)[0])

    tracer = Tracer(settings, folder, id_of)
    config.pluginmanager.register(tracer)
    if tracer.calls:
        config.pluginmanager.register(tracer.calls)


def path_of(node):
    return str(getattr(node, "path", None) or node.fspath)


def identify(settings, path, nodeid):
    """A node id starts at pytest's rootdir, or nowhere if the file is outside it."""
    file = settings.file(path)
    _, separator, name = nodeid.partition("::")
    return (file + separator + name if file else nodeid or "."), file


class Recorder:
    def __init__(self, report, config):
        self.report = report
        self.rootdir = os.path.realpath(getattr(config, "rootpath", None) or config.rootdir)
        self.paths = {}
        self.attempts = {}
        self.tests_run = 0
        self.ran_to_the_end = False

    @hookimpl(optionalhook=True)
    def pytest_configure_node(self, node):
        if self.report.settings.traces_reads:
            node.workerinput[TRACED] = [self.report.settings.root, self.report.folder]

    def pytest_collectstart(self, collector):
        self.remember([collector])

    def pytest_collection_finish(self, session):
        self.remember(session.items)

    def pytest_collectreport(self, report):
        self.record_collection(report)

    def pytest_deselected(self, items):
        self.record_deselected(items)

    def pytest_runtest_logreport(self, report):
        self.record_phase(report)

    @hookimpl(hookwrapper=True)
    def pytest_runtestloop(self):
        outcome = yield
        self.ran_to_the_end = not outcome.excinfo

    @hookimpl(tryfirst=True)
    def pytest_sessionfinish(self, session, exitstatus):
        self.finish(session, exitstatus)

    @quietly
    def remember(self, nodes):
        self.paths.update((node.nodeid, path_of(node)) for node in nodes)

    def identify(self, nodeid):
        # Under pytest-xdist this process collects nothing.
        path = self.paths.get(nodeid) or f"{self.rootdir}/{nodeid.partition('::')[0]}"
        return identify(self.report.settings, path, nodeid)

    @quietly
    def record_deselected(self, items):
        for item in items:
            self.report.deselected(*identify(self.report.settings, path_of(item), item.nodeid))

    @quietly
    def record_collection(self, result):
        node_id, file = self.identify(result.nodeid)
        if result.passed:
            self.report.loaded(node_id.endswith(".py") and file)
        elif result.failed:
            self.report.error(node_id, file, *(self.failure(result, file) or ()))
        else:
            self.report.test(node_id, "skipped", file)

    @quietly
    def record_phase(self, phase):
        key = (phase.nodeid, id(getattr(phase, "node", None)))
        if phase.outcome not in ("passed", "failed", "skipped"):
            self.attempts.pop(key, None)  # A plugin is about to try again.
            return
        if phase.when == "setup" or key not in self.attempts:
            self.attempts[key] = Attempt(*self.identify(phase.nodeid))
        attempt = self.attempts[key]
        failure = (phase.failed and self.failure(phase, attempt.file)) or ()
        if type(phase).__name__.lower() == "subtestreport":
            label = subtest_label(phase.context.msg, phase.context.kwargs)
            attempt.add_subtest(label, phase.outcome, failure)
        elif phase.when == "call" or not phase.passed:
            attempt.add(phase.outcome, failure)
        # Teardown, or the crash of a pytest-xdist worker.
        if phase.when not in ("setup", "call"):
            self.tests_run += 1
            self.attempts.pop(key).write_to(self.report)

    @quietly
    def failure(self, result, file):
        details = result.longrepr
        entries = getattr(getattr(details, "reprtraceback", None), "reprentries", ())
        crash = getattr(details, "reprcrash", None)
        places = [getattr(entry, "reprfileloc", None) for entry in entries] + [crash]
        name = "/" + (file or "").rpartition("/")[2]
        lines = [each.lineno for each in places if each and f"/{each.path}".endswith(name)]
        text = crash.message if crash else str(details)
        raised = [line[1:].strip() for line in text.splitlines() if line.startswith("E  ")]
        return (lines[-1] if lines else None), (raised[-1] if raised and not crash else text)

    @quietly
    def finish(self, session, status):
        for attempt in self.attempts.values():
            if attempt.outcome == "failed":
                attempt.write_to(self.report)
        if self.ran_to_the_end:
            self.report.end()
        elif status == USAGE_ERROR or (status != 0 and self.report.has_failure):
            self.report.end(stopped_early=not 0 < session.testscollected <= self.tests_run)


def ignore_maxfail(session):
    session.config.option.maxfail = 0
    distributor = session.config.pluginmanager.get_plugin("dsession")
    if distributor:
        distributor.maxfail = 0


class KeepGoing:
    """Runs every test whatever fails, and then exits 0."""

    def __init__(self, report):
        self.report = report

    def pytest_sessionstart(self, session):
        ignore_maxfail(session)
        session.config.option.continue_on_collection_errors = True

    def pytest_sessionfinish(self, session):
        if session.exitstatus == TESTS_FAILED and self.report.has_failure:
            session.exitstatus = 0


class Hurried:
    """Spares proof's runs the work for reports that nobody reads."""

    def __init__(self, config):
        options = config.known_args_namespace
        # The workers of pytest-xdist read the options again, and expect pytest-cov at both ends.
        if not any(getattr(options, name, None) for name in ("numprocesses", "tx")):
            options.cov_source = []

    def pytest_sessionstart(self, session):
        # Every other style parses the source of each frame.
        session.config.option.tbstyle = "native"
        session.config.option.no_summary = True


class Announcer:
    """Tells the counters which test is running, from its own fixtures' start to their end."""

    @hookimpl(hookwrapper=True)
    def pytest_runtest_protocol(self, item):
        os.environ[RUNNING_TEST] = item.nodeid.replace("::", "\t", 1).replace("\0", "(null)")
        yield
        os.environ.pop(RUNNING_TEST, None)

    @hookimpl(hookwrapper=True)
    def pytest_fixture_setup(self, fixturedef):
        # What a wider fixture makes serves later tests too.
        test = fixturedef.scope != "function" and os.environ.pop(RUNNING_TEST, None)
        yield
        if test:
            os.environ[RUNNING_TEST] = test


class Narrower:
    """Runs only the selected tests, and all of them."""

    def __init__(self, settings):
        self.settings = settings
        self.idle_file = None
        self.unloaded = frozenset(settings.select.get("idle", ()))

    def pytest_sessionstart(self, session):
        ignore_maxfail(session)
        # Under `python -O`, an assertion that is not rewritten is dropped.
        if __debug__:
            self.spare_rewriting(session.config.pluginmanager)

    @hookimpl(hookwrapper=True)
    def pytest_make_collect_report(self, collector):
        path = path_of(collector)
        if self.settings.file(path) in self.unloaded and not path.endswith("__init__.py"):
            collector.collect = list
        yield

    def pytest_runtest_teardown(self, item):
        # Every other style parses the source of each frame, which can take longer than the tests.
        if item.session.testsfailed >= MOST_FULL_TRACEBACKS:
            item.config.option.tbstyle = "native"

    def pytest_collectstart(self, collector):
        path = path_of(collector)
        self.idle_file = None if self.settings.file(path) in self.settings.select["files"] else path

    @quietly
    def spare_rewriting(self, plugins):
        """Every test file is still imported, since that may affect the selected tests. But most of
        its time goes to rewriting assertions for better messages, which an idle file never gives."""
        find_spec = plugins.rewrite_hook.find_spec

        def find_unless_idle(*args, **kwargs):
            spec = find_spec(*args, **kwargs)
            return None if spec and spec.origin == self.idle_file else spec

        plugins.rewrite_hook.find_spec = find_unless_idle

    @hookimpl(optionalhook=True)
    def pytest_configure_node(self, node):
        node.workerinput[__package__] = [self.settings.root, self.settings.select]

    @hookimpl(hookwrapper=True, tryfirst=True)
    def pytest_collection_modifyitems(self, items):
        collected = list(items)
        yield
        self.narrow(items, collected)

    @quietly
    def narrow(self, items, collected):
        settings = self.settings
        # Planted tests have no marks, so `-m` and `-k` may have dropped them.
        planted = [item for item in collected if settings.is_planted(item.nodeid)]
        items[:] = [
            item
            for item in items
            if not settings.is_planted(item.nodeid)
            and settings.is_selected(*identify(settings, path_of(item), item.nodeid))
        ] + planted

    def pytest_sessionfinish(self, session):
        if session.exitstatus == NO_TESTS_COLLECTED:
            session.exitstatus = 0
