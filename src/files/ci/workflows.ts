import { posix } from 'node:path';
import { STEERS_TESTS } from '../../languages/commands.js';
import type { Project } from '../../languages/shared/starter.js';
import type { Container, StatedScript } from '../../languages/shared/stated.js';
import { readManifest, type Table, tableAt } from '../../languages/shared/tables.js';
import { LANGUAGES } from '../../languages/table.js';

export const isWorkflow = (path: string): boolean =>
  /^\.github\/workflows\/[^/]+\.ya?ml$/.test(path);

export const MAY_FAIL = 'CI lets it fail';
const NOT_ON_CHANGES = 'CI does not run it on each change';
/** A step with one of these obstacles keeps no change out. */
export const NO_GATE = [MAY_FAIL, NOT_ON_CHANGES];

const ON_CHANGES = /\b(push|pull_request\w*|merge_group|workflow_call)\b/;
const STARTS_SERVER = /^[^@]*(postgres|mysql|mariadb|redis|mongo|elasticsearch)/i;
const RULES = LANGUAGES.flatMap(({ project }) => project.stated ?? []);
const MOST_ROWS = 256;

function matrixRows({ include, exclude, ...axes }: Table): Table[] {
  const rowsOf = (list: unknown): Table[] =>
    Array.isArray(list) ? list.map((row) => tableAt(row)) : [];
  const fits = (row: Table, part: Table): boolean =>
    Object.keys(axes).every(
      (key) => !(key in part) || JSON.stringify(part[key]) === JSON.stringify(row[key]),
    );
  const product = Object.entries(axes)
    .reduce<Table[]>(
      (rows, [key, values]) =>
        rows
          .flatMap((row) => [values].flat().map((value) => ({ ...row, [key]: value })))
          .slice(0, MOST_ROWS),
      Object.keys(axes).length > 0 ? [{}] : [],
    )
    .filter((row) => !rowsOf(exclude).some((part) => fits(row, part)));
  const added = rowsOf(include);
  const rows = [
    ...product.map((row) =>
      added.reduce((all, part) => (fits(row, part) ? { ...all, ...part } : all), row),
    ),
    ...added.filter((part) => !product.some((row) => fits(row, part))),
  ];
  return rows.length > 0 ? rows : [{}];
}

/** Fills in the expressions that only name a known value, with or without a default. */
function resolve(value: unknown, context: Table): string {
  const isScalar =
    typeof value === 'string' || typeof value === 'number' || typeof value === 'boolean';
  // A service that names no port of the host's is taken to have its own.
  const text = (isScalar ? String(value) : '').replace(
    /\$\{\{ *job\.services\.[\w-]+\.ports\W+(\d+)[\]' ]*\}\}/g,
    '$1',
  );
  return text.replace(
    /\$\{\{ *([\w.-]+)(?: *\|\| *'([^']*)')? *\}\}/g,
    (whole, name: string, fallback?: string) => {
      const keys = name.split('.');
      const found = tableAt(context, ...keys.slice(0, -1))[keys.at(-1) ?? ''];
      // A row lacks what it does not set, but an axis that is an expression may hold anything.
      const isUnset =
        keys[0] === 'matrix' &&
        'matrix' in context &&
        typeof tableAt(context, 'matrix')[keys[1] ?? ''] !== 'string';
      return found !== undefined || isUnset ? resolve(found, {}) || (fallback ?? '') : whole;
    },
  );
}

/** Only plain comparisons are understood. A step with any other condition may run. */
function isSwitchedOff(condition: unknown, context: Table): boolean {
  const text = resolve(condition, {}).replace(/^\$\{\{|\}\}$/g, '');
  return (
    !text.includes('||') &&
    text.split('&&').some((part) => {
      const [, name, operator, wanted = ''] = /^\s*(\S+) *([=!])= *'(.*)'\s*$/.exec(part) ?? [];
      const value = resolve(`\${{ ${name ?? ''} }}`, context);
      if (value.includes('${{')) return part.trim() === 'false';
      return (value.toLowerCase() === wanted.toLowerCase()) !== (operator === '=');
    })
  );
}

function commandOf(step: Table): unknown {
  const input = (name: string): string => resolve(tableAt(step, 'with')[name], {});
  const uses = resolve(step.uses, {});
  return RULES.map((rules) => rules.commandOfAction?.(uses, input)).find(Boolean) ?? step.run;
}

function stepsOf(project: Project, job: Table): Table[] {
  const listed = Object.values(tableAt(job, 'steps')).flatMap(
    (step) => tableAt(step).parallel ?? step,
  );
  return listed.flatMap((step) => {
    const local = /^\.\/.*/.exec(resolve(tableAt(step).uses, {}))?.[0];
    const action = local && tableAt(readManifest(project, posix.join(local, 'action.yml')));
    const steps = action ? Object.values(tableAt(action, 'runs', 'steps')) : [step];
    return steps.map((each) => tableAt(each));
  });
}

/** A job's `services`, and the servers that Actions among these steps start. */
function containersOf(job: Table, steps: readonly Table[], context: Table): Container[] {
  const texts = (table: unknown): [string, string][] =>
    Object.entries(tableAt(table)).map(([key, value]) => [key, resolve(value, context)]);
  const services = Object.entries(tableAt(job, 'services')).map(([name, service]) => ({
    name,
    image: resolve(tableAt(service).image ?? service, context),
    env: Object.fromEntries(texts(tableAt(service).env)),
    ports: texts(tableAt(service).ports).map(([, port]) => port),
  }));
  const started = steps
    .filter((step) => !isSwitchedOff(step.if, context))
    .flatMap(({ uses }) => STARTS_SERVER.exec(resolve(uses, {}))?.[1] ?? [])
    .map((image) => ({ name: '', image: image.toLowerCase(), ports: [] }));
  return [...services.filter(({ image }) => image !== ''), ...started];
}

function fromJob(project: Project, source: string, workflow: Table, name: string): StatedScript[] {
  const job = tableAt(workflow, 'jobs', name);
  const steps = stepsOf(project, job);
  const { matrix: axes } = tableAt(job, 'strategy');
  const triggers =
    typeof workflow.on === 'string' || Array.isArray(workflow.on)
      ? workflow.on
      : Object.keys(tableAt(workflow.on));
  return matrixRows(tableAt(axes)).flatMap((matrix, row) => {
    const base = { github: { workspace: '$GITHUB_WORKSPACE' } };
    const isComputed = axes !== undefined && Object.keys(matrix).length === 0;
    const known = { ...base, ...(!isComputed && { matrix }) };
    const machine = resolve(job['runs-on'], known);
    const os = /windows/i.test(machine) ? 'Windows' : /macos/i.test(machine) ? 'macOS' : 'Linux';
    const tools = steps.map(({ uses, run, with: inputs }) =>
      resolve(tableAt(inputs).toolchain ?? uses ?? run, known),
    );
    const lacking = RULES.map((rules) => rules.obstacleIn?.(tools)).find(Boolean);
    return steps.flatMap((step) => {
      const run = commandOf(step);
      if (typeof run !== 'string') return [];
      const variables = [workflow, job, step].flatMap((each) =>
        Object.entries(tableAt(each, 'env')),
      );
      const env: Record<string, string> = {};
      for (const [key, value] of variables) {
        const context = { ...(STEERS_TESTS.test(key) || run.includes(key) ? known : base), env };
        env[key] = resolve(value, context);
      }
      const context = { ...known, env, runner: { os } };
      if (isSwitchedOff(step.if, context)) return [];
      const obstacles = {
        [NOT_ON_CHANGES]: 'on' in workflow && !ON_CHANGES.test(String(triggers)),
        [MAY_FAIL]: [job, step].some(
          (each) => resolve(each['continue-on-error'], context) === 'true',
        ),
        'it runs on Windows': os === 'Windows',
        'its job checks out another repository': steps.some(
          (each) =>
            /^[\w.-]+\//.test(resolve(tableAt(each, 'with').repository, {})) &&
            !tableAt(each, 'with').path &&
            /checkout/.test(String(each.uses)),
        ),
      };
      const defaults = [workflow, job].map((each) => tableAt(each, 'defaults', 'run'));
      const folder = [...defaults, step].map((each) => each['working-directory']).findLast(Boolean);
      return {
        text: resolve(run, context),
        env,
        folder: resolve(folder, context),
        source,
        containers: containersOf(job, steps.slice(0, steps.indexOf(step)), context),
        job: `${source} ${name} ${row}`,
        obstacle: Object.entries(obstacles).find(([, applies]) => applies)?.[0] ?? lacking,
      };
    });
  });
}

/** The steps of the GitHub workflows, once for each row of their matrix. */
export function workflowScripts(project: Project): StatedScript[] {
  return project.files.filter(isWorkflow).flatMap((path) => {
    const workflow = tableAt(readManifest(project, path));
    const jobs = Object.keys(tableAt(workflow, 'jobs'));
    return jobs.flatMap((name) => fromJob(project, path, workflow, name));
  });
}
