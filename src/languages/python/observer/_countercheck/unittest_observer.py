"""Observes the outermost unittest suite that a process runs, whichever runner started it."""

import os
import sys
from functools import wraps

from .report import Report, quietly
from .unittest_recorder import Recorder, describe_failure


class Program:
    """A `unittest.main()` under way. Its report opens before the test files load."""

    current = None

    def __init__(self, report):
        self.report = report
        self.is_loaded = False
        self.has_run = False
        self.is_whole = True
        self.stopped_early = False


def attach(unittest):
    wrap(unittest.TestProgram, "__init__", around_program)
    wrap(unittest.TestProgram, "createTests", around_loading)
    wrap(unittest.TestLoader, "loadTestsFromModule", around_module)
    wrap(unittest.BaseTestSuite, "__call__", around_suite)
    wrap(unittest.TestSuite, "run", around_suite)


def wrap(owner, name, around):
    """`around` may return a function, which is then told what the method raised."""
    method = getattr(owner, name)

    @wraps(method)
    def observed(*args, **kwargs):
        after, raised = around(args, kwargs), None
        try:
            return method(*args, **kwargs)
        except BaseException as error:
            raised = error
            error.__traceback__ = error.__traceback__.tb_next  # Hides this frame, from 3.11.
            raise
        finally:
            if after:
                quietly(after)(raised)

    setattr(owner, name, observed)


@quietly
def around_program(_args, _kwargs):
    report = Report.claim()
    if not report:
        return None
    program = Program.current = Program(report)

    def after(_raised):
        Program.current = None
        if program.is_loaded and not program.has_run:
            report.discard()  # Its runner lists tests, or runs them in some way of its own.
        elif program.is_loaded and program.is_whole:
            report.end(program.stopped_early)
        report.release()

    return after


@quietly
def around_loading(_args, _kwargs):
    program = Program.current
    if not program or program.report.file:
        return None
    report = program.report
    report.start("unittest")

    def after(raised):
        program.is_loaded = raised is None
        if isinstance(raised, Exception):
            failure = describe_failure(report.settings, sys.exc_info(), None)
            report.error("unittest", None, *(failure or ()))
            report.end(stopped_early=True)

    return after


@quietly
def around_module(args, _kwargs):
    program = Program.current
    if program and not program.is_loaded:
        program.report.loaded(program.report.settings.file(os.path.abspath(args[1].__file__)))


@quietly
def around_suite(args, kwargs):
    program = Program.current
    if Recorder.current or (program and not program.is_loaded):
        return None
    result = args[1] if len(args) > 1 else kwargs["result"]
    report = program.report if program else Report.claim()
    if not report:
        return None
    if not program:
        report.start("unittest")
    recorder = Recorder.current = Recorder(report, result)
    recorder.begin(args[0])

    def after(raised):
        Recorder.current = None
        recorder.finish()
        stopped = getattr(result, "shouldStop", False)
        # Only a failure is a reason to stop: a test can also call `stop()` on its result.
        is_whole = raised is None and (report.has_failure or not stopped)
        if program:
            program.has_run = True
            program.is_whole &= is_whole
            program.stopped_early |= stopped
        else:
            if is_whole:
                report.end(stopped)
            report.release()

    return after
