import type { Runner } from '../runner.js';
import { plantInCSharp } from './canary.js';
import { PROJECT_FILE } from './names.js';
import { readTrx } from './trx.js';

export const dotnetTest: Runner = {
  name: 'dotnet',
  starts: /dotnet\s+test(?!.*\s-t(\s|$))/,
  // VSTest ends with the first of these, and Microsoft.Testing.Platform with the second.
  summary:
    /((Passed|Failed)! +- Failed: +\d+, Passed: +\d+, .*|Test run summary: (Passed|Failed)!.*)/,
  command: /(^|[\s/])dotnet\s+(vs)?test(\s|$)/,
  config: ['**/*.runsettings', '**/{,*.}{xunit.runner,testconfig}.json'],
  // Directory.Build.props holds versions and packages, so only its test keys are locked.
  sharedConfig: [
    '**/Directory.{Build.targets,Build.rsp,Solution.props,Solution.targets}',
    '**/{before,after}.*.sln.targets',
  ],
  // MSBuild would take a committed build for up to date, and imports the files in `obj`.
  shadows: ['**/{bin,obj}/{Debug,Release}/**', '**/obj/{project.*,*proj.*}'],
  manifestKeys: { 'global.json': ['test'] },
  observer: { shims: ['dotnet'], variables: () => ({}) },
  // A build tool such as Cake or NUKE may start `dotnet` by its full path.
  ownReport: { buildFile: PROJECT_FILE, glob: '**/TestResults/*.trx' },
  readReport: readTrx,
  plantCanary: (site) => Promise.resolve(plantInCSharp(site)),
};
