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
exports.askGo = askGo;
exports.listPackages = listPackages;
const node_child_process_1 = require("node:child_process");
const node_fs_1 = require("node:fs");
const path = __importStar(require("node:path"));
const relay_cjs_1 = require("../relay.cjs");
const FORMAT = '{{.ImportPath}}\t{{.Dir}}{{range .TestGoFiles}}\t{{.}}{{end}}{{range .XTestGoFiles}}\t{{.}}{{end}}';
const CHOOSE_FILES = ['C', 'tags', 'mod', 'modfile', 'overlay', 'race', 'msan', 'asan'];
const DECLARATION = /\bfunc\s+((?:Test|Example|Fuzz)[\p{L}\p{N}_]*)\s*\(/gu;
function askGo(program, args) {
    const options = { encoding: 'utf8', stdio: 'pipe', maxBuffer: 1 << 28 };
    return (0, node_child_process_1.spawnSync)(program, args, options).stdout || '';
}
function listPackages(program, command, root) {
    const flags = CHOOSE_FILES.filter((name) => command.flags.has(name)).map((name) => `-${name}=${command.flags.get(name) ?? ''}`);
    const listing = askGo(program, ['list', ...flags, '-e', '-f', FORMAT, ...command.packages]);
    const packages = new Map();
    for (const line of listing.split('\n').filter(Boolean)) {
        const [importPath = '', folder = '', ...names] = line.split('\t');
        const tests = new Map();
        for (const file of names.map((name) => path.join(folder, name))) {
            const source = (0, relay_cjs_1.attempt)(() => (0, node_fs_1.readFileSync)(file, 'utf8')) ?? '';
            for (const [, test = ''] of source.matchAll(DECLARATION)) {
                if (!tests.has(test))
                    tests.set(test, path.relative(root, file));
            }
        }
        packages.set(importPath, tests);
    }
    return packages;
}
