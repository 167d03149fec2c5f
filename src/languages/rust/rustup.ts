// A project may pin a toolchain, which a check cannot install for itself.
import type { Project, ToolStep } from '../shared/starter.js';
import { readManifest, tableAt } from '../shared/tables.js';
import type { Obstacle } from '../toolchain.js';

/** Only such words go into a workflow's command. */
const isName = (word: unknown): word is string =>
  typeof word === 'string' && /^\w[\w.-]*$/.test(word);

/** GitHub's runners come with rustup and the stable toolchain, and give any other no components. */
export function toolchainSteps(project: Project): ToolStep[] {
  // rustup prefers the older name, whose file holds either TOML or just a channel.
  const pin = project.read('rust-toolchain') || project.read('rust-toolchain.toml');
  const table = tableAt(readManifest({ read: () => pin }, 'rust-toolchain.toml'), 'toolchain');
  const flags = Object.entries({
    profile: table.profile,
    component: table.components,
    target: table.targets,
  }).flatMap(([flag, values]) => {
    const names = [values].flat().filter(isName);
    return names.length > 0 ? `--${flag} ${names.join()}` : [];
  });
  const channel = [table.channel, pin.trim(), flags.length > 0 && 'stable'].find(isName);
  const install = ['rustup toolchain install', channel, ...flags].join(' ');
  return channel ? [{ run: `cd "$RUNNER_TEMP" && ${install}` }] : [];
}

export const RUSTUP_OBSTACLES: readonly (readonly [RegExp, Obstacle])[] = [
  [
    /^error: (override )?toolchain '[^']+' is not installed|^error: '[\w-]+' is not installed for the toolchain|note: the `[\w.-]+` target may not be installed/m,
    {
      cause: 'the Rust toolchain that it needs, or a component or target of it, is not installed',
      remedy:
        'run `rustup toolchain install` with its channel, components and targets where the checks run, as the workflow of `init --github` does',
    },
  ],
];
