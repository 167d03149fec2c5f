/** A `cargo test` command line, changed so that the names of all tests are printed. */
export interface Command {
  readonly cargo: string[];
  readonly harness: string[];
  /** The user asked for no status lines from cargo. */
  readonly isQuiet: boolean;
  /** The user asked for a dot for each test. */
  readonly isTerse: boolean;
  /** The user asked for cargo's JSON messages. */
  readonly wantsJson: boolean;
}

/** Null if the command runs no tests, or reports them in a format of its own choice. */
export function parseCommand(args: readonly string[], isQuietByDefault: boolean): Command | null {
  const split = args.includes('--') ? args.indexOf('--') : args.length;
  const [cargo, harness] = [args.slice(0, split), args.slice(split + 1)];
  if (args.some((arg) => /^(--no-run|--list|--help|-h)$/.test(arg))) return null;

  const format = takeOption(harness, '--format');
  if (harness.includes('--bench') || !/^(pretty|terse|)$/.test(format)) return null;
  const isQuiet = takeQuiet(cargo) || isQuietByDefault;
  const isHarnessQuiet = takeQuiet(harness) || isQuiet;

  // The messages name each test binary's source. Diagnostics are still printed as text.
  const messages = takeOption(cargo, '--message-format');
  const wantsJson = messages.includes('json');
  const rendered = `json-render-diagnostics${messages === 'short' ? ',json-diagnostic-short' : ''}`;
  cargo.push(`--message-format=${wantsJson ? messages : rendered}`);
  const isTerse = format ? format === 'terse' : isHarnessQuiet;
  return { cargo, harness, isQuiet, isTerse, wantsJson };
}

function takeOption(args: string[], name: string): string {
  const index = args.findIndex((arg) => arg === name || arg.startsWith(`${name}=`));
  if (index < 0) return '';
  const [first = '', value] = args.splice(index, args[index] === name ? 2 : 1);
  return value ?? first.slice(name.length + 1);
}

function takeQuiet(args: string[]): boolean {
  const kept = args.filter((arg) => arg !== '-q' && arg !== '--quiet');
  return args.splice(0, args.length, ...kept).length > kept.length;
}
