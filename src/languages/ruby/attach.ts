import path from 'node:path';
import type { Observer } from '../runner.js';

/** Ruby's tests are usually started through Rake, and measured by SimpleCov. */
export const RUBY_CONFIG = ['**/{Rakefile,rakefile}{,.rb}', '**/{rakelib,.simplecov}'];

/** Matches Rake with its default task, or with one of these among its tasks. */
export const rakeTask = (names: string): string =>
  String.raw`(^|[\s/])rake((\s+(-\S+|\S+=\S*))*\s*$|\s(.*\s)?(\S+:)?(${names}|default|ci)([:\s]|$))`;

export const rubyObserver: Observer = {
  shims: [],
  variables(observers, env) {
    // The path is given whole, because Ruby would not start if a command replaced RUBYLIB.
    const option = `-r${path.join(observers, 'ruby/countercheck.rb')}`;
    const own = env.RUBYOPT ?? '';
    // RUBYOPT has no way to quote a space.
    if (/\s/.test(option) || own.includes(option)) return {};
    return { RUBYOPT: `${option} ${own}`.trim() };
  },
};
