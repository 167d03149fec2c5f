import {
  isCodePath,
  isGeneratedPath,
  isProse,
  isRulesPath,
  isToolingPath,
} from '../files/paths.js';
import { findRoles, type Role } from '../files/roles.js';
import { eachWithTexts } from '../files/trees.js';
import { isDependencyFile } from '../languages/dependencies.js';
import { hasInlineTests, languageOf } from '../languages/parse.js';
import type { Proof } from '../model/proof.js';
import { type FileChange, SYMLINK_MODE } from '../model/tree.js';
import { type Edit, spans } from '../syntax/edit.js';
import { decisionsOf, type FixedDecision } from '../syntax/mutants.js';
import { descendants } from '../syntax/nodes.js';
import type { Revision, SourceFile } from '../syntax/rules.js';
import {
  type ChangedStatement,
  findChangedStatements,
  listStatements,
} from '../syntax/statements.js';
import type { ProofContext } from './context.js';
import { findEdits } from './edits.js';
import { openExclusions } from './exclusions.js';
import { findOffered } from './offered.js';
import { readRevisions } from './revisions.js';

/** A changed statement that can take a coverage counter, and that counter's number in the trace. */
export interface CountedStatement extends ChangedStatement {
  readonly counter: number;
  readonly decisions: readonly CountedDecision[];
}

/** Its counter shows that the condition had the value that the bug would take away. */
export interface CountedDecision extends FixedDecision {
  readonly counter: number;
}

export interface ChangedSource {
  readonly file: SourceFile;
  readonly before: SourceFile | null;
  readonly statements: readonly CountedStatement[];
  /** The counter that shows that the file was loaded at all. */
  readonly loadCounter: number;
  /** The base's coverage settings leave the file out. */
  readonly isOmitted?: boolean;
}

export interface Sources {
  /** Changes that belong to the tests, and all the others. */
  readonly testEdits: readonly FileChange[];
  readonly otherEdits: readonly FileChange[];
  /** Those of the others that may bring new inline tests. It leaves out what is only reformatted. */
  readonly mixedEdits: readonly FileChange[];
  readonly changed: readonly ChangedSource[];
  readonly edits: readonly Edit[];
  /** Those that delete what the base's package offers to other projects. */
  readonly offered: readonly Edit[];
  /** Something else that can alter behaviour changed too, such as a constant or a data file. */
  readonly hasUncountedChange: boolean;
  readonly editsGenerated: boolean;
  /** No code changed, and tests were edited without growing. */
  readonly onlyMendsTests: boolean;
  /** No counted statement changed, but the dependencies did, and they may be the fix. */
  readonly editsOnlyDependencies: boolean;
  readonly notMeasured: Proof['not_measured'];
}

/** So many of the files that there was no time or room to read are still searched for tests. */
const MOST_UNREAD = 20;

/** Files with these names are no more able to alter behaviour than prose is. */
const INERT = /(^|\/)(LICEN[CS]E|NOTICE|COPYING|AUTHORS|CHANGE\w+|\.[^/]+)$/i;

/** Text in these folders is what the product says, however it is named. */
const TEMPLATES = /(^|\/)(templates?|prompts?|views)\/(?!README)/i;
/** Settings of the project's tools, which have no language here to name them. */
const TOOL_SETTINGS =
  /(^|\/)(\w*(make|docker|just)file|CODEOWNERS|[jt]sconfig|docker-compose|mkdocs|renovate|codecov)(\.[^/]*)?$/i;

/** A text file among the source is most likely a list that it reads, unless it holds release notes. */
const isTextData = (path: string): boolean =>
  /\/[a-z][^/]*\.txt$/.test(path) && !isToolingPath(path) && !/change|news|notes/i.test(path);

const isInert = (path: string): boolean =>
  isProse(path) ? !TEMPLATES.test(path) && !isTextData(path) : INERT.test(path);

/** Syntax errors that the change brings, inside which no statement can be seen. */
function hasNewErrors({ before, after }: Revision): boolean {
  const errorsIn = (file: SourceFile | null): string[] =>
    file?.hasErrors ? descendants(file.root, 'ERROR').map(({ text }) => text) : [];
  const old = new Set(errorsIn(before));
  return errorsIn(after).some((text) => !old.has(text) && text.includes('\n'));
}

async function areMended({ change }: ProofContext, tests: readonly FileChange[]): Promise<boolean> {
  const sizeOf = (text = ''): number => text.match(/^[ \t]*[^\s#/*]/gm)?.length ?? 0;
  for await (const [{ path }, before, after] of eachWithTexts(change.trees, tests))
    if (isCodePath(path) && sizeOf(after) > sizeOf(before)) return false;
  return tests.some(({ before }) => before);
}

export function statementsIn(edit: Edit, changed: readonly ChangedSource[]): CountedStatement[] {
  const statements = changed.find(({ file }) => file.path === edit.path)?.statements ?? [];
  return statements.filter(({ lines }) => spans(edit, lines[0]));
}

export async function findSources(context: ProofContext): Promise<Sources> {
  const { snapshot } = context.change;
  const smudged = new Set(snapshot.smudged);
  const edits = snapshot.changes.filter(({ path }) => !isRulesPath(path) && !smudged.has(path));
  const roles = await findRoles(context.change, edits, [...context.runnerOfFile.keys()]);
  const having = (...wanted: Role[]): FileChange[] =>
    [...roles].flatMap(([edit, role]) => (wanted.includes(role) ? edit : []));
  const testEdits = new Set(having('test', 'harness'));
  const otherEdits = edits.filter((edit) => !testEdits.has(edit));
  const isLink = ({ after }: FileChange): boolean => after?.mode === SYMLINK_MODE;
  const known = having('source').filter((edit) => languageOf(edit.path) && !isLink(edit));
  const notMeasured: Proof['not_measured'] = [
    ...having('source', 'manifest', 'data')
      .filter((edit) => isLink(edit) && !isInert(edit.path))
      .map(({ path }) => ({ path, reason: 'it is a link, which proof does not follow' })),
  ];

  const { revisions, unread } = await readRevisions(context, known);
  const split = await findEdits(context, revisions, {
    code: having('source').filter((edit) => !languageOf(edit.path) && !isLink(edit)),
    data: having('data', 'prose').filter(
      (edit) => !isInert(edit.path) && !TOOL_SETTINGS.test(edit.path) && !isLink(edit),
    ),
  });
  for (const each of [...unread, ...split.unread]) notMeasured.push(each);
  const found = findChangedStatements(revisions);
  const shapesOf = (file: SourceFile | null): string =>
    (file ? listStatements(file) : []).map(({ shape }) => shape).join('\n');
  const removesOrReorders = revisions.some(
    ({ before, after }, at) => found[at]?.length === 0 && shapesOf(before) !== shapesOf(after),
  );
  const exclusionsOf = openExclusions(context.change);
  let counters = 0;
  const changed: ChangedSource[] = [];
  for (const [at, revision] of revisions.entries()) {
    const { after: file } = revision;
    if (!file) continue;
    const exclusions = await exclusionsOf(file);
    const countable = (found[at] ?? []).filter(
      ({ placement, node }) => placement.kind !== 'none' && !exclusions.isExcluded(node),
    );
    if (found[at]?.some(({ placement }) => placement.kind === 'none' && placement.holdsLogic)) {
      notMeasured.push({
        path: file.path,
        reason: 'some of its changed code can take no coverage counter',
      });
    }
    const errors = file.hasErrors ? descendants(file.root, 'ERROR') : [];
    const isMisread = ({ node }: ChangedStatement): boolean =>
      errors.some(({ start, end }) => start < node.end && node.start < end);
    if (countable.some(isMisread) || hasNewErrors(revision)) {
      notMeasured.push({ path: file.path, reason: 'it has syntax that the parser does not know' });
    } else if (countable.length > 0) {
      const statements = countable.map((statement) => ({
        ...statement,
        counter: counters++,
        decisions: (exclusions.guardsExcluded(statement.node)
          ? []
          : decisionsOf(statement, file)
        ).map((each) => ({
          ...each,
          counter: counters++,
        })),
      }));
      const { isOmitted } = exclusions;
      changed.push({
        file,
        before: revision.before,
        statements,
        loadCounter: counters++,
        isOmitted,
      });
    }
  }
  const wanted = new Set([
    ...revisions.map(({ after }) => after?.path),
    ...unread.slice(0, MOST_UNREAD).map(({ path }) => path),
  ]);
  const passedOver = new Set(known.filter(({ path }) => !wanted.has(path)));
  const hasCounter = (edit: Edit): boolean => statementsIn(edit, changed).length > 0;
  return {
    testEdits: [...testEdits],
    otherEdits,
    mixedEdits: otherEdits.filter((it) => hasInlineTests(it.path) && !passedOver.has(it)),
    changed,
    edits: split.edits,
    offered: await findOffered(context.change, split.edits, revisions),
    hasUncountedChange:
      notMeasured.length > 0 ||
      removesOrReorders ||
      split.edits.some((edit) => edit.kind === 'behaviour' && !hasCounter(edit)) ||
      found.flat().some(({ placement }) => placement.kind === 'none') ||
      otherEdits.some(
        (edit) =>
          !isInert(edit.path) &&
          !isDependencyFile(edit.path) &&
          (!languageOf(edit.path) || roles.get(edit) === 'ignored'),
      ),
    editsOnlyDependencies:
      changed.length === 0 && otherEdits.some(({ path }) => isDependencyFile(path)),
    onlyMendsTests:
      split.edits.every(({ kind }) => kind === 'inert') &&
      (await areMended(context, [...testEdits])),
    editsGenerated: otherEdits.some(({ path }) => isGeneratedPath(path)),
    notMeasured,
  };
}
