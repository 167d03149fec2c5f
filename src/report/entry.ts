import * as z from 'zod';
import type { Receipt } from '../model/receipt.js';
import type { OpenedReceipt } from '../receipt/seal.js';
import { truncate } from '../lib/text.js';
import { describeReceipt } from '../render/headline.js';
import { proofToShow } from '../render/proof.js';
import { headline } from '../render/wording.js';
import { facts, line, section } from './blocks.js';
import { contextSections } from './context.js';
import { findingSections } from './findings.js';
import type { Block, Run, RunDetails } from './model.js';
import { searchTextOf } from './search-text.js';

const LINE_LIMIT = 200;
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
      subtitle: brief(claim.text ?? '') || 'No claim',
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
    searchText: searchTextOf(opened.receipt),
  };
}

// An edited file may hold anything in any field.
const textOrNull = z.string().nullable().catch(null);
const editedFields = z.object({
  created_at: textOrNull,
  verdict: textOrNull,
  claim: z.object({ text: textOrNull }).catch({ text: null }),
  agent: z.object({ name: textOrNull }).catch({ name: null }),
});

/** The entry for a receipt with a broken seal. It is shown as raw text, and counts for no agent. */
export function editedEntry(name: string, problem: string, json: string): Entry {
  const { created_at, verdict, claim, agent } = editedFields.parse(JSON.parse(json));
  const says = { verdict: brief(verdict ?? ''), agent: brief(agent.name ?? '') };
  const claimed = brief(claim.text ?? '');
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
      outcome: 'edited',
      time: timeOf(created_at),
      title: name,
      subtitle: 'Edited after it was sealed. Do not trust it.',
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
        ...section('What the file says, unproven', [
          facts([
            ['Verdict', says.verdict],
            ['Agent', says.agent],
            ['Claim', claimed],
          ]),
          file,
        ]),
      ],
      context: [],
    },
    searchText: [says.agent, claimed].join('\n'),
  };
}
