import type { PageIndex, Run, RunDetails } from '../model.js';
import { type Filters, linkedRuns, matches, type Selection } from './filters.js';
import { holdsTerm, searchable, type Searchable, termsOf } from './search.js';

function blockText(id: string): string {
  const block = document.getElementById(id);
  if (!block) throw new Error('this copy of the page is incomplete');
  return block.textContent;
}

export const index = JSON.parse(blockText('index')) as PageIndex;

async function unpack<Value>(id: string): Promise<Value[]> {
  const binary = atob(blockText(id));
  const bytes = new Uint8Array(binary.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = binary.charCodeAt(at);
  const stream = new Response(bytes).body?.pipeThrough(new DecompressionStream('gzip'));
  return (await new Response(stream).json()) as Value[];
}

export async function loadDetails({ slot }: Run): Promise<RunDetails | undefined> {
  const pack = await unpack<RunDetails>(`details-${Math.floor(slot / index.packSize)}`);
  return pack[slot % index.packSize];
}

async function unpackSearchTexts(): Promise<Map<Run, Searchable>> {
  const length = Math.ceil(index.runs.length / index.packSize);
  const packs = Array.from({ length }, (_, pack) => unpack<string>(`search-${pack}`));
  const texts = (await Promise.all(packs)).flat();
  return new Map(
    index.runs.map((run) => {
      const parts = [run.id, run.agent, run.model, texts[run.slot]];
      return [run, searchable(parts.join('\n'))];
    }),
  );
}

let searchTexts: Promise<Map<Run, Searchable>> | undefined;

export function loadSearchTexts(): Promise<Map<Run, Searchable>> {
  return (searchTexts ??= unpackSearchTexts());
}

/** Every word and phrase of the search must occur, in any order. */
async function select(runs: readonly Run[], filters: Filters): Promise<Run[]> {
  if (filters.link) return linkedRuns(runs, filters.link);
  const passing = runs.filter((run) => matches(run, filters));
  const terms = termsOf(filters.search);
  if (terms.length === 0) return passing;
  const texts = await loadSearchTexts();
  return passing.filter((run) => {
    const text = texts.get(run);
    return text && terms.every((term) => holdsTerm(text, term));
  });
}

interface Watcher {
  /** Filters that this part of the page does not follow. */
  readonly except?: Partial<Filters>;
  readonly show: (selected: Run[]) => void;
  readonly fail?: (error: unknown) => void;
}

/** Shows the runs that pass the filters, now and after each change. */
export function watchRuns(runs: readonly Run[], selection: Selection, watcher: Watcher): void {
  selection.watch((filters) => {
    select(runs, { ...filters, ...watcher.except })
      .then((selected) => {
        // If the filters changed while this search ran, its result is out of date.
        if (filters === selection.filters) watcher.show(selected);
      })
      .catch((error: unknown) => watcher.fail?.(error));
  });
}
