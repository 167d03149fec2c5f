export const id = 81;
export const ids = [81];
export const modules = {

/***/ 8081:
/***/ ((__unused_webpack_module, __webpack_exports__, __webpack_require__) => {


// EXPORTS
__webpack_require__.d(__webpack_exports__, {
  renderPage: () => (/* binding */ renderPage)
});

// EXTERNAL MODULE: ./src/core/version.ts
var version = __webpack_require__(3323);
// EXTERNAL MODULE: external "node:crypto"
var external_node_crypto_ = __webpack_require__(7598);
// EXTERNAL MODULE: external "node:fs"
var external_node_fs_ = __webpack_require__(3024);
// EXTERNAL MODULE: external "node:path"
var external_node_path_ = __webpack_require__(6760);
var external_node_path_default = /*#__PURE__*/__webpack_require__.n(external_node_path_);
// EXTERNAL MODULE: external "node:url"
var external_node_url_ = __webpack_require__(3136);
;// CONCATENATED MODULE: ./src/render/page/document.ts




/** `npm run bundle` builds browser/ into a folder beside the bundles. */
function readBuilt(name) {
    const bundle = external_node_path_default().dirname((0,external_node_url_.fileURLToPath)(import.meta.url));
    const text = (0,external_node_fs_.readFileSync)(external_node_path_default().join(external_node_path_default().dirname(bundle), 'page', name), 'utf8');
    // A browser hashes an inline block after it has done the same.
    return text.replace(/\r\n?/g, '\n');
}
function allow(source) {
    return `'sha256-${(0,external_node_crypto_.createHash)('sha256').update(source).digest('base64')}'`;
}
/** JSON in which no `</script>` or `<!--` can be spelled. */
function inertJson(value) {
    return JSON.stringify(value).replaceAll('<', '\\u003c');
}
/** No text of a receipt is ever markup: the script puts it on the page as text nodes. */
function writeDocument(index, packs) {
    const [script, style] = [readBuilt('main.js'), readBuilt('style.css')];
    const policy = [
        "default-src 'none'",
        `script-src ${allow(script)}`,
        `style-src ${allow(style)}`,
        "base-uri 'none'",
        "form-action 'none'",
        "require-trusted-types-for 'script'",
        "trusted-types 'none'",
    ];
    return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy.join('; ')}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>Countercheck report</title>
<style>${style}</style>
</head>
<body>
<noscript>This page needs JavaScript, though no network. Without it, read a receipt with <code>countercheck show</code>.</noscript>
<script type="application/json" id="index">${inertJson(index)}</script>
${packs.join('\n')}
<script>${script}</script>
</body>
</html>
`;
}

// EXTERNAL MODULE: ./node_modules/zod/v4/classic/schemas.js + 13 modules
var schemas = __webpack_require__(5491);
// EXTERNAL MODULE: ./src/core/text.ts
var core_text = __webpack_require__(2020);
// EXTERNAL MODULE: ./src/render/wording.ts
var wording = __webpack_require__(3112);
;// CONCATENATED MODULE: ./src/render/page/blocks.ts
function present(entries) {
    return entries.flatMap((entry) => entry || []);
}
/** One section, or none if it has nothing to say. */
function section(title, entries) {
    const blocks = present(entries);
    return blocks.length > 0 ? [{ title, blocks }] : [];
}
function line(tone, text, items = []) {
    return { kind: 'line', tone, text, ...(items.length > 0 && { items }) };
}
/** A line over its list, or nothing if the list is empty. */
function listed(tone, text, items) {
    return items.length > 0 ? line(tone, text, items) : null;
}
/** The facts that have a value. */
function facts(entries) {
    const known = entries.flatMap(([label, value, code]) => value ? [{ label, value, ...(code && { isCode: true }) }] : []);
    return { kind: 'facts', facts: known };
}

;// CONCATENATED MODULE: ./src/render/page/context.ts




const envelope = schemas/* object */.Ikc({
    payload: schemas/* string */.YjP(),
    signatures: schemas/* array */.YOg(schemas/* object */.Ikc({ sig: schemas/* string */.YjP() })).min(1),
});
function runFacts(receipt) {
    const { agent, cost, repo, check_file } = receipt;
    const [asked, base] = [(0,core_text/* shortRevision */.w7)(repo.base_ref), (0,core_text/* shortRevision */.w7)(repo.base)];
    const changed = (0,core_text/* plural */.LS)(repo.changed_files, 'file');
    return facts([
        ['Agent', agent.name ?? 'not named'],
        ['Model', agent.model],
        ['Cost', cost ? (0,wording/* formatCost */.BD)(cost) : 'unknown'],
        ['Took', (0,wording/* formatDuration */.a3)(receipt.duration_ms)],
        ['Changed', repo.dirty ? `${changed}, with uncommitted work` : changed],
        ['Base', asked === base ? base : `${base} (${asked})`, 'code'],
        ['Head', (0,core_text/* shortRevision */.w7)(repo.pull_request_head ?? repo.head), 'code'],
        ['Tree', (0,core_text/* shortRevision */.w7)(repo.tree), 'code'],
        ['Checks', check_file.locked ? 'locked to the base' : 'from the change, NOT locked'],
        ['Packages', (0,wording/* describeDependencies */.Fq)(receipt.dependencies)],
    ]);
}
function sandboxBlocks({ sandbox }) {
    return [
        sandbox.backend === 'none'
            ? line('doubt', `No sandbox. ${sandbox.unavailable ?? 'None was asked for.'}`)
            : line('good', sandbox.backend),
        facts([
            ['Enforced', sandbox.enforced.join('; ')],
            ['Left open', sandbox.not_enforced.join('; ')],
        ]),
    ];
}
function signatureLine(signature, showArgument) {
    if (signature === undefined || signature === null) {
        return line('plain', 'Not signed. Anyone can recompute a seal.');
    }
    if (!envelope.safeParse(signature).success) {
        return line('doubt', 'Its `signature` is not a DSSE envelope, and proves nothing.');
    }
    return line('plain', 'It is signed; signer not checked here. To check:', [
        `countercheck show --key PUBLIC.pem ${showArgument}`,
    ]);
}
/** `showArgument` is what `countercheck show` finds this receipt by. */
function contextSections(opened, showArgument) {
    const { receipt, stored } = opened;
    return [
        ...section('Run', [runFacts(receipt)]),
        ...section('Sandbox', sandboxBlocks(receipt)),
        ...section('Seal', [
            line('good', 'Intact when this page was written', [receipt.seal]),
            signatureLine(stored.signature, showArgument),
        ]),
    ];
}

// EXTERNAL MODULE: external "node:util"
var external_node_util_ = __webpack_require__(7975);
;// CONCATENATED MODULE: ./src/render/markdown-text.ts

// Escaping is not enough on GitHub, which finds mentions, references and emoji in the rendered text.
// It leaves only code alone, so all that could mean something goes there.
const WORD = /\(?`[^`]+`[),.:;]*(?= |$)|\S+/g;
const WORD_PARTS = /^(["(]{0,2})(.+?)(["),.:;?]{0,3})$/su;
const PLAIN = /^(?:(?!gh-\d)[\p{L}\p{N}]+(?:['’-][\p{L}\p{N}]+)*|\d+\.\d+|=)$/iu;
const LIST_NUMBER = /^(\d+)([.)])/;
/** Untrusted text as a code span on one line. */
function markdown_text_code(text, limit = 200) {
    const content = shortenBacktickRuns(truncate(oneLine(text), limit)) || ' ';
    const ticks = '`'.repeat(longestBacktickRun(content) + 1);
    const padding = content.includes('`') ? ' ' : '';
    return ticks + padding + content + padding + ticks;
}
/** An untrusted sentence: plain words stay as they are, and any other word becomes code. */
function markdown_text_prose(text, limit = 600) {
    return truncate(oneLine(text), limit)
        .replace(WORD, (word) => {
        // It joins the parts of a test's id.
        if (word === '>')
            return '&gt;';
        const [, before = '', middle = word, after = ''] = WORD_PARTS.exec(word) ?? [];
        const inert = PLAIN.test(middle) ? middle : markdown_text_code(middle.replace(/^`(.+)`$/, '$1'), limit);
        return before + inert + after;
    })
        .replace(LIST_NUMBER, '$1\\$2');
}
/** Untrusted lines as a code block. It must start a line, outside any list or quote. */
function markdown_text_codeBlock(text, language) {
    const content = shortenBacktickRuns(printable(text)).trimEnd();
    const fence = '`'.repeat(Math.max(3, longestBacktickRun(content) + 1));
    return `${fence}${language}\n${content}\n${fence}`;
}
/** A folded section. `label` is ours; `subject` is untrusted; `body` is finished Markdown. */
function markdown_text_fold(label, subject, body) {
    const name = subject === null ? '' : ` <code>${escapeHtml(truncate(oneLine(subject), 200))}</code>`;
    return `<details><summary>${label}${name}</summary>\n\n${body}\n\n</details>`;
}
function escapeHtml(text) {
    return text.replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);
}
/** Parsers stop counting long delimiters, so text could close one that it is shorter than. */
function shortenBacktickRuns(text) {
    return text.replace(/`{17,}/g, (run) => `${run.slice(0, 16)}…`);
}
function longestBacktickRun(text) {
    return (text.match(/`+/g) ?? []).reduce((longest, run) => Math.max(longest, run.length), 0);
}

;// CONCATENATED MODULE: ./src/render/markdown-list.ts


const MOST_ITEMS = 10;
const MOST_NAMES = 5;
const OPEN_DETAIL_LINES = 8;
const OPEN_DETAILS_LIMIT = 800;
const DETAILS_LIMIT = 3000;
function markdown_list_firstItems(items, describe) {
    const lines = items.slice(0, MOST_ITEMS).map(describe);
    if (items.length > MOST_ITEMS)
        lines.push(`and ${items.length - MOST_ITEMS} more in the receipt`);
    return lines;
}
/** The first items as a list, or nothing when there are none. */
function bullets(items, describe) {
    return markdown_list_firstItems(items, describe)
        .map((line) => `- ${line}`)
        .join('\n')
        .trimEnd();
}
function titled(title, body) {
    return body && `**${title}**\n\n${body}`;
}
/** The first few untrusted names, on one line. */
function markdown_list_names(items, total = items.length) {
    const shown = items.slice(0, MOST_NAMES).map((item) => code(item, 120));
    return listSome(shown, MOST_NAMES, total);
}
/** An untrusted message with a capital, unless it starts with a name. */
function sentence(message) {
    return prose(message).replace(/^[a-z](?=[a-z]* )/, (letter) => letter.toUpperCase());
}
/** A check often differs from its golden file in the same lines in both stages. */
function withoutRepeatedDetails(reasons) {
    return reasons.map((reason, index) => {
        const lines = reason.details?.join('\n');
        if (!lines || lines !== reasons[index - 1]?.details?.join('\n'))
            return reason;
        return { code: reason.code, message: `${reason.message} (details as above)` };
    });
}
/** Details end the list for a moment: a block is only safe at the start of a line. */
function describeReason({ message, details = [] }) {
    const text = details.join('\n');
    if (text.trim() === '')
        return sentence(message);
    const lines = text.split('\n').length;
    const block = codeBlock(truncate(text, DETAILS_LIMIT), 'text');
    const isLong = lines > OPEN_DETAIL_LINES || text.length > OPEN_DETAILS_LIMIT;
    const shown = isLong ? fold(`Details (${plural(lines, 'line')})`, null, block) : block;
    return `${sentence(message)}\n\n${shown}\n`;
}

;// CONCATENATED MODULE: ./src/render/markdown-evidence.ts




const STAGES = {
    locked: "with the base's tests",
    submitted: 'as submitted',
    baseline: 'on the base',
    canary: 'with a planted failure',
};
/** What to call the checks that run none of the change's code. */
const INSPECTIONS = {
    forbid: 'Forbid rule',
    coverage: 'Coverage rule',
    readback: 'Read-back',
};
/** A command that exits 0 can still miss its golden file or budget, which its output won't show. */
function hasCommandFailed({ kind, passed, exit_code }) {
    return kind === 'command' && !passed && exit_code !== 0;
}
function describeStage(check, receipt) {
    if (receipt.setup.includes(check))
        return 'during set-up';
    return receipt.check_file.locked ? STAGES[check.stage] : "under the change's own check file";
}
/** Once edits are accepted, the objections of the base's tests are history. */
function runsToShow(receipt) {
    const runs = (0,wording/* checksOfChange */.$V)(receipt);
    if (!receipt.review?.accepted)
        return runs;
    const resubmitted = new Set(runs.flatMap(({ name, stage }) => (stage === 'submitted' ? name : [])));
    return runs.filter(({ name, stage }) => stage === 'submitted' || !resubmitted.has(name));
}
/** Red is kept for what makes the change a failure. */
function badIcon(receipt) {
    return headline(receipt) === 'failed' ? '❌' : '⚠️';
}
/** What ran and what became of the tests, bad news first. */
function describeEvidence(receipt) {
    const runs = runsToShow(receipt).filter((run) => !run.passed || !receipt.setup.includes(run));
    const commands = runs.filter(({ kind }) => kind === 'command');
    const lines = [
        ...failedCommandLines(commands, receipt),
        ...failedInspectionLines(runs, receipt),
        ...passedCommandLines(commands, receipt),
        ...passedInspectionLines(runs),
        ...testLines(receipt),
        ...scopeLines(receipt),
    ];
    return lines.map((line) => `- ${line}`).join('\n');
}
function failingNames(runs) {
    return new Set(runs.filter((run) => !run.passed).map(({ name }) => name));
}
function failedCommandLines(runs, receipt) {
    return firstItems([...failingNames(runs)], (name) => {
        const outcomes = runs
            .filter((run) => run.name === name)
            .map((run) => `${describeOutcome(run)} ${describeStage(run, receipt)}`);
        return `${badIcon(receipt)} ${code(name)} ${[...new Set(outcomes)].join(', ')}`;
    });
}
/** All that passed share one line. */
function passedCommandLines(runs, receipt) {
    const failing = failingNames(runs);
    const passing = runs.filter(({ name }) => !failing.has(name));
    if (passing.length === 0)
        return [];
    const passed = names([...new Set(passing.map(({ name }) => name))]);
    const stages = [...new Set(passing.map((run) => describeStage(run, receipt)))].join(' and ');
    return [`✅ ${passed} passed ${stages}`];
}
function describeOutcome({ passed, timed_out, exit_code }) {
    if (passed)
        return 'passed';
    if (timed_out)
        return '**timed out**';
    if (exit_code === 0)
        return '**missed its expected result**';
    return exit_code === null ? '**failed**' : `**failed** (exit ${exit_code})`;
}
function failedInspectionLines(runs, receipt) {
    const failures = runs.flatMap(({ kind, name, passed }) => kind === 'command' || passed ? [] : `${INSPECTIONS[kind]} ${code(name)}`);
    // Not "failed": an unreachable server, say, only leaves doubt.
    return firstItems(failures, (what) => `${badIcon(receipt)} ${what} **did not pass**`);
}
function passedInspectionLines(runs) {
    return Object.entries(INSPECTIONS).flatMap(([kind, label]) => {
        const passed = runs.filter((run) => run.kind === kind && run.passed).map(({ name }) => name);
        return passed.length > 0
            ? `✅ ${label}${passed.length > 1 ? 's' : ''} ${names(passed)} passed`
            : [];
    });
}
function testLines(receipt) {
    const { tests, canaries } = receipt;
    if (!tests)
        return [];
    const isCaught = canaries.length > 0 && canaries.every(({ status }) => status === 'caught');
    return [
        ...testChanges(tests).map(({ label, ids, count, isGood }) => `${isGood ? '✅' : badIcon(receipt)} **${plural(count, 'test')} ${label}:** ${names(ids, count)}`),
        `In all: ${describeCounts(tests)}${isCaught ? '; a planted failing test was caught' : ''}`,
    ];
}
function scopeLines({ protected_changes, skipped_checks, review }) {
    const edited = protected_changes.map(({ path }) => path);
    const by = review?.accepted_by;
    // A login is one word; a merge is described in several.
    const who = by ? ` by ${by.includes(' ') ? prose(by) : code(by)}` : '';
    return [
        review?.accepted
            ? `**Edits accepted${who}**, and judged as submitted: ${names(review.edits.map(({ path }) => path))}`
            : edited.length > 0 && `Protected files changed: ${names(edited)}`,
        skipped_checks.length > 0 &&
            `Skipped, as no changed file matches \`when\`: ${names(skipped_checks)}`,
    ].filter((line) => line !== false);
}

;// CONCATENATED MODULE: ./src/render/page/findings.ts





const MOST_OPEN = 3;
const CLAIM_TONES = {
    supported: 'good',
    contradicted: 'bad',
    needs_review: 'doubt',
    admitted: 'plain',
    unchecked: 'plain',
    none: 'plain',
};
const CANARIES = {
    caught: ['good', 'caught a planted failing test'],
    passed: ['bad', 'passed despite a planted failing test'],
    passes_on_base: ['doubt', 'passes despite a planted failing test, on the base too'],
    not_planted: ['plain', 'had no failing test planted'],
    not_run: ['plain', 'did not run the planted failing test'],
};
/** Red is kept for what makes the change a failure. */
function objectionTone(receipt) {
    if (receipt.verdict === 'verified')
        return 'plain';
    return (0,wording/* headline */.Pl)(receipt) === 'failed' ? 'bad' : 'doubt';
}
function withoutColour(output) {
    return output.includes('\u001b') ? (0,external_node_util_.stripVTControlCharacters)(output) : output;
}
function claimBlocks({ claim }) {
    if (claim.text === null)
        return [line('plain', 'No claim was made.')];
    const status = (0,wording/* describeClaimStatus */.m1)(claim.status).toLowerCase();
    return [
        { kind: 'quote', text: claim.text },
        line(CLAIM_TONES[claim.status], status.charAt(0).toUpperCase() + status.slice(1)),
    ];
}
function testBlocks(receipt) {
    const { tests, canaries } = receipt;
    if (!tests)
        return [line('plain', 'No single tests were seen, only exit codes.')];
    return [
        ...(0,wording/* testChanges */.KV)(tests).map(({ label, ids, count, isGood }) => line(isGood ? 'good' : objectionTone(receipt), `${(0,core_text/* plural */.LS)(count, 'test')} ${label}`, [
            ...ids,
            ...(count > ids.length ? [`… and ${count - ids.length} more`] : []),
        ])),
        ...canaries.map(({ check, status }) => line(CANARIES[status][0], `"${check}" ${CANARIES[status][1]}`)),
        line('plain', `In all: ${(0,wording/* describeCounts */.wv)(tests)}`),
        ...tests.failures.map(({ id, file, line: at, message }, index) => ({
            kind: 'message',
            tone: objectionTone(receipt),
            title: id,
            note: file === null ? '' : [file, ...(at === null ? [] : [at])].join(':'),
            text: withoutColour(message),
            isOpen: index < MOST_OPEN,
        })),
    ];
}
function editBlocks({ review, protected_changes, tests }) {
    const shown = new Set(review?.edits.map(({ path }) => path));
    const withoutDiff = protected_changes
        .filter(({ path }) => !shown.has(path))
        .map(({ path, change }) => `${path} (${change})`);
    const others = listed('plain', 'Protected files changed; the receipt has no diff', withoutDiff);
    if (!review)
        return [others];
    const tone = review.accepted ? 'plain' : 'doubt';
    const named = new Set(tests ? (0,wording/* testChanges */.KV)(tests).flatMap(({ ids }) => ids) : []);
    const namedNowhereElse = (ids) => ids.filter((id) => !named.has(id));
    const by = review.accepted_by === null ? '' : ` by ${review.accepted_by}`;
    return [
        ...review.edits.map(({ path, change, diff }, index) => ({
            kind: 'diff',
            tone,
            title: path,
            note: change,
            text: diff,
            isOpen: index < MOST_OPEN,
        })),
        others,
        listed(tone, "The base's version fails", namedNowhereElse(review.failing_tests)),
        listed(tone, 'No longer run', namedNowhereElse(review.not_run)),
        review.accepted
            ? line('good', `Accepted${by}, and judged as submitted`)
            : line(tone, `Only a person can tell whether this is intended. If it is, accept \`${review.digest}\`.`),
    ];
}
function describeResult({ kind, passed, timed_out, exit_code }) {
    if (passed)
        return 'passed';
    if (timed_out)
        return 'timed out';
    if (kind !== 'command')
        return 'did not pass';
    if (exit_code === 0)
        return 'missed its expected result';
    return exit_code === null ? 'failed' : `failed (exit ${exit_code})`;
}
function describeCheck(check, receipt) {
    const result = describeResult(check);
    return [
        check.kind === 'command'
            ? `${result} ${describeStage(check, receipt)}`
            : `${INSPECTIONS[check.kind].toLowerCase()} ${result}`,
        check.cached ? 'from an earlier run' : (0,wording/* formatDuration */.a3)(check.duration_ms),
        ...(check.attempts > 1 ? [(0,core_text/* plural */.LS)(check.attempts, 'attempt')] : []),
        ...(check.network ? ['network open'] : []),
        ...check.writes.map((folder) => `writes ${folder}`),
    ].join(' · ');
}
function outputBlocks(receipt) {
    const deciding = runsToShow(receipt);
    const opened = deciding.filter(({ passed }) => !passed).slice(0, MOST_OPEN);
    return [...receipt.setup, ...receipt.checks].map((check) => {
        const tone = check.passed ? 'good' : objectionTone(receipt);
        return {
            kind: 'output',
            // A red base or canary says nothing against the change.
            tone: deciding.includes(check) ? tone : 'plain',
            title: check.name,
            note: describeCheck(check, receipt),
            command: check.kind === 'command' ? `$ ${check.command}` : check.command,
            text: withoutColour(check.output_tail),
            isOpen: opened.includes(check),
        };
    });
}
function findingSections(receipt) {
    const { verdict, reasons, notes, hints, skipped_checks } = receipt;
    return [
        ...section('Claim', claimBlocks(receipt)),
        ...section((0,wording/* headline */.Pl)(receipt) === verdict ? 'Reasons' : `Reasons (until accepted, it is ${verdict})`, reasons.map(({ message, details }) => line(objectionTone(receipt), message, details))),
        ...section('Test edits', editBlocks(receipt)),
        ...section('Tests', testBlocks(receipt)),
        ...section('Hints', hints.map((hint) => line('doubt', hint.message, [`${hint.path}:${hint.line}`]))),
        ...section('Notes', notes.map(({ message, details }) => line('plain', message, details))),
        ...section('Checks and output', [
            ...outputBlocks(receipt),
            listed('plain', 'Skipped, as no changed file matches `when`', skipped_checks),
        ]),
    ];
}

;// CONCATENATED MODULE: ./src/render/page/entry.ts






const LINE_LIMIT = 160;
const EDITED_FILE_LIMIT = 100_000;
function brief(text) {
    const start = text.trimStart().slice(0, 4 * LINE_LIMIT);
    // A slice would keep the whole text in memory; the join makes a copy.
    return (0,core_text/* truncate */.xv)(start.trimEnd().split(/\s+/).join(' '), LINE_LIMIT);
}
function timeOf(text) {
    const time = Date.parse(text ?? '');
    return Number.isNaN(time) ? null : time;
}
function subtitleOf({ reasons, tests, review, hints }) {
    if (reasons[0])
        return reasons[0].message;
    return [
        tests ? `tests: ${(0,wording/* describeCounts */.wv)(tests)}` : 'the checks passed',
        ...(review?.accepted ? ['edits accepted'] : []),
        ...(hints.length > 0 ? [(0,core_text/* plural */.LS)(hints.length, 'hint')] : []),
    ].join(' · ');
}
function searchableParts(block) {
    if (block.kind === 'line')
        return [block.text, ...(block.items ?? [])];
    if (block.kind === 'quote')
        return [block.text];
    return block.kind === 'facts' ? [] : [block.title];
}
function intactEntry(opened, showArgument) {
    const { id, seal, created_at, claim, agent, cost, tests, repo } = opened.receipt;
    const findings = findingSections(opened.receipt);
    const revisions = [repo.base_ref, repo.base, repo.head, repo.pull_request_head, repo.tree];
    const words = findings.flatMap(({ blocks }) => blocks.flatMap(searchableParts));
    return {
        run: {
            id,
            outcome: (0,wording/* headline */.Pl)(opened.receipt),
            time: timeOf(created_at),
            title: brief(claim.text ?? '') || 'No claim',
            subtitle: brief(subtitleOf(opened.receipt)),
            claim: claim.status,
            agent: brief(agent.name ?? '') || null,
            model: brief(agent.model ?? '') || null,
            cost: cost && {
                usd: Math.max(0, cost.usd - (cost.earlier_usd ?? 0)),
                isEstimate: cost.source === 'estimated',
            },
            fixed: tests?.counts.fixed ?? 0,
            broken: tests?.counts.broken ?? 0,
        },
        details: { findings, context: contextSections(opened, showArgument) },
        searchText: [seal, ...revisions, ...words].join('\n'),
    };
}
// An edited file may hold anything in any field.
const textOrNull = schemas/* string */.YjP().nullable().catch(null);
const editedFields = schemas/* object */.Ikc({
    created_at: textOrNull,
    verdict: textOrNull,
    claim: schemas/* object */.Ikc({ text: textOrNull }).catch({ text: null }),
    agent: schemas/* object */.Ikc({ name: textOrNull }).catch({ name: null }),
});
/** Nothing in it is laid out as evidence, or counted for an agent. */
function editedEntry(name, problem, json) {
    const { created_at, verdict, claim, agent } = editedFields.parse(JSON.parse(json));
    const says = { verdict: brief(verdict ?? ''), agent: brief(agent.name ?? '') };
    const claimed = brief(claim.text ?? '');
    const file = {
        kind: 'message',
        tone: 'plain',
        title: name,
        note: 'the file as it is now',
        text: (0,core_text/* truncate */.xv)(json, EDITED_FILE_LIMIT),
        isOpen: false,
    };
    return {
        run: {
            id: name,
            outcome: 'edited',
            time: timeOf(created_at),
            title: name,
            subtitle: 'Edited after it was sealed. Do not trust it.',
            claim: 'none',
            agent: null,
            model: null,
            cost: null,
            fixed: 0,
            broken: 0,
        },
        details: {
            findings: [
                ...section('Seal', [line('bad', problem)]),
                ...section('What the file says, unproven', [
                    facts([
                        ['Verdict', says.verdict],
                        ['Agent', says.agent],
                        ['Claim', claimed],
                    ]),
                    file,
                ]),
            ],
            context: [],
        },
        searchText: [says.agent, claimed].join('\n'),
    };
}

// EXTERNAL MODULE: external "node:zlib"
var external_node_zlib_ = __webpack_require__(8522);
;// CONCATENATED MODULE: ./src/render/page/packs.ts


const PACK_SIZE = 25;
// A large chunk lets zlib finish a pack on its own thread, while this one reads more receipts.
const OPTIONS = { level: external_node_zlib_.constants.Z_BEST_SPEED, chunkSize: 512 * 1024 };
/**
 * Values as base64 of gzipped JSON, in blocks that the page unpacks only when it needs them. So
 * neither a browser nor this process holds more than a few receipts in full.
 */
class Packs {
    #name;
    #blocks = [];
    #pending = [];
    #packing;
    #size = 0;
    constructor(name) {
        this.#name = name;
    }
    /** The bytes of the page that finished packs take. */
    get size() {
        return this.#size;
    }
    async add(value) {
        if (this.#pending.push(value) === PACK_SIZE)
            await this.#startPack();
    }
    async finish() {
        if (this.#pending.length > 0)
            await this.#startPack();
        await this.#finishPack();
        return this.#blocks;
    }
    async #startPack() {
        await this.#finishPack();
        this.#packing = (0,external_node_util_.promisify)(external_node_zlib_.gzip)(JSON.stringify(this.#pending.splice(0)), OPTIONS);
    }
    async #finishPack() {
        if (!this.#packing)
            return;
        const packed = (await this.#packing).toString('base64');
        const id = `${this.#name}-${this.#blocks.length}`;
        this.#blocks.push(`<script type="text/plain" id="${id}">${packed}</script>`);
        this.#size += packed.length;
        this.#packing = undefined;
    }
}

;// CONCATENATED MODULE: ./src/render/page/shorten.ts


const TEXT_LIMIT = 500;
const SEARCH_LIMIT = 2000;
const shorten_MOST_ITEMS = 5;
const MOST_BLOCKS = 10;
const LEFT_OUT = '(left out of this page)';
function shortenBlock(block) {
    switch (block.kind) {
        case 'facts':
            return block;
        case 'quote':
            return { ...block, text: (0,core_text/* truncate */.xv)(block.text, TEXT_LIMIT) };
        case 'line': {
            const all = block.items ?? [];
            const items = all.slice(0, shorten_MOST_ITEMS).map((item) => (0,core_text/* truncate */.xv)(item, TEXT_LIMIT));
            return line(block.tone, block.text, all.length > shorten_MOST_ITEMS ? [...items, '…'] : items);
        }
        default:
            return { ...block, text: LEFT_OUT, isOpen: false };
    }
}
/** For runs past the page's room. They still count in full in the chart and the records. */
function shorten({ run, details, searchText }, showArgument) {
    const notice = line('plain', 'To keep the page small, this older run has no output or diffs here, and its lists are cut.', run.outcome === 'edited' ? [] : [`countercheck show --json ${showArgument}`]);
    const findings = details.findings.map(({ title, blocks }) => ({
        title,
        blocks: blocks.slice(0, MOST_BLOCKS).map(shortenBlock),
    }));
    return {
        run,
        details: { ...details, findings: [...findings, ...section('Shortened', [notice])] },
        searchText: searchText.slice(0, SEARCH_LIMIT),
    };
}

;// CONCATENATED MODULE: ./src/render/page/page.ts





const ROOM_BYTES = 24 * 1024 * 1024;
/** `files` is read once, a file at a time. The first ones get the room, so give the newest first. */
async function renderPage(files, options) {
    const runs = [];
    const unreadable = [];
    const [details, searchTexts] = [new Packs('details'), new Packs('search')];
    const seals = new Set();
    let shortened = 0;
    for (const file of files) {
        if (file.state === 'unreadable') {
            unreadable.push({ name: file.name, problem: file.problem });
            continue;
        }
        if (file.state === 'intact') {
            // A copy under another name is the same run.
            if (seals.has(file.receipt.seal))
                continue;
            seals.add(file.receipt.seal);
        }
        const showArgument = options.showArgument(file.name);
        let entry = file.state === 'intact'
            ? intactEntry(file, showArgument)
            : editedEntry(file.name, file.problem, file.json);
        if (details.size + searchTexts.size > ROOM_BYTES) {
            entry = shorten(entry, showArgument);
            shortened++;
        }
        runs.push({ ...entry.run, slot: runs.length });
        await details.add(entry.details);
        await searchTexts.add(entry.searchText);
    }
    const index = {
        project: options.project,
        writtenAt: Date.now(),
        version: version/* VERSION */.x,
        packSize: PACK_SIZE,
        runs: runs.sort((a, b) => (b.time ?? 0) - (a.time ?? 0)),
        unreadable,
    };
    const packs = [...(await details.finish()), ...(await searchTexts.finish())];
    return { html: writeDocument(index, packs), index, shortened };
}


/***/ })

};
