import type { Command } from 'commander';
import { findRoot } from '../git/repository.js';
import { renderNotice } from '../hooks/notice.js';
import { listFailures } from '../hooks/push-back-text.js';
import { judgeSession } from '../hooks/verdict.js';
import { describeHost } from '../lib/describe-host.js';
import { errorCode, errorMessage } from '../lib/errors.js';
import { printable } from '../lib/text.js';
import { serializeReceipt } from '../receipt/seal.js';
import { EXIT_CODES } from './exit-codes.js';
import { interruptSignal } from './interrupt.js';
import { print, printJson } from './terminal.js';

interface VerdictOptions {
  repo: string;
  session?: string;
  json?: boolean;
}

const MORE_HELP = `
Exit codes:
  0 verified   2 failed   3 unverified, or no session   1 Countercheck could not do its job

Example:
  claude -p "Fix the failing test" && countercheck hook verdict`;

async function showVerdict({ repo, session, json }: VerdictOptions): Promise<void> {
  const tree = { root: findRoot(repo), host: describeHost(process.env) };
  try {
    const receipt = await judgeSession(tree, session, interruptSignal());
    if (json) printJson(serializeReceipt(receipt));
    else print(printable(`${[renderNotice(receipt), ...listFailures(receipt)].join('\n')}\n`));
    process.exitCode = EXIT_CODES[receipt.verdict];
  } catch (error) {
    if (errorCode(error) !== 'no_session') throw error;
    const line = printable(`Countercheck: UNVERIFIED. ${errorMessage(error)}\n`);
    print(line, json ? process.stderr : process.stdout);
    process.exitCode = EXIT_CODES.unverified;
  }
}

export function addHookVerdict(parent: Command): void {
  parent
    .command('verdict')
    .description("exit with the verdict on an agent's session, for scripts")
    .option('--session <id>', "the agent's id for the session (default: the latest here)")
    .option('--repo <dir>', 'a folder in the repository', '.')
    .option('--json', 'print the receipt as JSON, and nothing else, on stdout')
    .addHelpText('after', MORE_HELP)
    .action(showVerdict);
}
