import { expect, test } from '@jest/globals';
import { start } from '../support/cli.js';
import { receiptOf, runAction } from '../support/github-action.js';
import { checkOut, openPullRequest } from '../support/github-checkout.js';
import { GitHubServer } from '../support/github-server.js';
import { CHECK_FILE, CHECKS, createShop, FIXED, SOURCE, TEST } from '../support/shop.js';

const HARD_CODED = `exports.discount = (price, percent) => {
  if (price === 10 && percent === 150) return 0;
  return price;
};
`;

test('a failing test, forbidden text and a hint are annotated on their lines', async () => {
  const origin = createShop({
    [CHECK_FILE]: `${CHECKS}[[forbid]]\nname = "no if"\npattern = 'if '\npaths = ["*.js"]\n`,
  });
  const { event, merge } = openPullRequest(origin, { [SOURCE]: HARD_CODED });
  const github = await new GitHubServer().start();
  try {
    const step = { event, with: { sandbox: 'none' } };
    const { stdout } = await runAction(github, checkOut(origin, merge), step);
    expect(stdout).toMatch(new RegExp(`^::error .*half price,file=${TEST},line=[56]::.*10`, 'm'));
    expect(stdout).toMatch(new RegExp(`^::error .*file=${SOURCE},line=2::.*"no if"`, 'm'));
    expect(stdout).toMatch(new RegExp(`^::warning .*file=${SOURCE},line=2::`, 'm'));
  } finally {
    await github.stop();
  }
});

test('the proof is an output, and its gaps are annotated and in the comment', async () => {
  const origin = createShop();
  const untested = `${FIXED}exports.tax = (price) => {\n  return price * 1.2;\n};\n`;
  const { event, merge } = openPullRequest(origin, { [SOURCE]: untested });
  const github = await new GitHubServer().start();
  const run = (proof: string) =>
    runAction(github, checkOut(origin, merge), { event, with: { sandbox: 'none', proof } });
  try {
    const quick = await run('quick');
    expect(quick.outputs.proof).toBe('partial');
    expect(receiptOf(quick).proof.depth).toBe('quick');
    expect(quick.stdout).toContain(`file=${SOURCE},line=3::No test runs this line.`);
    expect(quick.summary).toContain(`- \`${SOURCE}:3\` no test runs this line`);
    expect((await run('none')).outputs.proof).toBe('not_measured');
    expect((await run('deep')).errors).toEqual([expect.stringContaining('none, quick, full')]);
  } finally {
    await github.stop();
  }
});

test('annotations keep to the limits and the repository, and issue no command', async () => {
  const message = `a\n::add-mask::b ##[add-mask]c ${'d'.repeat(5000)}`;
  const outside = ['/etc/a', '../a', 'a/../../b', 'C:\\a', 'file:///a', 'a\nb', '', null];
  const failures = [...outside, ...Array(12).fill('./a,b.js')].map((file) => ({
    id: 'x::y',
    file,
    line: 3,
    message,
  }));
  // No real runner reports such paths on demand, so the receipt is given directly.
  const script = `import { readFileSync } from 'node:fs';
    import { annotate } from './src/action/annotations.ts';
    annotate(JSON.parse(readFileSync(0, 'utf8')));`;
  const { stdout } = await start(
    [process.execPath, '--import=tsx', '--input-type=module', '-e', script],
    { input: JSON.stringify({ verdict: 'failed', tests: { failures }, reasons: [], hints: [] }) },
  ).done;
  const lines = stdout.trimEnd().split('\n');
  expect(lines).toHaveLength(10);
  for (const line of lines) {
    const [, text] = /^::error title=[^:,]*,file=a%2Cb\.js,line=3::(.*)$/.exec(line) ?? [];
    expect(decodeURIComponent(text)).toHaveLength(4096);
    expect(line).not.toContain('##[');
  }
});
