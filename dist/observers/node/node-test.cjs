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
exports.watchNodeTest = watchNodeTest;
const node_fs_1 = require("node:fs");
const path = __importStar(require("node:path"));
const node_stream_1 = require("node:stream");
const node_url_1 = require("node:url");
const intercept_cjs_1 = require("./intercept.cjs");
const observation_cjs_1 = require("./observation.cjs");
/** Listens to the stream that feeds Node's reporters, so that the choice of them is untouched. */
function watchNodeTest(entry) {
    // The process that runs this file for `node --test` reports its tests.
    if (process.env.NODE_TEST_CONTEXT)
        return;
    if (process.execArgv.includes('--test')) {
        observe(undefined);
        return;
    }
    // A file that is run directly shows itself when its first test makes Node wait for the exit.
    process.on('newListener', function onListener(event) {
        if (event !== 'beforeExit')
            return;
        const { moduleLoadList } = process;
        if (!moduleLoadList?.includes('NativeModule internal/test_runner/harness'))
            return;
        process.off('newListener', onListener);
        (0, observation_cjs_1.quietly)(() => {
            observe(entry);
        });
    });
}
function observe(entry) {
    const observation = observation_cjs_1.Observation.claim('node:test');
    if (!observation)
        return;
    if (entry === undefined)
        observation.expectRun();
    const run = new Run(observation, entry);
    const undo = (0, intercept_cjs_1.beforeCall)(node_stream_1.Readable.prototype, 'emit', (stream, args) => {
        if (stream.constructor.name !== 'TestsStream')
            return;
        undo();
        observation.start();
        (0, intercept_cjs_1.beforeCall)(stream, 'emit', (_, event) => {
            run.take(...event);
        });
        (0, intercept_cjs_1.beforeCall)(stream, 'push', (_, [chunk]) => {
            if (chunk === null)
                run.end();
        });
        run.take(...args);
    });
    if (entry === undefined)
        steerChildren(observation, run);
}
function steerChildren(observation, run) {
    const focus = process.execArgv.includes('--experimental-test-coverage')
        ? null
        : observation.focusFiles();
    (0, intercept_cjs_1.beforeSpawn)((options) => {
        if (!options.envPairs.includes('NODE_TEST_CONTEXT=child-v8'))
            return;
        // Newer Nodes hand their options on as flags.
        options.args = options.args.filter((argument) => argument !== `--require=${observation_cjs_1.PRELOAD}`);
        const file = path.resolve(options.args[options.args.length - 1] ?? '');
        // Tests that were compiled, or declared in an imported module, may be in any of the files.
        if (!focus || ![...focus].every((wanted) => run.files.has(wanted)))
            return;
        if (run.files.has(file) && !focus.has(file))
            options.args = [process.execPath, '-e', '0'];
        // A subtest runs only if the test around it does.
        const pattern = focus.has(file) && observation.focusPattern((titles) => titles);
        if (pattern)
            options.args.splice(1, 0, `--test-name-pattern=${pattern}`);
    });
}
class Run {
    constructor(observation, entry) {
        /** The files that Node runs, each as a test of its own. */
        this.files = new Set();
        this.ancestors = [];
        this.printedErrors = new Map();
        this.filesWithoutTests = [];
        this.sawTest = false;
        this.observation = observation;
        this.entry = entry;
    }
    take(type, data) {
        if (type === 'test:enqueue' && isWholeFile(data))
            this.files.add(path.resolve(data.name));
        if (type === 'test:start')
            this.ancestors.splice(data.nesting, Infinity, data);
        if (type === 'test:pass' || type === 'test:fail')
            this.finish(data, type === 'test:fail');
        if (type === 'test:stderr' && data.message && /^\w*Error\b/.test(data.message)) {
            this.printedErrors.set(fileOf(data), data.message);
        }
    }
    end() {
        // In a project of plain scripts with assertions, the files are the only tests there are.
        for (const file of this.sawTest ? [] : this.filesWithoutTests) {
            const source = (0, observation_cjs_1.quietly)(() => (0, node_fs_1.readFileSync)(file, 'utf8')) ?? '';
            if (/\b(assert|expect)\b/.test(source) && !/node:test|\b(test|it|describe)\(/.test(source)) {
                this.observation.test({ file, titles: [] }, 'passed');
            }
        }
        this.observation.end();
    }
    finish(data, failed) {
        const error = data.details?.error;
        const thrown = error?.cause?.message ? error.cause : error;
        if (isWholeFile(data)) {
            const file = path.resolve(data.name);
            const message = this.printedErrors.get(file) ?? thrown?.message;
            if (failed)
                this.observation.error({ file, titles: [] }, { message });
            else
                this.filesWithoutTests.push(file);
            return;
        }
        const excused = [data.skip, data.todo].some((mark) => mark !== undefined && mark !== false);
        if (data.details?.type === 'suite') {
            const ownFault = failed && !excused && error?.failureType !== 'subtestsFailed';
            if (ownFault)
                this.observation.error(this.placeOf(data), thrown);
            return;
        }
        this.sawTest = true;
        const skipped = excused || (!failed && Boolean(data.expectFailure));
        const outcome = failed ? 'failed' : 'passed';
        this.observation.test(this.placeOf(data), skipped ? 'skipped' : outcome, thrown);
    }
    placeOf(data) {
        const line = [...this.ancestors.slice(0, data.nesting), data];
        return { file: fileOf(line[0] ?? data) ?? this.entry, titles: line.map(({ name }) => name) };
    }
}
function fileOf({ file }) {
    if (!file)
        return undefined;
    return file.startsWith('file:') ? (0, node_url_1.fileURLToPath)(file) : path.resolve(file);
}
function isWholeFile(data) {
    if (data.nesting !== 0)
        return false;
    return data.file ? path.resolve(data.name) === fileOf(data) : path.isAbsolute(data.name);
}
