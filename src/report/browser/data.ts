import type { PageIndex, Run, RunDetails } from '../model.js';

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

async function unpackSearchTexts(): Promise<Map<Run, string>> {
  const length = Math.ceil(index.runs.length / index.packSize);
  const packs = Array.from({ length }, (_, pack) => unpack<string>(`search-${pack}`));
  const texts = (await Promise.all(packs)).flat();
  return new Map(
    index.runs.map((run) => {
      const parts = [run.id, run.agent, run.model, texts[run.slot]];
      return [run, parts.join('\n').toLowerCase()];
    }),
  );
}

let searchTexts: Promise<Map<Run, string>> | undefined;

/** Each run's searchable text, in lower case. */
export function loadSearchTexts(): Promise<Map<Run, string>> {
  return (searchTexts ??= unpackSearchTexts());
}
