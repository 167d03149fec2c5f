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
exports.Observation = exports.PRELOAD = void 0;
exports.quietly = quietly;
const path = __importStar(require("node:path"));
const node_util_1 = require("node:util");
const report_file_cjs_1 = require("../report-file.cjs");
exports.PRELOAD = path.join(__dirname, 'preload.cjs');
const PRELOAD_OPTION = / ?--require "[^"]*\/node\/preload\.cjs"/;
const STACK_LIMIT = 20000;
/** A fault in an observer must never reach the runner. */
function quietly(action) {
    try {
        return action();
    }
    catch {
        return undefined;
    }
}
/** One start of a runner. */
class Observation {
    constructor(settings, runner) {
        this.ended = false;
        this.settings = settings;
        this.runner = runner;
    }
    /** Null if another runner has this process. Tests get an environment without the observers. */
    static claim(runner) {
        const settings = (0, report_file_cjs_1.takeSettings)();
        if (!settings)
            return null;
        const { env } = process;
        const options = env.NODE_OPTIONS?.replace(PRELOAD_OPTION, '').trim();
        if (options)
            env.NODE_OPTIONS = options;
        else
            delete env.NODE_OPTIONS;
        const folders = env.PATH?.split(':').filter((folder) => folder !== env.COUNTERCHECK_SHIMS);
        if (folders)
            env.PATH = folders.join(':');
        return new Observation(settings, runner);
    }
    start() {
        if (!this.file) {
            const file = (this.file = new report_file_cjs_1.ReportFile(this.settings, this.runner));
            process.on('exit', () => {
                if (!this.ended)
                    file.flush();
            });
        }
        return this.file;
    }
    /** Leaves a report even if the process exits while it loads its configuration or its tests. */
    expectRun(isStillExpected = () => true) {
        process.on('exit', (code) => {
            if (this.file || !isStillExpected())
                return;
            this.start();
            if (code === 0)
                return;
            this.error({ file: undefined, titles: [] }, { message: 'It stopped before any test ran.' });
            this.end(true);
        });
    }
    test(place, outcome, thrown) {
        if (this.ended)
            return;
        this.start().test({ ...this.describe(place, outcome === 'failed' ? thrown : {}), outcome });
    }
    error(place, thrown) {
        if (!this.ended)
            this.start().error(this.describe(place, thrown));
    }
    end(stoppedEarly = false) {
        if (!this.ended)
            this.start().end(stoppedEarly);
        this.ended = true;
    }
    /** The absolute files to narrow to. Null under a coverage tool, whose thresholds would fail. */
    focusFiles() {
        const { focus, root } = this.settings;
        if (focus?.runner !== this.runner)
            return null;
        if (process.env.NODE_V8_COVERAGE || process.env.NYC_CONFIG)
            return null;
        return new Set(focus.files.map((file) => path.join(root, file)));
    }
    /** Within the focus files, a pattern for the titles to run. Null for all of them. */
    focusPattern(titlesOf = (titles) => titles.slice(-1)) {
        const { focus } = this.settings;
        if (!focus || focus.wholeFiles)
            return null;
        const titles = focus.tests.flatMap((id) => titlesOf(id.split(' > ').slice(1)));
        return [...focus.words, ...titles]
            .map((text) => text.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&'))
            .join('|');
    }
    describe(place, thrown) {
        const file = place.file && path.relative(this.settings.root, place.file);
        const id = [...(file ? [file] : []), ...place.titles].join(' > ') || this.runner;
        const message = plainText(thrown?.message)?.split(/\n\s+at /, 1)[0];
        return { id, file, line: lineIn(plainText(thrown?.stack), file), message: message?.trim() };
    }
}
exports.Observation = Observation;
function plainText(value) {
    if (typeof value !== 'string')
        return undefined;
    return (0, node_util_1.stripVTControlCharacters)(value.slice(0, STACK_LIMIT));
}
/** Runners shorten the paths in a stack, so a frame is known by its file's name. */
function lineIn(stack, file) {
    if (!stack || !file)
        return undefined;
    const after = stack.split(`${path.basename(file)}:`, 2)[1];
    return Number.parseInt(after ?? '', 10) || undefined;
}
