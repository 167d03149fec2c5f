import type { Observer } from '../runner.js';

const PROGRAMS = `python python3 python3.10 python3.11 python3.12 python3.13 python3.14
  python3.15 pytest coverage uv poetry pipenv pdm`.split(/\s+/);

/** One `sitecustomize` observes pytest and unittest alike. */
export const pythonObserver: Observer = {
  shims: PROGRAMS,
  variables(observers, { PYTHONPATH }) {
    const folder = `${observers}/python`;
    // "/." tells the observer that the variable was unset.
    if (!PYTHONPATH) return { PYTHONPATH: `${folder}/.` };
    const isPresent = PYTHONPATH.split(':').some((entry) =>
      [folder, `${folder}/.`].includes(entry),
    );
    return { PYTHONPATH: isPresent ? PYTHONPATH : `${folder}:${PYTHONPATH}` };
  },
};
