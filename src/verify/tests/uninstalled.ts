// A check that ran without the dependencies that the change asks for shows nothing about the change.
import type { Evidence } from '../../execute/evidence.js';
import { failuresOf } from '../../execute/job.js';
import { lacksPackages } from '../../execute/obstacles.js';
import { hasTrait } from '../../findings/catalogue.js';
import { counts, type Finding, finding } from '../../findings/finding.js';

/** Puts one doubt in the place of what such checks seem to show. */
export function doubtIfUninstalled(findings: Finding[], { setup, suite }: Evidence): Finding[] {
  const { stale, unfetched } = setup.uninstalled;
  const starved = suite.filter(({ submitted: run }) => {
    const said = [run.result.output_tail, ...failuresOf(run).map(({ message = '' }) => message)];
    return (
      stale.length > 0 || (unfetched.length > 0 && !run.result.passed && said.some(lacksPackages))
    );
  });
  const [first] = starved;
  if (!first) return findings;
  const names = new Set<string | undefined>(starved.map(({ check }) => check.name));
  const isInDoubt = (found: Finding): boolean =>
    names.has(found.check) && counts(found) && !hasTrait(found.code, 'about-test-files');
  return [
    finding('dependencies_not_installed', {
      check: first.check.name,
      names: [...stale, ...unfetched],
      setup: setup.source === 'setup' ? 'ran' : 'none',
    }),
    ...findings.filter((found) => !isInDoubt(found)),
  ];
}
