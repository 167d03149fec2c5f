#!/usr/bin/env node
"use strict"; const bundleUrl = require("node:url").pathToFileURL(__filename);
"use strict";
var __create = Object.create;
var __defProp = Object.defineProperty;
var __getOwnPropDesc = Object.getOwnPropertyDescriptor;
var __getOwnPropNames = Object.getOwnPropertyNames;
var __getProtoOf = Object.getPrototypeOf;
var __hasOwnProp = Object.prototype.hasOwnProperty;
var __copyProps = (to, from, except, desc) => {
  if (from && typeof from === "object" || typeof from === "function") {
    for (let key of __getOwnPropNames(from))
      if (!__hasOwnProp.call(to, key) && key !== except)
        __defProp(to, key, { get: () => from[key], enumerable: !(desc = __getOwnPropDesc(from, key)) || desc.enumerable });
  }
  return to;
};
var __toESM = (mod, isNodeMode, target) => (target = mod != null ? __create(__getProtoOf(mod)) : {}, __copyProps(
  // If the importer is in node compatibility mode or this is not an ESM
  // file that has been converted to a CommonJS file using a Babel-
  // compatible transform (i.e. "__esModule" has not been set), then set
  // "default" to the CommonJS "module.exports" for node compatibility.
  isNodeMode || !mod || !mod.__esModule ? __defProp(target, "default", { value: mod, enumerable: true }) : target,
  mod
));

// src/cli/index.ts
var import_node_fs4 = require("node:fs");
var import_node_module = require("node:module");
var import_node_path3 = __toESM(require("node:path"), 1);
var import_node_url = require("node:url");
var import_node_vm = require("node:vm");

// src/core/digest.ts
var import_node_crypto = require("node:crypto");
function sha256(data) {
  return (0, import_node_crypto.createHash)("sha256").update(data).digest("hex");
}

// src/engine/host.ts
var import_node_os = require("node:os");
var import_node_path = __toESM(require("node:path"), 1);

// src/core/errors.ts
var CountercheckError = class extends Error {
  code;
  constructor(code, message, cause) {
    super(message, { cause });
    this.name = "CountercheckError";
    this.code = code;
  }
};

// src/engine/host.ts
var DEFAULT_CACHE_MB = 5e3;
function describeHost(env, platform = process.platform) {
  if (platform === "win32") {
    throw new CountercheckError(
      "unsupported_platform",
      "Countercheck runs on macOS and Linux. On Windows, run it inside WSL 2 (`wsl --install`), with the repository on the Linux file system."
    );
  }
  const home = env.HOME || (0, import_node_os.homedir)();
  const uid = process.getuid?.() ?? 0;
  const caches = platform === "darwin" ? import_node_path.default.join(home, "Library/Caches") : env.XDG_CACHE_HOME || import_node_path.default.join(home, ".cache");
  const cacheDir = import_node_path.default.resolve(env.COUNTERCHECK_CACHE_DIR || import_node_path.default.join(caches, "countercheck"));
  const user = env.USER || userName(uid);
  return { platform, env, home, uid, user, cacheDir, cacheLimit: cacheLimitOf(env) };
}
function cacheLimitOf({ COUNTERCHECK_CACHE_MAX_MB: given }) {
  const megabytes = given?.trim() ? Number(given) : DEFAULT_CACHE_MB;
  if (megabytes >= 0) return megabytes * 2 ** 20;
  throw new CountercheckError(
    "invalid_cache_limit",
    'COUNTERCHECK_CACHE_MAX_MB is "'.concat(given ?? "", '". Set it to a number of megabytes, such as ').concat(DEFAULT_CACHE_MB, ".")
  );
}
function userName(uid) {
  try {
    return (0, import_node_os.userInfo)().username;
  } catch {
    return String(uid);
  }
}

// src/store/cache.ts
var import_node_fs2 = require("node:fs");

// src/store/files.ts
var import_node_child_process = require("node:child_process");
var import_node_crypto2 = require("node:crypto");
var fs = __toESM(require("node:fs"), 1);
var import_node_path2 = __toESM(require("node:path"), 1);
var import_node_util = require("node:util");
var run = (0, import_node_util.promisify)(import_node_child_process.execFile);
function writeAtomically(file, content, { mode = 438, flush = true } = {}) {
  const partial = import_node_path2.default.join(import_node_path2.default.dirname(file), ".".concat((0, import_node_crypto2.randomUUID)(), ".partial"));
  try {
    fs.writeFileSync(partial, content, { flag: "wx", flush, mode });
    fs.renameSync(partial, file);
  } finally {
    fs.rmSync(partial, { force: true });
  }
}
function makeFolder(parent, ...names) {
  return names.reduce((above, name) => {
    const folder = import_node_path2.default.join(above, name);
    const found = fs.lstatSync(folder, { throwIfNoEntry: false });
    if (found && !found.isDirectory()) fs.rmSync(folder, { force: true });
    if (!found?.isDirectory()) fs.mkdirSync(folder, { recursive: true, mode: 448 });
    else if ((found.mode & 448) !== 448) fs.chmodSync(folder, 448);
    return folder;
  }, parent);
}

// src/store/owner.ts
var import_node_os2 = require("node:os");
var MACHINE = sha256((0, import_node_os2.hostname)()).slice(0, 4);
var LONGEST_RUN_MS = 2 * 864e5;

// src/store/records.ts
var import_node_fs = require("node:fs");
var CHECKSUM_LENGTH = 64;
function saveChecked(file, content) {
  if ((0, import_node_fs.lstatSync)(file, { throwIfNoEntry: false })?.isDirectory()) (0, import_node_fs.rmSync)(file, { recursive: true });
  writeAtomically(file, Buffer.concat([Buffer.from(sha256(content)), content]), { flush: false });
}
function loadChecked(file) {
  try {
    const stored = (0, import_node_fs.readFileSync)(file);
    const content = stored.subarray(CHECKSUM_LENGTH);
    return sha256(content) === stored.toString("latin1", 0, CHECKSUM_LENGTH) ? content : void 0;
  } catch {
    return void 0;
  }
}

// src/store/cache.ts
var OWN_FOLDER = "countercheck.v1";
var LONGEST_UNUSED_MS = 30 * 864e5;
function cacheFolder(cacheDir, kind) {
  return import_node_fs2.realpathSync.native(makeFolder(cacheDir, OWN_FOLDER, kind));
}

// src/store/change-times.ts
var import_node_fs3 = require("node:fs");
function identify(file) {
  const stats = (0, import_node_fs3.lstatSync)(file, { bigint: true, throwIfNoEntry: false });
  return stats ? "".concat(stats.ino, ":").concat(stats.ctimeNs) : "";
}

// src/cli/index.ts
var MAIN = (0, import_node_url.fileURLToPath)(new URL("main.js", bundleUrl));
var QUICK_COMMANDS = ["verify", "hook"];
function findCodeFile() {
  try {
    const { cacheDir, uid } = describeHost(process.env);
    if (!QUICK_COMMANDS.includes(process.argv[2] ?? "")) return void 0;
    if (!(0, import_node_fs4.existsSync)(import_node_path3.default.join(cacheDir, OWN_FOLDER, "runs"))) return void 0;
    const folder = cacheFolder(cacheDir, "code");
    const { uid: owner, mode } = (0, import_node_fs4.statSync)(folder);
    if (owner !== uid || mode & 18) return void 0;
    const hook = process.argv[2] === "hook" ? process.argv[3] : "";
    return import_node_path3.default.join(
      folder,
      sha256([MAIN, identify(MAIN), process.version, hook].join()).slice(0, 32)
    );
  } catch {
    return void 0;
  }
}
var codeFile = findCodeFile();
var cachedData = codeFile === void 0 ? void 0 : loadChecked(codeFile);
var source = "(function (require, __filename) {".concat((0, import_node_fs4.readFileSync)(MAIN, "latin1"), "\n})");
var script = new import_node_vm.Script(source, { filename: MAIN, cachedData });
if (!cachedData || script.cachedDataRejected) {
  process.on("exit", () => {
    const file = findCodeFile();
    try {
      if (file) saveChecked(file, script.createCachedData());
    } catch {
    }
  });
}
script.runInThisContext()(
  (0, import_node_module.createRequire)(MAIN),
  MAIN
);
