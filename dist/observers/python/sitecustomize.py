# Every Python in a check loads this, however old: keep it small, and valid for Python 2.
import os
import sys


def _install(folder):
    if sys.version_info < (3, 8) or "_countercheck" in sys.modules:
        return
    is_observed = "COUNTERCHECK_REPORTS" in os.environ
    # A pytest-xdist worker starts as `python -c`. It reports nothing, but narrows a canary run.
    if is_observed or sys.argv == ["-c"]:
        import _countercheck

        _countercheck.install()
    if "COUNTERCHECK_MISSED" in os.environ:
        try:
            os.remove(os.environ.pop("COUNTERCHECK_MISSED"))
        except OSError:
            pass
    # "/." stands for a PYTHONPATH that was unset, where `src:$PYTHONPATH` adds the current folder.
    entries = [each for each in os.environ.get("PYTHONPATH", "").split(":") if each != folder]
    if is_observed and len(entries) > 1 and folder + "/." in entries:
        sys.path.append(os.getcwd())


def _redirect():
    checkout, copy = os.environ.get("COUNTERCHECK_CHECKOUT"), os.environ.get("COUNTERCHECK_COPY")
    if checkout and copy:
        from _countercheck_redirect import redirect

        redirect(checkout, copy)


def _load_the_hidden_sitecustomize():
    this = sys.modules.pop("sitecustomize")
    try:
        import sitecustomize
    except ImportError as error:
        sys.modules["sitecustomize"] = this
        if getattr(error, "name", "sitecustomize") != "sitecustomize":
            raise


_folder = os.path.dirname(os.path.abspath(__file__))
os.environ.pop("COUNTERCHECK_PYTHON_TRIED", None)
try:
    _install(_folder)
except Exception:
    pass
try:
    _redirect()
except Exception:
    pass
sys.path[:] = [_entry for _entry in sys.path if os.path.abspath(_entry) != _folder]
_load_the_hidden_sitecustomize()
