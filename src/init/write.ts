import * as fs from 'node:fs';
import path from 'node:path';
import { parseCheckFile } from '../config/parse.js';
import { Git, splitFields } from '../git/run.js';
import { CHECK_FILE_PATH } from '../config/schema.js';
import { listFiles } from '../files/checkout.js';
import { findDefaultBranch, findRoot } from '../git/repository.js';
import { isDependencyFile } from '../languages/dependencies.js';
import type { Project } from '../languages/shared/starter.js';
import { CountercheckError, errorMessage } from '../lib/errors.js';
import { readLimited, resolveLinks } from '../lib/files.js';
import type { Host } from '../lib/host.js';
import { isWithin } from '../lib/paths.js';
import { decodeText, oneLine } from '../lib/text.js';
import { checkFileText } from './check-file-text.js';
import { detectStarter, type Starter } from './detect.js';
import {
  followUpWorkflows,
  WORKFLOW_PATH,
  type WorkflowChoices,
  workflowText,
} from './workflow-text.js';

const INSTALLED_SCHEMA = 'node_modules/countercheck/schemas/checks.schema.json';

function readText(file: string): string {
  try {
    return fs.statSync(file).isFile() ? decodeText(readLimited(file, 4, 'file')) : '';
  } catch {
    return '';
  }
}

export async function openProject(root: string, { env }: Host): Promise<Project> {
  const exists = (name: string): boolean => fs.existsSync(path.join(root, name));
  const searched = (env.PATH ?? '').split(':').filter((folder) => folder.startsWith('/'));
  // A `.env` file that is not committed may hold real secrets, even if git does not ignore it.
  const untracked = splitFields(
    await new Git(root, env, { GIT_WORK_TREE: root }).bytes([
      ...['ls-files', '-z', '--others', '--exclude-standard', '--', '*.env', '*.env.*'],
    ]),
  );
  const listed = await listFiles(root, env);
  return {
    files: listed.filter((name) => exists(name) && !untracked.includes(name)),
    read: (name) => readText(path.join(root, name)),
    // A lock file that git ignores is in no copy, so it says nothing of how to install.
    exists: (name) => exists(name) && (!isDependencyFile(name) || listed.includes(name)),
    isInstalled: (program) => searched.some((folder) => fs.existsSync(path.join(folder, program))),
    pointsOutside: (variable) => !!env[variable] && !isWithin(resolveLinks(env[variable]), root),
  };
}

/** Writes a file unless one exists at that path, and returns whether it did. */
function writeNew(root: string, name: string, text: string): boolean {
  const file = path.join(root, name);
  try {
    if (fs.lstatSync(file, { throwIfNoEntry: false })) return false;
    fs.mkdirSync(path.dirname(file), { recursive: true });
    fs.writeFileSync(file, text, { flag: 'wx' });
    return true;
  } catch (error) {
    throw new CountercheckError(
      'unwritable_output',
      `${name} cannot be written (${errorMessage(error)}). Make ${path.dirname(name)} a folder that you can write to.`,
      error,
    );
  }
}

interface StarterResult {
  readonly root: string;
  readonly starter: Starter;
  readonly written: readonly string[];
  readonly kept: readonly string[];
  /** Git ignores a file that was written, as it does where `.gitignore` lists only what to keep. */
  readonly isIgnored: boolean;
}

/** Writes the check file and, given its choices, the workflows. It overwrites nothing. */
export async function writeStarter(
  repo: string,
  workflow: WorkflowChoices | null,
  host: Host,
): Promise<StarterResult> {
  const root = findRoot(repo);
  const project = await openProject(root, host);
  const starter = detectStarter(project);
  // A broken root manifest would give a wrong check file, which a second `init` would not replace.
  const broken = starter.broken.find(({ path }) => !path.includes('/'));
  if (broken && !project.exists(CHECK_FILE_PATH)) {
    throw new CountercheckError(
      'bad_manifest',
      `${broken.path} cannot be read (${oneLine(broken.cause)}). Correct it, then run \`countercheck init\` again.`,
    );
  }
  const schema = project.exists(INSTALLED_SCHEMA) ? `../${INSTALLED_SCHEMA}` : null;
  const texts = new Map([[CHECK_FILE_PATH, checkFileText(starter, schema)]]);
  if (workflow !== null) {
    // A check file that is kept says which servers the gate needs.
    const services = project.exists(CHECK_FILE_PATH)
      ? parseCheckFile(Buffer.from(project.read(CHECK_FILE_PATH)), CHECK_FILE_PATH).service
      : starter.services;
    const branch = await findDefaultBranch(root, host.env);
    texts.set(WORKFLOW_PATH, workflowText(project, { ...starter, services }, branch, workflow));
    // A gate that is already there may have follow-ups of its own.
    if (!project.exists(WORKFLOW_PATH)) {
      for (const [name, text] of followUpWorkflows(workflow.action)) texts.set(name, text);
    }
  }

  const [written, kept]: [string[], string[]] = [[], []];
  for (const [name, text] of texts) (writeNew(root, name, text) ? written : kept).push(name);
  if (written.length > 0) {
    const visible = await listFiles(root, host.env);
    const isIgnored = written.some((name) => !visible.includes(name));
    return { root, starter, written, kept, isIgnored };
  }
  throw new CountercheckError(
    'file_exists',
    kept.length > 1
      ? `${kept.join(' and ')} exist already. Edit them, or delete one to have it written anew.`
      : `${CHECK_FILE_PATH} exists already. Edit it, or delete it to have it written anew; \`countercheck doctor\` says what it lacks.`,
  );
}
