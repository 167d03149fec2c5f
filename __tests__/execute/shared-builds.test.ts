import { expect, test } from '@jest/globals';
import { verify } from '../support/cli.js';
import { describeWith } from '../support/programs.js';
import { createRepository } from '../support/repository.js';
import { oneCheck } from '../support/shop.js';

const TOP = 'protected = ["tests/**", "*_test.go"]';
const outputsOf = ({ checks }) => checks.map(({ output_tail }) => output_tail);

describeWith(['go', 'sandbox'], 'under Go', () => {
  const goTest = (name, body = '') =>
    `package shop\n\nimport ("os"; "testing")\n\nvar _ = os.Args\n\nfunc Test${name}(t *testing.T) { ${body} }\n`;

  test("each stage starts from the base's build, and never from what another stage left", async () => {
    const run =
      'ls "$GOCACHE"/*/*-d >/dev/null && echo cached; test ! -e "$GOCACHE/poison" && go test ./...';
    const repo = createRepository({
      ...oneCheck(run, '', TOP),
      'go.mod': 'module shop\n\ngo 1.19\n',
      'old_test.go': goTest('Old', 'os.WriteFile(os.Getenv("GOCACHE")+"/poison", nil, 0o666)'),
    }).write({ 'new_test.go': goTest('New') });

    for (const { receipt } of [await verify(repo), await verify(repo)]) {
      expect(receipt).toMatchObject({ verdict: 'verified', canaries: [{ status: 'caught' }] });
      expect(outputsOf(receipt)).toEqual(Array(4).fill(expect.stringContaining('cached')));
    }
  });

  test("that build holds what the tests import, under the check's flags, and none of the project", async () => {
    // Under this tag, even a Go that comes with its library built has to compile os/user.
    const run = `grep -rqs Checkout "$GOCACHE" && echo compiled in vain
      go test -x -tags=osusergo ./... 2>log; code=$?
      grep -o 'compile .* -p [^ ]*' log | sed 's/.* /compiled /'; exit $code`;
    const repo = createRepository({
      ...oneCheck(run, '', TOP),
      'go.mod': 'module shop\n\ngo 1.19\n',
      'internal/who/who.go': 'package who\n\nimport _ "os/user"\n',
      'shop.go': 'package shop\n\nimport _ "shop/internal/who"\n\nfunc Checkout() {}\n',
      'old_test.go': goTest('Old'),
    }).write({ 'note.go': 'package shop\n' });
    const { receipt } = await verify(repo);

    expect(receipt).toMatchObject({ verdict: 'verified', canaries: [{ status: 'caught' }] });
    for (const output of outputsOf(receipt)) {
      const compiled = new Set(output.match(/(?<=^compiled ).*/gm));
      expect(compiled).toEqual(new Set(['main', 'shop', 'shop/internal/who']));
    }
  });
});

describeWith(['cargo'], 'under Cargo', () => {
  const manifest = (name, more = '') =>
    `[package]\nname = "${name}"\nversion = "0.1.0"\nedition = "2021"\n${more}`;
  const writesAnswer = `fn main() {
    std::fs::write(std::env::var("OUT_DIR").unwrap() + "/answer", "42").unwrap();\n}\n`;

  /** The project has a crate of its own, and two from a git repository in its Cargo home. */
  function createProject() {
    const outside = createRepository({
      'Cargo.toml': '[workspace]\nmembers = ["built_in", "opened_later"]\n',
      'built_in/Cargo.toml': manifest('built_in'),
      'built_in/build.rs': writesAnswer,
      'built_in/src/lib.rs': 'pub const N: i32 = include!(concat!(env!("OUT_DIR"), "/answer"));\n',
      'opened_later/Cargo.toml': manifest('opened_later'),
      'opened_later/build.rs': writesAnswer,
      'opened_later/src/lib.rs':
        'pub fn read() -> String { std::fs::read_to_string(concat!(env!("OUT_DIR"), "/answer")).unwrap() }\n',
    });
    const git = `{ git = "file://${outside.root}" }`;
    const repo = createRepository({
      ...oneCheck('cargo test', '', TOP),
      '.gitignore': 'target\n',
      'Cargo.toml': manifest(
        'shop',
        `[dependencies]\nbuilt_in = ${git}\nopened_later = ${git}\nown = { path = "own" }\n`,
      ),
      'src/lib.rs': '',
      'own/Cargo.toml': manifest('own'),
      'own/src/lib.rs': 'pub const N: i32 = 42;\n',
      'tests/same.rs':
        '#[test]\nfn same() {\n    assert_eq!(own::N, built_in::N);\n    assert_eq!(opened_later::read(), "42");\n}\n',
    });
    const env = { CARGO_HOME: `${repo.parent}/cargo` };
    repo.sh(`CARGO_HOME=${env.CARGO_HOME} cargo fetch -q`);
    repo.commit();
    return { repo, env };
  }

  test('no stage compiles an outside crate, unless it would open a file of the old copy', async () => {
    const { repo, env } = createProject();
    const { receipt } = await verify(repo.write({ 'src/lib.rs': '// A note.\n' }), [], { env });

    expect(receipt).toMatchObject({ verdict: 'verified', canaries: [{ status: 'caught' }] });
    for (const output of outputsOf(receipt)) {
      expect(output.match(/(?<=Compiling )\w+/g).sort()).toEqual(['opened_later', 'own', 'shop']);
    }
  });

  test.each([
    ['keeps no incremental state', '', 'no'],
    ['keeps it if the check asks', 'env = { CARGO_INCREMENTAL = "1" }', 'yes'],
  ])('a copy that is built once %s', async (_, setting, answer) => {
    const run = 'cargo test -q; ls -d target/debug/incremental/* && echo yes || echo no';
    const repo = createRepository({
      ...oneCheck(run, setting, TOP),
      'Cargo.toml': manifest('shop'),
      'src/lib.rs': '',
    });
    const { receipt } = await verify(repo.write({ 'src/lib.rs': '// A note.\n' }));

    expect(receipt.checks[0].output_tail.trim().split('\n').at(-1)).toBe(answer);
  });

  test("a bug in one of the project's own crates is not hidden by the base's build", async () => {
    const { repo, env } = createProject();
    repo.write({ 'own/src/lib.rs': 'pub const N: i32 = 41;\n' });

    expect((await verify(repo, [], { env })).codes).toEqual(['check_failed']);
  });
});
