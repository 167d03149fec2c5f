import { existsSync } from 'node:fs';
import path from 'node:path';
import { parseCheckFile } from '../../config/parse.js';
import { CHECK_FILE_PATH, type CheckFile, passedVariables } from '../../config/schema.js';
import { writableFolders } from '../../config/writes.js';
import type { Rules } from '../../execute/change.js';
import { findProgram, folderOf, installCommand, PRESETS } from '../../execute/services/presets.js';
import { findUnrunSteps } from '../../files/ci/unrun.js';
import { withWorkspace } from '../../execute/workspace.js';
import { isRulesPath } from '../../files/paths.js';
import { findRoot } from '../../git/repository.js';
import type { Project } from '../../languages/shared/starter.js';
import { TOOLCHAINS } from '../../languages/table.js';
import { withScratch } from '../../lib/cache/cache.js';
import { readLimited, removeTree } from '../../lib/files.js';
import { matchAny, tidyPattern } from '../../lib/globs.js';
import type { Host } from '../../lib/host.js';
import { isWithin } from '../../lib/paths.js';
import { neededPrograms } from '../../lib/shell.js';
import { listSome, oneLine, plural, truncate } from '../../lib/text.js';
import { checkEnvironment } from '../../sandbox/environment.js';
import { openSandbox } from '../../sandbox/open.js';
import { createTempFolder, realPath } from '../../sandbox/paths.js';
import { toolPaths } from '../../sandbox/toolchains.js';
import { findPatternWarnings } from '../../verify/change/glob-warnings.js';
import { lockRules } from '../../verify/change/rules.js';
import { takeSnapshot } from '../../verify/change/snapshot.js';
import { findChecks } from '../found.js';
import { findTestPaths, isSample } from '../test-paths.js';
import { openProject } from '../write.js';
import { asProblem, type Diagnosis, ok, problem, type Tell, warning } from './diagnosis.js';
import { runTrial, type TrialRequest } from './trial.js';

/** The programs on PATH that a check would not find, each with the real path that it links to. */
async function findUnreachable(
  programs: readonly string[],
  root: string,
  host: Host,
): Promise<Map<string, string>> {
  // A folder of PATH that lies in the checkout is moved into each copy.
  const folders = (host.env.PATH ?? '').split(':').filter((folder) => !isWithin(folder, root));
  const targets = programs.flatMap((name): [string, string][] => {
    const real = folders.map((folder) => realPath(path.join(folder, name))).find(Boolean);
    return real ? [[name, real]] : [];
  });
  if (targets.length === 0) return new Map();
  const { outputTail } = await withScratch(host, async (scratch) => {
    const sandbox = await openSandbox('auto', host, scratch);
    const tempDir = createTempFolder(host, scratch);
    const confined = { tempDir, network: false };
    const machine = { host, toolchains: TOOLCHAINS };
    const script = 'for name; do command -v "$name" >/dev/null || echo "$name"; done';
    return sandbox
      .run({
        ...confined,
        argv: ['/bin/sh', '-c', script, 'sh', ...programs],
        cwd: tempDir,
        env: checkEnvironment({ ...confined, ...machine, sandbox: sandbox.facts, writes: [] }),
        timeoutMs: 20_000,
        writable: [],
        hidden: [root],
        readable: [],
        tools: toolPaths(machine),
        secrets: [],
      })
      .finally(() => removeTree(tempDir));
  });
  return new Map(targets.filter(([name]) => outputTail.split('\n').includes(name)));
}

async function examineSandbox(host: Host, isRequired: boolean): Promise<Diagnosis> {
  const { facts } = await withScratch(host, (scratch) => openSandbox('auto', host, scratch));
  if (!facts.unavailable) return ok(`The sandbox works (${facts.backend}).`);
  return isRequired
    ? problem(`The check file has require_sandbox. ${facts.unavailable}`)
    : warning(`Checks would run unconfined. ${facts.unavailable}`);
}

function examineCommit(root: string, file: CheckFile, host: Host): Promise<Diagnosis> {
  return withWorkspace({ repo: root, base: 'HEAD' }, host, async (workspace) => {
    for (const check of file.check) writableFolders(check, workspace);
    const { changes, basePaths } = await takeSnapshot(workspace, file.link);
    if (!basePaths.includes(CHECK_FILE_PATH)) {
      const force = changes.some((change) => change.path === CHECK_FILE_PATH) ? '' : ' --force';
      return problem(
        `${CHECK_FILE_PATH} is not committed, and checks are read from the base. Run \`git add${force} ${CHECK_FILE_PATH}\` and commit it.`,
      );
    }
    const edited = changes.map((change) => change.path).filter(isRulesPath);
    if (edited.length > 0) {
      return problem(`Edits to ${listSome(edited)} are not committed. Commit or undo them.`);
    }
    return file.require_clean && changes.length > 0
      ? problem('The check file has require_clean, and there is uncommitted work. Commit it.')
      : ok('The check file is committed.');
  }).catch(asProblem);
}

async function examineNeeds(
  project: Project,
  root: string,
  file: CheckFile,
  host: Host,
): Promise<Diagnosis[]> {
  const missing = file.link.map(tidyPattern).filter((folder) => !project.exists(folder));
  const setsUp = file.setup.length > 0 && (missing.length > 0 || file.link.length === 0);
  const found = missing.map((folder) =>
    setsUp
      ? ok(`The linked folder ${folder} is missing, so each run starts with [[setup]].`)
      : problem(
          `The linked folder ${folder} is missing. Install the dependencies, or add a [[setup]] that does.`,
        ),
  );
  const commands = [
    ...(setsUp
      ? file.setup.map((step) => ({ ...step, shell: 'sh', when: undefined, label: '[[setup]]' }))
      : []),
    ...file.check.map((check) => ({ ...check, label: `The check "${check.name}"` })),
  ];
  // A service puts the folder of its programs on the checks' PATH.
  const clients = file.service
    .flatMap(({ use }) => (use && findProgram(use, host, root)) ?? [])
    .map(folderOf);
  const programsOf = ({ run, shell, env }: (typeof commands)[number]): string[] => {
    const named = shell === 'pwsh' || 'PATH' in env ? [] : neededPrograms(run);
    const lacking = named.filter((name) => !clients.some((it) => existsSync(path.join(it, name))));
    return [...new Set([...(shell === 'sh' ? [] : [shell]), ...lacking])];
  };
  const unreachable = await findUnreachable(commands.flatMap(programsOf), root, host);
  for (const command of commands) {
    const { cwd, when, label } = command;
    const report = when ? warning : problem;
    for (const program of programsOf(command)) {
      const [needs, real] = [`${label} needs \`${program}\``, unreachable.get(program)];
      if (!project.isInstalled(program))
        found.push(report(`${needs}, which is not on PATH. Install it.`));
      if (real) {
        const remedy = `Put ${path.dirname(real)} on PATH, or install it outside /tmp and the repository`;
        found.push(report(`${needs}, a link to ${real}, which the sandbox hides. ${remedy}.`));
      }
    }
    if (project.exists(cwd)) continue;
    const remedy = 'Correct it, unless an earlier command makes it';
    found.push(warning(`${label} has cwd = "${cwd}", which does not exist. ${remedy}.`));
  }
  const unset = passedVariables(file)
    .filter((name) => host.env[name] === undefined)
    .map((name) => warning(`${name} is in pass_env, but is not set. Export it before you verify.`));
  return [...found, ...unset];
}

function examineServices(project: Project, root: string, file: CheckFile, host: Host): Diagnosis[] {
  return file.service.flatMap(({ use, name = '', run = '' }) => {
    if (!use) {
      return neededPrograms(run)
        .filter((program) => !project.isInstalled(program))
        .map((program) =>
          problem(`The service "${name}" needs \`${program}\`, which is not on PATH. Install it.`),
        );
    }
    const { title, programs } = PRESETS[use];
    const found = findProgram(use, host, root);
    if (found) return ok(`${title} is installed (${found}).`);
    const needs = `The service "${name || use}" needs \`${programs.join('` or `')}\``;
    return problem(
      `${needs}, which is not installed. Run \`${installCommand(use, host.platform)}\`.`,
    );
  });
}

function examineCi(project: Project, file: CheckFile): Diagnosis[] {
  return findUnrunSteps(project, file.check).map(({ workflow, command, folder }) => {
    const step = `\`${truncate(oneLine(command), 160)}\`${folder && ` in ${folder}`}`;
    return warning(`No check runs ${step}, which ${workflow} does. Add a [[check]] for it.`);
  });
}

function examineProtection(project: Project, file: CheckFile): Diagnosis[] {
  const isDecided = matchAny([...file.protected, ...file.frozen, ...file.unprotected]);
  const files = project.files.filter((name) => !isSample(name));
  const tests = [...findTestPaths({ ...project, files })];
  const open = tests.flatMap(([glob, paths]) => {
    const left = paths.filter((name) => !isDecided(name));
    if (left.length === 0) return [];
    const remedy = `Add ${JSON.stringify(glob)} to \`protected\``;
    return warning(
      `Protected only where the base shows it to be a test: ${listSome(left)}. ${remedy}.`,
    );
  });
  const count = tests.flatMap(([, paths]) => paths).length;
  const covered = open.length === 0 && count > 0;
  const claim = `No file that is named like a test is left unprotected (${count} found).`;
  return covered ? [ok(claim)] : open;
}

/** The working tree's check file, or else the rules that `verify` would take. */
async function openRules(
  root: string,
  project: Project,
  host: Host,
): Promise<Pick<Rules, 'file' | 'origin'>> {
  if (project.exists(CHECK_FILE_PATH)) {
    const bytes = readLimited(path.join(root, CHECK_FILE_PATH), 1, 'check file');
    return { file: parseCheckFile(bytes, CHECK_FILE_PATH) };
  }
  const request = { repo: root, base: 'HEAD', findChecks };
  return withWorkspace(request, host, (workspace) => lockRules(workspace, request));
}

function describeFound({ check }: CheckFile): Diagnosis {
  const commands = check.map(({ run }) => `\`${truncate(oneLine(run), 80)}\``);
  return commands.length > 0
    ? ok(
        `There is no ${CHECK_FILE_PATH}, so what is found in HEAD runs: ${listSome(commands)}. To change that, run \`countercheck init\` and edit the file.`,
      )
    : problem(
        `There is no ${CHECK_FILE_PATH}, and no test command was found in HEAD. Run \`countercheck init\` to write one, then commit it.`,
      );
}

/** What would help or hinder `verify` here. Only a trial runs any of the project's code. */
export async function diagnose(
  { withTrial, ...request }: TrialRequest & { readonly withTrial: boolean },
  host: Host,
  tell: Tell,
): Promise<void> {
  let root, project, rules;
  try {
    root = findRoot(request.repo);
    project = await openProject(root, host);
    rules = await openRules(root, project, host);
  } catch (error) {
    [await examineSandbox(host, false), asProblem(error)].forEach(tell);
    return;
  }
  const { file, origin } = rules;
  const checks = [file.check, file.forbid, file.coverage, file.readback].flat().length;
  const sandbox = await examineSandbox(host, file.require_sandbox);
  tell(sandbox);
  if (origin) tell(describeFound(file));
  else {
    tell(
      checks > 0
        ? ok(`${CHECK_FILE_PATH} is valid, with ${plural(checks, 'check')}.`)
        : problem(
            `${CHECK_FILE_PATH} has no check, so nothing would run. Add a [[check]] with your test command.`,
          ),
    );
    tell(await examineCommit(root, file, host));
  }
  const needs = [
    ...examineServices(project, root, file, host),
    ...(await examineNeeds(project, root, file, host)),
  ];
  [
    ...needs,
    ...findPatternWarnings(file, project.files).map(({ message }) =>
      warning(`T${message.slice(1)}${message.endsWith('?') ? '' : '.'}`),
    ),
    ...examineProtection(project, file),
    ...examineCi(project, file),
  ].forEach(tell);
  const canRun = [sandbox, ...needs].every(({ level }) => level !== 'problem');
  if (!withTrial || !canRun || file.check.length === 0) return;
  await runTrial(request, project, host, tell).catch((error: unknown) => {
    request.signal?.throwIfAborted();
    tell(asProblem(error));
  });
}
