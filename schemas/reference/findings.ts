import { FINDINGS } from '../../src/findings/catalogue.js';
import type { Verdict } from '../../src/model/receipt.js';
import { code, page, table } from './markdown.js';

const OPENING = `Each of a [receipt](json.md)'s \`reasons\` and \`notes\` has one of these codes. The worst finding
gives the [verdict](../results.md#the-verdict). A code is listed under the worst verdict that it can give.
[Gaps](../proof.md) and [hints](rules.md#hints) have codes of their own.`;

const SECTIONS: Record<Verdict, string> = {
  failed: 'Reasons for `failed`',
  unverified: 'Reasons for `unverified`',
  verified: 'Notes, which have no weight',
};

const sections = Object.entries(SECTIONS).flatMap(([verdict, title]) => {
  const rows = Object.entries(FINDINGS)
    .filter(([, entry]) => entry.verdict === verdict)
    .map(([name, { doc }]) => [code(name), doc]);
  return [`## ${title}`, table(['Code', 'Meaning'], rows)];
});

export const FINDINGS_PAGE = page('Reasons and notes', 'src/findings/', [OPENING, ...sections]);
