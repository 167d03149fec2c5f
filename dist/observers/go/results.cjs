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
exports.reportPackage = reportPackage;
const path = __importStar(require("node:path"));
const package_run_cjs_1 = require("./package-run.cjs");
const OUTCOMES = {
    pass: 'passed',
    skip: 'skipped',
    fail: 'failed',
    run: 'failed',
    pause: 'failed',
};
/** Returns whether the package died with tests perhaps still to run. */
function reportPackage(report, finished) {
    const { name, run, files, buildError } = finished;
    const fileOf = (test) => files.get(test.name.split('/')[0] ?? '');
    const tests = run.tests.filter((test) => {
        if (test.name.startsWith('Benchmark'))
            return false;
        // It was still waiting for its turn when another test brought the package down.
        if (test.state === 'pause' && run.state !== 'pass')
            return false;
        // Up to Go 1.19, whatever a test prints in go's own format becomes an event.
        return files.size === 0 || fileOf(test) !== undefined;
    });
    for (const test of tests) {
        const outcome = OUTCOMES[test.state];
        const file = fileOf(test);
        const failure = outcome === 'failed' && explain(test, run, file);
        report.test({ id: `${name}.${test.name}`, outcome, file, ...failure });
    }
    const hasFailure = tests.some((test) => OUTCOMES[test.state] === 'failed');
    const hasFailed = run.state === 'fail';
    if (hasFailed && !hasFailure)
        report.error({ id: name, message: buildError ?? run.complaint });
    return hasFailed && (run.hasCrashed || tests.some(package_run_cjs_1.isOpen));
}
function explain(test, run, file = '') {
    const logs = test.items.filter((item) => typeof item === 'string');
    // A log and an error look alike, but a test more often ends on its error.
    const start = logs.map((line) => /^ {4}\S/.test(line)).lastIndexOf(true);
    const entry = logs.slice(Math.max(start, 0)).join('');
    const [, where = '', line, text = ''] = /^ {4}(\S+):(\d+): (.*)/s.exec(entry) ?? [];
    const unended = (0, package_run_cjs_1.isOpen)(test) ? 'The test started and never ended.' : '';
    const crash = run.hasCrashed && (unended || !entry) ? run.complaint : '';
    return {
        line: line && path.basename(where) === path.basename(file) ? Number(line) : undefined,
        message: crash || unended || text.replace(/\s+/g, ' ').trim() || undefined,
    };
}
