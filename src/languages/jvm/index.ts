import { chooseCache, type CommandSite, type PackageCache } from '../../sandbox/toolchains.js';
import type { Language } from '../language.js';
import { DECLARES_TESTS } from '../shared/file-names.js';
import { POM_FORMAT } from './pom.js';
import { gradle, maven } from './runners.js';
import { gradleEcosystem, mavenEcosystem } from './starter.js';

const REPOSITORY: PackageCache = {
  own: '.m2/repository',
  ofUser: ({ home }) => `${home}/.m2/repository`,
};

function mavenOptions(site: CommandSite): string {
  const [repository, users] = [chooseCache(REPOSITORY, site), REPOSITORY.ofUser(site.user)];
  const properties = [
    `user.home=${site.home}`,
    `maven.repo.local=${repository}`,
    ...(repository === users ? [] : [`maven.repo.local.tail=${users}`]),
    // Maven refuses artifacts that came through a mirror named only in the hidden settings.xml.
    'aether.enhancedLocalRepository.trackingFilename=_countercheck.repositories',
  ];
  // The mvn script splits this variable at white space, and knows no quoting.
  return properties.flatMap((property) => (/\s/.test(property) ? [] : `-D${property}`)).join(' ');
}

export const jvm: Language = {
  name: 'jvm',
  runners: [maven, gradle],
  files: {
    source: /\.(java|kt)$/,
    packageManifest: /^(pom\.xml|build\.gradle(\.kts)?)$/,
    testFramework:
      /^import (static )?(org\.(junit|testng|mockito|assertj|hamcrest)|kotlin\.test|io\.mockk)\b/m,
    publishes: (path) => /(^|\/)src\/main\//.test(path),
    testGlobs: [[/(?<=\w)Test\.(java|kt)$/, '*$&']],
    doubtfulTests: { names: /Test\.(java|kt)$/, text: DECLARES_TESTS },
    sourceSets: {
      code: /\.(java|kt|scala|groovy)$/,
      testFolders: /^(testFixtures|(integration|android)Test)$/,
    },
    hints: {
      runnerNames: /junit|testng/,
      stack: /\bgetStackTrace$/,
      telltales: [{ word: /junit|testng/i, source: /^Class\.forName$/ }],
    },
  },
  code: null,
  project: {
    ecosystems: [mavenEcosystem, gradleEcosystem],
    words: {
      needSetup: /mvnw?|gradlew?/,
      valueFlags: /-pl/,
      printingFlags: /-B|--batch-mode|-ntp|--no-transfer-progress/,
    },
    manifestFormat: POM_FORMAT,
    stated: {
      folderFlags: {
        programs: /(^|\/)mvnw?$/,
        flags: /^(-f|--file)$/,
        unless: /(?<!(^|\/)pom)\.xml$/,
      },
      commandOfAction: (uses, input) =>
        uses.startsWith('gradle/') ? `gradle ${input('arguments')}` : undefined,
    },
    soleManifest: 'pom.xml',
    threshold: {
      setting: /CoverageVerification|COVEREDRATIO/i,
      files: ['**/{pom.xml,*.gradle,*.kts}'],
    },
  },
  toolchain: {
    settings: String.raw`JAVA_HOME_\d+_[A-Za-z\d]+`,
    pathVariables: 'JAVA_HOME MAVEN_HOME M2_HOME GRADLE_HOME ANDROID_HOME ANDROID_SDK_ROOT',
    homes: {
      SDKMAN_DIR: ({ home }) => `${home}/.sdkman`,
      GRADLE_RO_DEP_CACHE: ({ home, env }) => `${env.GRADLE_USER_HOME || `${home}/.gradle`}/caches`,
    },
    sharedFromHome: ['.m2/toolchains.xml'],
    packageCaches: [REPOSITORY],
    prepare: (site) => ({
      // Java takes the home folder from the password file, not from HOME.
      GRADLE_USER_HOME: `${site.home}/.gradle`,
      MAVEN_OPTS: mavenOptions(site),
      ...(!site.network && { MAVEN_ARGS: '--offline' }),
      // Seatbelt's "localhost" misses Java's ::ffff:127.0.0.1. Java echoes this variable on stderr,
      // but without it no Java test could reach its own server.
      ...(!site.network &&
        site.backend === 'seatbelt' && { JAVA_TOOL_OPTIONS: '-Djava.net.preferIPv4Stack=true' }),
    }),
    essential: 'GRADLE_USER_HOME MAVEN_OPTS MAVEN_ARGS JAVA_TOOL_OPTIONS',
    builds: { inCopy: /\.gradle/, inTemp: /home\/\.(gradle|m2)/ },
    manifests: {
      globs: ['**/{pom.xml,build.gradle,build.gradle.kts,gradle.lockfile,libs.versions.toml}'],
    },
    errors: {
      missingProgram: [/Cannot run program "([^"]+)"/],
      blockedConnection: [/UnknownHostException/i],
      unresolvedPackage: [/Could not resolve (all|dependencies)/],
    },
    planters: [[/\.(java|kt)$/, maven]],
  },
};
