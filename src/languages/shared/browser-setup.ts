// What `init` writes for tests that drive a browser, in any language.
import type { Recipe } from './starter.js';

/** Matches the name of such a driver in a manifest. */
export const BROWSER_DRIVER =
  /playwright|puppeteer|cypress|selenium|webdriverio|karma-chrome|cuprite|chromedp|laravel\/dusk/i;

/** The download of Playwright's browsers that these commands hold, with `start` as its program. */
export function browserSetup(
  commands: readonly string[],
  start: string,
): Required<Pick<Recipe, 'setup' | 'steps'>> {
  const install = commands.find((text) => /\bplaywright install( |$)/.test(text));
  if (install === undefined) return { setup: [], steps: [] };
  const browsers = install.match(/\b(chromium|firefox|webkit)\b/g) ?? [];
  // An Ubuntu runner has the libraries for Chrome and Firefox already.
  const hasLibraries = browsers.length > 0 && !browsers.some((name) => name === 'webkit');
  return {
    setup: [{ run: [start, 'install', ...browsers].join(' ') }],
    steps: hasLibraries ? [] : [{ run: 'cd "$RUNNER_TEMP" && npx --yes playwright install-deps' }],
  };
}
