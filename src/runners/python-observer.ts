import type { Observer } from './runner.js';

/** One `sitecustomize` observes pytest and unittest alike. */
export const pythonObserver: Observer = {
  shims: ['python', 'python3', 'pytest', 'coverage', 'uv', 'poetry', 'pipenv', 'pdm'],
  variables(observers, { PYTHONPATH }) {
    const folder = `${observers}/python`;
    // "/." tells the observer that the variable was unset.
    if (!PYTHONPATH) return { PYTHONPATH: `${folder}/.` };
    const isPresent = PYTHONPATH.split(':').some((entry) => [folder, `${folder}/.`].includes(entry));
    return { PYTHONPATH: isPresent ? PYTHONPATH : `${folder}:${PYTHONPATH}` };
  },
};
