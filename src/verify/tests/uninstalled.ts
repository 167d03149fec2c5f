// A check that ran without the dependencies that the change asks for shows nothing about the change.
import { listSome } from '../../lib/text.js';
import { counts, doubt, type Finding } from '../../model/verdict.js';
import type { Evidence } from '../../execute/evidence.js';
import { failuresOf } from '../../execute/job.js';
import { lacksPackages } from '../../execute/obstacles.js';

/** No install can make tests vanish from their files, or rewrite them. */
const ABOUT_EDITS = new Set<Finding['code']>(['fewer_tests', 'protected_rewritten']);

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
  const isInDoubt = (finding: Finding): boolean =>
    names.has(finding.check) && counts(finding) && !ABOUT_EDITS.has(finding.code);
  const what = `the dependencies in ${listSome([...stale, ...unfetched])} changed, and were not installed for this run`;
  const remedy =
    setup.source === 'setup'
      ? 'see why the set-up could not install them, and let it fail when it cannot'
      : 'add a [[setup]] to the check file that installs them';
  return [
    { ...doubt('dependencies_not_installed', `${what}: ${remedy}`), check: first.check.name },
    ...findings.filter((finding) => !isInDoubt(finding)),
  ];
}
