import * as path from 'node:path';
import { askForJUnit, isAtLeast, valueOf } from '../../shared/observer/ask-for-junit.cjs';
import { relay } from '../../shared/observer/relay.cjs';

// Scripts and dashboards run their tests in ways of their own, and are read from the log.
const WRITES_NO_JUNIT =
  /^(-[NhSDMT]|-SP|--(show-only|help|version|print-labels|list-presets|build-and-test|script|dashboard|test-action|test-model).*)$/;

relay((program, given, settings) => {
  if (given.some((arg) => WRITES_NO_JUNIT.test(arg)) || !isAtLeast(program, '3.21.0')) return null;
  const own = valueOf(given, '--output-junit');
  // A preset can name a file of its own, or a folder that a relative one is in.
  if (valueOf(given, '--preset') && !path.isAbsolute(own ?? '')) return null;
  const args = given.filter((arg) => !settings.keepGoing || arg !== '--stop-on-failure');

  const { select } = settings;
  const canNarrow =
    select?.runners.includes('ctest') &&
    !args.some((arg) => /^(-[RIU]|--(tests-|union|preset))/.test(arg));
  const names = select && canNarrow ? [...select.words, ...select.tests] : [];
  const pattern = names.map((name) => name.replace(/[\\^$.*+?()[\]|]/g, '\\$&')).join('|');
  return askForJUnit(settings, {
    runner: 'ctest',
    ownFile: own && path.resolve(valueOf(args, '--test-dir') ?? '.', own),
    bails: args.includes('--stop-on-failure'),
    holdsNone: pattern ? /^No tests were found/ : undefined,
    args: (file) => [
      ...(file ? ['--output-junit', file] : []),
      ...(pattern ? ['-R', pattern] : []),
      ...args,
    ],
  });
});
