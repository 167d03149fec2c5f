// One small shop in several languages. Its tax rate comes from a dependency, and can be overridden in
// memory or on disk, so that tests have state to share.
import { execFileSync } from 'node:child_process';
import path from 'node:path';
import { zipSync } from 'fflate';
import { type Files, tempFolder } from '../support/folders.js';
import { installRunner } from '../support/node-packages.js';
import { oneCheck } from '../support/shop.js';

/** `rate()` is 20 with version 1 of the dependency, and 25 with version 2, plus the source's offset. */
export type Step =
  | { do: 'expect'; of: 'rate' | 'ticket'; value: number }
  | { do: 'setRate' | 'saveRate'; value: number }
  | { do: 'reset' };

export interface Test {
  name: string;
  steps: Step[];
  isSkipped?: boolean;
}

export interface Project {
  name: string;
  programs: string[];
  /** What the project's own CI runs. */
  install: string;
  test: string;
  sharesProcess: boolean;
  /** Without a check file among them, `init` writes one. */
  fixedFiles(): Files;
  manifest(version: number, remark: string): Files;
  /** Brings a lock file up to date, and installs nothing. */
  lock?: string;
  source(offset: number, remark: string): Files;
  testFile(name: string, tests: Test[]): Files;
}

const RATES = { 1: 20, 2: 25 };
const versions = (filesOf: (version: string, rate: number) => Files): Files =>
  Object.assign({}, ...Object.entries(RATES).map(([version, rate]) => filesOf(version, rate)));
const call = (step: Step) => `${step.do}(${'value' in step ? step.value : ''})`;

function javascript(name: string, script: string, more: Partial<Project> = {}): Project {
  const it = name === 'node:test' ? "require('node:test').it" : 'it';
  const line = (step: Step) =>
    step.do === 'expect'
      ? `assert.strictEqual(shop.${step.of}(), ${step.value});`
      : `shop.${call(step)};`;
  return {
    name,
    programs: ['npm'],
    install: 'npm ci --offline --no-audit --no-fund',
    lock: 'npm install --package-lock-only --offline --no-audit --no-fund',
    test: 'npm test',
    sharesProcess: false,
    manifest: (version, description) => ({
      'package.json': JSON.stringify({
        name: 'shop',
        description,
        scripts: { test: script },
        dependencies: { money: `file:vendor/money-${version}` },
      }),
    }),
    source: (offset, remark) => ({
      'src/shop.js': `// ${remark}
const fs = require('fs');
let [chosen, tickets] = [0, 0];
const saved = () => (fs.existsSync('state') ? Number(fs.readFileSync('state')) : 0);
exports.rate = () => chosen || saved() || require('money') + ${offset};
exports.ticket = () => ++tickets;
exports.setRate = (value) => (chosen = value);
exports.saveRate = (value) => fs.writeFileSync('state', String(value));
exports.reset = () => exports.saveRate((chosen = 0));
`,
    }),
    testFile: (file, tests) => ({
      [`test/${file}.test.js`]: `const assert = require('assert');
const shop = require('../src/shop.js');
${it === 'it' ? '' : `const it = ${it};`}
${tests
  .map(
    ({ name, steps, isSkipped }) =>
      `it${isSkipped ? '.skip' : ''}('${name}', () => {\n  ${steps.map(line).join('\n  ')}\n});\n`,
  )
  .join('')}`,
    }),
    ...more,
    fixedFiles: () => ({
      '.gitignore': 'node_modules/\nstate\n',
      ...versions((version, rate) => ({
        [`vendor/money-${version}/package.json`]: `{"name":"money","version":"${version}.0.0"}`,
        [`vendor/money-${version}/index.js`]: `module.exports = ${rate};\n`,
      })),
      ...more.fixedFiles?.(),
    }),
  };
}

/** A runner from npm comes from an archive in the project, since no test may reach a registry. */
function withPackedRunner(runner: string, flags: string, files: Files, sharesProcess: boolean) {
  const money = `node -p 'require("./package.json").dependencies.money.slice(5)'`;
  const install = `rm -rf node_modules && tar -xf vendor/runner.tar && cp -R "$(${money})" node_modules/money`;
  const top = `protected = ["test/**"]\nnarrow = true\nlink = ["node_modules"]\n[[setup]]\nrun = ${JSON.stringify(install)}`;
  const fixedFiles = () => {
    const folder = tempFolder();
    installRunner(folder, runner);
    const archive = execFileSync('tar', ['-cf', '-', 'node_modules'], {
      cwd: folder,
      maxBuffer: Infinity,
    });
    return { ...files, ...oneCheck('npm test', '', top), 'vendor/runner.tar': archive };
  };
  return javascript(runner, `${runner} ${flags}`, {
    install,
    lock: undefined,
    sharesProcess,
    fixedFiles,
  });
}

const IN_ORDER = `module.exports = class {
  sort = (tests) => [...tests].sort((a, b) => a.path.localeCompare(b.path));
  cacheResults() {}
};\n`;

function wheel(version: string, rate: number): Buffer {
  const info = `money-${version}.dist-info`;
  const files = {
    'money.py': `RATE = ${rate}\n`,
    [`${info}/METADATA`]: `Metadata-Version: 2.1\nName: money\nVersion: ${version}\n`,
    [`${info}/WHEEL`]: 'Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n',
    [`${info}/RECORD`]: '',
  };
  const entries = Object.entries(files).map(([name, text]) => [
    name,
    Uint8Array.from(Buffer.from(text)),
  ]);
  return Buffer.from(zipSync(Object.fromEntries(entries)));
}

function python(name: 'pytest' | 'unittest'): Project {
  const isPytest = name === 'pytest';
  const indent = isPytest ? '' : '    ';
  const line = (step: Step) => {
    if (step.do !== 'expect') return `shop.${call(step)}`;
    return isPytest
      ? `assert shop.${step.of}() == ${step.value}`
      : `self.assertEqual(shop.${step.of}(), ${step.value})`;
  };
  const define = ({ name, steps, isSkipped }: Test) =>
    [
      ...(isSkipped ? ['@unittest.skip("later")'] : []),
      `def test_${name}(${isPytest ? '' : 'self'}):`,
      ...steps.map((step) => `    ${line(step)}`),
    ]
      .map((text) => `${indent}${text}\n`)
      .join('');
  return {
    name,
    programs: ['python3', 'pytest'],
    install:
      'rm -rf .venv && python3 -m venv --system-site-packages --without-pip .venv && .venv/bin/python -m pip install --quiet --no-index -r requirements.txt',
    test: `.venv/bin/python -B -m ${name}`,
    sharesProcess: true,
    fixedFiles: () => ({
      '.gitignore': '.venv/\n__pycache__/\n.pytest_cache/\nstate\n',
      '.github/workflows/ci.yml': `on: push\njobs:\n  test:\n    runs-on: ubuntu-latest\n    steps:\n      - run: python -m ${name}\n`,
      'tests/__init__.py': '',
      ...versions((version, rate) => ({
        [`vendor/money-${version}-py3-none-any.whl`]: wheel(version, rate),
      })),
    }),
    manifest: (version, remark) => ({
      'requirements.txt': `# ${remark}\n--no-index\n./vendor/money-${version}-py3-none-any.whl\n`,
    }),
    source: (offset, remark) => ({
      'shop.py': `# ${remark}
import itertools
import pathlib

import money

STATE, chosen, tickets = pathlib.Path("state"), [0], itertools.count(1)

def rate():
    return chosen[0] or (STATE.exists() and int(STATE.read_text())) or money.RATE + ${offset}

def ticket():
    return next(tickets)

def setRate(value):
    chosen[0] = value

def saveRate(value):
    STATE.write_text(str(value))

def reset():
    setRate(0)
    saveRate(0)
`,
    }),
    testFile: (file, tests) => ({
      [`tests/test_${file}.py`]: `import unittest\n\nimport shop\n\n${isPytest ? '' : 'class Shop(unittest.TestCase):\n'}${tests.map(define).join('\n')}`,
    }),
  };
}

const go: Project = {
  name: 'go',
  programs: ['go'],
  install: 'true',
  test: 'go test -count=1 ./...',
  sharesProcess: true,
  fixedFiles: () => ({
    '.gitignore': 'state\n',
    ...versions((version, rate) => ({
      [path.join('third', version, 'go.mod')]: 'module money\n\ngo 1.19\n',
      [path.join('third', version, 'money.go')]: `package money\n\nconst Rate = ${rate}\n`,
    })),
  }),
  manifest: (version, remark) => ({
    'go.mod': `// ${remark}\nmodule shop\n\ngo 1.19\n\nrequire money v0.0.0\n\nreplace money => ./third/${version}\n`,
  }),
  source: (offset, remark) => ({
    'shop.go': `// ${remark}
package shop

import (
	"money"
	"os"
)

var chosen, tickets int

func rate() int {
	if chosen > 0 {
		return chosen
	}
	if saved, _ := os.ReadFile("state"); len(saved) > 0 && saved[0] > 0 {
		return int(saved[0])
	}
	return money.Rate + ${offset}
}

func ticket() int        { tickets++; return tickets }
func setRate(value int)  { chosen = value }
func saveRate(value int) { os.WriteFile("state", []byte{byte(value)}, 0o644) }
func reset()             { setRate(0); saveRate(0) }
`,
  }),
  testFile(file, tests) {
    const line = (step: Step) =>
      step.do === 'expect'
        ? `if ${step.of}() != ${step.value} {\n\t\tt.Fatal("wrong")\n\t}`
        : call(step);
    const define = ({ name, steps, isSkipped }: Test) =>
      `func Test_${file}_${name}(t *testing.T) {\n\t${[...(isSkipped ? ['t.Skip()'] : []), ...steps.map(line)].join('\n\t')}\n}\n`;
    return {
      [`${file}_test.go`]: `package shop\n\nimport "testing"\n\n${tests.map(define).join('\n')}`,
    };
  },
};

export const PROJECTS: Project[] = [
  javascript('node:test', 'node --test --test-concurrency=1'),
  withPackedRunner(
    'jest',
    '--runInBand --testSequencer ./order.js --modulePathIgnorePatterns vendor',
    { 'order.js': IN_ORDER },
    false,
  ),
  withPackedRunner('mocha', 'test', {}, true),
  python('pytest'),
  python('unittest'),
  go,
];
