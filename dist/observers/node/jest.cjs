"use strict";
var __importDefault = (this && this.__importDefault) || function (mod) {
    return (mod && mod.__esModule) ? mod : { "default": mod };
};
Object.defineProperty(exports, "__esModule", { value: true });
exports.watchJest = watchJest;
const node_module_1 = __importDefault(require("node:module"));
const intercept_cjs_1 = require("./intercept.cjs");
const observation_cjs_1 = require("./observation.cjs");
// Jest's own command, and the programs that are known to run it in their own process.
const LAUNCHER = /\/(jest[^/]*|scripts\/test\.[cm]?js|(vue-cli-service|ng|nx|run-executor)\.js)$/;
const CORE = /\/@jest\/core\/build\/(index|jest)\.js$/;
const RUNS_NOTHING = /^(-h|-v|--(help|version|init|(list|collect)-?tests|show-?config|clear-?cache))(=true)?$/i;
/** Adds a reporter to Jest's scheduler, beside whichever the project chose. */
function watchJest(entry) {
    if (!LAUNCHER.test(entry) || process.argv.some((word) => RUNS_NOTHING.test(word)))
        return;
    const modules = node_module_1.default.prototype;
    const { load } = modules;
    modules.load = function loadAndLook(file) {
        const loaded = load.call(this, file);
        if (CORE.test(file)) {
            if (modules.load === loadAndLook)
                modules.load = load;
            observe(this.exports).catch(() => undefined);
        }
        return loaded;
    };
}
async function observe(core) {
    if (!core.createTestScheduler)
        return;
    const observation = observation_cjs_1.Observation.claim('jest');
    if (!observation)
        return;
    // The class is not exported, so an idle scheduler is made to reach it.
    const idle = await core.createTestScheduler({ reporters: [] }, {}, {});
    observation.expectRun();
    const schedulers = Object.getPrototypeOf(idle);
    const undo = (0, intercept_cjs_1.beforeCall)(schedulers, 'scheduleTests', (scheduler, args) => {
        undo();
        observation.start();
        const focus = scheduler._globalConfig.collectCoverage ? null : observation.focusFiles();
        if (focus)
            args[0] = args[0].filter((test) => focus.has(test.path));
        const testNamePattern = focus && observation.focusPattern();
        if (testNamePattern)
            scheduler._globalConfig = { ...scheduler._globalConfig, testNamePattern };
        scheduler.addReporter(createReporter(observation, args[0].length));
    });
}
function createReporter(observation, files) {
    let finished = 0;
    return {
        onTestResult(_, result) {
            finished++;
            (0, observation_cjs_1.quietly)(() => {
                record(observation, result);
            });
        },
        onRunComplete(_, { runExecError }) {
            if (runExecError)
                observation.error({ file: undefined, titles: [] }, runExecError);
            observation.end(finished < files);
        },
    };
}
function record(observation, result) {
    const { testFilePath: file, testExecError } = result;
    for (const test of result.testResults) {
        const place = { file, titles: [...test.ancestorTitles, test.title] };
        const stack = test.failureMessages?.[0];
        if (test.status === 'failed')
            observation.test(place, 'failed', { message: stack, stack });
        else
            observation.test(place, test.status === 'passed' && !test.failing ? 'passed' : 'skipped');
    }
    if (!testExecError)
        return;
    const message = testExecError.message || result.failureMessage;
    observation.error({ file, titles: [] }, { message, stack: testExecError.stack });
}
