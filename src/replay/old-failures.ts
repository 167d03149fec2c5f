// With found checks, one test that cannot pass on this machine would keep proof from running for any
// commit. Such a commit is judged with its old failures set aside: see `failing_before`.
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

/** `previous` is the receipt of the commit before. */
export async function pastOldFailures(
  rules: Rules,
  previous: Receipt | null,
  judge: (rules: Rules) => Promise<Receipt>,
): Promise<Receipt> {
  if (rules.origin?.origin !== 'found') return judge(rules);
  const check = rules.file.check.map((it) => ({ ...it, preexisting: 'allow' as const }));
  const lenient = { ...rules, file: { ...rules.file, check } };
  // The commit before tells which rules are likely to fit. One that silences a red test gets the strict ones.
  const wasRed = previous !== null && staysRed(previous);
  const [likely, other] = wasRed ? [lenient, rules] : [rules, lenient];
  const receipt = await judge(likely);
  return staysRed(receipt) === wasRed ? receipt : judge(other);
}
