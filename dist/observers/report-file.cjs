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
exports.ReportFile = void 0;
exports.takeSettings = takeSettings;
const node_fs_1 = require("node:fs");
const path = __importStar(require("node:path"));
const MESSAGE_LIMIT = 500;
const BUFFER_LIMIT = 65536;
/** Null when this process is not to be observed. Its own children then never are. */
function takeSettings() {
    const reports = process.env.COUNTERCHECK_REPORTS;
    if (!reports)
        return null;
    delete process.env.COUNTERCHECK_REPORTS;
    try {
        const stored = (0, node_fs_1.readFileSync)(path.join(reports, 'settings.json'), 'utf8');
        return { ...JSON.parse(stored), reports };
    }
    catch {
        return null;
    }
}
/** The report of one start of a runner. */
class ReportFile {
    constructor(settings, runner) {
        this.pending = '';
        this.tests = 0;
        const name = `${Date.now()}-${Math.random().toString(36).slice(2)}.jsonl`;
        this.file = path.join(settings.reports, name);
        this.write({ event: 'start', runner });
        this.flush();
    }
    test(test) {
        this.tests++;
        this.write({ event: 'test', ...test, message: test.message?.slice(0, MESSAGE_LIMIT) });
    }
    error(error) {
        this.write({ event: 'error', ...error, message: error.message?.slice(0, MESSAGE_LIMIT) });
    }
    end(stoppedEarly = false) {
        this.write({ event: 'end', tests: this.tests, stoppedEarly });
        this.flush();
    }
    flush() {
        try {
            (0, node_fs_1.appendFileSync)(this.file, this.pending);
        }
        catch {
            // The report is then cut off, which is noticed. The tests' own result must not change.
        }
        this.pending = '';
    }
    write(event) {
        this.pending += `${JSON.stringify(event)}\n`;
        if (this.pending.length > BUFFER_LIMIT)
            this.flush();
    }
}
exports.ReportFile = ReportFile;
