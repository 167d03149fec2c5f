import { existsSync } from 'node:fs';
import {
  chooseCache,
  type CommandSite,
  type PackageCache,
  type Variables,
} from '../../sandbox/toolchains.js';
import type { Toolchain } from '../toolchain.js';
import { dotnetTest } from './runners.js';

const PACKAGES: PackageCache = {
  variable: 'NUGET_PACKAGES',
  own: '.nuget/packages',
  ofUser: ({ home, env }) => env.NUGET_PACKAGES || `${home}/.nuget/packages`,
};

/** MSBuild reads variables as properties, which a project's own settings override. */
function restoreSettings(site: CommandSite): Variables {
  const [chosen, users] = [chooseCache(PACKAGES, site), PACKAGES.ofUser(site.user)];
  const folders = [...new Set([chosen, users])].filter((folder) => existsSync(folder));
  const isSetUp = site.downloads !== site.home && folders.length > 0;
  return {
    ...(chosen !== users && folders.includes(users) && { NUGET_FALLBACK_PACKAGES: users }),
    ...(!site.network && { NuGetAudit: 'false' }),
    // A floating version needs a source to ask. The base's version of a package that the change
    // upgrades is not there, and NU1603 says that the next one was taken.
    ...(!site.network &&
      isSetUp && { RestoreSources: folders.join(';'), WarningsNotAsErrors: 'NU1603' }),
  };
}

export const toolchain: Toolchain = {
  settings: 'DOTNET_ROLL_FORWARD DOTNET_SYSTEM_GLOBALIZATION_INVARIANT',
  pathVariables: 'DOTNET_ROOT',
  packageCaches: [PACKAGES],
  prepare: (site) => ({
    // The home folder is new, so each run would otherwise be the SDK's first.
    DOTNET_NOLOGO: '1',
    DOTNET_CLI_TELEMETRY_OPTOUT: '1',
    DOTNET_GENERATE_ASPNET_CERTIFICATE: 'false',
    DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE: 'true',
    // A build server would outlive its run, and serve the next. Bubblewrap ends the compiler's.
    MSBUILDDISABLENODEREUSE: '1',
    DOTNET_CLI_USE_MSBUILD_SERVER: '0',
    ...(site.backend !== 'bubblewrap' && {
      UseSharedCompilation: 'false',
      UseRazorBuildServer: 'false',
    }),
    ...restoreSettings(site),
  }),
  essential: `DOTNET_(NOLOGO|CLI_[A-Z_]+|GENERATE_ASPNET_CERTIFICATE) MSBUILDDISABLENODEREUSE NuGetAudit
    UseSharedCompilation UseRazorBuildServer NUGET_FALLBACK_PACKAGES RestoreSources WarningsNotAsErrors`,
  manifests: {
    globs: [
      '**/*.{csproj,fsproj,vbproj,sln,slnx}',
      '**/{Directory.Build.props,Directory.Packages.props,packages.lock.json}',
      '**/{nuget,NuGet,Nuget}.{config,Config}',
    ],
  },
  errors: {
    missingProgram: [/An error occurred trying to start process '([^']+)'/],
    missingCode: [/\b(CS0103|CS0117|CS0234|CS0246|CS1061|CS1501|CS1729|CS7036|FS0039|BC30451)\b/],
    missedThreshold: [/coverage is below the specified/],
    offline: [/\berror NU1301\b/],
    unresolvedPackage: [/\berror NU110[0-3]\b/],
  },
  offlineObstacles: [
    [
      /A compatible \.NET SDK was not found|error NETSDK1045|You must install or update \.NET/,
      {
        cause: 'it needs a release of .NET that is not installed',
        remedy: 'install the SDK and runtimes that global.json and the projects name',
      },
    ],
  ],
  planters: [[/\.cs$/, dotnetTest]],
};
