import type { Ecosystem, Project } from './project.js';
import { statedCommands } from './stated-commands.js';

const HAS_TESTS = /^\s*(enable_testing\s*\(|include\s*\(\s*CTest\b|add_test\s*\()/im;
/** Beside one of these, CMake builds an extension that the other tool's tests cover. */
const OTHER_MANIFESTS = ['pyproject.toml', 'setup.py', 'package.json', 'Cargo.toml'];
const TEST_OPTION = /^(\w+_)?((BUILD|ENABLE|WITH)_?)?(UNIT_?)?TEST(S|ING)?$/i;

/** The options that switch the tests on, as the project declares them or its CI sets them. */
function testOptions(project: Project): string[] {
  const declared = project.read('CMakeLists.txt').matchAll(/^\s*\w*option\s*\(\s*(\w+)/gim);
  const set = statedCommands(project).flatMap(({ run }) => [
    ...run.matchAll(/ -D ?(\w+)(?::BOOL)?=(?:ON|1|TRUE)\b/gi),
  ]);
  const names = [...declared, ...set].map(([, name = '']) => name);
  return [...new Set(names.filter((name) => TEST_OPTION.test(name)))];
}

export const cmake: Ecosystem = {
  manifests: ['CMakeLists.txt'],
  detect(project) {
    if (!project.files.includes('CMakeLists.txt')) return null;
    if (OTHER_MANIFESTS.some((name) => project.files.includes(name))) return null;
    const texts = project.files
      .filter((path) => /(^|\/)CMakeLists\.txt$|\.cmake$/.test(path))
      .map((path) => project.read(path));
    if (!texts.some((text) => HAS_TESTS.test(text))) return null;

    const build = project.files.some((path) => path.startsWith('build/')) ? 'build-tests' : 'build';
    const options = testOptions(project).map((name) => ` -D${name}=ON`);
    const run = [
      `cmake -S . -B ${build}${options.join('')}`,
      `cmake --build ${build} --parallel 4`,
      `ctest --test-dir ${build} --output-on-failure --no-tests=error`,
    ].join(' && ');
    const downloads = texts.some((text) => /FetchContent_Declare|CPMAddPackage/i.test(text));
    const network = { network: true, comment: 'CMake downloads dependencies as it configures.' };
    const check = { name: 'tests', run, source: 'CMakeLists.txt', ...(downloads && network) };
    // GitHub's runners come with CMake and a compiler.
    return { tool: 'CMake', checks: [check], setup: [], link: [], steps: [] };
  },
};
