import type { ObjectStore } from '../git/object-store.js';
import type { Base, Repository } from '../git/repository.js';
import type { Host } from '../lib/host.js';
import type { DependencyLayout } from './dependencies/layout.js';

/** The user's repository, the base that it is compared with, and our own store of its objects. */
export interface Source {
  readonly host: Host;
  readonly toolchains: readonly DependencyLayout[];
  readonly repository: Repository;
  readonly base: Base;
  readonly store: ObjectStore;
}
