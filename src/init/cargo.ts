import { type Ecosystem, type Project, readManifest, tableAt } from './project.js';

const isWorkspace = (project: Project): boolean =>
  'workspace' in tableAt(readManifest(project, 'Cargo.toml'));

function needsDownload(value: unknown): boolean {
  return Object.entries(tableAt(value)).some(([key, inner]) =>
    key.endsWith('dependencies')
      ? Object.values(tableAt(inner)).some((source) => !('path' in tableAt(source)))
      : needsDownload(inner),
  );
}

export const cargo: Ecosystem = {
  manifests: ['Cargo.toml'],
  detect(project) {
    if (!project.files.includes('Cargo.toml')) return null;
    const manifests = isWorkspace(project)
      ? project.files.filter((path) => /(^|\/)Cargo\.toml$/.test(path))
      : ['Cargo.toml'];
    const downloads = manifests.some((path) => needsDownload(readManifest(project, path)));
    const pin = project.read('rust-toolchain.toml') || project.read('rust-toolchain');
    const channel = /^(?:channel *= *["'])?(\w[\w.-]*)["']?\r?$/m.exec(pin)?.[1];
    const run = `cargo test${isWorkspace(project) ? ' --workspace' : ''} --no-fail-fast`;
    return {
      tool: 'Cargo',
      checks: [{ name: 'tests', run, source: 'Cargo.toml' }],
      setup: downloads ? [{ run: 'cargo fetch' }] : [],
      link: [],
      // GitHub's runners come with rustup and the stable toolchain.
      steps: channel ? [{ run: `cd "$RUNNER_TEMP" && rustup toolchain install ${channel}` }] : [],
    };
  },
};
