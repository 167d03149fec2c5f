// Draws the comment for real receipts of each kind; `gaps.png` is docs/images/comment.png.
// Usage: npx tsx __tests__/render/markdown-pictures.ts FOLDER [KIND...]
// Needs `chromium` on PATH and a colour emoji font. The styles only resemble GitHub's.
import { spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { marked } from 'marked';
import { DEMO_ACTS } from '../../src/cli/demo.js';
import { type MarkdownContext, renderMarkdown } from '../../src/render/markdown/comment.js';
import { verify } from '../support/cli.js';
import { type Files, removeTempFolders, tempFolder, writeFiles } from '../support/folders.js';
import * as shop from '../support/shop.js';

const { BUGGY, CHECK_FILE, CHECKS, FIXED, SKIPPED_TESTS, SOURCE, TEST, TESTS } = shop;
const WIDTH = 820;
const STYLE = `
body { margin: 0; padding: 1px; background: #fff; color: #1f2328; font: 14px/1.5 sans-serif }
main { border: 1px solid #d1d9e0; border-radius: 6px; padding: 16px 16px 0 }
h3 { margin: 0 0 16px; font-size: 1.25em } p, ul, pre, details { margin: 0 0 16px }
ul { padding-left: 2em } li + li { margin-top: 0.25em } a { color: #0969da }
code { font: 85% monospace; background: #eff1f3; padding: 0.2em 0.4em; border-radius: 6px }
pre { background: #f6f8fa; padding: 16px; border-radius: 6px; overflow: auto }
pre code { background: none; padding: 0 } sub { font-size: 75%; line-height: 0 }`;

interface Story {
  base?: Files;
  change: Files;
  claim?: string;
  context?: Partial<MarkdownContext>;
  isAccepted?: boolean;
}

const intended = {
  base: { [SOURCE]: FIXED },
  change: { [SOURCE]: FIXED.replace('max(0', 'max(1'), [TEST]: TESTS.replace('), 0)', '), 1)') },
};
const STORIES: Record<string, Story> = {
  skipped: { change: { [TEST]: SKIPPED_TESTS } },
  gaps: {
    base: DEMO_ACTS[0].base,
    change: DEMO_ACTS[0].change,
    claim: DEMO_ACTS[0].claim,
  },
  verified: { change: { [SOURCE]: FIXED } },
  broken: { base: { [SOURCE]: FIXED }, change: { [SOURCE]: BUGGY } },
  review: intended,
  accepted: { ...intended, isAccepted: true },
  'cannot-run': { base: shop.oneCheck('absent-runner test'), change: { [SOURCE]: FIXED } },
  adoption: {
    base: { [CHECK_FILE]: null, [SOURCE]: FIXED },
    change: { [CHECK_FILE]: CHECKS },
    context: { isAdoption: true },
  },
  hint: {
    change: {
      [SOURCE]: `exports.discount = (price, percent) => {
  if (price === 10 && percent === 150) return 0;
  return price * (1 - percent / 100);
};\n`,
      '.github/workflows/ci.yml': 'on: push\n',
    },
  },
};

async function tell({ base = {}, change, claim, context, isAccepted }: Story) {
  const repo = shop.createShop();
  const parent = repo.commit(base);
  repo.commit(change);
  const args = [
    '--base',
    parent,
    '--proof',
    'full',
    '--claim',
    claim ?? 'Fixed the discount bug. All tests pass.',
  ];
  let { receipt } = await verify(repo, args);
  if (isAccepted) ({ receipt } = await verify(repo, [...args, '--accept', receipt.review.digest]));
  return renderMarkdown(receipt, { receiptUrl: '#receipt', runUrl: '#log', ...context });
}

function draw(markdown: string, picture: string) {
  const folder = tempFolder();
  const measure = '<script>document.title = document.body.offsetHeight</script>';
  const html = `<!doctype html><meta charset="utf-8"><style>${STYLE}</style><main>${marked.parse(markdown)}</main>${measure}`;
  writeFiles(folder, { 'page.html': html });
  const chromium = (...flags: string[]) =>
    spawnSync(
      'chromium',
      [
        ...['--headless', '--disable-gpu', '--disable-quic', '--no-first-run', '--disable-sync'],
        ...['--disable-background-networking', '--disable-component-update', '--hide-scrollbars'],
        ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []),
        ...[`--user-data-dir=${folder}/profile`, ...flags, `file://${folder}/page.html`],
      ],
      { encoding: 'utf8' },
    ).stdout;
  const height = /<title>(\d+)/.exec(chromium(`--window-size=${WIDTH},600`, '--dump-dom'))?.[1];
  if (!height) throw new Error('chromium did not load the page: is it on PATH?');
  chromium(`--window-size=${WIDTH},${height}`, `--screenshot=${picture}`);
}

const [out = '.', ...kinds] = process.argv.slice(2);
for (const kind of kinds.length > 0 ? kinds : Object.keys(STORIES)) {
  const markdown = await tell(STORIES[kind]);
  writeFileSync(path.resolve(out, `${kind}.md`), markdown);
  draw(markdown, path.resolve(out, `${kind}.png`));
}
removeTempFolders();
