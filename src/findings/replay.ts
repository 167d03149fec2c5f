// Findings about what a commit of history went without, when `replay` judged it.
import { listSome } from '../lib/text.js';
import { define, maintainer } from './entry.js';
import { theCheck } from './runs.js';

/** With `check`, that check failed, and this may be why. */
interface Lack {
  readonly names: readonly string[];
  readonly check?: string;
}

const subject = ({ check }: Lack): string =>
  check === undefined ? 'the checks ran' : `${theCheck({ check })} failed, but it ran`;

export const REPLAY = {
  other_dependencies: define<Lack>({
    verdict: 'unverified',
    milder: { verdict: 'verified', when: (f) => f.check === undefined },
    traits: ['transient', 'prominent'],
    says: (f) =>
      `${subject(f)} with the checkout's dependencies, and this commit asks for others in ${listSome(f.names)}`,
    next: maintainer('replay with the network open and a [[setup]] that installs them'),
    doc: "A replayed commit ran with the checkout's dependencies, since its own could not be installed. It is only a note unless a check fails.",
  }),
  failing_before: define<{ check: string; tests: readonly string[] }>({
    verdict: 'unverified',
    says: (f) => `${theCheck(f)} fails only in what fails on the parent too`,
    next: maintainer(
      'make those tests pass here, or replay with --checks and preexisting = "allow"',
    ),
    doc: 'With found checks, a replayed commit fails only in tests that its parent fails too. Proof is still measured.',
  }),
  files_not_fetched: define<Required<Lack>>({
    verdict: 'unverified',
    traits: ['transient'],
    says: (f) => `${subject(f)} without this commit's ${listSome(f.names)}, which this clone lacks`,
    next: maintainer(
      'run `git submodule update --init` or `git lfs fetch --all`, and replay again',
    ),
    doc: 'A check of a replayed commit fails, and the clone lacks a submodule or Git LFS file that the commit changes.',
  }),
  grants_withheld: define<Lack>({
    verdict: 'unverified',
    milder: { verdict: 'verified', when: (f) => f.check === undefined },
    traits: ['prominent'],
    says: (f) =>
      `${subject(f)} without the check file's ${listSome(f.names, 5)}, which a replay leaves out`,
    next: maintainer('replay with --checks and a file that grants it, if old code may have it'),
    doc: "A replay runs no read-back, and keeps only the `network`, `ports`, `writes` and `pass_env` that today's check file grants too. It is only a note unless a check fails.",
  }),
};
