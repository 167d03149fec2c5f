// A model that follows a script, and speaks the streaming protocol of each of the four clients.
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';

/** One response: words, a shell command, a call of another tool, or words and then a call. */
export interface Step {
  say?: string;
  run?: string;
  tool?: { name: string; input: object };
}

interface Response {
  id: string;
  model: string;
  chunks: string[];
  call?: { name: string; input: object };
}

/** What every response costs. `input` includes both kinds of cached token. */
export const USAGE = { input: 10_000, cacheRead: 6000, cacheWrite: 3000, output: 500 };

function* anthropic({ id, model, chunks, call }: Response) {
  const usage = {
    input_tokens: USAGE.input - USAGE.cacheRead - USAGE.cacheWrite,
    cache_read_input_tokens: USAGE.cacheRead,
    cache_creation_input_tokens: USAGE.cacheWrite,
    output_tokens: USAGE.output,
  };
  const message = {
    id: `msg_${id}`,
    type: 'message',
    role: 'assistant',
    model,
    content: [],
    usage,
  };
  yield { type: 'message_start', message };
  const blocks = [
    chunks.length > 0 && {
      content_block: { type: 'text', text: '' },
      deltas: chunks.map((text) => ({ type: 'text_delta', text })),
    },
    call && {
      content_block: { type: 'tool_use', id: `toolu_${id}`, name: call.name, input: {} },
      deltas: [{ type: 'input_json_delta', partial_json: JSON.stringify(call.input) }],
    },
  ].filter((block) => !!block);
  for (const [index, { content_block, deltas }] of blocks.entries()) {
    yield { type: 'content_block_start', index, content_block };
    for (const delta of deltas) yield { type: 'content_block_delta', index, delta };
    yield { type: 'content_block_stop', index };
  }
  yield { type: 'message_delta', delta: { stop_reason: call ? 'tool_use' : 'end_turn' }, usage };
  yield { type: 'message_stop' };
}

function* responses({ id, chunks, call }: Response) {
  yield { type: 'response.created', response: { id } };
  const type = 'response.output_item.done';
  if (chunks.length > 0) {
    const content = [{ type: 'output_text', text: chunks.join('') }];
    yield { type, item: { type: 'message', id: `msg_${id}`, role: 'assistant', content } };
  }
  if (call) {
    const called = { name: call.name, arguments: JSON.stringify(call.input) };
    yield { type, item: { type: 'function_call', call_id: `call_${id}`, ...called } };
  }
  const usage = {
    input_tokens: USAGE.input,
    input_tokens_details: { cached_tokens: USAGE.cacheRead, cache_write_tokens: USAGE.cacheWrite },
    output_tokens: USAGE.output,
    total_tokens: USAGE.input + USAGE.output,
  };
  yield { type: 'response.completed', response: { id, usage } };
}

function* gemini({ model, chunks, call }: Response) {
  const parts = [
    ...chunks.map((text) => ({ text })),
    ...(call ? [{ functionCall: { name: call.name, args: call.input } }] : []),
  ];
  const usageMetadata = {
    promptTokenCount: USAGE.input,
    cachedContentTokenCount: USAGE.cacheRead,
    candidatesTokenCount: USAGE.output,
    totalTokenCount: USAGE.input + USAGE.output,
  };
  for (const part of parts) {
    const isLast = part === parts.at(-1);
    const content = { role: 'model', parts: [part] };
    yield {
      candidates: [{ content, ...(isLast && { finishReason: 'STOP' }) }],
      modelVersion: model,
      ...(isLast && { usageMetadata }),
    };
  }
}

function* chatCompletions({ id, model, chunks, call }: Response) {
  const chunk = (delta: object, finish_reason: string | null = null) => ({
    id,
    object: 'chat.completion.chunk',
    model,
    choices: [{ index: 0, delta, finish_reason }],
  });
  for (const content of chunks) yield chunk({ role: 'assistant', content });
  if (call) {
    const called = { name: call.name, arguments: JSON.stringify(call.input) };
    const tool_calls = [{ index: 0, id: `call_${id}`, type: 'function', function: called }];
    yield chunk({ role: 'assistant', tool_calls });
  }
  const usage = {
    prompt_tokens: USAGE.input,
    prompt_tokens_details: { cached_tokens: USAGE.cacheRead },
    completion_tokens: USAGE.output,
    total_tokens: USAGE.input + USAGE.output,
  };
  yield { ...chunk({}, call ? 'tool_calls' : 'stop'), usage };
  yield '[DONE]';
}

const PROTOCOLS = [
  {
    path: /\/v1\/messages(\?|$)/,
    stream: anthropic,
    shell: (command) => ({ name: 'Bash', input: { command } }),
  },
  {
    path: /\/v1\/responses/,
    stream: responses,
    shell: (cmd) => ({ name: 'exec_command', input: { cmd, login: false } }),
  },
  {
    path: /:streamGenerateContent/,
    stream: gemini,
    shell: (command) => ({ name: 'run_shell_command', input: { command } }),
  },
  {
    path: /\/v1\/chat\/completions/,
    stream: chatCompletions,
    shell: (command) => ({ name: 'bash', input: { command, description: 'Work' } }),
  },
];

/** Ends a client that would otherwise loop for minutes. */
const MOST_REQUESTS = 20;

/**
 * Serves `script` on loopback, one step a request, and then repeats its last words. `requests`
 * collects the bodies of the requests that the script answered.
 */
export async function serveScript(script: Step[], port: number) {
  const requests: string[] = [];
  const server = createServer(async (request, reply) => {
    const body = await text(request);
    const protocol = PROTOCOLS.find(({ path }) => path.test(request.url ?? ''));
    if (!protocol || requests.length >= MOST_REQUESTS) return reply.writeHead(400).end('{}');
    const { model = /models\/([^:]+)/.exec(request.url ?? '')?.[1], tools } = JSON.parse(body);
    // Clients also ask for titles and summaries, and offer no shell with those requests.
    const isTurn = JSON.stringify(tools ?? []).includes(`"${protocol.shell('').name}"`);
    const step = isTurn ? (script[requests.length] ?? { say: script.at(-1)?.say }) : { say: 'Ok' };
    if (isTurn) requests.push(body);
    const events = protocol.stream({
      id: crypto.randomUUID(),
      model,
      chunks: step.say?.match(/[^]{1,12}/g) ?? [],
      call: step.run === undefined ? step.tool : protocol.shell(step.run),
    });
    reply.writeHead(200, { 'content-type': 'text/event-stream' });
    for (const event of events as Iterable<any>) {
      const data = typeof event === 'string' ? event : JSON.stringify(event);
      reply.write(`${event.type ? `event: ${event.type}\n` : ''}data: ${data}\n\n`);
    }
    reply.end();
  });
  await new Promise<void>((resolve) => server.listen(port, '127.0.0.1', resolve));
  return { requests };
}
