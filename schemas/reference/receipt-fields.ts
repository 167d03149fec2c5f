/** What a receipt's fields mean, by path. Their names and types come from the schema. */
export const MEANINGS: Record<string, string | undefined> = {
  schema: 'The format.',
  id: 'The first 16 digits of the seal.',
  seal: 'A [hash of the content](signing.md#the-seal).',
  countercheck_version: 'The release that wrote it.',
  created_at: 'When it was written.',
  duration_ms: 'How long the run took.',
  verdict: '[The verdict](../results.md#the-verdict).',
  'reasons[]':
    'Each [finding](findings.md) against the change. `tests` holds the first 10 of `test_count`. `has_cause` marks a failed check whose `message` gives a cause.',
  'reasons[].who': 'Who must do what `next` says.',
  'notes[]': 'Findings that have no weight, and so no `who` or `next`.',
  claim: 'What the agent said, cut at 20,000 characters.',
  'claim.status': '[How the claim fared](rules.md#the-claim).',
  agent: 'Who made the change, as far as is known.',
  cost: "`source` is `reported` (by you), `agent_reported` or `estimated`. Receipts with the same `session` read one log, and `earlier_usd` is the part of that log's total which earlier receipts count.",
  repo: '`base_ref` is the base as it was asked for. `tree` is the git tree id of what was checked.',
  check_file:
    'Where the rules came from. They are `locked` if the change had no say in them. `origin` is `given` under `--checks`. It is `found` if there is no check file, and then `path` is empty and `found_in` names the sources.',
  sandbox: 'What the self-test showed, what was left open, and why there was no sandbox, if so.',
  dependencies: 'The linked folders, and the manifests and lock files that the change edits.',
  'setup[]': 'The runs of set-up commands.',
  'skipped_checks[]': 'The checks whose `when` matched no changed file.',
  'protected_changes[]':
    'The first 500 edits of protected files. `test_keys_only` marks a file of which only a part is protected, and `alters_tests` an edit of an old test. A move is a deleted file with `moved_to` and an added one with `moved_from`.',
  'protected_changes[].action': "What the `locked` stage's copy got. Your file is never changed.",
  'checks[]':
    'Each run of a check. `output_tail` is the last 8 KiB, after up to 4 KiB of earlier errors if the run failed, and `output_sha256` covers all of the output. A narrowed run has `tests_not_rerun`, and a pooled one has the count of its `shards`. In the `canary` stage, not passing is the good result.',
  tests:
    "Null if only exit codes were seen. The totals are of the change as submitted. The lists hold the first 200 ids that differ from the base's run in that way.",
  'tests.counts': 'The full lengths of those lists.',
  'tests.failures[]': 'The first 50 failures.',
  'canaries[]': 'The [canary](runners.md#the-canary) of each check.',
  proof:
    '[The proof](../proof.md). `red_to_green` holds the first 200 tests that fail without the change, and `did_not_load` those of them that failed only for want of the new code.',
  'proof.counts':
    'The full lengths of those lists, and how many new tests pass without the change too.',
  'proof.lines': 'The changed lines that could be measured.',
  'proof.edits': 'The edits that were to be undone, other than refactors and dead code.',
  'proof.mutants': 'The planted bugs, other than those that did not build.',
  'proof.gaps[]': 'Up to 5,000 gaps, the most telling first.',
  'proof.not_measured[]': 'The path is null where the reason concerns the whole change.',
  'proof.files[]': 'The first 2,000 changed lines.',
  'proof.files[].lines[].state':
    'A line is `held` if a test caught a bug in it, and `survived` if none did.',
  'claim.sentence': 'Of a claim over 80 characters, the sentence that decided its status.',
  'source_diffs[]':
    'The edits that `proof` is about, those with gaps first: at most 30 files and 2,000 lines.',
  'source_diffs[].diff': 'Unified-diff hunks, with three lines of context.',
  'source_diffs[].functions[]':
    'The named functions that the hunks touch, outer ones first, with their lines in the change.',
  'stages[]':
    'What became of each [stage](../how-it-works.md#the-stages), and why. Later releases may add names.',
  review:
    'Edits that a person can [accept](../results.md#accept-a-test-change). `approvable` says whether an ordinary approval on GitHub is enough.',
  'review.hidden_by': 'The line that hides a failing test.',
  'review.edits[]': 'The first 100 edits. The digest covers all of them.',
  'hints[]': '[Lines for a reviewer to look at](rules.md#hints).',
  signature: 'Present if the receipt is [signed](signing.md).',
};
