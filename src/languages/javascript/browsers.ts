// The browsers that tests drive. Other languages' drivers use the same downloads and the same words.
import { existsSync, readdirSync, symlinkSync } from 'node:fs';
import { isAbsolute } from 'node:path';
import { orUndefined } from '../../lib/errors.js';
import { makeRealFolder } from '../../sandbox/paths.js';
import { type CommandSite, toolHome, type User, type Variables } from '../../sandbox/toolchains.js';
import type { Obstacle } from '../toolchain.js';

export const BROWSER_HOMES: Readonly<Record<string, (user: User) => string>> = {
  PLAYWRIGHT_BROWSERS_PATH: ({ cache }) => `${cache}/ms-playwright`,
  CYPRESS_CACHE_FOLDER: ({ cache }) => `${cache}/Cypress`,
  PUPPETEER_CACHE_DIR: ({ home }) => `${home}/.cache/puppeteer`,
};

/** The user's folder is read-only, so a command that may download gets one with links to their browsers. */
function chooseFolder(variable: string, usual: string, site: CommandSite): string {
  const { user, downloads, network } = site;
  const name = `.cache/${variable}`;
  const [own, users] = [`${downloads}/${name}`, toolHome(user, variable, usual)];
  if (!users || existsSync(own)) return own;
  // Playwright takes "0" for a folder in its own package.
  if (!network || !isAbsolute(users)) return users;
  const folder = makeRealFolder(downloads, name);
  for (const entry of orUndefined(() => readdirSync(users)) ?? []) {
    if (/^[a-z\d]/i.test(entry)) symlinkSync(`${users}/${entry}`, `${folder}/${entry}`);
  }
  return own;
}

export function prepareBrowsers(site: CommandSite): Variables {
  const folders = Object.entries(BROWSER_HOMES).map(([variable, find]): [string, string] => [
    variable,
    chooseFolder(variable, find(site.user), site),
  ]);
  // Cypress would write down in its read-only folder that it has been verified.
  return { ...Object.fromEntries(folders), CYPRESS_SKIP_VERIFY: 'true' };
}

const SERVER_IMPORT =
  /(^import (?!type)[^;'"]*|\brequire\()['"](node:.+|fs|https?|net|child_process|express|fastify|koa|pg|mysql2|@nestjs\/.+)['"]/m;

/** A component may hold its server's code too, which the bundler takes out. */
export function mayRunInBrowser(path: string, source: string, wasLoaded: boolean): boolean {
  return !wasLoaded || path.endsWith('x') || !SERVER_IMPORT.test(source);
}

const missing = (what: string, command: string): Obstacle => ({
  cause: `${what} is not installed`,
  remedy: `run \`${command}\` where the checks run`,
});

export const BROWSER_OBSTACLES: readonly (readonly [RegExp, Obstacle])[] = [
  [
    /\.launch\w*: Executable doesn't exist at /,
    missing('the browser that Playwright needs', 'npx playwright install --with-deps'),
  ],
  [
    /\.launch\w*: Chromium distribution '[\w-]+' is not found/,
    missing("the browser that Playwright's channel names", 'npx playwright install CHANNEL'),
  ],
  [
    /Failed to launch \w+ because executable doesn't exist at|Browser was not found at the configured executablePath/,
    {
      cause: 'the browser that "executablePath" names is not installed',
      remedy: 'install it where the checks run',
    },
  ],
  [
    /Host system is missing dependencies/,
    missing('a library that the browser needs', 'npx playwright install-deps'),
  ],
  [
    /Could not find Chrom(e|ium) \((ver|rev)\./,
    missing('the browser that Puppeteer needs', 'npx puppeteer browsers install chrome'),
  ],
  [
    /\bspawn \S*\/Cypress ENOENT|the Cypress binary is missing|No version of Cypress is installed/,
    missing("Cypress's own program", 'npx cypress install'),
  ],
  [
    /Your system is missing the dependency: Xvfb/,
    missing('Xvfb, which Cypress needs,', 'apt-get install xvfb'),
  ],
  [
    /sandbox initialization failed: Operation not permitted|Failed to initialize sandbox|No usable sandbox!|Chromium sandboxing failed!|Running as root without --no-sandbox|Failed to move to new namespace/,
    {
      cause: "Chrome's own sandbox cannot start inside the check's",
      remedy:
        'have the tests start Chrome with --no-sandbox, as Playwright does unless "chromiumSandbox" is set',
    },
  ],
  [
    /is already used, make sure that nothing is running on the port/,
    {
      cause: 'another server has the port of its "webServer", and may hold other code',
      remedy: 'stop that server, or give the tests a port of their own',
    },
  ],
];
