import { expect, test } from '@jest/globals';
import { parse } from 'yaml';
import { followUpWorkflows } from '../../src/init/workflow-text.js';
import { valueOf } from '../support/github-expressions.js';

test.each([
  ['countercheck.yml', true],
  ['namesake.yml', false],
])("the follow-up relays a fork's run of %s: %s", (file, isRelayed) => {
  const { jobs } = parse(followUpWorkflows('OWNER/countercheck@v1')[1][1]);
  const workflow_run = {
    event: 'pull_request',
    path: `.github/workflows/${file}`,
    head_repository: { full_name: 'forker/shop' },
  };
  const context = { event: { workflow_run }, repository: 'acme/shop' };
  expect(valueOf(jobs.comment.if, context)).toBe(isRelayed);
});
