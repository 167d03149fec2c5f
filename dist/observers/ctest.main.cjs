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

// src/languages/cmake/observer/ctest.main.cts
var path4 = __toESM(require("path"));

// src/languages/shared/observer/ask-for-junit.cts
var import_node_child_process2 = require("child_process");
var fs = __toESM(require("fs"));
var path3 = __toESM(require("path"));

// src/languages/shared/observer/relay.cts
var import_node_child_process = require("child_process");
var import_node_fs2 = require("fs");
var import_node_net = require("net");
var import_node_os = require("os");
var path2 = __toESM(require("path"));

// src/languages/shared/observer/report-file.cts
var import_node_fs = require("fs");
var path = __toESM(require("path"));
function noteMissed(reports, command) {
  (0, import_node_fs.writeFileSync)(path.join(reports, `${process.pid}.missed`), command.join(" "));
}
function takeSettings() {
  const reports = process.env.COUNTERCHECK_REPORTS;
  if (!reports) return null;
  delete process.env.COUNTERCHECK_REPORTS;
  try {
    const stored = (0, import_node_fs.readFileSync)(path.join(reports, "settings.json"), "utf8");
    return { ...JSON.parse(stored), reports };
  } catch {
    return null;
  }
}

// src/languages/shared/observer/relay.cts
var LINE_LIMIT = 1 << 20;
var DRAIN_MS = 1e3;
function print(text, stream = process.stdout) {
  if (text) stream.write(text, "latin1");
}
function relay(planner) {
  const [program = "", ...args] = process.argv.slice(2);
  const { COUNTERCHECK_NODE_OPTIONS: nodeOptions } = process.env;
  if (nodeOptions !== void 0) process.env.NODE_OPTIONS = nodeOptions;
  delete process.env.COUNTERCHECK_NODE_OPTIONS;
  const settings = takeSettings();
  const plan = settings && attempt(() => planner(program, args, settings));
  if (plan === "nothing") return;
  if (settings && !plan) {
    attempt(() => {
      noteMissed(settings.reports, [path2.basename(program), ...args]);
    });
  }
  const child = plan ? startPlanned(program, plan, settings.reports) : (0, import_node_child_process.spawn)(program, args, { stdio: "inherit" });
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT"]) {
    process.on(signal, () => child.kill(signal));
  }
  child.on("error", (error) => {
    print(`${error.message}
`, process.stderr);
    process.exitCode = 126;
  });
  child.on("exit", (code, signal) => {
    process.exitCode = code ?? 128 + import_node_os.constants.signals[signal ?? "SIGKILL"];
  });
}
function startPlanned(program, plan, folder) {
  var _a, _b;
  const pipes = [openPipe(folder), plan.stderr && openPipe(folder)];
  const [out = "pipe", err = "pipe"] = pipes.map((pipe) => pipe == null ? void 0 : pipe.writeEnd);
  const child = plan.stderr ? (0, import_node_child_process.spawn)(program, plan.args, { stdio: ["inherit", out, err] }) : (0, import_node_child_process.spawn)("/bin/sh", ["-c", 'exec "$@" 2>&1', "sh", program, ...plan.args], {
    stdio: ["inherit", out, "inherit"]
  });
  for (const pipe of pipes) if (pipe) (0, import_node_fs2.closeSync)(pipe.writeEnd);
  const stdout = ((_a = pipes[0]) == null ? void 0 : _a.stream) ?? child.stdout;
  const stderr = ((_b = pipes[1]) == null ? void 0 : _b.stream) ?? child.stderr;
  const flushes = [readLines(stdout, plan.stdout), readLines(stderr, plan.stderr)];
  process.stdout.on("error", () => stdout == null ? void 0 : stdout.destroy());
  process.stderr.on("error", () => stderr == null ? void 0 : stderr.destroy());
  const letGo = () => {
    stdout == null ? void 0 : stdout.destroy();
    stderr == null ? void 0 : stderr.destroy();
  };
  child.on("exit", () => setTimeout(() => setImmediate(letGo), DRAIN_MS).unref());
  process.once("beforeExit", () => {
    for (const flush of flushes) flush();
    if (attempt(() => plan.finish(child.exitCode === 0))) process.exitCode = 0;
  });
  return child;
}
function openPipe(folder) {
  if (process.platform !== "linux") return null;
  const file = path2.join(folder, `pipe-${Math.random().toString(36).slice(2)}`);
  return attempt(() => {
    (0, import_node_child_process.execFileSync)("mkfifo", [file], { stdio: "ignore" });
    const fd = (0, import_node_fs2.openSync)(file, import_node_fs2.constants.O_RDONLY | import_node_fs2.constants.O_NONBLOCK);
    const writeEnd = (0, import_node_fs2.openSync)(file, import_node_fs2.constants.O_WRONLY);
    (0, import_node_fs2.unlinkSync)(file);
    return { stream: new import_node_net.Socket({ fd, readable: true, writable: false }), writeEnd };
  });
}
function readLines(stream, reader) {
  let rest = "";
  const flush = () => {
    attempt(() => rest && (reader == null ? void 0 : reader.line(rest)));
    rest = "";
  };
  stream == null ? void 0 : stream.setEncoding("latin1").on("data", (chunk) => {
    var _a;
    for (const piece of chunk.split(/(?<=\n)/)) {
      rest += piece;
      if (piece.endsWith("\n") || rest.length > LINE_LIMIT) flush();
    }
    if (rest && ((_a = reader == null ? void 0 : reader.partial) == null ? void 0 : _a.call(reader, rest))) rest = "";
  });
  return flush;
}
function attempt(action) {
  try {
    return action();
  } catch {
    return null;
  }
}

// src/languages/shared/observer/ask-for-junit.cts
function isAtLeast(program, version) {
  var _a;
  const printed = (0, import_node_child_process2.execFileSync)(program, ["--version"], { stdio: ["ignore", "pipe", "ignore"] });
  const found = ((_a = /\d+\.\d+\.\d+/.exec(printed.toString())) == null ? void 0 : _a[0]) ?? "";
  return found.localeCompare(version, "en", { numeric: true }) >= 0;
}
function valueOf(args, flag) {
  var _a;
  return (_a = new RegExp(`.*\0${flag}[=\0]([^\0]+)`, "s").exec(`\0${args.join("\0")}`)) == null ? void 0 : _a[1];
}
function askForJUnit(settings, request) {
  const { runner, bails, holdsNone } = request;
  const own = request.ownFile && path3.resolve(request.ownFile);
  if (own && fs.existsSync(own)) {
    if (!fs.lstatSync(own).isFile()) return null;
    fs.unlinkSync(own);
  }
  const name = path3.join(settings.reports, `${Date.now()}-${Math.random().toString(36).slice(2)}`);
  const writeStart = (error) => {
    fs.writeFileSync(
      `${name}.start`,
      JSON.stringify({ runner, folder: process.cwd(), bails, error })
    );
  };
  const args = request.args(own ? null : `${name}.xml`);
  fs.writeFileSync(`${name}.xml`, "");
  writeStart();
  let isEmpty = false;
  const readStderr = (line) => {
    print(line, process.stderr);
    isEmpty || (isEmpty = (holdsNone == null ? void 0 : holdsNone.test(line)) ?? false);
  };
  const finish = (succeeded) => {
    if (own)
      attempt(() => {
        fs.copyFileSync(own, `${name}.xml`);
      });
    if (succeeded) return false;
    const hasFailure = /<(failure|error)\b/.test(fs.readFileSync(`${name}.xml`, "latin1"));
    if (!hasFailure && !isEmpty) writeStart("It failed, and not in a test.");
    return hasFailure ? settings.keepGoing && !bails : isEmpty;
  };
  return { args, stdout: { line: print }, stderr: { line: readStderr }, finish };
}

// src/languages/cmake/observer/ctest.main.cts
var WRITES_NO_JUNIT = /^(-[NhSDMT]|-SP|--(show-only|help|version|print-labels|list-presets|build-and-test|script|dashboard|test-action|test-model).*)$/;
relay((program, given, settings) => {
  if (given.some((arg) => WRITES_NO_JUNIT.test(arg)) || !isAtLeast(program, "3.21.0")) return null;
  const own = valueOf(given, "--output-junit");
  if (valueOf(given, "--preset") && !path4.isAbsolute(own ?? "")) return null;
  const args = given.filter((arg) => !settings.keepGoing || arg !== "--stop-on-failure");
  const { select } = settings;
  const canNarrow = (select == null ? void 0 : select.runners.includes("ctest")) && !args.some((arg) => /^(-[RIU]|--(tests-|union|preset))/.test(arg));
  const names = select && canNarrow ? [...select.words, ...select.tests] : [];
  const pattern = names.map((name) => name.replace(/[\\^$.*+?()[\]|]/g, "\\$&")).join("|");
  return askForJUnit(settings, {
    runner: "ctest",
    ownFile: own && path4.resolve(valueOf(args, "--test-dir") ?? ".", own),
    bails: args.includes("--stop-on-failure"),
    holdsNone: pattern ? /^No tests were found/ : void 0,
    args: (file) => [
      ...file ? ["--output-junit", file] : [],
      ...pattern ? ["-R", pattern] : [],
      ...args
    ]
  });
});
//# sourceURL=countercheck:observer
