import { execFileSync } from 'node:child_process';
import { appendFileSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { golden } from '../../src/config/schema.js';
import { compareGolden } from '../../src/checks/golden/check.js';

// Compares two CSV files of a million rows, each case in a process of its own.
// An argument picks the cases whose names hold it.

const ROWS = 1_000_000;
const PART = 10_000;
const SORTED = { sort_rows: true, tolerance: 0.01 };
const amount = (n: number, shift: number) => (((n * 7919) % 100_003) / 100 + shift).toFixed(3);
const order = (n: number, shift: number) =>
  `${n},customer-${n},"Street ${n % 977}, Town",${amount(n, shift)},${n % 12}`;
const nearLimit = (n: number, shift: number) => `${order(n, shift)}${'x'.repeat(45)}`;
const point = (n: number, shift: number) =>
  [Math.sin(n), Math.sin(n * n)]
    .map((value) => (value + shift * Math.cos(n * 7)).toFixed(6))
    .join();

const CASES = {
  'in order, all within the tolerance': [order, 0.004, { tolerance: 0.01 }],
  'in order, all wrong': [order, 1, {}],
  'shuffled, exact': [order, 0, { sort_rows: true }],
  'shuffled, all at the tolerance': [order, 0.01, SORTED],
  'shuffled, all wrong': [order, 1, SORTED],
  'shuffled, near the size limit': [nearLimit, 0.004, SORTED],
  'shuffled, crowded points with no id': [point, 0.004, SORTED],
} as const;

function measure(name: string, folder: string) {
  const start = performance.now();
  const [expected, output] = ['expected', 'output'].map((file) =>
    readFileSync(`${folder}/${file}`),
  );
  const keys = golden.parse({ output: 'o', expected: 'e', mode: 'csv', ...CASES[name][2] });
  const found = compareGolden(keys, { expected, output }, (text) => text);
  const seconds = ((performance.now() - start) / 1000).toFixed(1);
  const { user, system } = process.cpuUsage();
  const cpu = ((user + system) / 1e6).toFixed(1);
  const megabytes = Math.round(process.resourceUsage().maxRSS / 1024);
  const size = Math.round(output.length / 2 ** 20);
  console.log(
    `${name} (${size} MiB): ${found?.code ?? 'match'}, ${seconds} s (${cpu} s of CPU), ${megabytes} MB`,
  );
}

function measureAll(filter: string) {
  const folder = mkdtempSync(path.join(tmpdir(), 'golden-bench-'));
  try {
    for (const [name, [row, shift, keys]] of Object.entries(CASES)) {
      if (!name.includes(filter)) continue;
      const write = (file: string, ending: string, line: (n: number) => string) => {
        writeFileSync(`${folder}/${file}`, 'a,b,c,d,e');
        // In parts, since a child's peak memory starts at that of this process.
        for (let from = 0; from < ROWS; from += PART) {
          const lines = Array.from({ length: PART }, (_, n) => ending + line(from + n));
          appendFileSync(`${folder}/${file}`, lines.join(''));
        }
      };
      write('expected', '\n', (n) => row(n, 0));
      write('output', '\r\n', (n) => row('sort_rows' in keys ? (n * 611_953) % ROWS : n, shift));
      const args = [...process.execArgv, process.argv[1], name, folder];
      execFileSync(process.execPath, args, { stdio: 'inherit' });
    }
  } finally {
    rmSync(folder, { recursive: true });
  }
}

const [name = '', folder] = process.argv.slice(2);
if (folder) measure(name, folder);
else measureAll(name);
