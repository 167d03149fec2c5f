// What is known of files in languages that have no folder here, and what several languages share.
import type { Rewrite } from '../file-rules.js';

/** Code of any kind, whether or not it can be parsed. */
export const OTHER_CODE =
  /\.(c|cc|cpp|cxx|h|hh|hpp|cu|s|asm|m|mm|java|kts?|scala|groovy|clj[cs]?|cs|fs|vb|swift|rb|erb|php|pl|pm|lua|r|jl|dart|exs?|erl|hs|ml|nim|zig|sol|sh|bash|zsh|ps1|sql|py[xw]|vue|svelte|astro|coffee|es6|wasm|node|so|pyc)$/i;

/** Manifests that their extension would pass off as prose. */
export const OTHER_MANIFESTS = /^(conanfile|meson_options|runtime|apt)\.txt$/;

export const OTHER_TEST_GLOBS: readonly Rewrite[] = [
  [/_test\.sh$|\.(snap|bats)$/, '*$&'],
  [/^test_.*\.sh$/, 'test_*.sh'],
  [/^tests?\.sh$/, '$&'],
];

/** A line that starts a test or an assertion, as most test libraries spell it. */
export const DECLARES_TESTS =
  /^[ \t]*(await )?((\w+\.)?(describe|it|test)(\.\w+)*\(\s*['"`]|assert[.(]|@Test\b|(public )?function test|#\[Test\])/m;

/** Such a line, as the libraries that go by a function's name or attribute spell it. */
export const DECLARES_TEST_FUNCTION = /^[ \t]*((async )?def test|#\[(\w+::)*test\b)/m;

/** Code that is built and tested together with that of another extension. */
export const COMPANIONS: readonly Rewrite[] = [
  [/\.(vue|svelte|astro|coffee)$/, '.js'],
  [/\.(h|hh|hpp|cxx|cu)$/, '.c'],
  [/\.(scala|groovy)$/, '.java'],
  [/\.erb$/, '.rb'],
  [/\.pyx$/, '.py'],
];

/** The usual names of folders that a build step fills. */
export const BUILD_FOLDERS = 'dist build lib out generated .next .nuxt .svelte-kit'.split(' ');
