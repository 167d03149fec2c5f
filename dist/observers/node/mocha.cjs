"use strict";
var __createBinding = (this && this.__createBinding) || (Object.create ? (function(o, m, k, k2) {
    if (k2 === undefined) k2 = k;
    var desc = Object.getOwnPropertyDescriptor(m, k);
    if (!desc || ("get" in desc ? !m.__esModule : desc.writable || desc.configurable)) {
      desc = { enumerable: true, get: function() { return m[k]; } };
    }
    Object.defineProperty(o, k2, desc);
}) : (function(o, m, k, k2) {
    if (k2 === undefined) k2 = k;
    o[k2] = m[k];
}));
var __setModuleDefault = (this && this.__setModuleDefault) || (Object.create ? (function(o, v) {
    Object.defineProperty(o, "default", { enumerable: true, value: v });
}) : function(o, v) {
    o["default"] = v;
});
var __importStar = (this && this.__importStar) || (function () {
    var ownKeys = function(o) {
        ownKeys = Object.getOwnPropertyNames || function (o) {
            var ar = [];
            for (var k in o) if (Object.prototype.hasOwnProperty.call(o, k)) ar[ar.length] = k;
            return ar;
        };
        return ownKeys(o);
    };
    return function (mod) {
        if (mod && mod.__esModule) return mod;
        var result = {};
        if (mod != null) for (var k = ownKeys(mod), i = 0; i < k.length; i++) if (k[i] !== "default") __createBinding(result, mod, k[i]);
        __setModuleDefault(result, mod);
        return result;
    };
})();
Object.defineProperty(exports, "__esModule", { value: true });
exports.watchMocha = watchMocha;
const node_events_1 = require("node:events");
const path = __importStar(require("node:path"));
const intercept_cjs_1 = require("./intercept.cjs");
const observation_cjs_1 = require("./observation.cjs");
const LAUNCHER = /\/mocha\/(bin\/_?mocha|lib\/cli\/cli)(\.c?js)?$/;
const RUNS_NOTHING = /^(-h|-V|--help|--version|--list-(reporters|interfaces)|init)$/;
/** Listens to the first of Mocha's runners in this process. Any later one belongs to a test. */
function watchMocha(entry) {
    const isCommand = LAUNCHER.test(entry);
    if (isCommand && process.argv.some((word) => RUNS_NOTHING.test(word)))
        return;
    const command = isCommand ? claimCommand() : null;
    (0, intercept_cjs_1.onAssignment)(node_events_1.EventEmitter.prototype, '_defaultGrep', (runner) => {
        command?.stopWatchingSpawns();
        const observation = command?.observation ?? observation_cjs_1.Observation.claim('mocha');
        if (observation)
            observe(observation, runner);
        return true;
    });
}
/** Given flags for Node, the command starts itself again, and that process is the one to observe. */
function claimCommand() {
    const { COUNTERCHECK_REPORTS = '', NODE_OPTIONS = '' } = process.env;
    const observation = observation_cjs_1.Observation.claim('mocha');
    if (!observation)
        return null;
    let handedOver = false;
    observation.expectRun(() => !handedOver);
    const stopWatchingSpawns = (0, intercept_cjs_1.beforeSpawn)((options) => {
        if (!options.args.some((word) => word.includes('/lib/cli/') && LAUNCHER.test(word)))
            return;
        handedOver = true;
        options.envPairs = [
            ...options.envPairs.filter((pair) => !pair.startsWith('NODE_OPTIONS=')),
            `NODE_OPTIONS=${NODE_OPTIONS}`,
            `COUNTERCHECK_REPORTS=${COUNTERCHECK_REPORTS}`,
        ];
    });
    return { observation, stopWatchingSpawns };
}
function observe(observation, runner) {
    const on = (event, listener) => {
        runner.on(event, (test, thrown) => {
            (0, observation_cjs_1.quietly)(() => {
                listener(test, thrown);
            });
        });
    };
    observation.start();
    on('start', () => {
        const focus = observation.focusFiles();
        if (focus)
            narrow(runner.suite, focus, new RegExp(observation.focusPattern() ?? ''));
    });
    on('pass', (test) => {
        observation.test(placeOf(test), runner._opts?.dryRun ? 'skipped' : 'passed');
    });
    on('pending', (test) => {
        observation.test(placeOf(test), 'skipped');
    });
    on('fail', (test, thrown) => {
        if (test.type === 'test')
            observation.test(placeOf(test), 'failed', thrown);
        else
            observation.error(placeOf(test), thrown);
    });
    on('end', () => {
        observation.end(runner.failures > 0 && runner.suite.bail());
    });
}
function narrow(suite, files, titles) {
    suite.tests = suite.tests.filter(({ file, title }) => (!file || files.has(path.resolve(file))) && titles.test(title));
    for (const child of suite.suites)
        narrow(child, files, titles);
}
function placeOf(test) {
    const file = test.file ?? test.parent?.file;
    return {
        file: file && path.resolve(file),
        titles: (0, observation_cjs_1.quietly)(() => test.titlePath()) ?? [test.title],
    };
}
