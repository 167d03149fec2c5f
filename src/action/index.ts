import { setFailed } from '@actions/core';
import { explainError } from '../core/errors.js';
import { printable } from '../core/text.js';
import { runAction } from './run.js';

try {
  await runAction(process.env);
} catch (error) {
  setFailed(printable(explainError(error)));
}
