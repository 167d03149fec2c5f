"""Folds the phases and subtests of one attempt at a test into outcomes."""

import re

SUBTEST_LIMIT = 1000
LABEL_LIMIT = 120
RANK = {None: 0, "passed": 1, "skipped": 2, "failed": 3}
PLAIN = (str, bytes, int, float, bool, type(None))
ADDRESS = re.compile(r" at 0x[0-9a-fA-F]+")


class Attempt:
    def __init__(self, test_id, file):
        self.id = test_id
        self.file = file
        self.outcome = None
        self.failure = ()
        self.subtests = {"passed": [], "skipped": [], "failed": []}

    def add(self, outcome, failure=()):
        """The worst outcome wins. `failure` is a line and a message."""
        if RANK[outcome] > RANK[self.outcome]:
            self.outcome, self.failure = outcome, failure

    def add_subtest(self, label, outcome, failure=()):
        if len(self.subtests[outcome]) < SUBTEST_LIMIT:
            self.subtests[outcome].append((label, failure))
        if outcome == "failed":
            self.add(outcome, failure)

    def write_to(self, report):
        for outcome, subtests in self.subtests.items():
            for label, failure in subtests:
                # The copy's path goes first: its length must not decide where the label is cut.
                label = report.settings.relative(label)
                # The mark shows the engine where the head of a secret may have been cut off.
                label = label if len(label) <= LABEL_LIMIT else label[:LABEL_LIMIT] + "\u2026"
                report.test(f"{self.id} {label}", outcome, self.file, *failure)
        # unittest gives no outcome to a test with a skipped subtest.
        outcome = self.outcome or next((each for each in self.subtests if self.subtests[each]), None)
        if outcome:
            report.test(self.id, outcome, self.file, *self.failure)


def subtest_label(message, parameters):
    parts = [] if message is None else [f"[{message if type(message) is str else show(message)}]"]
    if parameters:
        parts.append(f"({', '.join(f'{name}={show(value)}' for name, value in parameters.items())})")
    return ADDRESS.sub("", " ".join(parts)) or "(<subtest>)"


def show(value, depth=0):
    """The same in every run, and never a call into the project's own `__repr__`."""
    kind = type(value)
    if kind in PLAIN and not (kind is int and value.bit_length() > 256):
        return repr(value[:1000] if kind in (str, bytes) else value)
    if kind in (list, tuple) and depth < 2:
        return f"[{', '.join(show(item, depth + 1) for item in value[:8])}]"
    return f"<{kind.__name__}>"
