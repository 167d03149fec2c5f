import type { Ecosystem } from '../languages/project-rules.js';
import type { Project, StarterCheck } from '../languages/shared/starter.js';
import { checkFor, textOf } from '../languages/shared/stated.js';
import { MAKEFILES, readMakefile } from '../lib/makefile.js';
import { runsTests } from '../files/ci/commands.js';

const MAY_BE_TESTS =
  /^(?!echo|git|mkdir|cp|rm|ls|cat|chmod|sudo|test |.*(install|lint|format|fmt|clean))\S+( \S+)? \S*\b(tests?|check)\b/;

function fromMakefile(project: Project): StarterCheck | undefined {
  const text = project.read(MAKEFILES.find((name) => project.files.includes(name)) ?? 'Makefile');
  const { rules } = readMakefile(text);
  const targets = rules.flatMap((rule) => rule.targets);
  const target = ['test', 'tests', 'check'].find((name) => targets.includes(name));
  if (!target) return undefined;
  // Make skips a `test` target when a `test` folder exists, unless the target is phony.
  const isPhony = rules.some(
    (rule) => rule.targets.includes('.PHONY') && rule.prerequisites.includes(target),
  );
  const force = project.exists(target) && !isPhony ? ' --always-make' : '';
  return { name: 'tests', run: `make${force} ${target}` };
}

/**
 * For a project of no known kind: what its CI runs, or else a Makefile's test target. Either usually
 * wraps a known tool without showing its dependencies, so this is used only if no other finds tests.
 */
export const lastResort: Ecosystem = {
  rank: Infinity,
  manifests: MAKEFILES,
  detect(project, _, stated) {
    const made = fromMakefile(project);
    const guess = stated.commands.some(runsTests)
      ? undefined
      : stated.commands.find((command) => MAY_BE_TESTS.test(textOf(command)));
    const chosen = stated
      .choose((command) =>
        runsTests(command) || command === guess ? { words: command.words } : null,
      )
      .map((command) => {
        const isSame = textOf(command).replace(/ -j ?\d*/, '') === made?.run.replace(/ --\S+/, '');
        return checkFor(command, isSame ? made.run : undefined);
      });
    const checks = chosen.length > 0 || !made ? chosen : [made];
    if (checks.length === 0) return null;
    const tool = checks.every(({ run }) => /^g?make /.test(run)) ? 'Make' : 'a test command';
    return { tool, checks };
  },
};
