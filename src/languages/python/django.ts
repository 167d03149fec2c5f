import type { Runner } from '../runner.js';
import { unittest } from './unittest.js';

/** Django's runner is built on unittest, so it is observed and reported as that. */
export const django: Runner = {
  ...unittest,
  name: 'django',
  starts: /(manage\.py|django(-admin)?)\s+test/,
  reportsAs: ['unittest', 'pytest'],
  command: /(\bmanage\.py|\bdjango(-admin(\.py)?)?)\s+test(\s|$)/,
  api: /\b(get_runner|DiscoverRunner|execute_from_command_line)\(|\bcall_command\(\s*['"]test/,
  // A project's own settings stay its own, since honest work adds apps there.
  sharedConfig: ['**/manage.py'],
  shadows: [...unittest.shadows, 'django{,.py}'],
};
