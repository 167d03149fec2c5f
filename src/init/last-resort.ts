import type { Ecosystem, Project, StarterCheck } from './project.js';
import { statedCommands } from './stated-commands.js';

const MAKEFILES = ['GNUmakefile', 'makefile', 'Makefile'];
const TEST_COMMAND =
  /^(?!echo|git|mkdir|cp|rm|ls|cat|chmod|sudo)(\S*\b(run_?)?tests?\b\S*|\S+( \S+)? \S*\b(tests?|check)\b\S*)( |$)/;
const NOT_TESTS = /install|lint|format|fmt|clean|^test /;

function fromMakefile(project: Project): StarterCheck | undefined {
  const text = project.read(MAKEFILES.find((name) => project.files.includes(name)) ?? 'Makefile');
  const targets = text
    .split('\n')
    .flatMap((line) => /^(\w[\w .-]*):(?!:?=)/.exec(line)?.[1]?.split(' ') ?? []);
  const target = ['test', 'tests', 'check'].find((name) => targets.includes(name));
  if (!target) return undefined;
  // Make skips a `test` target when a `test` folder exists, unless the target is phony.
  const isPhony = new RegExp(`^\\.PHONY *:.*\\b${target}\\b`, 'm').test(text);
  const force = project.exists(target) && !isPhony ? ' --always-make' : '';
  return { name: 'tests', run: `make${force} ${target}` };
}

/** For a project of no known kind: what its CI runs, or else a Makefile's test target. */
export const lastResort: Ecosystem = {
  manifests: MAKEFILES,
  detect(project) {
    const stated = statedCommands(project).find(
      ({ run }) => TEST_COMMAND.test(run) && !NOT_TESTS.test(run),
    );
    const made = fromMakefile(project);
    const isSame = made && stated?.run.replace(/ -j ?\d*/, '') === made.run.replace(/ --\S+/, '');
    const check = stated
      ? { name: 'tests', run: isSame ? made.run : stated.run, source: stated.source }
      : made;
    if (!check) return null;
    const tool = /^g?make /.test(check.run) ? 'Make' : 'a test command';
    return { tool, checks: [check], setup: [], link: [], steps: [] };
  },
};
