import { matchAny } from '../../../lib/globs.js';
import type { Proof } from '../../../model/proof.js';
import { type FileChange, SYMLINK_MODE } from '../../../model/tree.js';
import { decisionsOf, type FixedDecision } from '../../../syntax/mutants.js';
import { descendants } from '../../../syntax/nodes.js';
import { languageOf, parse, type SourceFile } from '../../../syntax/parse.js';
import {
  type ChangedStatement,
  findChangedStatements,
  listStatements,
} from '../../../syntax/statements.js';
import { isDependencyFile } from '../../../workspace/dependencies/manifests.js';
import { isRulesPath } from '../../3-plan/protection.js';
import { isTestPath, sourceOf } from '../test-files.js';
import type { ProofContext } from './context.js';

/** A changed statement that can be marked. Its mark is its number in the trace. */
export interface MarkedStatement extends ChangedStatement {
  readonly mark: number;
  readonly decisions: readonly MarkedDecision[];
}

/** Its mark shows that the condition had the value that the bug would take away. */
export interface MarkedDecision extends FixedDecision {
  readonly mark: number;
}

export interface ChangedSource {
  readonly file: SourceFile;
  readonly statements: readonly MarkedStatement[];
  /** The mark that shows that the file was loaded at all. */
  readonly loadMark: number;
}

export interface Sources {
  /** Changes that belong to the tests, and all the others. */
  readonly testEdits: readonly FileChange[];
  readonly otherEdits: readonly FileChange[];
  readonly changed: readonly ChangedSource[];
  /** Something else that can alter behaviour changed too, such as a constant or a data file. */
  readonly hasUnmarkedChange: boolean;
  /** Some statement was added, altered, removed or moved. */
  readonly editsCode: boolean;
  readonly editsGenerated: boolean;
  /** Nothing marked changed, but the dependencies did, and they may be the fix. */
  readonly editsOnlyDependencies: boolean;
  readonly notMeasured: Proof['not_measured'];
}

const MOST_FILES = 500;
const OTHER_CODE =
  /\.(c|cc|cpp|cxx|h|hpp|m|mm|java|kts?|scala|groovy|clj|cs|fs|swift|rb|php|pl|pm|lua|r|jl|dart|exs?|erl|hs|ml|zig|sh|bash|ps1|sql|pyx|vue|svelte|astro)$/i;
const GENERATED_PATH =
  /(^|\/)(vendor|_vendor|third_party|node_modules|dist|generated|__generated__)\/|(^|\/)_version\.py$|[._](min\.js|pb\.go|pb2\w*\.py|gen(erated)?\.\w+)$/;
const GENERATED_TEXT = /@generated|do not edit|auto-?generated|generated (by|from|file)/i;
/** Code that serves the project's developers, and that tests are not expected to run. */
export const TOOLING =
  /(^|\/)(docs?|examples?|bench(es|marks?)?|fuzz|\.[^/]+)\/|(^|\/)(setup\.py|noxfile\.py|build\.rs|\.[^/]+|[^/]+\.(config|bench|stories|d)\.[cm]?[jt]sx?)$/;
const PROSE = /\.(md|mdx|rst|txt|adoc)$|(^|\/)(LICEN[CS]E|AUTHORS|CHANGE\w+|\.[^/]+)$/i;

function isGenerated({ path, source }: SourceFile): boolean {
  const comments = source.slice(0, 1000).match(/^\s*(\/\/|\/?\*|#|""").*/gm) ?? [];
  return GENERATED_PATH.test(path) || comments.some((line) => GENERATED_TEXT.test(line));
}

/** Tests are what is protected, what a runner loaded, and what is named like one. */
async function findTestSide({
  change,
  runnerOfFile,
}: ProofContext): Promise<(path: string) => boolean> {
  const { plan, trees } = change;
  const files = await trees.list(plan.submitted);
  // Rust's tests share their files with the source, and so do Python's doctests.
  const testFiles = new Set(
    [...runnerOfFile.keys()]
      .filter((file) => !/\.(rs|py)$/.test(file))
      .map((f) => sourceOf(f, files)),
  );
  return (path) => plan.isProtected(path) || testFiles.has(path) || isTestPath(path);
}

export async function findSources(context: ProofContext): Promise<Sources> {
  const { snapshot, rules, trees } = context.change;
  const isTestSide = await findTestSide(context);
  const smudged = new Set(snapshot.smudged);
  const edits = snapshot.changes.filter(({ path }) => !isRulesPath(path) && !smudged.has(path));
  const otherEdits = edits.filter(({ path }) => !isTestSide(path));
  const isIgnored = matchAny(rules.file.proof.ignore);
  const wanted = otherEdits.filter(
    ({ path, after }) =>
      !isIgnored(path) &&
      !TOOLING.test(path) &&
      !GENERATED_PATH.test(path) &&
      after?.mode !== SYMLINK_MODE,
  );
  const known = wanted.filter(({ path }) => languageOf(path));
  const notMeasured: Proof['not_measured'] = [
    ...wanted
      .filter(({ path, after }) => after && OTHER_CODE.test(path))
      .map(({ path }) => ({ path, reason: 'proof does not read this language' })),
    ...known
      .slice(MOST_FILES)
      .map(({ path }) => ({ path, reason: `it is past the first ${MOST_FILES} files` })),
  ];

  const read = known.slice(0, MOST_FILES);
  const textOf = await trees.readTexts(read.flatMap(({ before, after }) => [before, after]));
  const revisions = [];
  for (const { path, before, after } of read) {
    const [was, is] = [textOf(before), textOf(after)];
    const parsed = after && is !== undefined ? await parse(path, is) : null;
    if (after && !parsed)
      notMeasured.push({ path, reason: 'it is too large to parse, or is not text' });
    else if (!parsed || !isGenerated(parsed)) {
      revisions.push({ before: was ? await parse(path, was) : null, after: parsed });
    }
  }

  const found = findChangedStatements(revisions);
  const shapesOf = (file: SourceFile | null): string =>
    (file ? listStatements(file) : []).map(({ shape }) => shape).join('\n');
  const removesOrReorders = revisions.some(
    ({ before, after }, at) => found[at]?.length === 0 && shapesOf(before) !== shapesOf(after),
  );
  let marks = 0;
  const changed: ChangedSource[] = [];
  for (const [at, { after: file }] of revisions.entries()) {
    const markable = found[at]?.filter(({ placement }) => placement.kind !== 'none') ?? [];
    if (!file || markable.length === 0) continue;
    const errors = file.hasErrors ? descendants(file.root, 'ERROR') : [];
    const isMisread = ({ node }: ChangedStatement): boolean =>
      errors.some(({ start, end }) => start < node.end && node.start < end);
    if (markable.some(isMisread)) {
      notMeasured.push({ path: file.path, reason: 'it has syntax that the parser does not know' });
    } else {
      const statements = markable.map((statement) => ({
        ...statement,
        mark: marks++,
        decisions: decisionsOf(statement, file.language).map((each) => ({
          ...each,
          mark: marks++,
        })),
      }));
      changed.push({ file, statements, loadMark: marks++ });
    }
  }
  return {
    testEdits: edits.filter(({ path }) => isTestSide(path)),
    otherEdits,
    changed,
    hasUnmarkedChange:
      notMeasured.length > 0 ||
      removesOrReorders ||
      found.flat().some(({ placement }) => placement.kind === 'none') ||
      otherEdits.some(
        ({ path }) =>
          !PROSE.test(path) && !isDependencyFile(path) && (!languageOf(path) || isIgnored(path)),
      ),
    editsCode: removesOrReorders || found.flat().length > 0,
    editsOnlyDependencies:
      changed.length === 0 && otherEdits.some(({ path }) => isDependencyFile(path)),
    editsGenerated: otherEdits.some(({ path }) => GENERATED_PATH.test(path)),
    notMeasured,
  };
}
