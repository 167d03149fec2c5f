import { existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { expect, test } from '@jest/globals';
import { tempFolder, writeFiles } from '../support/folders.js';
import { describeWith } from '../support/programs.js';
import { dial, listen, openStage } from './stage.js';

const onLinux = process.platform === 'linux';

describeWith(['sandbox'], "this platform's sandbox", () => {
  test('passes its self-test, and leaves nothing of it', async () => {
    const { sandbox, scratch } = await openStage('required');
    const backend = onLinux ? 'bubblewrap' : 'seatbelt';
    expect(sandbox.facts).toMatchObject({ backend, unavailable: null });
    expect(sandbox.facts.not_enforced).not.toContain('the keychain');
    expect(readdirSync(scratch).filter((name) => /^(probe|pipe)-/.test(name))).toEqual([]);
  });

  test('allows writes in the copy, the temp folder and HOME, and nowhere else', async () => {
    const { output, copy, tempDir, checkout, host } = await openStage('required');
    const outside = tempFolder();
    const inside = 'touch a "$TMPDIR/b" "$HOME/c" "$(mktemp)" && echo wrote';
    expect(await output(inside)).toBe('wrote');
    expect([`${copy}/a`, `${tempDir}/b`, `${tempDir}/home/c`].every(existsSync)).toBe(true);
    for (const folder of [outside, checkout, host.cacheDir]) {
      const tried = await output(`touch ${folder}/x || echo refused`, { readable: [outside] });
      expect(tried).toMatch(/refused$/);
      expect(existsSync(`${folder}/x`)).toBe(false);
    }
  });

  test('nests hidden, readable and writable paths in any order', async () => {
    const { output, checkout, copy } = await openStage('required');
    writeFiles(checkout, { a: 'A', 'r/b': 'B', 'r/h/c': 'C', 'r/h/w/d': 'D', 'r/f': 'F', e: 'E' });
    writeFiles(copy, { 'ro/g': 'G' });
    const seen = await output(
      `exec 2>/dev/null; cd ${checkout}/r/h/w; cat ../../../a ../../b ../c d ../../f ../../../e
      for f in d ../../b ../new ${copy}/ro/g; do (echo >> $f) && printf ' %s' $f; done`,
      {
        hidden: [`${checkout}/r/h`, `${checkout}/missing`, `${checkout}/r/f`, checkout],
        readable: [`${checkout}/r`, `${checkout}/e`, `${copy}/ro`, `${checkout}/absent`],
        writable: [`${checkout}/r/h/w`, `${checkout}/gone`],
      },
    );
    expect(seen).toBe('BDE d');
  });

  test('hides credentials, even inside a folder that is opened', async () => {
    const { output, host } = await openStage('required');
    const names = [
      '.ssh/id',
      '.netrc',
      '.config/gh/hosts.yml',
      '.cargo/credentials.toml',
      'linked/k',
    ];
    writeFiles(host.home, Object.fromEntries(names.map((name) => [name, 'secret'])));
    writeFiles(host.home, { notes: 'plain' });
    symlinkSync('linked', `${host.home}/.aws`);
    const script = `cd ${host.home}; cat notes ${names.join(' ')} 2>/dev/null`;
    const opened = { readable: [host.home], writable: [`${host.home}/.ssh`] };
    expect(await output(script, opened)).toBe('plain');
  });

  test("hides a runner's files, but not the tools in its temp folder or in /tmp", async () => {
    const [runner, venv] = [tempFolder(), tempFolder()];
    const temp = `${runner}/_work/_temp`;
    const tool = '#!/bin/sh\ncat "${0%/*}/../lib/data"; touch "$0.new"\n';
    writeFiles(runner, { '.credentials': 'secret', readme: 'R' });
    writeFiles(temp, { 'event.json': 'secret', 'x/bin/one': tool, 'x/lib/data': '1' });
    writeFiles(venv, { 'real/bin/two': tool, 'real/lib/data': '2' });
    symlinkSync('real', `${venv}/link`);
    const PATH = `${temp}/x/bin:${venv}/link/bin:${temp}:${process.env.PATH}`;
    const { output } = await openStage('required', { RUNNER_TEMP: temp, PATH });
    const script = `exec 2>/dev/null; one; two; cd ${runner}; cat readme .credentials ${temp}/event.json`;
    expect(await output(script, { readable: [`${runner}/readme`] })).toBe('12R');
    expect(await output(script, { readable: [runner], hidden: [] })).not.toContain('secret');
    expect(readdirSync(`${temp}/x/bin`)).toEqual(['one']);
  });

  test('keeps the checkout hidden though PATH leads into it', async () => {
    const checkout = tempFolder();
    writeFiles(checkout, { 'bin/tool': '#!/bin/sh\n', source: 'original' });
    const { output } = await openStage('required', { PATH: `${checkout}/bin:${process.env.PATH}` });
    const script = `cat ${checkout}/source ${checkout}/bin/tool 2>/dev/null`;
    expect(await output(script, { hidden: [checkout] })).toBe('');
  });

  test("has loopback: private on Linux, the host's on macOS or with the network open", async () => {
    const script = dial({ host: '127.0.0.1', port: await listen({ host: '127.0.0.1', port: 0 }) });
    const { output } = await openStage('required');
    expect(await output(script)).toBe(onLinux ? 'refused' : 'reached');
    expect(await output(script, { network: true })).toBe('reached');
    const own = `node -e 'const s = net.createServer().listen(0, "localhost", () =>
      net.connect(s.address().port, "localhost", () => process.exit(console.log("own"))))'`;
    expect(await output(own)).toBe('own');
  });

  test('cannot signal a process outside', async () => {
    const script = `kill -0 ${process.pid} 2>/dev/null && echo reached || echo refused`;
    expect(await (await openStage('none')).output(script)).toBe('reached');
    expect(await (await openStage('required')).output(script)).toBe('refused');
  });

  test('shows a `writes` folder at the same place in the private home', async () => {
    const { sh, host } = await openStage('required');
    const folder = `${host.home}/.cache/tool`;
    mkdirSync(folder, { recursive: true });
    await sh('echo kept > ~/.cache/tool/file', { writable: [folder] });
    await sh('echo again > ~/.cache/tool/file');
    expect(readFileSync(`${folder}/file`, 'utf8')).toBe('kept\n');
  });

  test('opens nothing through a link that an earlier check left', async () => {
    const { sh, output, copy, checkout, root } = await openStage('required');
    writeFiles(checkout, { file: 'original' });
    await sh(`ln -s ${checkout} deps`);
    const outside = tempFolder();
    if (onLinux) await sh(`mv ${root} /tmp/moved; cd /; ln -s ${outside} ${root}`);
    const script = `cat ${checkout}/file 2>/dev/null; echo ran`;
    expect(await output(script, { readable: [`${copy}/deps`] })).toBe('ran');
    expect(readdirSync(outside)).toEqual([]);
  });
});
