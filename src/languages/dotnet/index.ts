import type { Language } from '../language.js';
import { PROJECT_FILE, SOURCE, TEST_ATTRIBUTE } from './names.js';
import { projectFiles } from './project-files.js';
import { dotnetTest } from './runners.js';
import { ecosystem } from './starter.js';
import { toolchain } from './toolchain.js';

const TEST_NAME = /(?<=\w)Tests?\.(cs|fs|vb)$/;

export const dotnet: Language = {
  name: 'dotnet',
  runners: [dotnetTest],
  files: {
    source: SOURCE,
    packageManifest: new RegExp(`.${PROJECT_FILE.source}`),
    tests: { likely: /\.(\w*Tests|Test)\// },
    // A project often imports its framework once for all its files.
    testFramework: new RegExp(
      String.raw`^\W?(global )?(using|open|Imports) (Xunit|NUnit|TUnit|Microsoft\.VisualStudio\.TestTools|Moq|NSubstitute|FluentAssertions|Shouldly)\b|${TEST_ATTRIBUTE.source}`,
      'm',
    ),
    testLists: projectFiles,
    testGlobs: [[TEST_NAME, '*$&']],
    doubtfulTests: { names: TEST_NAME, text: TEST_ATTRIBUTE },
    sourceSets: { code: SOURCE, testFolders: /\.(\w*Tests|Test)$/ },
    skips: /\[(Ignore|Explicit)\b|Assert\.(Ignore|Inconclusive)\b/,
    generated: /\.([Dd]esigner|g|g\.i)\.cs$/,
    hints: {
      runnerNames: /xunit|nunit|testhost|vstest/,
      stack: /\bStackTrace$/,
    },
  },
  code: null,
  project: {
    ecosystems: [ecosystem],
    words: {
      needSetup: /dotnet/,
      deploys: /\b(DeployOnBuild=[Tt]rue|PublishContainer|nuget push)\b/,
      valueFlags: /--(framework|logger|results-directory|runtime|settings|verbosity|collect)/,
      printingFlags: /--nologo/,
    },
    threshold: { setting: /<Threshold>|p:Threshold=/, files: ['**/*.{csproj,props}'] },
  },
  toolchain,
};
