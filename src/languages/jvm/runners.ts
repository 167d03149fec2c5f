import { posix } from 'node:path';
import type { Report } from '../../model/test-report.js';
import type { Canary, CanarySite, Runner, TestSelection } from '../runner.js';
import { codeOf, plantInClass, XUNIT_ASSERTIONS } from '../shared/class-canary.js';
import { readJUnit } from '../shared/junit.js';

export const gradle: Runner = {
  name: 'gradle',
  starts: /gradlew?\s(?!.*(-x|--exclude-task|--task|-m)\s)(.*[\s:])?test/,
  // Gradle prints no count, and release 4 lets a warning run on in the line of the task.
  summary: /(> Task )?(:\S+)?:test( FAILED|WARNING: .*)?/,
  command:
    /(^|[\s/])gradlew?\s(?!.*(-x|--exclude-task)\s+test\b)(.*[\s:])?(test\w*|\w+Test|check|build)(\s|$)/,
  config: [],
  // gradle.properties and the build scripts hold versions of dependencies, and so are left free.
  sharedConfig: [
    '**/{gradlew,gradle-wrapper.jar}',
    '**/{init,*.init}.gradle{,.kts}',
    '**/junit-platform.properties',
  ],
  shadows: [],
  manifestKeys: {},
  observer: {
    shims: [],
    variables: (_, env, { keepGoing }) =>
      withOptions(env, 'GRADLE_OPTS', keepGoing ? ['-Dorg.gradle.continue=true'] : []),
  },
  ownReport: {
    buildFile: /(^|\/)(build|settings)\.gradle(\.kts)?$/,
    glob: './build/test-results/**/TEST-*.xml',
  },
  readReport: readJvmReport,
  plantCanary: plantJvmCanary,
};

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
  summary: /Tests run: [1-9]\d*, Failures: \d+, Errors: \d+, Skipped: \d+/,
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

// Maven and Gradle run the same kinds of test, and report them alike.
export function readJvmReport(bytes: Buffer, root: string): Report {
  return readJUnit(bytes, root, ({ suites, classname, name }) =>
    [classname || suites, name].filter(Boolean).join('.'),
  );
}

/** Adds an option to a variable that holds some. */
export function withOptions(
  env: Readonly<Record<string, string>>,
  variable: string,
  options: readonly string[],
): Record<string, string> {
  return options.length > 0 ? { [variable]: [env[variable] ?? [], options].flat().join(' ') } : {};
}

export function plantJvmCanary(site: CanarySite): Promise<Canary | null> {
  const code = codeOf(site.source);
  const isKotlin = site.path.endsWith('.kt');
  const annotation = /@([\w.]+\.)?Test\b/.exec(code)?.[0];
  // JUnit 3 goes by a method's name alone.
  const canDeclare = annotation !== undefined || /\bvoid\s+test/.test(code);
  if (!canDeclare || !(isKotlin || site.path.endsWith('.java'))) return Promise.resolve(null);
  const matcher = /\bassertThat\b[^;]*?,\s*(is|equalTo)\(/.exec(code)?.[1];
  const assertThat = code.includes('.isEqualTo(')
    ? '($a).isEqualTo($b)'
    : matcher && `($a, ${matcher}($b))`;
  return Promise.resolve(
    plantInClass(site, {
      receiver: /Assert\.|Assertions\.|/,
      assertions: { ...XUNIT_ASSERTIONS, ...(assertThat && { assertThat }) },
      fallback: `throw ${isKotlin ? '' : 'new '}AssertionError($a)`,
      method: (name, statement) =>
        (annotation ? `${annotation}\n` : '') +
        (isKotlin
          ? `fun ${name}() {\n    ${statement}\n}`
          : `public void ${name}() {\n    ${statement};\n}`),
    }),
  );
}
