import { posix } from 'node:path';
import * as z from 'zod';
import { COMPOSER } from './commands.js';
import type { BaseFiles } from './launch.js';
import type { FileVersion } from '../../../model/tree.js';
import type { ObjectStore } from '../../../git/object-store.js';

type Scripts = Awaited<ReturnType<BaseFiles['scripts']>>;

const manifestSchema = z.object({ scripts: z.record(z.string(), z.unknown()) });
const MOST_MANIFESTS = 2000;

/** A Composer script can be a list of commands, in which `@name` runs another script. */
function fromComposer(command: unknown): string {
  return [command]
    .flat()
    .join(' && ')
    .replace(/(?<=^|&& )@(?!php |composer |putenv )/g, COMPOSER);
}

function scriptsOf(path: string, text: string): Scripts {
  const isComposer = path.endsWith('composer.json');
  try {
    return Object.entries(manifestSchema.parse(JSON.parse(text)).scripts).map(
      ([name, command]) => ({
        name: isComposer ? COMPOSER + name : name,
        command: isComposer ? fromComposer(command) : String(command),
        folder: posix.dirname(path),
      }),
    );
  } catch {
    return [];
  }
}

/** A tree's files, read on demand. */
export function openFiles(
  store: ObjectStore,
  files: ReadonlyMap<string, FileVersion>,
): BaseFiles & { readonly paths: string[] } {
  const paths = [...files.keys()];
  const readScripts = async (): Promise<Scripts> => {
    const manifests = paths
      .filter(
        (path) =>
          /(^|\/)(package|composer)\.json$/.test(path) &&
          !/node_modules\/|vendor\/.*composer/.test(path),
      )
      .slice(0, MOST_MANIFESTS);
    const textOf = await store.readTexts(manifests.map((path) => files.get(path)));
    return manifests.flatMap((path) => scriptsOf(path, textOf(files.get(path)) ?? ''));
  };
  const texts = new Map<string, Promise<string>>();
  let scripts: Promise<Scripts> | undefined;
  return {
    paths,
    has: (path) => files.has(path),
    read(path) {
      const version = files.get(path);
      const text =
        texts.get(path) ?? store.readTexts([version]).then((textOf) => textOf(version) ?? '');
      texts.set(path, text);
      return text;
    },
    scripts: () => (scripts ??= readScripts()),
  };
}
