import { existsSync, readdirSync } from 'node:fs';
import { afterEach, beforeEach, expect, test } from '@jest/globals';
import { cli, verify } from '../support/cli.js';
import { removeLater } from '../support/folders.js';
import { receiptOf } from '../support/github-action.js';
import { pullRequestOn } from '../support/github-checkout.js';
import { GitHubServer } from '../support/github-server.js';
import { imitateMac } from '../support/mac.js';
import { describeWith } from '../support/programs.js';
import { createRepository } from '../support/repository.js';
import { oneCheck } from '../support/shop.js';

let github: GitHubServer;
beforeEach(async () => void (github = await new GitHubServer().start()));
afterEach(() => github.stop());

function gate(check: string, env: Record<string, string>, sandbox = 'required') {
  const { run } = pullRequestOn(github, createRepository(oneCheck(check)));
  return run({ sandbox }, { env });
}

/** What Yarn 1 does when it starts. */
const READ_SETTINGS_ABOVE = `while [ "$PWD" != / ]; do
  if [ -e .yarnrc ]; then cat .yarnrc || exit; fi; cd ..
done`;

describeWith(['bwrap', 'sandbox'], "with stand-ins for a Mac's programs", () => {
  test("a check writes to /tmp and the user's folders, and meets no hidden file above it", async () => {
    const { root, env } = imitateMac();
    const inTmp = removeLater(`/tmp/cct-mac-${process.pid}`);
    const files = [inTmp, `${root}/folders/T/a`, `${root}/folders/C/a`];
    const result = await gate(`touch ${files.join(' ')} && ${READ_SETTINGS_ABOVE}`, env);
    expect(result.outputs.verdict).toBe('verified');
    expect(files.filter((file) => !existsSync(file))).toEqual([]);
    expect(receiptOf(result).sandbox.not_enforced.join()).toContain('all stages share');
    expect(result.warnings).toEqual([]);
  });

  test('when only the core tier loads, `required` runs no check, and `auto` warns', async () => {
    const { root, env } = imitateMac('system-fcntl');
    const refused = await gate(`touch ${root}/folders/T/ran`, env);
    expect(refused.errors).toEqual([expect.stringMatching(/core tier.*ubuntu-latest/)]);
    expect(existsSync(`${root}/folders/T/ran`)).toBe(false);
    const result = await gate('true', env, 'auto');
    expect(result.outputs.verdict).toBe('verified');
    expect(result.warnings).toEqual([expect.stringMatching(/core tier.*keychain.*tokens/)]);
  });

  test("the self-test loads the set-up's profile too, and does not blame nesting", async () => {
    const result = await gate('true', imitateMac('mDNSResponder').env);
    expect(result.errors[0]).toMatch(/unbound variable.*may not suit this version of macOS/);
  });

  test('`clean` empties the folder of the copies too', async () => {
    const { root, env } = imitateMac();
    const repo = createRepository(oneCheck('true')).write({ a: '' });
    expect((await verify(repo, [], { env })).receipt.sandbox.backend).toBe('seatbelt');
    const copies = `${root}/folders/0/countercheck`;
    expect(readdirSync(copies)).not.toEqual([]);
    expect((await cli(repo, ['clean'], { env })).stdout).toContain(copies);
    expect(readdirSync(copies)).toEqual([]);
  });
});
