import { expect, test } from '@jest/globals';
import { detectStarter } from '../../src/init/detect.js';
import { verify } from '../support/cli.js';
import { describeWith } from '../support/programs.js';
import { createRepository } from '../support/repository.js';
import { oneCheck } from '../support/shop.js';
import { projectOf } from '../support/starter.js';

const pin = (keys: string) => ({ 'rust-toolchain.toml': `[toolchain]\n${keys}\n` });

test.each([
  [{ 'rust-toolchain': '1.80.0\n' }, '1.80.0'],
  [
    pin('channel = "1.80" # why\ncomponents = ["clippy", "rustfmt"]\ntargets = ["wasm32-wasip1"]'),
    '1.80 --component clippy,rustfmt --target wasm32-wasip1',
  ],
  [pin('profile = "default"\ncomponents = ["$(x)"]'), 'stable --profile default'],
])('the workflow installs all that %j lists', (files, words) => {
  const { steps } = detectStarter(projectOf({ 'Cargo.toml': '[package]', ...files }));
  expect(steps).toEqual([{ run: `cd "$RUNNER_TEMP" && rustup toolchain install ${words}` }]);
});

describeWith(
  ['cargo', 'sandbox'],
  "with rustup's own default of installing what is missing",
  () => {
    const judge = async (keys: string) => {
      const repo = createRepository({ ...oneCheck('cargo --version'), ...pin(keys) });
      const env = { RUSTUP_AUTO_INSTALL: '1', RUSTUP_TOOLCHAIN: undefined };
      return (await verify(repo.write({ a: '' }), ['--sandbox', 'required'], { env })).receipt;
    };

    test('a listed component that no check uses is not missed', async () => {
      expect((await judge('components = ["llvm-tools"]')).verdict).toBe('verified');
    });

    test("a toolchain that is not installed is not the author's fault", async () => {
      const { verdict, reasons } = await judge('channel = "1.31.0"');
      expect([verdict, reasons[0].code]).toEqual(['unverified', 'cannot_run']);
    });
  },
);
