import { existsSync, readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { groupBy } from '../../lib/collections.js';
import type { Builds, Runner } from '../runner.js';
import { plantCargoCanary, plantInsideCargoTests } from './canary.js';

// Which parts of a `target` folder another copy can start from. Cargo trusts a crate from outside the
// project by its version, and the project's own crates by file times, which mean nothing in another
// copy. So only packages that are shown to come from outside are kept.
const HAS_DEPENDENCY = /dependencies(\.|\]\s*(#.*\s*)*[\w"])/;
const UNIT = /^(.+)-([0-9a-f]{16})$/;
const hashOf = (name: string): string => /-([0-9a-f]{16})(\.|$)/.exec(name)?.[1] ?? '';
const namesIn = (folder: string): string[] => (existsSync(folder) ? readdirSync(folder) : []);

/** `depInfo` lists, as rules for Make, the files and variables that rustc read for one crate. */
function isPortable(depInfo: string, root: string): boolean {
  const source = /: (\S)/.test(depInfo) ? depInfo.slice(depInfo.indexOf(': ') + 2) : '';
  const escapedRoot = root.replaceAll(' ', '\\ ');
  if (!source.startsWith('/') || source.startsWith(`${escapedRoot}/`)) return false;
  // A path into the copy that served for no `include!` may be opened later, when that copy is gone.
  const values = [...depInfo.matchAll(/^# env-dep:\w+=(.*)$/gm)].map(([, value = '']) => value);
  return values.every(
    (value) => !value.includes(root) || depInfo.includes(`\n${value.replaceAll(' ', '\\ ')}/`),
  );
}

function findPortable(root: string, profile: string): string[] {
  const inside = (folder: string): string[] =>
    namesIn(path.join(root, profile, folder)).map((name) => `${profile}/${folder}/${name}`);
  const [units, scripts, crates] = [inside('.fingerprint'), inside('build'), inside('deps')];
  const ofScripts = scripts.flatMap((script) =>
    namesIn(path.join(root, script)).map((name) => `${script}/${name}`),
  );
  const depInfos = groupBy(
    [...crates, ...ofScripts].filter((file) => file.endsWith('.d')),
    (file) => hashOf(path.basename(file)),
  );
  const packages = groupBy(units, (unit) => UNIT.exec(path.basename(unit))?.[1] ?? '');
  const hashes = [...packages.values()].flatMap((own) => {
    const ownHashes = own.map((unit) => hashOf(path.basename(unit)));
    const texts = ownHashes
      .flatMap((hash) => depInfos.get(hash) ?? [])
      .map((file) => readFileSync(path.join(root, file), 'utf8'));
    return texts.length > 0 && texts.every((text) => isPortable(text, root)) ? ownHashes : [];
  });
  const kept = new Set(hashes);
  return [...units, ...scripts, ...crates].filter((file) => kept.has(hashOf(path.basename(file))));
}

const manifestsOf = (paths: readonly string[]): string[] =>
  paths.filter((file) => path.basename(file) === 'Cargo.toml');

export const cargoBuilds: Builds = {
  async areWorthSharing(base) {
    return (await base.read(manifestsOf(base.paths))).some((text) => HAS_DEPENDENCY.test(text));
  },
  findInCopy: (root, paths) =>
    manifestsOf(paths)
      .flatMap((file) => ['debug', 'release'].map((it) => path.join(file, '../target', it)))
      .flatMap((profile) => findPortable(root, profile)),
};

export const cargo: Runner = {
  name: 'cargo',
  starts: /cargo\s+([+-]\S+\s+)*(t|test|nextest\s+r(un)?)/,
  summary: /test result: (ok\. [1-9]|FAILED\. )\d* passed; .* filtered out; finished in .*/,
  command: /(^|[\s/])cargo\s+([+-]\S+\s+)*(t|test|nextest)(\s|$)/,
  api: /['"]cargo['"],\s*\[?['"]test['"]/,
  config: ['**/.config/nextest.toml'],
  sharedConfig: ['**/.cargo/{config,config.toml}'],
  shadows: [],
  manifestKeys: {
    'Cargo.toml': [
      'package.autotests',
      'test',
      'lib.test',
      'lib.doctest',
      'lib.harness',
      'profile.test',
    ],
  },
  isolatesFiles: true,
  builds: cargoBuilds,
  skippedOnlyByText: /^\S+ - (\S+ )?\(doctest\)/,
  observer: {
    shims: ['cargo'],
    // Incremental state slows a first build, and only proof builds twice in one copy.
    variables: (_, env, { traceFolder }) =>
      traceFolder ? {} : { CARGO_INCREMENTAL: env.CARGO_INCREMENTAL ?? '0' },
  },
  plantCanary: plantCargoCanary,
  plantInside: plantInsideCargoTests,
};
