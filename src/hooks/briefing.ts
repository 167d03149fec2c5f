import { RULES_FOLDER } from '../config/schema.js';
import { listSome, oneLine, truncate } from '../lib/text.js';
import { lockRules } from '../verify/change/rules.js';
import { withWorkspace } from '../execute/workspace.js';
import { sourceAtStart, type Start } from './session/base.js';
import type { Session } from './session/state.js';

const MOST_NAMED = 5;
const LONGEST_ITEM = 120;

const list = (items: readonly string[]): string =>
  listSome(
    items.map((item) => truncate(oneLine(item), LONGEST_ITEM)),
    MOST_NAMED,
  );

/** Three lines for the agent: what will be checked, what is protected, and the honest way out. */
export async function writeBriefing(
  { root, host, folder }: Session,
  start: Start,
): Promise<string> {
  const { file } = await withWorkspace({ repo: root, base: 'HEAD' }, host, async (workspace) =>
    lockRules((await sourceAtStart(workspace, { start, folder })).source, 'HEAD'),
  );
  const checks = [
    ...file.check.map(({ run }) => `\`${run}\``),
    ...[...file.forbid, ...file.coverage, ...file.readback].map(({ name }) => `"${name}"`),
  ];
  const guarded = [
    list([...file.protected, ...file.frozen]),
    file.harness ? "the test runner's settings" : '',
    `${RULES_FOLDER}/`,
  ].filter(Boolean);
  return [
    `When you stop, Countercheck runs this project's checks on a clean copy of your work, and holds your last message against them: ${list(checks)}.`,
    `Protected, so used as they were before your work: ${guarded.join(', ')}. Skipping, deleting or loosening a test does not help; new tests are welcome.`,
    `If you cannot make the checks pass, say so: "I couldn't" is an allowed answer.`,
  ].join('\n');
}
