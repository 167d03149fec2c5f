"""Writes down each command that a script starts with some of the observers' variables taken away."""

import os
from functools import wraps


def attach(module):
    initialise = module.Popen.__init__

    @wraps(initialise)
    def initialise_noted(process, *args, **kwargs):
        initialise(process, *args, **kwargs)
        try:
            note(process, kwargs.get("env"))
        except Exception:
            pass

    module.Popen.__init__ = initialise_noted


def note(process, env):
    # A runner takes this variable away, and what its tests start is left alone.
    folder = os.environ.get("COUNTERCHECK_REPORTS")
    if not folder or env is None:
        return
    env = {os.fsdecode(name): os.fsdecode(value) for name, value in env.items()}
    observers = os.environ["COUNTERCHECK_OBSERVERS"]
    is_hidden = "COUNTERCHECK_REPORTS" not in env
    needed = [name for name, value in os.environ.items() if observers in value]
    if is_hidden or any(observers not in env.get(name, "") for name in needed):
        words = process.args if isinstance(process.args, (list, tuple)) else [process.args]
        ending = "missed" if is_hidden else "started"
        with open(f"{folder}/{process.pid}-child.{ending}", "w", errors="replace") as file:
            file.write(" ".join(["env", *map(os.fsdecode, words)]))
