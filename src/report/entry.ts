import * as z from 'zod';
import { plural, shortRevision, truncate } from '../lib/text.js';
import type { Receipt } from '../model/receipt.js';
import type { OpenedReceipt } from '../receipt/seal.js';
import { envelopeSchema } from '../receipt/signature.js';
import { describeReceipt } from '../render/headline.js';
import { proofToShow } from '../render/proof.js';
import {
  describeDependencies,
  describeRules,
  formatDuration,
  headline,
  quoteClaim,
  testChanges,
} from '../render/wording.js';
import { findingSections } from './findings.js';
import {
  type Block,
  facts,
  line,
  type Run,
  type RunDetails,
  section,
  type Section,
} from './model.js';

function signatureLine(signature: unknown, showArgument: string): Block {
  if (signature === undefined || signature === null) {
    return line('plain', 'Not signed. Anyone can recompute a seal.');
  }
  if (!envelopeSchema.safeParse(signature).data?.signatures.length) {
    return line('doubt', 'Its `signature` is not a DSSE envelope, and proves nothing.');
  }
  return line('plain', 'It is signed; signer not checked here. To check:', [
    `countercheck show --key PUBLIC.pem ${showArgument}`,
  ]);
}

/** `showArgument` is the argument with which `countercheck show` opens this receipt. */
function contextSections({ receipt, stored }: OpenedReceipt, showArgument: string): Section[] {
  const { agent, repo, check_file, sandbox } = receipt;
  const [asked, base] = [shortRevision(repo.base_ref), shortRevision(repo.base)];
  const changed = plural(repo.changed_files, 'file');
  const isGiven = check_file.origin === 'given';
  const lock = isGiven ? 'given with --checks' : 'locked to the base';
  const run = facts([
    ['Agent', agent.name ?? 'not named'],
    ['Model', agent.model],
    ['Took', formatDuration(receipt.duration_ms)],
    ['Changed', repo.dirty ? `${changed}, with uncommitted work` : changed],
    ['Base', asked === base ? base : `${base} (${asked})`, 'code'],
    ['Head', shortRevision(repo.pull_request_head ?? repo.head), 'code'],
    ['Tree', shortRevision(repo.tree), 'code'],
    [
      'Checks',
      `${describeRules(check_file)}, ${check_file.locked ? lock : 'from the change, NOT locked'}`,
    ],
    ['SHA-256', isGiven ? shortRevision(check_file.sha256) : null, 'code'],
    ['Packages', describeDependencies(receipt.dependencies)],
  ]);
  return [
    ...section('Run', [run]),
    ...section('Sandbox', [
      sandbox.backend === 'none'
        ? line('doubt', `No sandbox. ${sandbox.unavailable ?? 'None was asked for.'}`)
        : line('good', sandbox.backend),
      facts([
        ['Enforced', sandbox.enforced.join('; ')],
        ['Left open', sandbox.not_enforced.join('; ')],
      ]),
    ]),
    ...section('Seal', [
      line('good', 'Intact when this page was written', [receipt.seal]),
      signatureLine(stored.signature, showArgument),
    ]),
  ];
}

/**
 * What a search looks through. It comes from the receipt's own fields, because the page's labels
 * are much the same on every run, and would match them all. No phrase spans two of its lines.
 */
function searchTextOf(receipt: Receipt, sentence: string): string {
  const { claim, repo, tests, review, proof, hints, reasons, notes } = receipt;
  const parts = [
    sentence,
    [receipt.seal, repo.base_ref, repo.base, repo.head, repo.pull_request_head, repo.tree],
    [claim.text, claim.sentence],
    [...reasons, ...notes].flatMap((it) => [it.message, it.tests ?? [], it.details ?? []].flat()),
    receipt.protected_changes.map(({ path }) => path),
    review && [...review.edits.map(({ path }) => path), ...review.failing_tests, ...review.not_run],
    tests && testChanges(tests).flatMap(({ ids }) => ids),
    tests?.failures.map(({ id }) => id),
    proof && [...proof.files.map(({ path }) => path), ...proof.red_to_green],
    proof?.gaps.map(({ path }) => path),
    hints.flatMap(({ path, message }) => [path, message]),
    [...receipt.setup, ...receipt.checks].map(({ name }) => name),
    receipt.skipped_checks,
  ];
  return [...new Set(parts.flat())].map((part) => (part ?? '').replace(/\s+/g, ' ')).join('\n');
}

const TEXT_LIMIT = 500;
const SEARCH_LIMIT = 2000;
const MOST_ITEMS = 5;
const MOST_BLOCKS = 10;
const LEFT_OUT = '(left out of this page)';

function shortenBlock(block: Block): Block {
  switch (block.kind) {
    case 'facts':
      return block;
    case 'quote':
      return { ...block, text: truncate(block.text, TEXT_LIMIT) };
    case 'line': {
      const all = block.items ?? [];
      const items = all.slice(0, MOST_ITEMS).map((item) => truncate(item, TEXT_LIMIT));
      return line(block.tone, block.text, all.length > MOST_ITEMS ? [...items, '…'] : items);
    }
    case 'code': {
      const notes = block.excerpts
        .flatMap(({ rows }) => rows)
        .flatMap((row) => row.notes?.map((note) => `line ${row.line ?? 0}  ${note}`) ?? []);
      return shortenBlock(line(block.tone, `${block.title} ${LEFT_OUT}`, notes));
    }
    default:
      return { ...block, text: LEFT_OUT, isOpen: false };
  }
}

/** Cuts a run's details once the page is full. The run still counts in the chart and the records. */
export function shorten(entry: Entry, showArgument: string): Entry {
  const { run, details, searchText } = entry;
  const notice = line(
    'plain',
    'To keep the page small, this older run has no output, diffs or source here, and its lists are cut.',
    run.outcome === 'edited' ? [] : [`countercheck show --json ${showArgument}`],
  );
  const findings = details.findings.map(({ title, blocks }) => ({
    title,
    blocks: blocks.slice(0, MOST_BLOCKS).map(shortenBlock),
  }));
  return {
    ...entry,
    details: { ...details, findings: [...findings, ...section('Shortened', [notice])] },
    searchText: searchText.slice(0, SEARCH_LIMIT),
  };
}

const LINE_LIMIT = 200;
const CLAIM_IN_ROW = 80;
const EDITED_FILE_LIMIT = 100_000;

/** All that the page holds of one receipt. */
export interface Entry {
  readonly run: Omit<Run, 'slot' | 'cost'>;
  /** As the receipt has it, which may include the cost of other runs. */
  readonly cost: Receipt['cost'];
  readonly details: RunDetails;
  /** What a search looks through, beside the run's own row. */
  readonly searchText: string;
}

function brief(text: string): string {
  const start = text.trimStart().slice(0, 4 * LINE_LIMIT);
  // A slice would keep the whole text in memory; the join makes a copy.
  return truncate(start.trimEnd().split(/\s+/).join(' '), LINE_LIMIT);
}

function timeOf(text: string | null): number | null {
  const time = Date.parse(text ?? '');
  return Number.isNaN(time) ? null : time;
}

export function intactEntry(opened: OpenedReceipt, showArgument: string): Entry {
  const { id, created_at, claim, agent, cost, tests } = opened.receipt;
  const description = describeReceipt(opened.receipt);
  return {
    run: {
      id,
      outcome: headline(opened.receipt),
      time: timeOf(created_at),
      title: brief(description.sentence),
      subtitle: brief(quoteClaim(claim, CLAIM_IN_ROW)) || 'No claim',
      claim: claim.status,
      agent: brief(agent.name ?? '') || null,
      model: brief(agent.model ?? '') || null,
      proof: proofToShow(opened.receipt)?.status ?? null,
      fixed: tests?.counts.fixed ?? 0,
      broken: tests?.counts.broken ?? 0,
    },
    cost,
    details: {
      findings: findingSections(opened.receipt, description),
      context: contextSections(opened, showArgument),
    },
    searchText: searchTextOf(opened.receipt, description.sentence),
  };
}

// An edited file may hold anything in any field.
const textOrNull = z.string().nullable().catch(null);
const editedFields = z.object({
  id: textOrNull,
  created_at: textOrNull,
  verdict: textOrNull,
  claim: z.object({ text: textOrNull }).catch({ text: null }),
  agent: z.object({ name: textOrNull }).catch({ name: null }),
});

const EDITED = 'Edited after it was sealed. Do not trust it.';

/** The entry for a receipt with a broken seal. It is shown as raw text, and counts for no agent. */
export function editedEntry(name: string, problem: string, json: string): Entry {
  const { id, created_at, verdict, claim, agent } = editedFields.parse(JSON.parse(json));
  const [named, claimed] = [brief(agent.name ?? ''), brief(claim.text ?? '')];
  const says = facts([
    ['Verdict', brief(verdict ?? '')],
    ['Agent', named],
    ['Claim', claimed],
  ]);
  const file: Block = {
    kind: 'message',
    tone: 'plain',
    title: name,
    note: 'the file as it is now',
    text: truncate(json, EDITED_FILE_LIMIT),
    isOpen: false,
  };
  return {
    run: {
      id: name,
      statedId: brief(id ?? ''),
      outcome: 'edited',
      time: timeOf(created_at),
      title: name,
      subtitle: EDITED,
      claim: 'none',
      agent: null,
      model: null,
      proof: null,
      fixed: 0,
      broken: 0,
    },
    cost: null,
    details: {
      findings: [
        ...section('Seal', [line('bad', problem)]),
        ...section('What the file says, unproven', [says, file]),
      ],
      context: [],
    },
    searchText: [EDITED, named, claimed].join('\n'),
  };
}
