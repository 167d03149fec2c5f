import type { Ecosystem, StarterCheck } from './project.js';

const MAKEFILES = ['GNUmakefile', 'makefile', 'Makefile'];

export const make: Ecosystem = {
  manifests: MAKEFILES,
  detect(project) {
    const text = project.read(MAKEFILES.find((name) => project.files.includes(name)) ?? 'Makefile');
    const targets = text
      .split('\n')
      .flatMap((line) => /^(\w[\w .-]*):(?!:?=)/.exec(line)?.[1]?.split(' ') ?? []);
    const target = ['test', 'tests', 'check'].find((name) => targets.includes(name));
    if (!target) return null;
    // Make skips a `test` target when a `test` folder exists, unless the target is phony.
    const isPhony = new RegExp(`^\\.PHONY *:.*\\b${target}\\b`, 'm').test(text);
    const force = project.exists(target) && !isPhony ? ' --always-make' : '';
    const check: StarterCheck = { name: 'tests', run: `make${force} ${target}` };
    return { tool: 'Make', checks: [check], setup: [], link: [], steps: [] };
  },
};
