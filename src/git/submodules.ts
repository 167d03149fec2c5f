import { existsSync, realpathSync } from 'node:fs';
import path from 'node:path';
import { CountercheckError } from '../lib/errors.js';
import type { Host } from '../lib/host.js';
import { SUBMODULE_MODE } from '../model/tree.js';
import { isPartialClone, notFetched, type ObjectStore } from './object-store.js';
import { openRepository, type Repository } from './repository.js';
import { captureWorkTree } from './work-tree.js';

/** Turns submodules into ordinary folders of a tree. Paths are from the outermost repository. */
export class Submodules {
  /** The submodules that were filled in. Each comes before those nested in it. */
  readonly grafted = new Set<string>();
  readonly unpopulated = new Set<string>();
  readonly nestedRepositories: string[] = [];
  readonly ignoredModes: string[] = [];
  readonly gitFolders = new Set<string>();
  readonly #repository: Repository;
  readonly #store: ObjectStore;
  readonly #host: Host;
  readonly #opened = new Map<string, Repository | null>();

  constructor(repository: Repository, store: ObjectStore, host: Host) {
    this.#repository = repository;
    this.#store = store;
    this.#host = host;
  }

  /** Fills in each submodule from its working tree. */
  fromWorkTrees(tree: string, skipped: readonly string[], prefix = ''): Promise<string> {
    return this.#graft(tree, prefix, async (name) => {
      const submodule = await this.#open(name);
      if (!submodule) {
        this.unpopulated.add(name);
        return null;
      }
      const options = { host: this.#host, skipped: patternsWithin(name, skipped) };
      const capture = await captureWorkTree(submodule, this.#store, options);
      this.nestedRepositories.push(...capture.nestedRepositories.map((at) => `${name}/${at}`));
      this.ignoredModes.push(...capture.ignoredModes.map((at) => `${name}/${at}`));
      this.grafted.add(name);
      return this.fromWorkTrees(capture.tree, skipped, `${name}/`);
    });
  }

  /** Fills in each submodule from its commit. A missing commit throws, except for the checkout's HEAD. */
  fromCommits(
    tree: string,
    side: 'base' | 'head' | 'past',
    prefix = '',
    parentFolder = this.#repository.commonDir,
  ): Promise<string> {
    return this.#graft(tree, prefix, async (name, commit) => {
      if (this.unpopulated.has(name)) return null;
      const submodule = await this.#open(name);
      // git keeps the repository of a submodule that the change removed.
      const folder =
        submodule?.commonDir ?? path.join(parentFolder, 'modules', name.slice(prefix.length));
      if (!existsSync(path.join(folder, 'objects'))) {
        if (side === 'past') this.unpopulated.add(name);
        return null;
      }
      this.#borrow(folder);
      if (await this.#store.holdsAllOf(commit)) {
        this.grafted.add(name);
        return this.fromCommits(commit, side, `${name}/`, folder);
      }
      if (side === 'head' || (side === 'base' && !submodule)) return null;
      if (isPartialClone(folder)) throw notFetched(commit, name);
      throw new CountercheckError(
        'submodule_commit_missing',
        `The ${side === 'base' ? 'base' : 'commit'} has the submodule ${name} at commit ${commit}, which its clone does not hold. Run \`git -C ${name} fetch origin ${commit}\`, or in a workflow set \`fetch-depth: 0\` on actions/checkout.`,
      );
    });
  }

  async #graft(
    tree: string,
    prefix: string,
    fill: (name: string, commit: string) => Promise<string | null>,
  ): Promise<string> {
    const subtrees = new Map<string, string>();
    for (const [name, { mode, id }] of await this.#store.list(tree)) {
      const subtree = mode === SUBMODULE_MODE && (await fill(prefix + name, id));
      if (subtree) subtrees.set(name, subtree);
    }
    return this.#store.graft(tree, subtrees);
  }

  async #open(name: string): Promise<Repository | null> {
    const known = this.#opened.get(name);
    if (known !== undefined) return known;
    const folder = path.join(this.#repository.root, name);
    const isPopulated = existsSync(path.join(folder, '.git')) && realpathSync(folder) === folder;
    const submodule = isPopulated ? await openRepository(folder, this.#host.env) : null;
    if (submodule) this.#borrow(submodule.commonDir);
    this.#opened.set(name, submodule);
    return submodule;
  }

  #borrow(gitFolder: string): void {
    if (!this.gitFolders.has(gitFolder)) this.#store.borrow(gitFolder);
    this.gitFolders.add(gitFolder);
  }
}

/** The patterns that reach into a folder, as seen from inside it. */
function patternsWithin(folder: string, patterns: readonly string[]): string[] {
  const names = folder.split('/');
  return patterns.flatMap((pattern) => {
    const parts = pattern.split('/');
    for (const name of names) {
      if (parts[0] === '**') break;
      if (![name, '*'].includes(parts.shift() ?? '')) return [];
    }
    return parts.join('/') || [];
  });
}
