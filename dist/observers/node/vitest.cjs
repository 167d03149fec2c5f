"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.watchVitest = watchVitest;
const intercept_cjs_1 = require("./intercept.cjs");
const observation_cjs_1 = require("./observation.cjs");
const LAUNCHER = /\/vitest\/(vitest\.mjs|dist\/cli\.js)$/;
const RUNS_NOTHING = /^--(merge-?reports|clear-?cache|list-?tags)\b/i;
const OTHER_COMMANDS = ['list', 'bench', 'init'];
/** Reads Vitest's own state at the moment when it tells its reporters that the run is over. */
function watchVitest(entry) {
    if (!LAUNCHER.test(entry) || OTHER_COMMANDS.includes(process.argv[2] ?? ''))
        return;
    if (process.argv.some((word) => RUNS_NOTHING.test(word)))
        return;
    // Its logger is handed the instance before any configuration loads.
    (0, intercept_cjs_1.onAssignment)(Object.prototype, 'ctx', (logger, value) => {
        if (!(value instanceof Object && 'runFiles' in value && 'report' in value))
            return false;
        const observation = observation_cjs_1.Observation.claim('vitest');
        if (observation)
            observe(observation, value, logger);
        return true;
    });
}
function observe(observation, vitest, logger) {
    observation.expectRun();
    // Older versions then exit without a word to their reporters.
    (0, intercept_cjs_1.beforeCall)(logger, 'printNoTestFound', () => {
        observation.end();
    });
    (0, intercept_cjs_1.beforeCall)(vitest, 'runFiles', (_, args) => {
        observation.start();
        const { config } = vitest;
        const focus = config.coverage?.enabled || config.shard ? null : observation.focusFiles();
        if (!focus)
            return;
        args[0] = args[0].filter((file) => focus.has(file.moduleId ?? file[1] ?? ''));
        if (args[0].length === 0)
            config.passWithNoTests = true;
        const pattern = observation.focusPattern();
        if (pattern && vitest.configOverride)
            vitest.configOverride.testNamePattern = new RegExp(pattern);
    });
    const undo = (0, intercept_cjs_1.beforeCall)(vitest, 'report', (_, [event]) => {
        if (event !== 'onTestRunEnd' && event !== 'onFinished')
            return;
        undo();
        record(observation, vitest);
    });
}
function* walk(task, place) {
    yield [task, place];
    for (const child of task.tasks ?? []) {
        yield* walk(child, { file: place.file, titles: [...place.titles, child.name] });
    }
}
function record(observation, { config, state }) {
    const all = state
        .getFiles()
        .flatMap((file) => [...walk(file, { file: file.filepath, titles: [] })]);
    const failures = all.filter(([task]) => !task.tasks && task.result?.state === 'fail').length;
    const bailed = failures >= (config.bail || Infinity);
    for (const [task, place] of all) {
        const outcome = task.result?.state ?? task.mode;
        const thrown = task.result?.errors?.[0];
        if (task.tasks) {
            if (outcome === 'fail' && thrown)
                observation.error(place, thrown);
        }
        else if (outcome === 'fail') {
            observation.test(place, 'failed', thrown);
        }
        else if (outcome === 'pass') {
            observation.test(place, task.fails ? 'skipped' : 'passed');
        }
        else if ((outcome === 'skip' || outcome === 'todo') && !bailed) {
            // After a bail, the tests that were never reached are marked as skipped too.
            observation.test(place, 'skipped');
        }
    }
    for (const error of config.dangerouslyIgnoreUnhandledErrors ? [] : state.getUnhandledErrors()) {
        observation.error({ file: undefined, titles: ['Unhandled error'] }, error);
    }
    observation.end(bailed);
}
