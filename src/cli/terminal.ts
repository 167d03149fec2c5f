import type { Progress } from '../execute/request.js';
import { printable, truncate } from '../lib/text.js';
import { renderProgress, withoutWorkflowCommands } from '../render/log.js';
import { painter } from '../render/terminal/layout.js';

const CLEAR_LINE = '\r\u001b[K';

function isInteractive(stream: NodeJS.WriteStream): boolean {
  return stream.isTTY && process.env.TERM !== 'dumb';
}

export function usesColor(stream: NodeJS.WriteStream): boolean {
  const { NO_COLOR, FORCE_COLOR } = process.env;
  if (NO_COLOR) return false;
  return FORCE_COLOR ? FORCE_COLOR !== '0' : isInteractive(stream);
}

/**
 * Prints text that may come from a change. In GitHub Actions, workflow commands in it are disabled.
 */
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

/** Shows progress as one updating line on a terminal, and as one line for each event elsewhere. */
export class ProgressDisplay {
  readonly #paint = painter(usesColor(process.stderr));
  #ticker: NodeJS.Timeout | undefined;

  readonly show = (progress: Progress): void => {
    this.clear();
    const text = renderProgress(progress);
    if (progress.kind === 'warning') printWarning(progress.message);
    else if (isInteractive(process.stderr)) this.#tick(text);
    else if (progress.kind !== 'step') print(`${text}\n`, process.stderr);
  };

  clear(): void {
    if (!this.#ticker) return;
    clearInterval(this.#ticker);
    this.#ticker = undefined;
    process.stderr.write(CLEAR_LINE);
  }

  #tick(text: string): void {
    let seconds = 0;
    const draw = (): void => {
      const line = seconds > 0 ? `${text} (${seconds} s)` : text;
      const width = (process.stderr.columns || 80) - 1;
      process.stderr.write(CLEAR_LINE + this.#paint('dim', truncate(line, width)));
      seconds++;
    };
    draw();
    this.#ticker = setInterval(draw, 1000).unref();
  }
}
