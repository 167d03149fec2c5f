// Project files hold packages, versions and compiler settings, which honest work edits all the time.
// So the locked stage takes only their test keys from the base, and drops the files that it lacks.
import { posix } from 'node:path';
import type { Restoration } from '../../syntax/rules.js';
import type { TestLists } from '../file-rules.js';
import type { EditedText } from '../hint-rules.js';
import { PROJECT_FILE } from './names.js';

const PROPERTIES = String.raw`IsTestProject|IsTestingPlatformApplication|RunSettingsFilePath|(?:VSTest|TestingPlatform)\w+|CollectCoverage|Threshold\w*`;
/** Such a property, or a target that replaces or follows one of the tests' own. */
const TEST_KEY = new RegExp(
  String.raw`<(${PROPERTIES}|Target(?=[^>]*[";]_?(?:VSTest\w*|BuildProject|InvokeTestingPlatform)[";]))\b(?:[^>]*/>|[^]*?</\1\s*>)`,
  'gi',
);
/** An item, an import or a solution's project. Group 2 or 3 is its path, and 4 the project's id. */
const ENTRY =
  /<(\w+)\s(?:[^>]*?\s)?(?:Include|Project|Path)="([^"]+)"(?:[^>]*\/>|[^]*?<\/\1\s*>)|^Project\(.*?, *"([^"]+)", *"(\{[\w-]+\})"[^]*?^EndProject\b/gm;

const withoutComments = (xml: string): string =>
  xml.replace(/<!--[^]*?-->/g, (comment) => ' '.repeat(comment.length));
const keysOf = (xml: string): RegExpExecArray[] => [...withoutComments(xml).matchAll(TEST_KEY)];
const essenceOf = ([text]: RegExpExecArray): string => text.replace(/\s+/g, ' ');

function replace(path: string, { index, 0: submitted }: RegExpExecArray, text = ''): Restoration {
  return { path, start: index, end: index + submitted.length, text, submitted };
}

function restoreKeys({ path, before, after }: EditedText): Restoration[] {
  // A new project has none of the base's tests to steer.
  if (!before && PROJECT_FILE.test(path)) return [];
  const added = new Set(keysOf(after));
  const take = (isMatch: (key: RegExpExecArray) => boolean): RegExpExecArray | undefined => {
    const found = [...added].find(isMatch);
    if (found) added.delete(found);
    return found;
  };
  const edited = keysOf(before).filter((old) => !take((key) => essenceOf(key) === essenceOf(old)));
  const end = withoutComments(after).lastIndexOf('</Project');
  const restored = edited.flatMap((old): Restoration | [] => {
    const now = take((key) => key[1] === old[1]);
    if (now) return replace(path, now, old[0]);
    // The group may have a condition.
    const group = before
      .slice(0, old.index)
      .match(/<PropertyGroup\b[^>]*>/g)
      ?.at(-1);
    const text = old[1] === 'Target' || !group ? old[0] : `${group}${old[0]}</PropertyGroup>`;
    return end === -1 ? [] : { path, start: end, end, text, submitted: '' };
  });
  return [...restored, ...[...added].map((key) => replace(path, key))];
}

function dropEntries({ path, after }: EditedText, leftOut: ReadonlySet<string>): Restoration[] {
  return [...withoutComments(after).matchAll(ENTRY)].flatMap((entry) => {
    const [, , inXml, inSolution = '', id] = entry;
    const named = (inXml ?? inSolution).replaceAll('\\', '/');
    if (!leftOut.has(posix.join(posix.dirname(path), named))) return [];
    // MSBuild refuses a solution that puts an unknown project in a folder.
    const uses = id ? [...after.matchAll(new RegExp(`^\\t+\\${id}.*`, 'gm'))] : [];
    return [entry, ...uses].map((each) => replace(path, each));
  });
}

export const projectFiles: TestLists = {
  files: /\.((cs|fs|vb)proj|props|targets|slnx?)$/,
  lock: (edits, _, { leftOut }) =>
    edits.flatMap((edit) => {
      const keys = restoreKeys(edit);
      const isApart = ({ start }: Restoration): boolean =>
        !keys.some((key) => key.start <= start && start < key.end);
      return [...keys, ...dropEntries(edit, new Set(leftOut)).filter(isApart)];
    }),
};
