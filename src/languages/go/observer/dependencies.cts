// Go's build cache knows a package by its folder, and every copy has another. Only the packages from
// outside the copy are therefore worth building in advance.
import { mkdtempSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import * as path from 'node:path';
import type { Command } from './arguments.cjs';
import { goList } from './packages.cjs';

// Go lets no stranger import these. They are built for the packages that use them.
const PRIVATE = /(^|\/)(internal|vendor)(\/|$)/;

/** The arguments that build and vet, under the command's own flags, all that its tests import from outside. */
export function buildDependencies(program: string, command: Command, root: string): string[] {
  const imports = goList(program, command, '{{.ImportPath}}\t{{.Dir}}', ['-deps', '-test'])
    .filter(([, folder]) => folder && !`${folder}/`.startsWith(`${root}/`))
    // A name with a space is a variant that is built against the project's own tests.
    .filter(([name = '']) => !PRIVATE.test(name) && !name.includes(' '))
    .map(([name]) => `import _ ${JSON.stringify(name)}\n`);
  const file = path.join(mkdtempSync(path.join(tmpdir(), 'imports-')), 'imports_test.go');
  writeFileSync(file, `package imports\n${imports.join('')}`);
  return [...command.head, '-exec=true', '-count=1', file, ...command.tail];
}
