import { constants } from 'node:os';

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
