import { type Ecosystem, within } from './project.js';

export const go: Ecosystem = {
  manifests: ['go.mod'],
  // `go test ./...` does not enter a nested module, so each module needs its own check.
  isSeparate: () => true,
  detect(project, folder) {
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
    return {
      tool: 'Go',
      checks: [{ name: 'tests', run: 'go test ./...', source: 'go.mod' }],
      setup: downloads ? [{ run: 'go mod download' }] : [],
      link: [],
      steps: [{ uses: 'actions/setup-go@v6', with: { ...version, cache: false } }],
    };
  },
};
