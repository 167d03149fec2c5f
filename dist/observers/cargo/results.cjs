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
exports.writeReport = writeReport;
const path = __importStar(require("node:path"));
const report_file_cjs_1 = require("../report-file.cjs");
const libtest_cjs_1 = require("./libtest.cjs");
const targets_cjs_1 = require("./targets.cjs");
function writeReport(transcript, settings, ending) {
    const owners = transcript.attribute();
    const { binaries, started, crashed, error } = transcript;
    // Cargo's own configuration made it quiet, so no test has a name.
    const isSilent = started.length === 0 && transcript.documented.size === 0;
    if (isSilent && owners.size > 0)
        return;
    const report = new report_file_cjs_1.ReportFile(settings, 'cargo');
    const folders = [process.cwd(), ...binaries.map((each) => path.dirname(each.manifest_path))];
    const places = new Places(settings.root, [...new Set(folders)]);
    const tests = [];
    const errors = [];
    let isWhole = true;
    for (const [block, binary] of owners) {
        const results = (0, libtest_cjs_1.settle)(block, () => (binary ? (0, targets_cjs_1.listTests)(binary) : null));
        for (const result of results ?? [])
            tests.push(places.describe(result, binary));
        if (results && block.counts)
            continue;
        isWhole = false;
        if (binary && crashed.has(binary)) {
            errors.push({
                id: places.idOf(binary),
                message: 'The test binary ended before its summary.',
            });
        }
    }
    // A binary with a harness of its own is one test, judged by its exit code.
    const reporting = new Set(owners.values());
    for (const binary of started.filter((each) => !reporting.has(each) && (0, targets_cjs_1.hasOwnHarness)(each))) {
        tests.push({ id: places.idOf(binary), outcome: crashed.has(binary) ? 'failed' : 'passed' });
    }
    const isExplained = errors.length > 0 || tests.some(({ outcome }) => outcome === 'failed');
    if (!ending.succeeded && !isExplained) {
        const file = error?.file && places.printed(error.file);
        errors.push({ ...error, id: file ?? 'cargo test', file });
    }
    for (const test of tests)
        report.test(test);
    if (!ending.succeeded)
        for (const failure of errors)
            report.error(failure);
    if (ending.succeeded && !isWhole)
        report.flush();
    else
        report.end(!ending.succeeded && (!isWhole || hasUnstarted(transcript, ending)));
}
function hasUnstarted({ binaries, started, documented }, ending) {
    if (started.length === 0 || started.length < binaries.length)
        return true;
    const libraries = binaries.filter(({ target }) => target.doctest);
    return ending.failsFast && libraries.some(({ target }) => !documented.has(target.name));
}
/** Gives tests their ids and files, relative to the repository's root. */
class Places {
    constructor(root, folders) {
        this.root = root;
        this.folders = folders;
    }
    idOf(binary) {
        return path.relative(this.root, binary.target.src_path);
    }
    printed(file) {
        return path.relative(this.root, (0, targets_cjs_1.resolvePrinted)(file, this.folders));
    }
    describe({ name, outcome, detail }, binary) {
        const [, documented, item = '', docLine] = libtest_cjs_1.DOCTEST.exec(name) ?? [];
        const panic = outcome === 'failed' ? findPanic(detail) : null;
        if (documented) {
            const file = this.printed(documented);
            const id = `${file} - ${item && `${item} `}(doctest)`;
            return { id, outcome, file, ...(panic && { line: Number(docLine), message: panic.message }) };
        }
        if (!binary)
            return { id: name, outcome, message: panic?.message };
        const file = path.relative(this.root, (0, targets_cjs_1.sourceOf)(binary, name));
        const line = panic?.file && this.printed(panic.file) === file ? panic.line : undefined;
        return { id: `${this.idOf(binary)}::${name}`, outcome, file, line, message: panic?.message };
    }
}
function findPanic(detail) {
    const start = detail.findIndex((line) => /^thread '.* panicked at /.test(line));
    const [, file, line] = / (\S+):(\d+):\d+:?$/.exec(detail[start] ?? '') ?? [];
    const after = detail.slice(start + 1).filter((text) => text && !/RUST_BACKTRACE/.test(text));
    const end = after.indexOf('stack backtrace:');
    const lines = after.slice(0, end < 0 ? 3 : Math.min(end, 3));
    return { file, line: Number(line), message: lines.map((text) => text.trim()).join('\n') };
}
