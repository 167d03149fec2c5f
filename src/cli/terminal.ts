import { constants } from 'node:os';
import type { Progress } from '../execute/request.js';
import { describeHost, type Host } from '../lib/host.js';
import { printable, truncate } from '../lib/text.js';
import { renderProgress, withoutWorkflowCommands } from '../render/log.js';
import { painter } from '../render/terminal/layout.js';

export const EXIT_CODES = {
  verified: 0,
  error: 1,
  failed: 2,
  unverified: 3,
  edited: 4,
} as const;

const controller = new AbortController();

/** Aborts on Ctrl-C or a request to end, so that checks are stopped and copies removed first. */
export function interruptSignal(): AbortSignal {
  for (const name of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) {
    if (process.listeners(name).includes(interrupt)) continue;
    process.on(name, interrupt);
  }
  return controller.signal;
}

function interrupt(name: NodeJS.Signals): void {
  controller.abort(name);
}

/** The exit code that a shell gives for the signal received, if there was one. */
export function interruptExitCode(): number | undefined {
  const { signal } = controller;
  return signal.aborted ? 128 + constants.signals[signal.reason as NodeJS.Signals] : undefined;
}

const CLEAR_LINE = '\r\u001b[K';

export function isInteractive(stream: NodeJS.WriteStream): boolean {
  return stream.isTTY && process.env.TERM !== 'dumb';
}

export function usesColor(stream: NodeJS.WriteStream): boolean {
  const { NO_COLOR, FORCE_COLOR } = process.env;
  if (NO_COLOR) return false;
  return FORCE_COLOR ? FORCE_COLOR !== '0' : isInteractive(stream);
}

/** Prints text that may come from a change. In GitHub Actions, its workflow commands are disabled. */
export function print(text: string, stream: NodeJS.WriteStream = process.stdout): void {
  stream.write(process.env.GITHUB_ACTIONS ? withoutWorkflowCommands(text) : text);
}

/**
 * Prints JSON, escaping the characters that a terminal or a workflow's runner would act on. The
 * marker lines that `print` adds would make it invalid.
 */
export function printJson(json: string): void {
  const escape = (character: string): string =>
    `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
  process.stdout.write(json.replace(/#(?=#\[)|[\u007f-\u009f\p{Bidi_Control}]/gu, escape));
}

export function printError(message: string): void {
  const label = painter(usesColor(process.stderr))('red', 'countercheck:');
  print(`${label} ${printable(message)}\n`, process.stderr);
}

export function printWarning(message: string): void {
  const text = renderProgress({ kind: 'warning', message });
  print(`${painter(usesColor(process.stderr))('yellow', text)}\n`, process.stderr);
}

/** Draws a line that counts the seconds, and returns the function that removes it. */
function startTicker(text: string): () => void {
  const paint = painter(usesColor(process.stderr));
  let seconds = 0;
  const draw = (): void => {
    const line = seconds > 0 ? `${text} (${seconds} s)` : text;
    const width = (process.stderr.columns || 80) - 1;
    process.stderr.write(CLEAR_LINE + paint('dim', truncate(line, width)));
    seconds++;
  };
  draw();
  const ticker = setInterval(draw, 1000).unref();
  return () => {
    clearInterval(ticker);
    process.stderr.write(CLEAR_LINE);
  };
}

/**
 * Runs the engine until it ends or is interrupted. Its progress is one updating line on a terminal,
 * and one line for each event elsewhere.
 */
export async function withProgress<Request, T>(
  run: (request: Request, host: Host, clearLine: () => void) => Promise<T>,
  request: Request,
): Promise<T> {
  let clear: (() => void) | undefined;
  const clearLine = (): void => {
    clear?.();
    clear = undefined;
  };
  const onProgress = (progress: Progress): void => {
    clearLine();
    if (progress.kind === 'warning') printWarning(progress.message);
    else if (isInteractive(process.stderr)) clear = startTicker(renderProgress(progress));
    else if (progress.kind !== 'step') print(`${renderProgress(progress)}\n`, process.stderr);
  };
  const live = { ...request, onProgress, signal: interruptSignal() };
  return run(live, describeHost(process.env), clearLine).finally(clearLine);
}
