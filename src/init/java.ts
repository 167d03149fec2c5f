import type { Ecosystem, ToolStep } from './project.js';

const GRADLE_FILES = ['settings.gradle', 'settings.gradle.kts', 'build.gradle', 'build.gradle.kts'];
const VERSION =
  /(?:java\.version>|compiler\.(?:release|source)>|JavaLanguageVersion\.of\(|jvmToolchain\()(\d\d)\b/;

function setupJava(buildFile: string): ToolStep {
  const version = VERSION.exec(buildFile)?.[1] ?? '21';
  return {
    uses: 'actions/setup-java@v5',
    with: { distribution: 'temurin', 'java-version': version },
  };
}

export const maven: Ecosystem = {
  manifests: ['pom.xml'],
  detect(project) {
    if (!project.files.includes('pom.xml')) return null;
    const wrapped = project.files.includes('mvnw') && !project.isInstalled('mvn');
    const mvn = `${wrapped ? './mvnw' : 'mvn'} --batch-mode`;
    const network = {
      network: true,
      comment: 'The wrapper downloads Maven, so it needs the network.',
    };
    const report = '**/target/surefire-reports/TEST-*.xml';
    const comment = 'Maven fetches parts of its test runner only once it runs tests.';
    return {
      tool: 'Maven',
      checks: [
        { name: 'tests', run: `${mvn} test`, source: 'pom.xml', report, ...(wrapped && network) },
      ],
      setup: wrapped ? [] : [{ run: `${mvn} --quiet --fail-never test`, comment }],
      link: [],
      steps: [setupJava(project.read('pom.xml'))],
    };
  },
};

export const gradle: Ecosystem = {
  manifests: GRADLE_FILES,
  detect(project) {
    const source = GRADLE_FILES.find((name) => project.files.includes(name));
    if (!source) return null;
    const check = {
      name: 'tests',
      source,
      run: `${project.files.includes('gradlew') ? './gradlew' : 'gradle'} --no-daemon --continue test`,
      report: '**/build/test-results/**/TEST-*.xml',
      network: true,
      comment: "Gradle's downloads do not outlast a set-up, so the check itself needs the network.",
    };
    const steps = [setupJava(GRADLE_FILES.map((name) => project.read(name)).join('\n'))];
    return { tool: 'Gradle', checks: [check], setup: [], link: [], steps };
  },
};
