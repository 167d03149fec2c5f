import { posix } from 'node:path';
import type { Runner, TestSelection } from '../runner.js';
import { plantJvmCanary, readJvmReport, withOptions } from './tests.js';

/** Only classes named as Surefire expects: `-Dtest` would make it run Failsafe's too. */
function narrow(select: TestSelection | undefined): string[] {
  if (!select?.runners.includes('maven') || select.wholeFiles) return [];
  const classes = select.files.map((file) => posix.parse(file).name);
  if (!classes.every((name) => /^(Test\w*|\w*Tests?)$/.test(name) && !name.endsWith('IT')))
    return [];
  // The star takes in nested classes.
  const patterns = classes.map((name) => `${name}*`).join();
  return [`-Dtest=${patterns}`, '-DfailIfNoTests=false', '-Dsurefire.failIfNoSpecifiedTests=false'];
}

export const maven: Runner = {
  name: 'maven',
  starts: /mvn[wd]?\s(?!.*-D(skipTests|maven\.test\.skip))(.*\s)?test/,
  command:
    /(^|[\s/])mvn[wd]?\s(?!.*-D(skipTests|maven\.test\.skip)(=true)?(\s|$))(.*\s)?(test|integration-test|verify|package|install|surefire:test)(\s|$)/,
  config: [],
  sharedConfig: [
    '**/mvnw',
    '**/.mvn/{maven.config,jvm.config,wrapper/*.jar}',
    '**/junit-platform.properties',
  ],
  shadows: [],
  manifestKeys: { 'pom.xml': ['testPlugins'] },
  // `mvnw` is not on PATH, but it too reads this variable.
  observer: {
    shims: [],
    variables: (_, env, { select, keepGoing }) =>
      withOptions(env, 'MAVEN_OPTS', [
        ...narrow(select),
        ...(keepGoing ? ['-Dmaven.test.failure.ignore=true'] : []),
      ]),
  },
  ownReport: {
    buildFile: /(^|\/)pom\.xml$/,
    glob: './target/{surefire,failsafe}-reports/TEST-*.xml',
  },
  readReport: readJvmReport,
  plantCanary: plantJvmCanary,
};
