import { warning } from '@actions/core';
import type { SandboxFacts } from '../model/receipt.js';
import { missingHardening } from '../sandbox/seatbelt.js';

/** The job's tokens are in this process, so weaker confinement must not pass unnoticed. */
export function warnOfWeakSandbox(sandbox: SandboxFacts): void {
  const open = missingHardening(sandbox);
  if (open.length === 0) return;
  warning(
    `This version of macOS refused the sandbox's hardened rules, so only its core tier ran. That leaves open: ${open.join(', ')}. A check could reach this job's tokens. Until that is mended, set \`runs-on: ubuntu-latest\` for changes that you do not trust.`,
  );
}
