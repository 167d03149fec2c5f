import { shellWord } from '../../lib/shell.js';
import type { Ecosystem } from '../project-rules.js';
import type { Project, StarterCheck, ToolStep } from '../shared/starter.js';
import { checkFor, type Chosen, type Reader, sift, textOf } from '../shared/stated.js';

const GRADLE_FILES = ['settings.gradle', 'settings.gradle.kts', 'build.gradle', 'build.gradle.kts'];
const VERSION =
  /(?:java\.version>|compiler\.(?:release|source)>|JavaLanguageVersion\.of\(|jvmToolchain\()(\d\d)\b/;
const UPLOADS =
  /^(?!-)(\S*(sonar|coveralls|codecov|jib|docker)\S*|\S*(publish|upload)\w*|site-deploy)$|^-Dsonar\.|^--scan$/i;

/**
 * Surefire fetches its provider only if it finds a class to run. So it is shown one class of the
 * framework's own, which is no test. Code that does not compile is for the checks to report.
 */
const NO_TESTS = [
  '-DdependenciesToScan=junit:junit,org.junit.platform:junit-platform-commons,org.testng:testng',
  ...['test', 'it.test'].map(
    (key) =>
      `-D${key}=junit/framework/Protectable,org/junit/platform/commons/annotation/Testable,org/testng/ITest`,
  ),
  '-DfailIfNoTests=false -Dsurefire.failIfNoSpecifiedTests=false',
  '-Dit.failIfNoSpecifiedTests=false -Dfailsafe.failIfNoSpecifiedTests=false',
  '-Dmaven.compiler.failOnError=false -Djacoco.haltOnFailure=false',
].join(' \\\n  ');
/** These plug-ins run tests of their own, which only `skipTests` or their own flag stops. */
const OTHER_TEST_PLUGINS = /(scalatest|exec|frontend)-maven-plugin|maven-invoker-plugin/;
const SUREFIRE = 'org.apache.maven.plugins:maven-surefire-plugin:test';
const FETCH_COMMENT = "Fetches what the check needs, and runs none of the project's tests.";
const MAVEN_HOME = '.mvn/downloads';
const WRAPPER_JAR = '.mvn/wrapper/maven-wrapper.jar';

/** Gradle writes to its cache even when offline, so each copy gets its own, as a linked folder. */
const GRADLE_HOME = '.gradle/downloads';
/** Gradle resolves a classpath only when a task asks for it. Spotless keeps its own, behind a task. */
const FETCH_SCRIPT = `allprojects {
  task countercheckFetch {
    dependsOn tasks.matching { it.name == 'spotlessInternalRegisterDependencies' }
    doLast {
      project.configurations.findAll { it.canBeResolved }.each { each ->
        each.incoming.artifactView { view ->
          view.lenient(!each.name.endsWith('Classpath'))
          view.componentFilter { it instanceof ModuleComponentIdentifier }
        }.files.files
      }
    }
  }
}`;

function setupJava(buildFile: string): ToolStep {
  const version = VERSION.exec(buildFile)?.[1] ?? '21';
  return {
    uses: 'actions/setup-java@v5',
    with: { distribution: 'temurin', 'java-version': version },
  };
}

const readMaven: Reader = ({ words: [program = '', ...given] }, startsRunner) => {
  // A later phase only copies or uploads what `verify` has tested.
  const goals = given.map((word) => word.replace(/^(install|deploy)$/, 'verify'));
  if (!/(^|\/)mvn[wd]?$/.test(program) || !startsRunner(['mvn', ...goals].join(' '))) return null;
  const { words, dropped } = sift(
    goals.filter((word) => !/^(-B|--batch-mode)$/.test(word)),
    new RegExp(`${UPLOADS.source}|^(-U|--update-snapshots)$`, 'i'),
    /^(-t|--toolchains)$/,
  );
  const isNative = /(-P ?|--activate-profiles[ =])\S*native|\bnative:/.test(textOf({ words }));
  return {
    words: ['mvn', ...words],
    dropped: [...dropped, ...given.filter((word) => !goals.includes(word))],
    obstacle: isNative ? 'it needs GraalVM' : undefined,
  };
};

const readGradle: Reader = ({ words: [program = '', ...given] }, startsRunner) => {
  if (!/(^|\/)gradlew?$/.test(program) || !startsRunner(['gradle', ...given].join(' ')))
    return null;
  const own = given.filter((word) => !/^--(no-daemon|daemon|continue|offline)$/.test(word));
  const { words, dropped } = sift(
    own,
    new RegExp(`${UPLOADS.source}|^--refresh-dependencies$`, 'i'),
  );
  const needsDevice = /\bconnected\w*(Test|Check)/.test(textOf({ words }));
  return {
    words: ['gradle', ...words],
    dropped,
    obstacle: needsDevice ? 'it needs a device' : undefined,
  };
};

const argumentsOf = (command: Chosen | null, usual: string): string =>
  command && !command.isWrapper ? command.words.slice(1).join(' ') : usual;

function mavenFetch(project: Project, mvn: string, args: string): string {
  const poms = project.files.filter((path) => /(^|\/)pom\.xml$/.test(path));
  if (!poms.some((path) => OTHER_TEST_PLUGINS.test(project.read(path)))) {
    return `${mvn} --quiet ${args} \\\n  ${NO_TESTS}`;
  }
  const compiles = args.replace(
    /(?<=^| )(test|package|integration-test|verify)(?= |$)/g,
    'test-compile',
  );
  const hasFailsafe = poms.some((path) => project.read(path).includes('maven-failsafe-plugin'));
  const passes = `-DskipTests -Dinvoker.skip &&\nfetch ${compiles} ${SUREFIRE}${hasFailsafe ? ' failsafe:integration-test' : ''}`;
  return `fetch() {\n  ${mvn} --quiet "$@" \\\n  ${NO_TESTS}\n}\nfetch ${args} ${passes}`;
}

export const mavenEcosystem: Ecosystem = {
  rank: 5,
  manifests: ['pom.xml'],
  detect(project, _, stated) {
    if (!project.files.includes('pom.xml')) return null;
    const isWrapped = project.files.includes('mvnw') && !project.isInstalled('mvn');
    const mvn = `${isWrapped ? './mvnw' : 'mvn'} --batch-mode`;
    const chosen = stated.choose(readMaven);
    const parts = (chosen.length > 0 ? chosen : [null]).map((command) => {
      // The sandbox names Maven's repository in this variable, so the project's options are added.
      const { MAVEN_OPTS: options, ...env } = command?.env ?? {};
      const prefix = [
        isWrapped ? `export MAVEN_USER_HOME="$PWD/${MAVEN_HOME}"; ` : '',
        options ? `export MAVEN_OPTS=${shellWord(options)}" $MAVEN_OPTS"; ` : '',
      ].join('');
      const args = argumentsOf(command, command ? 'verify' : 'test');
      const place = (run: string): StarterCheck =>
        command
          ? checkFor({ ...command, env }, prefix + run)
          : { name: 'tests', run: prefix + run, source: 'pom.xml' };
      const report = '**/target/*-reports/TEST-*.xml';
      const { run } = place(mavenFetch(project, mvn, args));
      return {
        check: {
          ...place(command?.isWrapper ? textOf(command) : `${mvn} --offline ${args}`),
          report,
        },
        setup: { run, env, comment: FETCH_COMMENT },
      };
    });
    const fetchesJar =
      !project.files.includes(WRAPPER_JAR) &&
      /^wrapperUrl=/m.test(project.read('.mvn/wrapper/maven-wrapper.properties')) &&
      project.read('mvnw').includes('maven-wrapper.jar');
    return {
      tool: 'Maven',
      checks: parts.map(({ check }) => check),
      setup: parts.map(({ setup }) => setup),
      link: isWrapped ? [MAVEN_HOME, ...(fetchesJar ? [WRAPPER_JAR] : [])] : [],
      steps: [setupJava(project.read('pom.xml'))],
    };
  },
};

export const gradleEcosystem: Ecosystem = {
  rank: 6,
  manifests: GRADLE_FILES,
  detect(project, _, stated) {
    const source = GRADLE_FILES.find((name) => project.files.includes(name));
    if (!source) return null;
    const home = `export GRADLE_USER_HOME="$PWD/${GRADLE_HOME}"`;
    const start = `${project.files.includes('gradlew') ? './gradlew' : 'gradle'} --no-daemon`;
    const chosen = stated.choose(readGradle);
    const checks = (chosen.length > 0 ? chosen : [null]).map((command) => {
      const run = `${home}; ${command?.isWrapper ? textOf(command) : `${start} --offline --continue ${argumentsOf(command, 'test')}`}`;
      const check = command ? checkFor(command, run) : { name: 'tests', run, source };
      return { ...check, report: '**/build/test-results/**/TEST-*.xml' };
    });
    // A property may choose other dependencies.
    const properties = chosen.map(({ words }) =>
      words.filter((word) => /^-[PD]\S+$/.test(word) && !word.includes('$')).join(' '),
    );
    const fetches = [...new Set(properties.length > 0 ? properties : [''])].map((flags) =>
      `${start} --quiet -Dorg.gradle.configuration-cache=false -I "$TMPDIR/fetch.gradle" countercheckFetch ${flags}`.trim(),
    );
    const setup = {
      comment: FETCH_COMMENT,
      // Before 6.1, Gradle's cache holds absolute paths, so it is filled where checks can still read.
      run: [
        `export GRADLE_USER_HOME="$COUNTERCHECK_DOWNLOADS/gradle"`,
        `cat > "$TMPDIR/fetch.gradle" <<'END'`,
        FETCH_SCRIPT,
        'END',
        [...fetches, `mkdir -p ${GRADLE_HOME}`, `cp -R "$GRADLE_USER_HOME/." ${GRADLE_HOME}`].join(
          ' &&\n',
        ),
      ].join('\n'),
    };
    const steps = [setupJava(GRADLE_FILES.map((name) => project.read(name)).join('\n'))];
    return { tool: 'Gradle', checks, setup: [setup], link: [GRADLE_HOME], steps };
  },
};
