import type { Language } from '../language.js';
import type { Ecosystem } from '../project-rules.js';
import type { Project } from '../shared/starter.js';
import {
  checkFor,
  type Reader,
  sift,
  type Stated,
  type StatedCommand,
  textOf,
} from '../shared/stated.js';
import { ctest } from './runners.js';
import { cmakeTestLists } from './test-lists.js';

const HAS_TESTS = /^\s*(enable_testing\s*\(|include\s*\(\s*CTest\b|add_test\s*\()/im;
/** Beside one of these, CMake builds an extension that the other tool's tests cover. */
const FOREIGN_MANIFESTS = ['pyproject.toml', 'setup.py', 'package.json', 'Cargo.toml'];
const TEST_OPTION = /^(\w+_)?((BUILD|ENABLE|WITH)_?)?(UNIT_?)?TEST(S|ING)?$/i;
const OF_THE_MACHINE =
  /^-D\w*(_COMPILER|_LAUNCHER|TOOLCHAIN_FILE|_PREFIX(_PATH)?)(:\w+)?=|^-[ABGST]./;
const DOWNLOADS = '.cmake-downloads';
const USE_DOWNLOADS = `-DFETCHCONTENT_BASE_DIR="$PWD/${DOWNLOADS}" -DCPM_SOURCE_CACHE="$PWD/${DOWNLOADS}/cpm"`;

/** The options that switch the tests on. */
function testOptions(project: Project): string[] {
  const declared = project.read('CMakeLists.txt').matchAll(/^\s*\w*option\s*\(\s*(\w+)/gim);
  const names = new Set([...declared].map(([, name = '']) => name));
  return [...names].filter((name) => TEST_OPTION.test(name)).map((name) => `-D${name}=ON`);
}

const isCtest = ({ words }: StatedCommand): boolean => words[0] === 'ctest';

/** Reads a call of CTest as the options of its job's configure step, then `ctest` and its own flags. */
function readerFor({ commands }: Stated): Reader {
  return (command) => {
    if (
      !isCtest(command) &&
      !/^(cmake --build .*(--target|-t)|ninja( -C \S+)?) test$/.test(textOf(command))
    )
      return null;
    const configure = commands
      .slice(0, commands.indexOf(command))
      .findLast(
        (each) =>
          each.job === command.job &&
          /^cmake (?!--(build|install|version)|-[EP] )/.test(textOf(each)),
      );
    const given = (configure?.words ?? [])
      .join('\0')
      .replaceAll('\0-D\0', '\0-D')
      .split('\0')
      .slice(1);
    const options = sift(given, OF_THE_MACHINE, /^-[ABGST]$/);
    const flags = sift(
      isCtest(command) ? command.words.slice(1) : [],
      /^--output-on-failure$/,
      /^--(test-dir|preset)$/,
    );
    return {
      words: [
        ...options.words.filter(
          (word, at, all) => /^["']?-/.test(word) || /^(--preset|-C)$/.test(all[at - 1] ?? ''),
        ),
        'ctest',
        ...flags.words,
      ],
      dropped: [...(configure?.dropped ?? []), ...options.dropped, ...flags.dropped],
    };
  };
}

/** GitHub's runners come with CMake and a compiler, so no workflow step provides them. */
const ecosystem: Ecosystem = {
  rank: 9,
  manifests: ['CMakeLists.txt'],
  detect(project, _, stated) {
    if (!project.files.includes('CMakeLists.txt')) return null;
    if (FOREIGN_MANIFESTS.some((name) => project.files.includes(name))) return null;
    const texts = project.files
      .filter((path) => /(^|\/)CMakeLists\.txt$|\.cmake$/.test(path))
      .map((path) => project.read(path));
    if (!texts.some((text) => HAS_TESTS.test(text))) return null;

    const folder = project.files.some((path) => path.startsWith('build/'))
      ? 'build-tests'
      : 'build';
    const downloads = texts.some((text) => /FetchContent_Declare|CPMAddPackage/i.test(text));
    const chosen = stated.choose(readerFor(stated));
    const builds = (chosen.length > 0 ? chosen : [null]).map((command, at) => {
      const build = at === 0 ? folder : `${folder}-${at + 1}`;
      const words = command && !command.isWrapper ? command.words : ['ctest'];
      const options = new Set([...testOptions(project), ...words.slice(0, words.indexOf('ctest'))]);
      const configure = [
        `cmake -S . -B ${build}`,
        ...options,
        ...(downloads ? [USE_DOWNLOADS] : []),
      ].join(' ');
      const run = [
        configure + (downloads ? ' -DFETCHCONTENT_FULLY_DISCONNECTED=ON' : ''),
        `cmake --build ${build} --parallel 4`,
        [
          `ctest --test-dir ${build} --output-on-failure --no-tests=error`,
          ...words.slice(words.indexOf('ctest') + 1),
        ].join(' '),
      ].join(' && ');
      const check = command
        ? checkFor(command, command.isWrapper ? undefined : run)
        : { name: 'tests', run, source: 'CMakeLists.txt' };
      return {
        check,
        setup: {
          run: `${configure} && mkdir -p ${DOWNLOADS} && rm -rf ${DOWNLOADS}/*-build`,
          ...(command && { env: command.env }),
        },
      };
    });
    return {
      tool: 'CMake',
      checks: builds.map(({ check }) => check),
      setup: downloads ? builds.map(({ setup }) => setup) : [],
      link: downloads ? [DOWNLOADS] : [],
    };
  },
};

export const cmake: Language = {
  name: 'cmake',
  runners: [ctest],
  files: {
    source: /\.(c|cc|cpp)$/,
    packageManifest: /^CMakeLists\.txt$/,
    testFramework: /^#\s*include\s*["<](gtest|gmock|catch2?|doctest|unity|cmocka|check)[/.]/m,
    testLists: cmakeTestLists,
    testGlobs: [
      [/_test\.(c|cc|cpp)$/, '*$&'],
      [/^test_.*\.(c|cc|cpp)$/, 'test_*.$1'],
      [/^tests?\.c$/, '$&'],
    ],
  },
  code: null,
  project: {
    ecosystems: [ecosystem],
    words: {
      needSetup: /ctest/,
      valueFlags: /--(preset|test-dir|build-config)/,
      machineVariables: /CC|CXX/,
    },
    stated: { runInBuildFolder: /^(cmake|ctest)$/ },
  },
  toolchain: {
    settings: 'CC CXX CPATH LIBRARY_PATH PKG_CONFIG_PATH',
    errors: { missingCode: [/\bundefined reference/] },
  },
};
