import { peekSettings } from './observation.cjs';

const LAUNCHER = /\/turbo\/bin\/turbo$/;
/** These would win over the variables that are set here. */
const OVERRIDING_FLAG = /^--(env-mode|cache|force|remote-only)(=|$)/;
const FLAG_VALUE = /^(strict|loose|infer|true|false|(local|remote):.*)$/;

/** Turborepo would hide the observers' variables from its tasks, and replay the output of old runs. */
export function watchTurbo(entry: string): void {
  if (!LAUNCHER.test(entry)) return;
  const { argv, env } = process;
  env.TURBO_ENV_MODE = 'loose';
  env.TURBO_FORCE = 'true';
  delete env.TURBO_CACHE;
  const given = argv.slice(2, argv.includes('--') ? argv.indexOf('--') : undefined);
  const own = given.filter(
    (word, at) => !OVERRIDING_FLAG.test(FLAG_VALUE.test(word) ? (given[at - 1] ?? '') : word),
  );
  // One package's failure would stop the others, before they show what their planted tests do.
  const runsTasks = own.some((word) => /^(run|test.*)$/.test(word));
  const hasChosen = own.some((word) => word.startsWith('--continue'));
  if (peekSettings()?.select && runsTasks && !hasChosen) own.push('--continue');
  argv.splice(2, given.length, ...own);
}
