import { execFileSync } from 'node:child_process';
import { mkdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { type Files, tempFolder, writeFiles } from './folders.js';

const GIT_ENV = {
  GIT_AUTHOR_NAME: 'test',
  GIT_AUTHOR_EMAIL: 'test@example.com',
  GIT_COMMITTER_NAME: 'test',
  GIT_COMMITTER_EMAIL: 'test@example.com',
  GIT_CONFIG_GLOBAL: '/dev/null',
  GIT_CONFIG_NOSYSTEM: '1',
};

/** A real git repository in a temp folder, with a cache folder of its own beside it. */
export class TestRepository {
  readonly parent = tempFolder();
  readonly root = path.join(this.parent, 'repo');
  readonly cache = path.join(this.parent, 'cache');

  constructor() {
    mkdirSync(this.root);
  }

  sh(command: string) {
    const env = { ...process.env, ...GIT_ENV };
    const options = { cwd: this.root, env, encoding: 'utf8', stdio: 'pipe' } as const;
    return execFileSync('sh', ['-ec', command], options).trim();
  }

  write(files: Files) {
    writeFiles(this.root, files);
    return this;
  }

  read(file: string) {
    return readFileSync(path.join(this.root, file), 'utf8');
  }

  /** Commits the whole working tree and returns the commit. */
  commit(files: Files = {}) {
    this.write(files);
    return this.sh('git add -A; git commit -q --allow-empty -m change; git rev-parse HEAD');
  }
}

/** A repository whose `main` has one commit with these files. */
export function createRepository(files: Files) {
  const repo = new TestRepository();
  repo.sh('git init -q -b main');
  repo.commit(files);
  return repo;
}
