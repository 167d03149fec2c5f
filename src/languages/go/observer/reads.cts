import * as path from 'node:path';
import { ANYTHING, ReadsFile } from '../../shared/observer/reads-file.cjs';
import type { Settings } from '../../shared/observer/report-file.cjs';
import type { Command } from './arguments.cjs';
import { goList, type Packages } from './packages.cjs';

const FORMAT =
  '{{.ImportPath}}\t{{.Dir}}\t{{join .Imports ","}}\t{{join .TestImports ","}},{{join .XTestImports ","}}{{range .GoFiles}}\t{{.}}{{end}}{{range .CgoFiles}}\t{{.}}{{end}}';
/** With these, a test can start or read code that it does not import. */
const READS_CODE = /^(os\/exec|plugin|go\/(parser|build)|golang\.org\/x\/tools\/|.*\/testscript$)/;

/** Tests that speak HTTP and start no server may ask one that was built from any of the code. */
const asksServer = (imports: readonly string[]): boolean =>
  imports.includes('net/http') && !imports.includes('net/http/httptest');

/** Links each test file to the code that is compiled with it. Data files are left to the check's reads. */
export function linkPackages(
  program: string,
  command: Command,
  packages: Packages,
  { root, reports }: Settings,
): void {
  const file = new ReadsFile(reports);
  const listed = goList(program, command, FORMAT, ['-deps', '-test']).filter(([, folder = '']) =>
    `${folder}/`.startsWith(`${root}/`),
  );
  const own = new Set(listed.map(([name]) => name));
  for (const [name = '', folder = '', imports = '', ofTests = '', ...sources] of listed) {
    if (asksServer(ofTests.split(','))) file.link(`#${name}.test`, ANYTHING);
    for (const imported of imports.split(',')) {
      if (own.has(imported)) file.link(`#${name}`, `#${imported}`);
      else if (READS_CODE.test(imported)) file.link(`#${name}`, ANYTHING);
    }
    // The main file of a test is generated, and has an absolute path.
    for (const source of sources.filter((each) => each.endsWith('.go') && !path.isAbsolute(each)))
      file.link(`#${name}`, path.relative(root, path.join(folder, source)));
  }
  for (const [name, tests] of packages) {
    for (const test of own.has(`${name}.test`) ? tests.values() : []) {
      file.link(test, test);
      file.link(test, `#${name}.test`);
    }
  }
}
