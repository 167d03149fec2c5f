// The text of docs/findings.md, from the catalogue.
import { FINDINGS } from '../src/findings/catalogue.js';
import type { Verdict } from '../src/model/receipt.js';

const OPENING = `# Reasons and notes

<!-- Written from src/findings/ by \`npm run schemas\`. -->

Each of a [receipt](receipts.md)'s \`reasons\` and \`notes\` has one of these codes. The worst finding
gives the [verdict](verdicts.md#verdicts). A code is listed under the worst that it can give.`;

const SECTIONS: Record<Verdict, string> = {
  failed: 'Reasons for `failed`',
  unverified: 'Reasons for `unverified`',
  verified: 'Notes, which have no weight',
};

const sections = Object.entries(SECTIONS).map(([verdict, title]) => {
  const items = Object.entries(FINDINGS)
    .filter(([, entry]) => entry.verdict === verdict)
    .map(([code, { doc }]) => `- \`${code}\`: ${doc}`);
  return `## ${title}\n\n${items.join('\n')}`;
});

export const FINDINGS_PAGE = `${[OPENING, ...sections].join('\n\n')}\n`;
