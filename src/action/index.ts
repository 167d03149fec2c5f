import { setFailed } from '@actions/core';
import { explainError } from '../lib/errors.js';
import { printable } from '../lib/text.js';
import { runAction } from './run.js';

try {
  await runAction(process.env);
} catch (error) {
  setFailed(printable(explainError(error)));
}
