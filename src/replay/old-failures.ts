// With found checks, one test that cannot pass on this machine would fail every commit, and hide what
// each of them did. Such a commit is judged with its old failures set aside: see `failing_before`.
import type { Rules } from '../execute/change.js';
import type { CheckResult, Receipt } from '../model/receipt.js';

const runsOf = ({ checks }: Receipt, stage: string): CheckResult[] =>
  checks.filter((run) => run.stage === stage);

/** Whether a check fails on the parent, and with the commit's own tests too. */
function staysRed(receipt: Receipt): boolean {
  const own = [...runsOf(receipt, 'submitted'), ...runsOf(receipt, 'locked')];
  return runsOf(receipt, 'baseline').some(
    ({ name, passed }) => !passed && own.find((run) => run.name === name)?.passed === false,
  );
}

function showsGreen(receipt: Receipt): boolean {
  return ['baseline', 'locked']
    .map((stage) => runsOf(receipt, stage))
    .some((runs) => runs.length > 0 && runs.every(({ passed }) => passed));
}

/** `earlier` are the receipts of the commits before. Once one was green, the machine is not at fault. */
export async function pastOldFailures(
  rules: Rules,
  earlier: readonly Receipt[],
  judge: (rules: Rules) => Promise<Receipt>,
): Promise<Receipt> {
  if (rules.origin?.origin !== 'found' || earlier.some(showsGreen)) return judge(rules);
  const check = rules.file.check.map((it) => ({ ...it, preexisting: 'allow' as const }));
  const lenient = { ...rules, file: { ...rules.file, check } };
  // The commit before tells which rules are likely to fit. One that silences a red test gets the strict ones.
  const wasRed = earlier.slice(-1).some(staysRed);
  const [likely, other] = wasRed ? [lenient, rules] : [rules, lenient];
  const receipt = await judge(likely);
  return staysRed(receipt) === wasRed ? receipt : judge(other);
}
