import * as z from 'zod';
import type { Receipt } from '../model/receipt.js';
import type { OpenedReceipt } from '../receipt/seal.js';
import { plural, shortRevision } from '../lib/text.js';
import { describeDependencies, formatDuration } from '../render/wording.js';
import { facts, line, section } from './blocks.js';
import type { Block, Section } from './model.js';

const envelope = z.object({
  payload: z.string(),
  signatures: z.array(z.object({ sig: z.string() })).min(1),
});

function runFacts(receipt: Receipt): Block {
  const { agent, repo, check_file } = receipt;
  const [asked, base] = [shortRevision(repo.base_ref), shortRevision(repo.base)];
  const changed = plural(repo.changed_files, 'file');
  return facts([
    ['Agent', agent.name ?? 'not named'],
    ['Model', agent.model],
    ['Took', formatDuration(receipt.duration_ms)],
    ['Changed', repo.dirty ? `${changed}, with uncommitted work` : changed],
    ['Base', asked === base ? base : `${base} (${asked})`, 'code'],
    ['Head', shortRevision(repo.pull_request_head ?? repo.head), 'code'],
    ['Tree', shortRevision(repo.tree), 'code'],
    ['Checks', check_file.locked ? 'locked to the base' : 'from the change, NOT locked'],
    ['Packages', describeDependencies(receipt.dependencies)],
  ]);
}

function sandboxBlocks({ sandbox }: Receipt): Block[] {
  return [
    sandbox.backend === 'none'
      ? line('doubt', `No sandbox. ${sandbox.unavailable ?? 'None was asked for.'}`)
      : line('good', sandbox.backend),
    facts([
      ['Enforced', sandbox.enforced.join('; ')],
      ['Left open', sandbox.not_enforced.join('; ')],
    ]),
  ];
}

function signatureLine(signature: unknown, showArgument: string): Block {
  if (signature === undefined || signature === null) {
    return line('plain', 'Not signed. Anyone can recompute a seal.');
  }
  if (!envelope.safeParse(signature).success) {
    return line('doubt', 'Its `signature` is not a DSSE envelope, and proves nothing.');
  }
  return line('plain', 'It is signed; signer not checked here. To check:', [
    `countercheck show --key PUBLIC.pem ${showArgument}`,
  ]);
}

/** `showArgument` is the argument with which `countercheck show` opens this receipt. */
export function contextSections(opened: OpenedReceipt, showArgument: string): Section[] {
  const { receipt, stored } = opened;
  return [
    ...section('Run', [runFacts(receipt)]),
    ...section('Sandbox', sandboxBlocks(receipt)),
    ...section('Seal', [
      line('good', 'Intact when this page was written', [receipt.seal]),
      signatureLine(stored.signature, showArgument),
    ]),
  ];
}
