import { ChildProcess } from 'node:child_process';
import Module from 'node:module';
import { pathToFileURL } from 'node:url';
import { quietly } from './observation.cjs';

export interface SpawnOptions {
  file: string;
  args: string[];
  envPairs: string[];
  cwd?: string;
}

/**
 * Gets hold of an object that a runner does not export: shows `found` each heir of `prototype`
 * that is given `property`, until it answers true. The assignment itself goes through.
 */
export function onAssignment(
  prototype: object,
  property: string,
  found: (target: object, value: unknown) => boolean,
): void {
  Object.defineProperty(prototype, property, {
    configurable: true,
    set(this: object, value: unknown) {
      const plain = { value, configurable: true, enumerable: true, writable: true };
      Reflect.defineProperty(this, property, plain);
      if (quietly(() => found(this, value))) Reflect.deleteProperty(prototype, property);
    },
  });
}

/** Lets `listener` see, and edit, the arguments of each call. Returns the way to undo that. */
export function beforeCall(
  owner: object,
  method: string,
  listener: (self: never, args: never) => void,
): () => void {
  const methods = owner as Record<string, (...args: unknown[]) => unknown>;
  const original = methods[method];
  if (!original) return () => undefined;
  const inherited = !Object.prototype.hasOwnProperty.call(owner, method);
  function wrapper(this: unknown, ...args: unknown[]): unknown {
    quietly(() => {
      listener(this as never, args as never);
    });
    return original?.apply(this, args);
  }
  methods[method] = wrapper;
  return () => {
    if (methods[method] !== wrapper) return;
    if (inherited) Reflect.deleteProperty(owner, method);
    else methods[method] = original;
  };
}

type Load = (this: { exports: unknown }, file: string) => unknown;

/** Shows `found` the exports of the first CommonJS module whose path matches. */
export function afterLoad(wanted: RegExp, found: (exports: never) => void): void {
  const modules = Module.prototype as unknown as { load: Load };
  const { load } = modules;
  modules.load = function loadAndLook(file) {
    const loaded = load.call(this, file);
    if (wanted.test(file)) {
      if (modules.load === loadAndLook) modules.load = load;
      found(this.exports as never);
    }
    return loaded;
  };
}

/** Shows `found` the exports of a module of either kind, and only then lets the program begin. */
export function beforeMain(file: string, found: (exports: never) => void): void {
  const modules = Module as unknown as { runMain: (...args: unknown[]) => void };
  const { runMain } = modules;
  modules.runMain = (...args) => {
    modules.runMain = runMain;
    // What the program throws must not become the rejection of a promise.
    const begin = (): unknown => setImmediate(runMain, ...args);
    import(pathToFileURL(file).href).then(found as () => void).then(begin, begin);
  };
}

export function beforeSpawn(
  edit: (options: SpawnOptions, child: ChildProcess) => void,
): () => void {
  return beforeCall(
    ChildProcess.prototype,
    'spawn',
    (child: ChildProcess, [options]: [SpawnOptions]) => {
      edit(options, child);
    },
  );
}
