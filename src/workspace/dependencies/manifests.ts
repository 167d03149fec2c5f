import { matchAny, type PathTest } from '../../lib/globs.js';

/** Manifests, lock files and registry settings: what decides which packages get installed. */
export const isDependencyFile: PathTest = matchAny([
  '**/{package.json,package-lock.json,npm-shrinkwrap.json,yarn.lock,bun.lock,bun.lockb}',
  '**/{pnpm-lock.yaml,pnpm-workspace.yaml,.pnpmfile.cjs,.npmrc,.yarnrc,.yarnrc.yml}',
  '**/{pyproject.toml,setup.py,setup.cfg,uv.lock,uv.toml,poetry.lock,pdm.lock,Pipfile,Pipfile.lock}',
  '**/{*requirements*.txt,constraints*.txt,requirements/*.txt,pylock*.toml}',
  '**/{Cargo.toml,Cargo.lock,go.mod,go.sum,go.work,Gemfile,Gemfile.lock,composer.json,composer.lock}',
  '**/{pom.xml,build.gradle,build.gradle.kts,gradle.lockfile,libs.versions.toml}',
  'patches/*.patch',
]);
