import { readFileSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from '@jest/globals';
import { parse } from 'yaml';
import { SCHEMAS } from '../../schemas/table.js';
import { CLI, cli, start, userEnv, verify } from '../support/cli.js';
import { writeFiles } from '../support/folders.js';
import { ownHome } from '../support/hooks.js';
import { describeWith } from '../support/programs.js';
import { createRepository } from '../support/repository.js';
import { CHECK_FILE, createShop, oneCheck, SKIPPED_TESTS, TEST } from '../support/shop.js';

// Users' scripts, workflows and settings depend on these names. The samples were taken from the
// released build and are never edited. Names may be added, but none may go.
const readSample = (name) =>
  JSON.parse(readFileSync(`__tests__/formats/samples/release-0.1.0/${name}.json`, 'utf8'));
const released = readSample('names');

const missingFrom = (present: string[], wanted: string[]) =>
  wanted.filter((name) => !present.includes(name));

/** The flags in a help text. One that takes an argument reads `--flag VALUE`. */
function flagsIn(help: string) {
  return [...help.matchAll(/^ {2}(?:(-\w), )?(--[\w-]+)( [<[])?/gm)].flatMap(
    ([, short, long, value]) => [...(short ? [short] : []), value ? `${long} VALUE` : long],
  );
}

/** Every field of a JSON Schema, as a path such as `checks[].name`. */
function fieldsOf(schema, at = ''): string[] {
  const own = Object.entries(schema.properties ?? {}).flatMap(([key, inner]) => {
    const field = at ? `${at}.${key}` : key;
    return [field, ...fieldsOf(inner, field)];
  });
  const variants = [schema.anyOf, schema.oneOf, schema.allOf].flatMap((list) => list ?? []);
  return [
    ...own,
    ...(schema.items ? fieldsOf(schema.items, `${at}[]`) : []),
    ...variants.flatMap((variant) => fieldsOf(variant, at)),
  ];
}

/** The fields that a value lacks, though it has the object that they belong in. */
function absentFields(value, fields: string[]) {
  const valuesAt = (steps: string[]) =>
    steps.reduce(
      (found, step) => found.flatMap((item) => item[step.replace('[]', '')] ?? []),
      [value],
    );
  return fields.filter((field) => {
    const steps = field.split('.');
    const key = steps.pop()!;
    return valuesAt(steps).some((parent) => !(key in parent));
  });
}

describe('the commands of release 0.1.0', () => {
  test.each(Object.entries<string[]>(released.commands))(
    '%s keeps its flags',
    async (command, flags) => {
      const words = command.split(' ').slice(1);
      const { stdout } = await start([process.execPath, CLI, ...words, '--help'], {}).done;
      expect(stdout).toContain(`Usage: ${command} `);
      expect(missingFrom(flagsIn(stdout), flags)).toEqual([]);
    },
  );
});

describe('the exit codes of release 0.1.0', () => {
  test.each([
    ['verified', oneCheck('true'), []],
    ['failed', oneCheck('test ! -e edit'), []],
    ['unverified', oneCheck('true'), ['--require-clean']],
    ['error', { [CHECK_FILE]: 'not toml' }, []],
  ])('%s', async (outcome, files, flags) => {
    const repo = createRepository(files).write({ edit: '' });
    expect((await cli(repo, ['verify', ...flags])).status).toBe(released.exitCodes[outcome]);
  });

  test('edited', async () => {
    const receipt = readFileSync('__tests__/formats/samples/receipt-v1.json', 'utf8');
    const edited = JSON.stringify({ ...JSON.parse(receipt), duration_ms: 1 });
    const repo = createRepository({ 'receipt.json': edited });
    expect((await cli(repo, ['show', 'receipt.json'])).status).toBe(released.exitCodes.edited);
  });
});

describe('the Action of release 0.1.0', () => {
  const action = parse(readFileSync('action.yml', 'utf8'));

  test.each(Object.entries(released.action.inputs))('keeps the input %s', (name, byDefault) => {
    expect(action.inputs).toHaveProperty([name]);
    // The number of jobs alters no verdict, and now follows the machine.
    expect(action.inputs[name].default ?? null).toBe(name === 'jobs' ? null : byDefault);
  });

  test('keeps its outputs', () => {
    expect(missingFrom(Object.keys(action.outputs), released.action.outputs)).toEqual([]);
  });
});

describe('the fields of release 0.1.0', () => {
  test("are all in the receipt's schema", () => {
    const fields = fieldsOf(SCHEMAS['receipt.schema.json']);
    expect(missingFrom(fields, released.receiptFields)).toEqual([]);
  });

  test("are all in the check file's schema", () => {
    const keys = fieldsOf(SCHEMAS['checks.schema.json']);
    expect(missingFrom(keys, released.checkFileKeys)).toEqual([]);
  });

  test('are written to a new receipt, unless they were optional', async () => {
    const repo = createShop().write({ [TEST]: SKIPPED_TESTS });
    const { receipt } = await verify(repo, ['--claim', 'All tests pass.', '--cost-usd', '1']);
    const required = missingFrom(released.optionalReceiptFields, released.receiptFields);
    expect(absentFields(receipt, required)).toEqual([]);
  });
});

describe('the hook settings that release 0.1.0 installed', () => {
  const installed = readSample('hooks');

  /** A repository with an agent's settings, and a `countercheck` on PATH that starts this build. */
  function createProject(agent) {
    const { file, text } = installed[agent];
    const repo = createRepository({ ...oneCheck('test ! -e broken'), [file]: text });
    writeFiles(repo.parent, {
      'bin/countercheck': `#!/bin/sh\nexec "${process.execPath}" "${CLI}" "$@"\n`,
    });
    const env = { ...ownHome(repo), PATH: `${path.join(repo.parent, 'bin')}:${process.env.PATH}` };
    return { repo, env };
  }

  test.each(Object.keys(installed))(
    'count as installed for %s, and are updated with no review',
    async (agent) => {
      const { repo, env } = createProject(agent);
      const status = await cli(repo, ['hook', 'status', '--agent', agent], { env });
      expect(status.stdout).toMatch(/installed \(project\)[^]*INCOMPLETE/);
      await cli(repo, ['hook', 'install', '--agent', agent, '--yes'], { env });
      expect(repo.read(installed[agent].file)).toContain('hook prompt');
      expect((await verify(repo)).codes).toEqual([]);
    },
  );

  test('send Claude Code back while a check fails', async () => {
    const { repo, env } = createProject('claude-code');
    const { hooks } = JSON.parse(installed['claude-code'].text);
    const fire = (event) => {
      const input = JSON.stringify({ session_id: 's', cwd: repo.root, hook_event_name: event });
      const options = { cwd: repo.root, env: userEnv(repo, env), input };
      return start(['sh', '-c', hooks[event][0].hooks[0].command], options).done;
    };
    expect((await fire('SessionStart')).status).toBe(0);
    repo.write({ broken: '' });
    expect(JSON.parse((await fire('Stop')).stdout).decision).toBe('block');
  });
});

describeWith(['sandbox'], 'a key in the form that release 0.1.0 wrote', () => {
  test('signs a receipt that its public key accepts', async () => {
    // The bytes that `keygen` wrote, around a seed of 0, 1, 2, … 31, so that no real key is stored.
    const header = Buffer.from('302e020100300506032b657004220420', 'hex');
    const key = {
      private: Buffer.from([...header, ...Array(32).keys()]).toString('base64'),
      public: 'MCowBQYDK2VwAyEAA6EHv/POEL4dcN0Y50vAmWfk1jCbpQ1fHdyGZBJVMbg=',
    };
    const pem = (kind, line) => `-----BEGIN ${kind} KEY-----\n${line}\n-----END ${kind} KEY-----\n`;
    const repo = createRepository(oneCheck('true')).write({
      '../signing.pem': pem('PRIVATE', key.private),
      '../signing.pub.pem': pem('PUBLIC', key.public),
    });
    repo.sh('chmod 600 ../signing.pem');
    expect((await verify(repo, ['--sign-key', '../signing.pem'])).status).toBe(0);
    expect((await cli(repo, ['show', '--key', '../signing.pub.pem'])).status).toBe(0);
  });
});
