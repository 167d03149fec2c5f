import { describe, expect, test } from '@jest/globals';
import { chmodSync } from 'node:fs';
import { plantInCSharp } from '../../src/languages/dotnet/canary.js';
import { projectFiles } from '../../src/languages/dotnet/project-files.js';
import { readTrx } from '../../src/languages/dotnet/trx.js';
import { applyEdits } from '../../src/syntax/text-edits.js';
import { verify } from '../support/cli.js';
import { folderOutsideTmp, tempFolder, writeFiles } from '../support/folders.js';
import { createRepository } from '../support/repository.js';
import { ci, runs, start } from '../support/starter.js';

// The platform comes only from NuGet, so a script prints and writes what it would.
describe('under Microsoft.Testing.Platform', () => {
  const SCRIPT = `#!/bin/sh
[ "$*" = 'test --report-trx' ] || exit 5
if grep -q amont A.cs; then
  echo "$PWD/A.cs(1,9): error CS0103: The name 'amont' does not exist [$PWD/A.csproj]"
  exit 1
fi
mkdir -p bin/TestResults
echo '<TestRun><UnitTestResult testName="Adds" outcome="Passed"/></TestRun>' >bin/TestResults/a.trx
`;
  function verifyEdit(source: string) {
    const programs = folderOutsideTmp();
    writeFiles(programs, { dotnet: SCRIPT });
    chmodSync(`${programs}/dotnet`, 0o755);
    const repo = createRepository({
      '.countercheck/checks.toml': '[[check]]\nname = "tests"\nrun = "dotnet test --report-trx"\n',
      'global.json': '{ "test": { "runner": "Microsoft.Testing.Platform" } }',
      'A.csproj': '',
      'A.cs': '',
    });
    const env = { PATH: `${programs}:${process.env.PATH}` };
    return verify(repo.write({ 'A.cs': source }), [], { env });
  }

  test("the command gets no flag of VSTest's, and its own report is read", async () => {
    const { receipt } = await verifyEdit('amount');

    expect(receipt).toMatchObject({
      verdict: 'verified',
      tests: { runners: ['dotnet'], passed: 1 },
    });
  });

  test('code that does not compile fails, and no test is said to be gone', async () => {
    const { receipt, codes } = await verifyEdit('amont');

    expect(receipt.verdict).toBe('failed');
    expect(codes).toEqual(['check_failed']);
    expect(receipt.checks[0].runners).toEqual(['dotnet']);
  });
});

describe('a TRX report', () => {
  function read(results: string, className: string, name: string) {
    const root = tempFolder();
    writeFiles(root, {
      'a/A.csproj': '',
      'a/Cart.cs': 'namespace Shop;\npartial class CartTests { void Other() {} }',
      'a/Adding.cs': 'namespace Shop;\npartial class CartTests { void Adds() {} }',
      'a/Aaa.cs': 'namespace Elsewhere;\nclass CartTests { void Adds() {} }',
      'B/CartTests.cs': 'namespace Shop;\nclass CartTests { void Adds() {} }',
    });
    const method = `<TestMethod codeBase="${root}/a/bin/Debug/A.dll" className="${className}" name="${name}"/>`;
    const trx = `<TestRun><Results>${results}</Results><TestDefinitions><UnitTest id="1">${method}</UnitTest></TestDefinitions></TestRun>`;
    return readTrx(Buffer.from(trx), root);
  }
  const result = (name: string, outcome: string, inner = '') =>
    `<UnitTestResult testId="1" testName="${name}" outcome="${outcome}">${inner}</UnitTestResult>`;

  test.each([
    [
      'xUnit',
      'Shop.CartTests.Adds(n: 1.5)',
      'Shop.CartTests',
      'Adds',
      'Shop.CartTests.Adds(n: 1.5)',
    ],
    ['a display name', 'adds one', 'Shop.CartTests', 'Adds', 'Shop.CartTests.adds one'],
    ['NUnit', 'Adds(1.5)', 'Shop.CartTests(a.b)', 'Adds(1.5)', 'Shop.CartTests(a.b).Adds(1.5)'],
    ['a nested class', 'Adds', 'Shop.CartTests+Empty', 'Adds', 'Shop.CartTests+Empty.Adds'],
  ])('gives an id and a file for %s', (_, shown, className, name, id) => {
    expect(read(result(shown, 'Passed'), className, name).tests).toEqual([
      { id, outcome: 'passed', file: 'a/Adding.cs' },
    ]);
  });

  test("counts MSTest's rows, and not the result that holds them", () => {
    const error = `<Output><ErrorInfo><Message>no</Message><StackTrace>at Adds() in /_/a/Adding.cs:line 7</StackTrace></ErrorInfo></Output>`;
    const rows = result('Adds (2)', 'Timeout', error) + result('Adds (1)', 'NotExecuted');
    const all = result('Adds', 'Failed', `<InnerResults>${rows}</InnerResults>`);

    expect(read(all, 'Shop.CartTests', 'Adds').tests).toMatchObject([
      { id: 'Shop.CartTests.Adds (1)', outcome: 'skipped' },
      { id: 'Shop.CartTests.Adds (2)', outcome: 'failed', message: 'no', line: 7 },
    ]);
  });

  test('that ends early is cut off', () => {
    expect(readTrx(Buffer.from('<TestRun><Results>'), tempFolder()).problem).toBe('is cut off');
  });
});

test.each([
  ['[Theory]\n[InlineData(1)]', 'Assert.Equal(1, n)', '[Fact]', 'Assert.Equal("x", "x")'],
  [
    '[Trait("a", "b")]\n[Fact]',
    'n.Should().Be(1)',
    '[Fact, Trait("a", "b")]',
    '"x".Should().Be("x")',
  ],
  ['[TestCase(1)]', 'Assert.That(n, Is.Zero)', '[Test]', 'Assert.That("x", Is.EqualTo("x"))'],
  ['[Test]', 'ClassicAssert.IsNull(n)', '[Test]', 'ClassicAssert.IsNull("x")'],
  [
    '[DataRow(new[] { 1 })]\n[DataTestMethod]',
    'Assert.AreEqual(1, n)',
    '[TestMethod]',
    'Assert.AreEqual("x", "x")',
  ],
  ['[Xunit.Fact]', 'Check(n)', '[Xunit.Fact]', 'throw new global::System.Exception("x")'],
])('the canary beside %j asserts as %s does', (attributes, use, attribute, statement) => {
  const head = '// [Fact]\npublic class Other {\nclass Helper { }';
  const tail = `\n${attributes}\npublic void Adds(int n) { ${use}; }\n}`;
  const site = { path: 'A.cs', source: head + tail, tests: [], randomWord: () => 'x' };

  expect(plantInCSharp(site)?.source).toBe(
    `${head}\n#pragma warning disable\n${attribute}\npublic void Testx()\n{\n    ${statement};\n}\n${tail}`,
  );
});

describe('the locked stage', () => {
  const lock = (path: string, before: string, after: string, leftOut: string[] = []) =>
    applyEdits(after, projectFiles.lock([{ path, before, after }], [], { leftOut, kept: [] }));
  const xml = (properties: string, more = '') =>
    `<Project><PropertyGroup>${properties}</PropertyGroup>${more}</Project>`;
  const [ON, OFF] = ['true', 'false'].map((value) => `<IsTestProject>${value}</IsTestProject>`);
  const VERSION = '<Version>2</Version>';

  test.each([
    ['an edited key', xml(OFF + VERSION), xml(ON + VERSION)],
    ['a new key', xml(`${ON}<VSTestTestCaseFilter>A</VSTestTestCaseFilter>`), xml(ON)],
    [
      'a new target',
      xml(ON, '<Target Name="VSTest" /><Target Name="B" />'),
      xml(ON, '<Target Name="B" />'),
    ],
    [
      'a key in a comment',
      xml(`<!--${ON}-->`),
      xml(`<!--${ON}-->`, `<PropertyGroup>${ON}</PropertyGroup>`),
    ],
  ])('undoes %s of a project, and nothing else', (_, after, locked) => {
    expect(lock('A.csproj', xml(ON), after)).toBe(locked);
  });

  test('leaves a new project its keys, but not a new Directory.Build.props', () => {
    expect(lock('A.csproj', '', xml(OFF))).toBe(xml(OFF));
    expect(lock('Directory.Build.props', '', xml(OFF))).toBe(xml(''));
  });

  test('drops the entries of files that it leaves out', () => {
    const entry = (name: string) =>
      `Project("{0}") = "${name}", "t\\${name}.csproj", "{${name}}"\nEndProject`;
    const solution = `${entry('A')}\n${entry('B')}\n\t\t{A} = {F}\n\t\t{B} = {F}\n`;
    const items = '<Compile Include="A.fs" /><Compile Include="B.fs" />';

    expect(lock('S.sln', '', solution, ['t/B.csproj'])).toBe(`${entry('A')}\n\n\t\t{A} = {F}\n\n`);
    expect(lock('t/A.fsproj', '', items, ['t/B.fs'])).toBe('<Compile Include="A.fs" />');
  });
});

describe('init', () => {
  const files = {
    'App.sln': '"src\\Web\\Web.csproj" "Web.UnitTests\\Web.UnitTests.csproj"',
    'Small.sln': '"Web.UnitTests\\Web.UnitTests.csproj"',
    'src/Web/Web.csproj': '',
    'src/Web/SpeedTest.cs': 'class SpeedTest {}',
    'Web.UnitTests/Web.UnitTests.csproj': '<PackageReference Include="xunit.v3" />',
    'Web.UnitTests/CartTests.cs': '    [Fact]',
  };

  test('builds the widest solution, and finds a test project that none holds', () => {
    const starter = start({ ...files, 'tests/Load/Load.csproj': '<IsTestProject>true<' });

    expect(runs(starter.check)).toEqual([
      'dotnet build App.sln && dotnet test App.sln --no-build',
      'dotnet build tests/Load/Load.csproj && dotnet test tests/Load/Load.csproj --no-build',
    ]);
    expect(starter.protected).toEqual(['Web.UnitTests/**', 'tests/**']);
  });

  test("takes the workflow's build and test steps, and restores what they name", () => {
    const [build, tests] = [
      'dotnet build App.sln -c Release',
      'dotnet test App.sln --no-build -c Release',
    ];
    const { check, setup } = start({
      ...files,
      ...ci('dotnet restore', `${build} --no-restore`, tests),
    });

    expect(runs(check)).toEqual([`${build} && ${tests}`]);
    expect(runs(setup)).toEqual(['dotnet restore App.sln']);
  });

  test("follows the workflow's working directory", () => {
    const steps = [
      { run: 'dotnet build -c Release' },
      { run: 'dotnet test --no-build -c Release' },
    ];
    const job = {
      'runs-on': 'ubuntu-latest',
      defaults: { run: { 'working-directory': 'api' } },
      steps,
    };
    const { check, setup } = start({
      ...Object.fromEntries(Object.entries(files).map(([path, text]) => [`api/${path}`, text])),
      '.github/workflows/ci.yml': JSON.stringify({ on: 'push', jobs: { job } }),
    });

    expect(check).toMatchObject([{ run: runs(steps).join(' && '), cwd: 'api' }]);
    expect(setup).toMatchObject([{ run: 'dotnet restore', cwd: 'api' }]);
  });

  const from = (jobs: Record<string, object[]>) =>
    start({
      ...files,
      '.github/workflows/ci.yml': JSON.stringify({
        jobs: Object.fromEntries(Object.entries(jobs).map(([name, steps]) => [name, { steps }])),
      }),
    });

  test('keeps the build of another folder, and restores there', () => {
    const tests = { run: 'dotnet test --no-build', 'working-directory': 'Web.UnitTests' };
    const { check, setup } = from({ a: [{ run: 'dotnet build App.sln' }, tests] });

    expect(runs(check)).toEqual(['(cd .. && dotnet build App.sln) && dotnet test --no-build']);
    expect(setup).toMatchObject([
      { run: 'dotnet restore App.sln', cwd: '.' },
      { run: 'dotnet restore', cwd: 'Web.UnitTests' },
    ]);
  });

  test("takes another job's build of a solution, but not of one project", () => {
    const tests = [{ run: 'dotnet test Web.UnitTests --no-build' }];
    const beside = (run: string) => runs(from({ build: [{ run }], tests }).check);

    expect(beside('dotnet build App.sln')).toEqual([
      'dotnet build App.sln && dotnet test Web.UnitTests',
    ]);
    expect(beside('dotnet build src/Web/Web.csproj')).toEqual(['dotnet test Web.UnitTests']);
  });

  test.each([
    { run: 'dotnet build src/Web/Web.csproj /p:DeployOnBuild=true /p:Password=pw' },
    { run: 'dotnet build App.sln -warnaserror', 'continue-on-error': true },
  ])('leaves out %j', (step) => {
    const { check, setup } = from({ a: [{ run: 'dotnet test' }, step] });

    expect(runs([...setup, ...check])).toEqual(['dotnet restore', 'dotnet test']);
  });

  test.each([
    [{ run: 'dotnet test $SOLUTION', env: { SOLUTION: 'App.sln' } }, 'App.sln'],
    [{ run: 'dotnet test -c Release ./Web.UnitTests' }, './Web.UnitTests'],
    [{ run: 'dotnet test', 'working-directory': '${{ inputs.folder }}' }, 'App.sln'],
  ])('for %j restores %s in the root', (step, target) => {
    expect(from({ a: [step] }).setup).toMatchObject([
      { run: `dotnet restore ${target}`, cwd: '.' },
    ]);
  });

  test('asks Microsoft.Testing.Platform for a report', () => {
    const settings = '{ "test": { "runner": "Microsoft.Testing.Platform" } }';

    expect(runs(start({ ...files, 'global.json': settings }).check)).toEqual([
      'dotnet build App.sln && dotnet test --solution App.sln --no-build --report-xunit-trx',
    ]);
  });
});
