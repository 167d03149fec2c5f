import { readFileSync } from 'node:fs';
import { askForJUnit, isAtLeast, valueOf } from '../../shared/observer/ask-for-junit.cjs';
import { attempt, relay } from '../../shared/observer/relay.cjs';
import type { TestSelection } from '../../shared/observer/report-file.cjs';

relay((program, given, settings) => {
  const has = (flag: RegExp): boolean => given.some((arg) => flag.test(arg));
  if (has(/^(-h|--help|--watch|--cwd(=.*)?)$/) || !isAtLeast(program, '1.1.38')) return null;
  const configFile = valueOf(given, '(?:-c|--config)') ?? 'bunfig.toml';
  const config = attempt(() => readFileSync(configFile, 'utf8').replace(/^\s*#.*/gm, '')) ?? '';
  const isBail = (arg: string): boolean => /^--bail(=|$)/.test(arg);
  const args = settings.keepGoing ? given.filter((arg) => !isBail(arg)) : [...given];
  // A coverage threshold would fail a narrowed run.
  const canNarrow = !has(/^(-t|--test-name-pattern|--coverage)/) && !config.includes('coverageT');
  const pattern = canNarrow ? patternFor(settings.select) : null;

  return askForJUnit(settings, {
    runner: 'bun',
    ownFile: valueOf(args, '--reporter-outfile') ?? /\bjunit\s*=\s*["']([^"']+)/.exec(config)?.[1],
    bails: args.some(isBail),
    holdsNone: pattern ? /matched 0 tests/ : undefined,
    args(file) {
      const added = [
        ...(file ? ['--reporter=junit', `--reporter-outfile=${file}`] : []),
        ...(file && valueOf(args, '--reporter') === 'dots' ? ['--dots'] : []),
        ...(pattern ? [`--test-name-pattern=${pattern}`] : []),
      ];
      // Of two reporters, the last counts.
      const end = args.includes('--') ? args.indexOf('--') : args.length;
      return [...args.slice(0, end), ...added, ...args.slice(end)];
    },
  });
});

/** Bun loads all files into one process, so it is narrowed by name and not by file. */
function patternFor(select: TestSelection | null): string | null {
  if (!select?.runners.includes('bun') || select.wholeFiles) return null;
  const titles = select.tests.map((id) => id.replace(/^.* > /s, '').replace(/ #\d+$/, ''));
  const escaped = [...select.words, ...titles].map((text) =>
    text.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&'),
  );
  return escaped.join('|');
}
