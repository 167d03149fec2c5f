import type { StarterCheck } from './project.js';

/**
 * The checks for a script that also lints. The base's tests may trip the linter on new code, so
 * where `lint` fails, `rest` stands in for the script. A check of `lint` alone then fails the
 * change, if it fails there too. Either way, the tests run once.
 */
export function lintAndTests(
  script: string | null,
  { lint, rest, lintsFirst }: { lint: string; rest: string; lintsFirst: boolean },
): StarterCheck[] {
  const passes = `(${lint}) >/dev/null 2>&1`;
  const whole = script && {
    comment: 'The script runs whole. Where its lint steps fail, the check above decides on them.',
    run: lintsFirst
      ? `${script} || { ! ${passes} && ${rest}; }`
      : `if ${passes}; then ${script}; else ${rest}; fi`,
  };
  return [
    { name: 'lint', run: lint, tree: 'submitted' },
    { name: 'tests', run: rest, ...(whole || {}) },
  ];
}
