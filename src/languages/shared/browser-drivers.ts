const DRIVERS = String.raw`playwright|puppeteer|selenium|webdriver\w*|cypress|testcafe|nightwatch|karma
  |capybara|cuprite|splinter|chromedp|go-rod|fantoccini|panther|dusk|vitest/browser`;

/** Matches a line of a test, a helper or a runner's config that brings in a driver of browsers. */
export const USES_BROWSER_DRIVER = new RegExp(
  String.raw`\b(import|require|from|use|using|preset|provider)\b.{0,200}\b(${DRIVERS.replace(/\s/g, '')})\b|\bdriven_by\b|\bpage\.goto\(|^\s*"github\.com/(chromedp|go-rod)/`,
  'im',
);
