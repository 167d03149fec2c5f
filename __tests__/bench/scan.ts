import { execFileSync } from 'node:child_process';
import { checkCoverageAndForbid } from '../../src/checks/scan/scan.js';
import { coverage, forbid } from '../../src/config/schema.js';
import { ObjectStore } from '../../src/git/object-store.js';
import { openRepository } from '../../src/git/repository.js';
import { removeTempFolders } from '../support/folders.js';
import { createRepository } from '../support/repository.js';

// Scans 50,000 files of 2 kB in a real repository. Times include reading them from git.

const FILES = Number(process.argv[2] ?? 50_000);
const ITEMS = 10_000;
const LIST = '.countercheck/items.txt';
const count = (length: number) => Array.from({ length }, (_, n) => n);
const item = (n: number) => `table_${n}`;

/** Each item is created in one file and used in many, but for one in a hundred that is only used. */
function source(n: number) {
  const lines = count(36).map(
    (at) => `  const value${at} = await compute(input.field${n}, ${at * n});`,
  );
  const own = n % 5 === 0 && n % 500 !== 0 ? `CREATE TABLE\n  ${item(n / 5)} ();` : '';
  return `${lines.join('\n')}\nquery('${item((n * 7) % ITEMS)}');\n${own}\n`;
}

const repo = createRepository({});
const items = count(ITEMS).map(item);
const files = [
  [LIST, items.join('\n')],
  ['one-line.json', JSON.stringify(items.map((name) => ({ name, text: 'x'.repeat(80) })))],
  ...count(FILES).map((n) => [`src/part${n % 200}/file${n}.ts`, source(n)]),
].map(([path, text]) => `M 100644 inline ${path}\ndata ${text.length}\n${text}\n`);
execFileSync('git', ['fast-import', '--quiet', '--depth=0'], {
  cwd: repo.root,
  input: `commit refs/heads/big\ncommitter t <t@example.com> 0 +0000\ndata 0\n${files.splice(0).join('')}`,
});
const tree = repo.sh('git rev-parse big^{tree}');
const repository = await openRepository(repo.root, process.env);

const twenty = (pattern: (n: number) => string, case_insensitive = false) => ({
  coverage: [],
  forbid: count(20).map((n) => {
    const paths = [`src/**/*.{ts,x${n}}`];
    return forbid.parse({ name: `${n}`, pattern: pattern(n), paths, case_insensitive });
  }),
});
const listed = (pattern: string, case_insensitive = false, paths = ['src']) => ({
  forbid: [],
  coverage: [coverage.parse({ name: 'tables', items: LIST, pattern, paths, case_insensitive })],
});
const cases = {
  '20 rules with literals': twenty((n) => `\\blegacy${n}\\(.*\\)`),
  '20 rules, ignoring case': twenty((n) => `\\bconst\\s+legacy${n}\\b`, true),
  '20 rules with no literal': twenty((n) => `[A-Z]{${n + 6}}\\d|\\d{${n + 8}}|(\\w+\\s?)+[#@]$`),
  '20 rules that count any character': twenty((n) => `^.{${n + 100},}$`),
  '10,000 items': listed('\\b{item}\\b'),
  '10,000 items over lines, ignoring case': listed('create\\s+table\\s+{item}\\b', true),
  '10,000 items with alternation': listed('TABLE[^;]*\\b{item}\\b|VIEW {item}\\b'),
  '10,000 items in one line of 1 MB': listed('"name":"{item}"', false, ['one-line.json']),
};

for (const [index, [name, rules]] of Object.entries(cases).entries()) {
  const store = new ObjectStore(`${repo.parent}/store${index}`, repository, process.env);
  const snapshot = { tree, baseTree: tree, changes: [], lfsPointers: [] };
  const [start, cpuAtStart] = [performance.now(), process.cpuUsage()];
  const results = await checkCoverageAndForbid(rules, { store, snapshot, rulesTree: tree });
  const seconds = ((performance.now() - start) / 1000).toFixed(1);
  const { user, system } = process.cpuUsage(cpuAtStart);
  const cpu = ((user + system) / 1e6).toFixed(1);
  const megabytes = Math.round(process.memoryUsage.rss() / 2 ** 20);
  const found = results.flatMap(({ findings }) => findings)[0]?.message ?? 'passed';
  console.log(`${name}: ${seconds} s, ${cpu} s of CPU without git's, ${megabytes} MB (${found})`);
}
removeTempFolders();
