"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
const relay_cjs_1 = require("../relay.cjs");
const report_file_cjs_1 = require("../report-file.cjs");
const arguments_cjs_1 = require("./arguments.cjs");
const package_run_cjs_1 = require("./package-run.cjs");
const packages_cjs_1 = require("./packages.cjs");
const results_cjs_1 = require("./results.cjs");
const RUNS_NO_TESTS = ['c', 'n', 'i', 'h', 'help', 'list', 'fuzz'];
(0, relay_cjs_1.relay)((program, args, settings) => {
    const command = (0, arguments_cjs_1.parseCommand)(args, (0, packages_cjs_1.askGo)(program, ['env', 'GOFLAGS']));
    if (RUNS_NO_TESTS.some((name) => (0, arguments_cjs_1.isOn)(command, name)))
        return null;
    const packages = (0, packages_cjs_1.listPackages)(program, command, settings.root);
    if (onlyBenchmarks(command, packages))
        return null;
    // Any -count turns the result cache off.
    const added = ['-json', ...(command.flags.has('count') ? [] : ['-count=1'])];
    const chosen = settings.focus ? narrow(command, packages, settings.focus) : command.packages;
    if (!chosen)
        return 'nothing';
    // -json implies -v, and a written -v turns off the framing that keeps prints apart from results.
    const head = command.head.filter((arg) => (0, arguments_cjs_1.isOn)(command, 'json') || !/^--?v(=|$)/.test(arg));
    const planned = [...head, ...added, ...chosen, ...command.tail];
    return { args: planned, ...observe(command, packages, settings) };
});
function onlyBenchmarks(command, packages) {
    if (!(0, arguments_cjs_1.isOn)(command, 'bench'))
        return false;
    const filter = (0, relay_cjs_1.attempt)(() => new RegExp(command.flags.get('run')?.split('/')[0] ?? ''));
    const names = [...packages.values()].flatMap((tests) => [...tests.keys()]);
    return !names.some((name) => filter?.test(name) ?? true);
}
/** The flags and packages that run a canary's tests; null if this start has none of them. */
function narrow(command, packages, focus) {
    if (focus.runner !== 'go')
        return null;
    if (packages.size === 0)
        return command.packages;
    const wanted = new Set(focus.tests.map((id) => /\.((?:Test|Example|Fuzz)[^./]*)/.exec(id)?.[1]));
    const names = new Set();
    for (const [name, tests] of packages) {
        const own = [...tests].filter(([, file]) => focus.files.includes(file)).map(([test]) => test);
        if (own.length === 0)
            packages.delete(name);
        for (const test of own) {
            if (wanted.has(test) || focus.words.some((word) => test.includes(word)))
                names.add(test);
        }
    }
    if (names.size === 0)
        return null;
    const isByPath = command.packages.some((each) => !each.endsWith('.go'));
    const chosen = isByPath ? [...packages.keys()] : command.packages;
    return ['-failfast=false', `-run=^(${[...names].join('|')})$`, ...chosen];
}
function observe(command, packages, settings) {
    const report = new report_file_cjs_1.ReportFile(settings, 'go');
    const wantsJson = (0, arguments_cjs_1.isOn)(command, 'json');
    const verbose = (0, arguments_cjs_1.isOn)(command, 'v');
    const isListed = command.packages.length > 0;
    const display = { verbose, showsPassing: verbose || !isListed || (0, arguments_cjs_1.isOn)(command, 'bench') };
    const runs = new Map();
    const unprinted = new Set(packages.keys());
    const buildErrors = new Map();
    let building = '';
    const show = (text) => {
        if (text && !wantsJson)
            process.stdout.write(text);
    };
    const addEvent = (name, event) => {
        const run = runs.get(name) ?? new package_run_cjs_1.PackageRun(display);
        runs.set(name, run);
        unprinted.add(name);
        run.add(event);
        // Packages run at once, but go prints them in turn.
        for (const next of unprinted) {
            const first = runs.get(next);
            show(first?.takeOutput() ?? '');
            if (!first || first.state === 'run')
                break;
            unprinted.delete(next);
        }
    };
    const noteBuildLine = (line) => {
        const heading = /^# \[?(\S+?)(?:_test|\.test)?\]?(?:\s|$)/.exec(line)?.[1];
        if (heading)
            building = heading;
        else if (!buildErrors.has(building) && !line.startsWith('go: downloading')) {
            buildErrors.set(building, line.trim());
        }
    };
    const readStdout = (raw) => {
        const line = (0, relay_cjs_1.fromBytes)(raw);
        if (wantsJson)
            (0, relay_cjs_1.print)(raw);
        const event = line.startsWith('{') ? (0, relay_cjs_1.attempt)(() => JSON.parse(line)) : null;
        // Before Go 1.24, a failed build is a line of plain text.
        const unbuilt = /^FAIL\t(\S+) \[\w+ failed\]/.exec(line)?.[1];
        if (event?.Action === 'build-output') {
            noteBuildLine(event.Output ?? '');
            if (!wantsJson)
                process.stderr.write(event.Output ?? '');
        }
        else if (event?.Package)
            addEvent(event.Package, event);
        else if (unbuilt) {
            addEvent(unbuilt, { Action: 'output', Output: line });
            addEvent(unbuilt, { Action: 'fail' });
        }
        else if (!event?.Action && !wantsJson && line !== 'FAIL\n')
            (0, relay_cjs_1.print)(raw);
    };
    const readStderr = (raw) => {
        (0, relay_cjs_1.print)(raw, process.stderr);
        noteBuildLine((0, relay_cjs_1.fromBytes)(raw));
    };
    const finish = (succeeded) => {
        for (const name of unprinted)
            show(runs.get(name)?.takeOutput(true) ?? '');
        if (!succeeded && isListed && runs.size > 0)
            show('FAIL\n');
        const firstError = [...buildErrors.values()][0];
        const died = [...runs].map(([name, run]) => {
            const buildError = run.complaint.endsWith(' failed]')
                ? (buildErrors.get(name) ?? firstError)
                : undefined;
            const files = packages.get(name) ?? new Map();
            return (0, results_cjs_1.reportPackage)(report, { name, run, files, buildError });
        });
        if (!succeeded && runs.size === 0)
            report.error({ id: 'go test', message: firstError });
        report.end(!succeeded && ((0, arguments_cjs_1.isOn)(command, 'failfast') || died.includes(true)));
    };
    return { stdout: { line: readStdout }, stderr: { line: readStderr }, finish };
}
