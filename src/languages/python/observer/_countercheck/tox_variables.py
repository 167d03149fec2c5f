"""tox gives its commands a scrubbed environment. This puts back what the observers need."""

import os
from functools import wraps

from .report import VARIABLE, quietly

FOLDER = os.path.dirname(os.path.dirname(__file__))


def attach(module):
    initialise = module.ExecuteRequest.__init__

    @wraps(initialise)
    def initialise_observed(request, *args, **kwargs):
        initialise(request, *args, **kwargs)
        add_variables(request)

    module.ExecuteRequest.__init__ = initialise_observed


@quietly
def add_variables(request):
    if request.run_id.startswith("commands"):
        path = ":".join(filter(None, [FOLDER, request.env.get("PYTHONPATH")]))
        request.env = {**request.env, "PYTHONPATH": path, VARIABLE: os.environ[VARIABLE]}
