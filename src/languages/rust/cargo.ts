import { cargoBuilds } from './builds.js';
import { plantCargoCanary, plantInsideCargoTests } from './canary.js';
import type { Runner } from '../runner.js';

export const cargo: Runner = {
  name: 'cargo',
  starts: /cargo\s+([+-]\S+\s+)*(t|test|nextest\s+r(un)?)/,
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
