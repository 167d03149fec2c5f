import type { Runner } from '../runner.js';
import { plantJvmCanary, readJvmReport, withOptions } from './tests.js';

export const gradle: Runner = {
  name: 'gradle',
  starts: /gradlew?\s(?!.*(-x|--exclude-task|--task|-m)\s)(.*[\s:])?test/,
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
