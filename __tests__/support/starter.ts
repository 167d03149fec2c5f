import { parseCheckFile } from '../../src/config/parse.js';
import { checkFileText } from '../../src/init/check-file-text.js';
import { detectStarter } from '../../src/init/detect.js';

export const projectOf = (files: Record<string, string>, ignored: string[] = []) => ({
  files: Object.keys(files).sort(),
  read: (path: string) => files[path] ?? '',
  exists: (path: string) => path in files || ignored.includes(path),
  isInstalled: (program: string) => !program.startsWith('cargo-'),
  pointsOutside: () => false,
});

/** The check file that `init` writes for these files. */
export function starterText(files: Record<string, string>, ignored: string[] = []) {
  return checkFileText(detectStarter(projectOf(files, ignored)), null);
}

export const start = (files: Record<string, string>, ignored: string[] = []) =>
  parseCheckFile(Buffer.from(starterText(files, ignored)), 'starter');

export const runs = (commands: { run: string }[]) => commands.map(({ run }) => run);
export const npm = (scripts: object, more = {}) => ({
  'package.json': JSON.stringify({ scripts, ...more }),
});
export const ci = (...steps: string[]) => ({
  '.github/workflows/ci.yml': JSON.stringify({
    jobs: { a: { steps: steps.map((run) => ({ run })) } },
  }),
});
