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
exports.hasOwnHarness = hasOwnHarness;
exports.listTests = listTests;
exports.sourceOf = sourceOf;
exports.resolvePrinted = resolvePrinted;
const node_child_process_1 = require("node:child_process");
const node_fs_1 = require("node:fs");
const path = __importStar(require("node:path"));
const relay_cjs_1 = require("../relay.cjs");
const sources = new Map();
function read(file) {
    const source = sources.get(file) ?? (0, relay_cjs_1.attempt)(() => (0, node_fs_1.readFileSync)(file, 'utf8')) ?? '';
    sources.set(file, source);
    return source;
}
/** Whether the manifest says `harness = false` of it. */
function hasOwnHarness({ manifest_path: manifest, target }) {
    return read(manifest)
        .split(/^(?=\[)/m)
        .filter((table) => /^[ \t]*harness\s*=\s*false/m.test(table))
        .some((table) => table.startsWith('[lib]')
        ? path.basename(target.src_path) === 'lib.rs'
        : /^[ \t]*name\s*=\s*["'](.*?)["']/m.exec(table)?.[1] === target.name);
}
function listTests(binary) {
    const { status, stdout } = (0, node_child_process_1.spawnSync)(binary.executable, ['--list', '--format=terse'], {
        cwd: path.dirname(binary.manifest_path),
        encoding: 'utf8',
        timeout: 10000,
        maxBuffer: 1 << 28,
    });
    const names = status === 0 ? stdout.match(/^.+(?=: (test|bench|benchmark)$)/gm) : null;
    return names && new Set(names);
}
const modules = new Map();
/** Follows `mod` declarations from the crate's root down a test's path. */
function sourceOf(binary, test) {
    let file = binary.target.src_path;
    let folder = path.dirname(file);
    for (const name of test.split('::').slice(0, -1)) {
        const module = name.replace(/^r#/, '');
        const key = `${file}\0${folder}\0${module}`;
        if (!modules.has(key))
            modules.set(key, moduleFile(file, folder, module));
        const found = modules.get(key);
        const ownsFolder = found && path.basename(found) !== `${module}.rs`;
        folder = ownsFolder ? path.dirname(found) : path.join(folder, module);
        file = found ?? file;
    }
    return file;
}
function moduleFile(parent, folder, name) {
    if (!/^[\p{L}\p{N}_]+$/u.test(name))
        return null;
    const source = read(parent);
    const declared = new RegExp(`\\bmod\\s+(?:r#)?${name}\\s*([;{])`).exec(source);
    if (declared?.[1] === '{')
        return null;
    const before = declared ? source.slice(Math.max(declared.index - 300, 0), declared.index) : '';
    const moved = /#\[path\s*=\s*"([^"]+)"\][^;{}]*$/.exec(before)?.[1];
    const candidates = moved
        ? [path.resolve(path.dirname(parent), moved)]
        : [path.join(folder, `${name}.rs`), path.join(folder, name, 'mod.rs')];
    return candidates.find((file) => (0, node_fs_1.existsSync)(file)) ?? null;
}
/** Cargo prints paths from the workspace's root, which is some folder above its packages. */
function resolvePrinted(file, folders) {
    for (const start of folders) {
        for (let folder = start; folder !== path.dirname(folder); folder = path.dirname(folder)) {
            if ((0, node_fs_1.existsSync)(path.resolve(folder, file)))
                return path.resolve(folder, file);
        }
    }
    return path.resolve(file);
}
