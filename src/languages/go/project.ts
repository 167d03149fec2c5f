import type { Ecosystem, ProjectRules } from '../project-rules.js';
import { checker } from '../shared/harness-rules.js';
import { within } from '../shared/starter.js';
import { type Chosen, type Reader, sift, textOf, withUsual } from '../shared/stated.js';

const readCommand: Reader = ({ words }) => {
  // gotestsum only prints the results in another way.
  const isSummed = words[0] === 'gotestsum';
  if (!isSummed && !/^go test\b/.test(textOf({ words }))) return null;
  const given = isSummed ? words.slice(words.indexOf('--') + 1 || words.length) : words.slice(2);
  // The folder that a profile goes to may be made by an earlier step.
  const rest = sift(given, null, /^--?coverprofile$/);
  const lacksPackages = !given.some((word) => /^\.|^[^-].*\/|\$/.test(word));
  const isEndless = given.some((word) => /^--?(fuzz|bench|c|exec)(=|$)/.test(word));
  return {
    words: ['go', 'test', ...rest.words, ...(lacksPackages ? ['./...'] : [])],
    dropped: [...rest.dropped, ...(isSummed ? ['gotestsum'] : [])],
    obstacle: isEndless ? 'it fuzzes, measures or builds for another machine' : undefined,
  };
};

const runsAll = (command: Chosen): boolean =>
  command.isWrapper ||
  (/(^| |['"])\.\/\.\.\.|go list/.test(textOf(command)) && !/ -run\b/.test(textOf(command)));

const go: Ecosystem = {
  rank: 3,
  manifests: ['go.mod'],
  // `go test ./...` does not enter a nested module, so each module needs its own check.
  isSeparate: () => true,
  detect(project, folder, stated) {
    if (!project.files.includes('go.mod')) return null;
    const modules = project.files.flatMap((path) => /^(.+\/)go\.mod$/.exec(path)?.[1] ?? []);
    const isOwn = (path: string): boolean => !modules.some((inner) => path.startsWith(inner));
    if (!project.files.some((path) => path.endsWith('_test.go') && isOwn(path))) return null;
    const downloads =
      /^require\b/m.test(project.read('go.mod')) && !project.files.includes('vendor/modules.txt');
    const pinsToolchain = /^toolchain /m.test(project.read('go.mod'));
    // The `go` line is only a minimum, and may be older than any build for the runner.
    const version = pinsToolchain
      ? { 'go-version-file': within(folder, 'go.mod') }
      : { 'go-version': 'stable' };
    const usual = { name: 'tests', run: 'go test ./...', source: 'go.mod' };
    return {
      tool: 'Go',
      checks: withUsual(usual, stated.choose(readCommand), runsAll),
      setup: downloads ? [{ run: 'go mod download' }] : [],
      steps: [{ uses: 'actions/setup-go@v6', with: { ...version, cache: false } }],
    };
  },
};

export const goProject: ProjectRules = {
  ecosystems: [go],
  stated: { folderFlags: { programs: /^go$/, flags: /^-C$/ } },
  checkers: [
    checker('golangci-lint', ['.golangci.{yml,yaml,toml,json}']),
    checker('staticcheck', ['staticcheck.conf']),
  ],
};
