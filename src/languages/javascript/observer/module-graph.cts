// Which modules a process has loaded, and for whom. Nothing here changes how they load.
import { existsSync, readFileSync, realpathSync } from 'node:fs';
import type { Session } from 'node:inspector';
import { createRequire, isBuiltin } from 'node:module';
import * as path from 'node:path';
import { fileURLToPath } from 'node:url';
import { ANYTHING, EVERY_TEST } from '../../shared/observer/reads-file.cjs';

/** Gives a file's path in the project, if it has one. */
type Own = (file: unknown) => string | undefined;
type Link = readonly [from: string, to: string];

const DEEPEST_CALLER = 60;
const IMPORT = /\b(?:from|import)\s*\(?\s*(['"])([^'"\n]+)\1/g;
const COMPUTED_IMPORT = /\bimport\s*\((?!\s*(['"])[^'"\n]+\1\s*[,)])|\bcreateRequire\b/;

interface Caller {
  /** The innermost of the project's files on the stack. */
  readonly file?: string;
  /** A module is being loaded. */
  readonly isLoader?: boolean;
  /** A dependency acts for that file. */
  readonly usesLibrary?: boolean;
}

export function findCaller(own: Own): Caller {
  const saved = ['prepareStackTrace', 'stackTraceLimit'].map(
    (key) => [key, Reflect.get(Error, key)] as const,
  );
  Error.prepareStackTrace = (_, frames) => frames;
  Error.stackTraceLimit = DEEPEST_CALLER;
  const frames = new Error().stack as unknown as NodeJS.CallSite[];
  for (const [key, value] of saved) Reflect.set(Error, key, value);
  let usesLibrary = false;
  for (const name of frames.map((frame) => frame.getFileName() ?? '')) {
    if (name.startsWith('node:internal/modules/')) return { isLoader: true };
    const file = /^(\/|file:)/.test(name) ? own(name) : undefined;
    if (file !== undefined) return { file, usesLibrary };
    usesLibrary ||= name.includes('/node_modules/');
  }
  return {};
}

/** The absolute paths of all scripts so far. Only the debugger knows of ES modules. */
export function listScripts(): string[] {
  const session = new (
    createRequire(__filename)('node:inspector') as { Session: typeof Session }
  ).Session();
  const urls: string[] = [];
  session.connect();
  session.on('Debugger.scriptParsed', ({ params }) => urls.push(params.url));
  session.post('Debugger.enable');
  // V8 forgets the project's coverage when its debugger is switched off.
  if (process.env.NODE_V8_COVERAGE) session.post('Debugger.setSkipAllPauses', { skip: true });
  else session.disconnect();
  return urls.flatMap((url) =>
    url.startsWith('file:') ? fileURLToPath(url) : url.startsWith('/') ? url : [],
  );
}

function isInstalled(name: string, importer: string): boolean {
  const [folder = ''] = /^(@[^/]+\/)?[^/]+/.exec(name) ?? [];
  const places = createRequire(importer).resolve.paths(name) ?? [];
  const found = places.map((place) => path.join(place, folder)).find(existsSync);
  return found !== undefined && realpathSync(found).includes('/node_modules/');
}

const asImported = (file: string): string => file.replace(/(\/index)?(\.[cm]?[jt]sx?)?$/, '');

/** Node keeps no record of who imports an ES module, so that is read from the source. */
function* readImports(files: readonly string[], own: Own): Generator<Link> {
  const loaded = new Map<string, string[]>();
  for (const file of files)
    loaded.set(asImported(file), [...(loaded.get(asImported(file)) ?? []), file]);
  for (const file of files) {
    const [from = '', source] = [own(file), readFileSync(file, 'utf8')];
    yield [from, from];
    if (COMPUTED_IMPORT.test(source)) yield [from, ANYTHING];
    for (const [, , name = ''] of source.matchAll(IMPORT)) {
      if (name.startsWith('.')) {
        const target = path.resolve(path.dirname(file), name);
        for (const to of (loaded.get(asImported(target)) ?? [target]).flatMap(
          (it) => own(it) ?? [],
        ))
          yield [from, to];
      } else if (!/\s/.test(name) && !isBuiltin(name) && !isInstalled(name, file))
        yield [from, ANYTHING];
    }
  }
}

/** Each module is linked to itself too. One that a dependency loaded may serve every test. */
export function* listImports(own: Own): Generator<Link> {
  const modules = new Set(Object.values(require.cache).flatMap((each) => each ?? []));
  const required = new Set<string | undefined>();
  for (const { filename, children } of modules) {
    const from = own(filename);
    required.add(from);
    if (from !== undefined) yield [from, from];
    // Tests put objects of their own in the cache.
    for (const child of (children as NodeJS.Module[] | undefined) ?? []) {
      modules.add(child);
      const to = own(child.filename);
      if (to !== undefined) yield [from ?? EVERY_TEST, to];
    }
  }
  const scripts = [...new Set(listScripts())].filter((file) => own(file) !== undefined);
  if (scripts.some((file) => !required.has(own(file)))) yield* readImports(scripts, own);
}
