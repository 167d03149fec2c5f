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
exports.Transcript = void 0;
const path = __importStar(require("node:path"));
const relay_cjs_1 = require("../relay.cjs");
const libtest_cjs_1 = require("./libtest.cjs");
const targets_cjs_1 = require("./targets.cjs");
/** What one `cargo test` built, started and printed. Lines come without colours or endings. */
class Transcript {
    /** `isOrdered`: stdout and stderr come down one pipe. */
    constructor(isOrdered) {
        this.binaries = [];
        this.started = [];
        this.crashed = new Set();
        /** The crates whose doctests were started. */
        this.documented = new Set();
        this.libtest = new libtest_cjs_1.LibtestReader();
        this.isBuilt = false;
        this.error = null;
        this.announcements = [];
        this.startedLast = new Map();
        this.isOrdered = isOrdered;
    }
    /** Returns whether the line was one of cargo's JSON messages. */
    readMessage(line) {
        if (this.isBuilt || !line.startsWith('{"reason":'))
            return false;
        const message = (0, relay_cjs_1.attempt)(() => JSON.parse(line));
        if (message?.reason === 'build-finished')
            this.isBuilt = true;
        if (message?.executable && message.profile?.test)
            this.binaries.push(message);
        for (const text of message?.message?.rendered?.split('\n') ?? [])
            this.readStatus(text);
        return message !== null;
    }
    readTests(line) {
        const { blocks } = this.libtest;
        const count = blocks.length;
        this.libtest.line(line);
        const begun = blocks[count];
        if (begun)
            this.startedLast.set(begun, this.announcements[this.announcements.length - 1]);
    }
    /** A line of cargo's stderr. */
    readStatus(line) {
        const crate = /^ {3}Doc-tests (\S+)$/.exec(line)?.[1];
        if (crate)
            this.documented.add(crate);
        if (crate || line.startsWith('     Running ')) {
            this.announcements.push(line);
            if (this.isOrdered && (crate || this.named(line)))
                this.libtest.reset();
        }
        const failed = /^ *process didn't exit successfully: /.test(line) && this.named(line);
        if (failed)
            this.crashed.add(failed);
        const [, file, number] = /^ *--> (.+):(\d+):\d+$/.exec(line) ?? [];
        if (/^(\S+: )?error(\[\w+\])?: /.test(line))
            this.error ?? (this.error = { message: line });
        else if (file && this.error && !this.error.file) {
            Object.assign(this.error, { file, line: Number(number) });
        }
    }
    /** Each block with the binary that printed it; doctests have none. Fills `started`. */
    attribute() {
        const named = this.announcements.map((line) => this.named(line));
        this.started.push(...new Set(named.filter((binary) => binary !== undefined)));
        const owners = new Map();
        const queue = [...this.started];
        const { blocks } = this.libtest;
        const firstDoc = blocks.findIndex(({ seen }) => libtest_cjs_1.DOCTEST.test([...seen.keys()][0] ?? ''));
        const docBlocks = Math.max(this.documented.size, firstDoc < 0 ? 0 : blocks.length - firstDoc);
        let silent = queue.length + docBlocks - blocks.length;
        for (const block of blocks) {
            const latest = this.named(this.startedLast.get(block) ?? '');
            if (this.isOrdered) {
                owners.set(block, latest);
                continue;
            }
            // Two pipes can be read out of step, but libtest prints exactly one block for a binary.
            while (silent > 0 && queue[0] && (0, targets_cjs_1.hasOwnHarness)(queue[0])) {
                if (queue[0] === latest && queue.filter(targets_cjs_1.hasOwnHarness).length > silent)
                    break;
                queue.shift();
                silent--;
            }
            owners.set(block, queue.shift());
        }
        return owners;
    }
    named(line) {
        return this.binaries.find(({ executable }) => line.includes(path.basename(executable)));
    }
}
exports.Transcript = Transcript;
