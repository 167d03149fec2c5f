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
exports.print = print;
exports.fromBytes = fromBytes;
exports.relay = relay;
exports.attempt = attempt;
const node_child_process_1 = require("node:child_process");
const node_fs_1 = require("node:fs");
const node_net_1 = require("node:net");
const node_os_1 = require("node:os");
const path = __importStar(require("node:path"));
const report_file_cjs_1 = require("./report-file.cjs");
const LINE_LIMIT = 1 << 20;
const DRAIN_MS = 1000;
function print(text, stream = process.stdout) {
    if (text)
        stream.write(text, 'latin1');
}
function fromBytes(text) {
    return Buffer.from(text, 'latin1').toString();
}
/** Runs the program that a stand-in names: as planned, or untouched if there is no plan. */
function relay(planner) {
    const [program = '', ...args] = process.argv.slice(2);
    const { COUNTERCHECK_NODE_OPTIONS: nodeOptions } = process.env;
    if (nodeOptions !== undefined)
        process.env.NODE_OPTIONS = nodeOptions;
    delete process.env.COUNTERCHECK_NODE_OPTIONS;
    const settings = (0, report_file_cjs_1.takeSettings)();
    const plan = settings && attempt(() => planner(program, args, settings));
    if (plan === 'nothing')
        return;
    const child = plan
        ? startPlanned(program, plan, settings.reports)
        : (0, node_child_process_1.spawn)(program, args, { stdio: 'inherit' });
    for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP', 'SIGQUIT']) {
        process.on(signal, () => child.kill(signal));
    }
    child.on('error', (error) => {
        print(`${error.message}\n`, process.stderr);
        process.exitCode = 126;
    });
    child.on('exit', (code, signal) => {
        process.exitCode = code ?? 128 + node_os_1.constants.signals[signal ?? 'SIGKILL'];
    });
}
function startPlanned(program, plan, folder) {
    const pipes = [openPipe(folder), plan.stderr && openPipe(folder)];
    const [out = 'pipe', err = 'pipe'] = pipes.map((pipe) => pipe?.writeEnd);
    const child = plan.stderr
        ? (0, node_child_process_1.spawn)(program, plan.args, { stdio: ['inherit', out, err] })
        : (0, node_child_process_1.spawn)('/bin/sh', ['-c', 'exec "$@" 2>&1', 'sh', program, ...plan.args], {
            stdio: ['inherit', out, 'inherit'],
        });
    for (const pipe of pipes)
        if (pipe)
            (0, node_fs_1.closeSync)(pipe.writeEnd);
    const stdout = pipes[0]?.stream ?? child.stdout;
    const stderr = pipes[1]?.stream ?? child.stderr;
    const flushes = [readLines(stdout, plan.stdout), readLines(stderr, plan.stderr)];
    process.stdout.on('error', () => stdout?.destroy());
    process.stderr.on('error', () => stderr?.destroy());
    // A server that a test left running holds the pipes open.
    const letGo = () => {
        stdout?.destroy();
        stderr?.destroy();
    };
    child.on('exit', () => setTimeout(() => setImmediate(letGo), DRAIN_MS).unref());
    process.once('beforeExit', () => {
        for (const flush of flushes)
            flush();
        attempt(() => {
            plan.finish(child.exitCode === 0);
        });
    });
    return child;
}
/** Node's own pipes are sockets, and on Linux a test could not open one as /dev/stdout. */
function openPipe(folder) {
    if (process.platform !== 'linux')
        return null;
    const file = path.join(folder, `pipe-${Math.random().toString(36).slice(2)}`);
    return attempt(() => {
        (0, node_child_process_1.execFileSync)('mkfifo', [file], { stdio: 'ignore' });
        const fd = (0, node_fs_1.openSync)(file, node_fs_1.constants.O_RDONLY | node_fs_1.constants.O_NONBLOCK);
        const writeEnd = (0, node_fs_1.openSync)(file, node_fs_1.constants.O_WRONLY);
        (0, node_fs_1.unlinkSync)(file);
        return { stream: new node_net_1.Socket({ fd, readable: true, writable: false }), writeEnd };
    });
}
function readLines(stream, reader) {
    let rest = '';
    const flush = () => {
        attempt(() => rest && reader?.line(rest));
        rest = '';
    };
    stream?.setEncoding('latin1').on('data', (chunk) => {
        for (const piece of chunk.split(/(?<=\n)/)) {
            rest += piece;
            if (piece.endsWith('\n') || rest.length > LINE_LIMIT)
                flush();
        }
        if (rest && reader?.partial?.(rest))
            rest = '';
    });
    return flush;
}
/** A fault in observing must not become the tests' result. */
function attempt(action) {
    try {
        return action();
    }
    catch {
        return null;
    }
}
