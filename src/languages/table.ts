import { cmake } from './cmake/index.js';
import { dotnet } from './dotnet/index.js';
import { go } from './go/index.js';
import { javascript } from './javascript/index.js';
import { jvm } from './jvm/index.js';
import type { Language } from './language.js';
import { php } from './php/index.js';
import type { Ecosystem } from './project-rules.js';
import { python } from './python/index.js';
import { ruby } from './ruby/index.js';
import type { Runner } from './runner.js';
import { rust } from './rust/index.js';
import { sharedToolchain } from './shared/toolchain.js';
import type { Planter, Toolchain } from './toolchain.js';

export const LANGUAGES: readonly Language[] = [
  python,
  javascript,
  go,
  rust,
  ruby,
  php,
  cmake,
  jvm,
  dotnet,
];

export const RUNNERS: readonly Runner[] = LANGUAGES.flatMap(({ runners }) => runners);

/** In the order of their checks. */
export const ECOSYSTEMS: readonly Ecosystem[] = LANGUAGES.flatMap(
  ({ project }) => project.ecosystems,
).sort((a, b) => a.rank - b.rank);

export const TOOLCHAINS: readonly Toolchain[] = [
  sharedToolchain,
  ...LANGUAGES.map(({ toolchain }) => toolchain),
];

/** The source of one pattern for every language's and the `usual` ones. Their flags are lost. */
export function anyOf(
  patternOf: (language: Language) => RegExp | undefined,
  ...usual: RegExp[]
): string {
  const patterns = [...usual, ...LANGUAGES.flatMap((language) => patternOf(language) ?? [])];
  // An empty list must match nothing.
  return `(?:${patterns.map(({ source }) => source).join('|') || '(?!)'})`;
}

/** For a runner that is known only by its report: one whose way of planting suits this file. */
export function planterFor(file: string): Planter | undefined {
  return TOOLCHAINS.flatMap(({ planters = [] }) => planters).find(([files]) =>
    files.test(file),
  )?.[1];
}

/** Whether these runners keep each test file out of every other's reach. */
export function isolateFiles(names: readonly string[]): boolean {
  return names.every((name) => RUNNERS.find((each) => each.name === name)?.isolatesFiles);
}
