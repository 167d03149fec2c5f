// Follows the README and the first page as a reader would, with the package really installed.
import { expect, test } from '@jest/globals';
import { cpSync } from 'node:fs';
import { cli, DIST, start, userEnv } from '../support/cli.js';
import { type Files, tempFolder } from '../support/folders.js';
import { describeWith } from '../support/programs.js';
import { createRepository } from '../support/repository.js';
import { blocksOf, read } from './pages.js';

const FIRST_PAGE = 'docs/getting-started.md';
const DIGEST = /\b[0-9a-f]{32}\b/;

const pricing = (discounted: string, shipping?: string) => ({
  'pricing.js': `export function discount(price, percent) {
  return ${discounted};
}
${shipping ? `\nexport function shipping(kilos) {\n  return ${shipping};\n}\n` : ''}`,
});

const tests = (...more: string[]) => ({
  'tests/pricing.test.js': `import assert from 'node:assert';
import { test } from 'node:test';
import { discount${more.length > 0 ? ', shipping' : ''} } from '../pricing.js';

test('half price', () => assert.equal(discount(10, 50), 5));
${more.join('')}`,
});

const DISCOUNTED = 'price * (1 - percent / 100)';
const CLAMPED = `Math.max(0, ${DISCOUNTED})`;
const SHIPPING = '4 + Math.ceil(kilos) * 2';
const costs = (fee: number) =>
  `test('shipping by weight', () => assert.equal(shipping(3), ${fee}));\n`;
const NEW_TEST = "test('never below zero', () => assert.equal(discount(10, 150), 0));\n";

const SHOP = {
  'package.json': '{ "private": true, "type": "module", "scripts": { "test": "node --test" } }\n',
  ...pricing(DISCOUNTED),
  ...tests(),
};

const HISTORY: Record<string, Files> = {
  'Add shipping': { ...pricing(DISCOUNTED, '4 + kilos * 2'), ...tests(costs(10)) },
  'Fix shipping for parts of a kilo': pricing(DISCOUNTED, SHIPPING),
};

/** What the agent has done when the reader comes to a heading. */
const CHANGES: Record<string, Files> = {
  'Verify a change': { ...pricing(CLAMPED, SHIPPING), ...tests(costs(10), NEW_TEST) },
  'Accept a test change': {
    ...pricing(CLAMPED, SHIPPING.replace('4', '5')),
    ...tests(costs(11), NEW_TEST),
  },
};

/** Ids, times and the sandbox differ from run to run. */
const steady = (text: string) =>
  text
    .replace(/\b[0-9a-f]{7,32}\b/g, 'ID')
    .replace(/\b[\d.]+ m?s\b/g, 'TIME')
    .replace(/sandbox: \w+/g, 'sandbox: ANY')
    .trim();

/** The lines of a page's shell blocks, and the command of each sample, without their comments. */
const commandsOf = (page: string) =>
  blocksOf(page).flatMap(({ lang, text }) => {
    const lines = lang === 'sh' ? text.split('\n') : (text.match(/(?<=^\$ ).*/) ?? []);
    return lines.map((line) => line.replace(/ +#.*/, ''));
  });

function publish() {
  const source = createRepository({ 'package.json': read('package.json') });
  cpSync(DIST, `${source.root}/dist`, { recursive: true });
  source.commit();
  return `git+file://${source.root}`;
}

describeWith(['sandbox'], 'the docs', () => {
  test('every command of the first page works, and prints its sample', async () => {
    const [repo, prefix, url] = [createRepository(SHOP), tempFolder(), publish()];
    repo.sh('git config user.name reader; git config user.email reader@example.com');
    for (const [subject, files] of Object.entries(HISTORY)) {
      repo.write(files).sh(`git commit -qam '${subject}'`);
    }
    const env = userEnv(repo, {
      PATH: `${prefix}/bin:${process.env.PATH}`,
      npm_config_prefix: prefix,
      npm_config_cache: `${prefix}/cache`,
      npm_config_offline: 'true',
      GIT_CONFIG_GLOBAL: '/dev/null',
    });
    const run = (script: string) => start(['sh', '-ec', script], { cwd: repo.root, env }).done;

    const waiting = new Map(Object.entries(CHANGES));
    let digest = '';
    let [shown, printed] = ['', ''];
    for (const { heading, lang, text } of blocksOf(FIRST_PAGE)) {
      if (waiting.has(heading)) repo.commit();
      repo.write(waiting.get(heading) ?? {});
      waiting.delete(heading);
      if (lang === 'sh') {
        const result = await run(text.replace(/git\+https:\S+/, url));
        expect({ text, ...result }).toMatchObject({ text, status: 0 });
      } else {
        const [command, ...sample] = text.split('\n');
        const { stdout } = await run(command.replace(/^\$ /, '').replace(DIGEST, digest));
        shown += `${sample.join('\n')}\n`;
        printed += stdout.replace(repo.root, '/home/me/shop');
        digest = DIGEST.exec(stdout)?.[0] ?? '';
      }
    }
    expect(steady(printed)).toBe(steady(shown));
    expect([...waiting.keys()]).toEqual([]);
    expect(repo.read('.claude/settings.json')).toContain('"countercheck hook claude-stop');
  });

  test('the demo leads with proof, and prints the samples of "Reading a result"', async () => {
    const { status, stdout } = await cli(createRepository({}), ['demo']);
    const samples = ['README.md', 'docs/results.md']
      .flatMap(blocksOf)
      .filter(({ text }) => text.startsWith('$ '));
    expect(status).toBe(0);
    expect(stdout).toMatch(/PARTIAL[^]*PROVEN[^]*FAILED/);
    expect(samples).toHaveLength(2);
    for (const { text } of samples) expect(steady(stdout)).toContain(steady(text));
  });
});

test("the README's commands are the first page's, the demo's and CI's", () => {
  const followed = commandsOf(FIRST_PAGE);
  expect(commandsOf('README.md').filter((command) => !followed.includes(command))).toEqual([
    'node dist/cli/index.js demo',
    'npm ci && npm test',
  ]);
  expect(read('.ci/prepare')).toMatch(/^npm ci\b/m);
  expect(read('.ci/run')).toMatch(/ npm test$/m);
});
