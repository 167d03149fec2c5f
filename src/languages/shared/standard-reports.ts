// Reads the reports that runners write in a format of their own, which is nearly always JUnit XML.
// There are three ways to one:
// - A stand-in asks for it. It leaves `NAME.start` in the reports folder, and the runner is to fill
//   `NAME.xml`, so a file that stays empty shows that the runner was cut off.
// - The runner writes it by itself, where its recipe says. No file there means only that no test ran.
// - The check's `report` names it, and then it must be there.
import * as fs from 'node:fs';
import path, { posix } from 'node:path';
import { Minimatch } from 'minimatch';
import * as z from 'zod';
import { groupBy } from '../../lib/collections.js';
import { entriesOf } from '../../lib/files.js';
import { sha256 } from '../../lib/digest.js';
import { tidyPattern } from '../../lib/globs.js';
import { parseObject } from '../../lib/json.js';
import { hasFailed, JUNIT, type Report } from '../../model/test-report.js';
import { filesEndingIn } from '../../workspace/copy-files.js';
import { PACKAGE_FOLDERS } from '../dependencies.js';
import type { OwnReport, Runner, Steering } from '../runner.js';
import { anyOf, RUNNERS } from '../table.js';
import { readJUnit, withoutEchoes } from './junit.js';
import { CUT_OFF, readReports, unreadableReport } from './read-report.js';

/** The files that a case may name. Where a runner names none, its `findSites` decides. */
const CODE = new RegExp(
  anyOf(
    ({ runners, files }) =>
      runners.every(({ findSites }) => findSites) ? undefined : files.source,
    /\.(groovy|scala)$/,
  ),
);
const MOST_PARTS = 20;

/**
 * Returns a function that finds the file of a JUnit case among a tree's paths. It is given the
 * folder that the runner worked in, and answers only where one file fits.
 */
function fileFinder(
  paths: readonly string[],
): (folder: string, file: string | undefined, classname: string | undefined) => string | undefined {
  let byStem: Map<string, string[]> | undefined;
  const endingIn = (name: string, folder: string): string | undefined => {
    byStem ??= groupBy(
      paths.filter((path) => CODE.test(path)),
      (path) => posix.basename(path).replace(CODE, ''),
    );
    const found = (byStem.get(posix.basename(name).replace(CODE, '')) ?? []).filter((path) =>
      [path, path.replace(CODE, '')].some((each) => `/${each}`.endsWith(`/${name}`)),
    );
    const choices = [
      found.filter((path) => path === posix.join(folder, name)),
      found.filter((path) => path === name),
      found.filter((path) => path.startsWith(`${folder}/`)),
      found,
    ];
    return choices.find(({ length }) => length === 1)?.[0];
  };
  return (folder, file, classname = '') => {
    if (file) return endingIn(posix.normalize(file), folder);
    if (CODE.test(classname)) return endingIn(posix.normalize(classname), folder);
    // `a.b.C$D` is in a/b/C.java, and `a.b.C` may be a class in a/b.py.
    const parts = classname.replace(/\$.*/, '').split(/[.\\]/).slice(0, MOST_PARTS);
    const inModule =
      parts.length > 1 ? endingIn(`${parts.slice(0, -1).join('/')}.py`, folder) : undefined;
    const own = endingIn(parts.join('/'), folder);
    // A suite's title can be that of the code under test, so only a qualified name or a test's counts.
    return own && (parts.length > 1 || /test|spec|IT$/i.test(classname)) ? own : inModule;
  };
}

interface Place {
  readonly root: string;
  readonly cwd: string;
  /** The folder that stand-ins write to. */
  readonly reports: string;
  readonly report: string | undefined;
  readonly paths: readonly string[];
  readonly steering: Steering;
}

// Surefire repeats every system property, and all that the tests print, in the file of each class.
const UNNAMED_LIMIT_MIB = 500;

const startSchema = z.object({
  runner: z.string(),
  /** Where the runner started. */
  folder: z.string(),
  /** It was told to stop at a failure. */
  bails: z.boolean(),
  /** Why it failed, where that was not in a test. */
  error: z.string().nullish(),
});

/** The folders with a build file or a `src` folder. A build that a test makes is in neither. */
function modulesOf({ buildFile }: OwnReport, paths: readonly string[]): string[] {
  const built = paths.filter((file) => buildFile.test(file)).map((file) => path.dirname(file));
  if (built.length === 0) return [];
  const withSource = paths.flatMap((file) => /^(.+?)\/src\//.exec(file)?.[1] ?? []);
  return [...new Set([...built, ...withSource])];
}

function stampOf(file: string): string {
  const stats = fs.lstatSync(file, { bigint: true, throwIfNoEntry: false });
  return `${file} ${String(stats?.ctimeNs)}`;
}

/** Call before the command. The result reads the reports, less what repeats the `observed` ones. */
export function expectStandardReports(place: Place): (observed: readonly Report[]) => Report[] {
  const { root, cwd, paths, steering } = place;
  const findFile = fileFinder(paths);
  /** Digests of the files read so far, so that one which `report` names too is counted once. */
  const seen = new Set<string>();

  function readAsked(): Report[] {
    return readReports(filesEndingIn(place.reports, '.start'), 'test', (bytes, file) => {
      const start = startSchema.safeParse(parseObject(bytes.toString())).data;
      const runner = RUNNERS.find(({ name }) => name === start?.runner);
      if (!start || !runner) return unreadableReport('test', CUT_OFF);
      const folder = path.relative(root, start.folder);
      const read = (xml: Buffer): Report =>
        xml.length > 0 || start.error
          ? readAs(runner, xml, folder, start.bails)
          : unreadableReport(runner.name, CUT_OFF);
      const xml = file.replace(/start$/, 'xml');
      return readReports([xml], runner.name, read, UNNAMED_LIMIT_MIB).map((report) => {
        if (!start.error || report.errors.length > 0) return report;
        const error = { id: runner.name, outcome: 'failed', message: start.error } as const;
        // A runner that could not load its tests is not cut off, though it may write no report.
        return { ...report, errors: [error], problem: null, stoppedEarly: !!report.problem };
      });
    });
  }

  /** Returns the function that reads what the runner has written since now. */
  function expectOwn(runner: Runner, own: OwnReport): () => Report[] {
    const modules = modulesOf(own, paths);
    // One walk from the top finds all that a glob for any depth can.
    const tops = own.glob.startsWith('**') && modules.length > 0 ? ['.'] : modules;
    const find = (): (readonly [string, string])[] =>
      tops.flatMap((top) =>
        findFiles(path.join(root, top), own.glob).map((file) => [file, top] as const),
      );
    // Old files are passed over and not deleted, since this check may be the one that reads them.
    const old = new Set(find().map(([file]) => stampOf(file)));
    // A build of several modules ends with the first that fails.
    const bails = tops.length > 1 && !steering.keepGoing;
    return () => {
      const written = new Map(find().filter(([file]) => !old.has(stampOf(file))));
      const read = (bytes: Buffer, file: string): Report =>
        readAs(runner, bytes, written.get(file) ?? '', bails);
      return readReports([...written.keys()], runner.name, read, UNNAMED_LIMIT_MIB).filter(
        ({ tests, errors, problem }) => tests.length + errors.length > 0 || problem !== null,
      );
    };
  }

  /** Deletes old files that match, and returns the function that reads the new ones. */
  function expectNamed(glob: string): () => Report[] {
    const find = (): string[] => [...new Set([root, cwd].flatMap((top) => findFiles(top, glob)))];
    for (const stale of find()) fs.rmSync(stale, { force: true });
    return () => {
      const files = find();
      if (files.length === 0) {
        return [unreadableReport(JUNIT, `is missing: the command wrote no ${glob}`)];
      }
      return readReports(files, JUNIT, (bytes) =>
        seen.has(sha256(bytes)) ? [] : withFiles(readJUnit(bytes, root), path.relative(root, cwd)),
      );
    };
  }

  function readAs(runner: Runner, bytes: Buffer, folder: string, bails: boolean): Report {
    seen.add(sha256(bytes));
    const report = (runner.readReport ?? readJUnit)(bytes, root);
    const stoppedEarly = bails && report.tests.some(hasFailed);
    return { ...withFiles(report, folder), runner: runner.name, stoppedEarly };
  }

  function withFiles(report: Report, folder: string): Report {
    const [tests = [], errors = []] = [report.tests, report.errors].map((list) =>
      list.map((test) => {
        const file = findFile(folder, test.file, report.classes?.get(test.id));
        return file ? { ...test, file } : test;
      }),
    );
    return { ...report, tests, errors };
  }

  const named = place.report ? expectNamed(place.report) : () => [];
  const own = RUNNERS.flatMap((runner) =>
    runner.ownReport ? { name: runner.name, read: expectOwn(runner, runner.ownReport) } : [],
  );
  return (observed) => {
    const asked = readAsked();
    const unasked = own.filter(({ name }) => !asked.some(({ runner }) => runner === name));
    const known = [...asked, ...unasked.flatMap(({ read }) => read())];
    return [...known, ...withoutEchoes(named(), [...observed, ...known])];
  };
}

/** The absolute paths that match a glob, except folders. No symlink is followed. */
function findFiles(root: string, glob: string): string[] {
  const tidy = tidyPattern(glob);
  const isAtAnyDepth = !glob.includes('/') && tidy.includes('*');
  const pattern = new Minimatch(isAtAnyDepth ? `**/${tidy}` : tidy, { dot: true });
  const isSkipped = (name: string): boolean =>
    [...PACKAGE_FOLDERS, '.git'].includes(name) && !tidy.includes(name);
  const walk = (folder: string): string[] =>
    entriesOf(path.join(root, folder)).flatMap((entry) => {
      const name = path.join(folder, entry.name);
      if (!entry.isDirectory()) return pattern.match(name) ? [path.join(root, name)] : [];
      return !isSkipped(entry.name) && pattern.match(name, true) ? walk(name) : [];
    });
  return walk('').sort();
}
