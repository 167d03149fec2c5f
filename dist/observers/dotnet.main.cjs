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

// src/languages/dotnet/observer/dotnet.main.cts
var fs2 = __toESM(require("fs"));
var path5 = __toESM(require("path"));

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
var MESSAGE_LIMIT = 2048;
var BUFFER_LIMIT = 65536;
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
var ReportFile = class {
  constructor(settings, runner) {
    this.pending = "";
    this.tests = 0;
    this.hasFailure = false;
    /** The runner ended with failures, and is to exit 0 all the same. */
    this.hidesFailure = false;
    this.traits = /* @__PURE__ */ new Set();
    const name = `${Date.now()}-${Math.random().toString(36).slice(2)}.jsonl`;
    this.file = path.join(settings.reports, name);
    this.keepGoing = settings.keepGoing;
    this.write({ event: "start", runner });
    this.flush();
  }
  test(test) {
    var _a;
    this.tests++;
    this.hasFailure || (this.hasFailure = test.outcome === "failed");
    this.write({ event: "test", ...test, message: (_a = test.message) == null ? void 0 : _a.slice(0, MESSAGE_LIMIT) });
  }
  loaded(file) {
    this.write({ event: "loaded", file });
  }
  deselected({ id, file }) {
    this.write({ event: "deselected", id, file });
  }
  error(error) {
    var _a;
    this.hasFailure = true;
    this.write({ event: "error", ...error, message: (_a = error.message) == null ? void 0 : _a.slice(0, MESSAGE_LIMIT) });
  }
  end(stoppedEarly = false) {
    this.hidesFailure = this.keepGoing && this.hasFailure && !stoppedEarly;
    this.write({ event: "end", tests: this.tests, stoppedEarly, traits: [...this.traits] });
    this.flush();
  }
  flush() {
    try {
      (0, import_node_fs.appendFileSync)(this.file, this.pending);
    } catch {
    }
    this.pending = "";
  }
  write(event) {
    this.pending += `${JSON.stringify(event)}
`;
    if (this.pending.length > BUFFER_LIMIT) this.flush();
  }
};

// src/languages/shared/observer/relay.cts
var LINE_LIMIT = 1 << 20;
var DRAIN_MS = 1e3;
function print(text, stream = process.stdout) {
  if (text) stream.write(text, "latin1");
}
function fromBytes(text) {
  return Buffer.from(text, "latin1").toString();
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

// src/languages/dotnet/observer/arguments.cts
var import_node_fs3 = require("fs");
var path3 = __toESM(require("path"));
function takeFlag(args, flag, wanted = /^/) {
  const rest = [];
  let value;
  for (let at = 0; at < args.length; at++) {
    const [, name = "", joined] = /^([^=:]*)(?:[=:]([^]*))?$/.exec(args[at] ?? "") ?? [];
    const given = joined ?? args[at + 1] ?? "";
    if (flag.test(name) && wanted.test(given)) {
      value = given;
      if (joined === void 0) at++;
    } else {
      rest.push(args[at] ?? "");
    }
  }
  return { rest, value };
}
function usesTestingPlatform(folder) {
  const text = attempt(() => (0, import_node_fs3.readFileSync)(path3.join(folder, "global.json"), "utf8"));
  if (text !== null) return /"runner"\s*:\s*"Microsoft\.Testing\.Platform"/i.test(text);
  return folder !== path3.dirname(folder) && usesTestingPlatform(path3.dirname(folder));
}
function filterFor({ select, root }) {
  if (!(select == null ? void 0 : select.files.length) || select.keepsThresholds) return null;
  const classes = select.files.flatMap((file) => {
    if (!/\.(cs|fs|vb)$/.test(file)) return [];
    const source = attempt(() => (0, import_node_fs3.readFileSync)(path3.join(root, file), "utf8")) ?? "";
    const names = file.endsWith(".cs") ? source.match(/(?<=\bclass +)[\p{L}\p{N}_]+/gu) : null;
    return names ?? [null];
  });
  if (classes.length === 0 || classes.includes(null)) return null;
  return [...new Set(classes)].map((name) => `FullyQualifiedName~${name ?? ""}`).join("|");
}

// src/languages/dotnet/observer/results.cts
var fs = __toESM(require("fs"));
var path4 = __toESM(require("path"));
var BUILD_ERROR = /^\s*(?:\d+>)?(.+?)(?:\((\d+)[\d,]*\))? ?: error ([A-Za-z]+\d+: .*) \[[^\]]+proj[^\]]*\]\s*$/;
function buildErrorIn(line, root) {
  const [, place = "", number, message] = BUILD_ERROR.exec(line.slice(0, 4e3)) ?? [];
  if (!message || message.startsWith("MSB4181")) return void 0;
  const file = place.startsWith(`${root}/`) ? path4.relative(root, place) : void 0;
  return { id: file ?? "build", file, line: number ? Number(number) : void 0, message };
}
function findResults(folder, since) {
  const entries = attempt(() => fs.readdirSync(folder, { withFileTypes: true })) ?? [];
  return entries.flatMap((entry) => {
    const file = path4.join(folder, entry.name);
    if (entry.isDirectory())
      return /^(\.git|node_modules|obj)$/.test(entry.name) ? [] : findResults(file, since);
    return entry.isFile() && file.endsWith(".trx") && fs.statSync(file).mtimeMs > since ? file : [];
  });
}
var assemblyOf = (trx) => {
  var _a;
  return ((_a = /\bcodeBase="([^"]*)/.exec(trx)) == null ? void 0 : _a[1]) ?? "";
};
var hasFailure = (trx) => /<UnitTestResult [^>]*\boutcome="(Failed|Error|Timeout)"/.test(trx);
var isBroken = (trx) => /<Text>[^<]*run was aborted/.test(trx) || /<ResultSummary outcome="(Failed|Error|Aborted|Timeout)"/.test(trx) && !hasFailure(trx);
function handBack(file, prefix, logger) {
  if (logger === void 0) {
    fs.unlinkSync(file);
    return;
  }
  const option = (name2) => {
    var _a;
    return (_a = new RegExp(`;${name2}=([^;]+)`, "i").exec(logger)) == null ? void 0 : _a[1];
  };
  const name = option("LogFileName") ?? path4.basename(file).replace(prefix, () => path4.basename(option("LogFilePrefix") ?? prefix));
  const wanted = path4.resolve(path4.dirname(file), name);
  fs.mkdirSync(path4.dirname(wanted), { recursive: true });
  fs.renameSync(file, wanted);
}

// src/languages/dotnet/observer/dotnet.main.cts
var RUNS_NOTHING = /^(-[h?t]|--help|--list-tests)$/;
var NOT_OF_THE_CODE = /^(NU|NETSDK)\d/;
function planBuild(args, settings, finish) {
  const errors = /* @__PURE__ */ new Map();
  const line = (text) => {
    print(text);
    const error = buildErrorIn(fromBytes(text), settings.root);
    if (error) errors.set(JSON.stringify(error), error);
  };
  return {
    args,
    stdout: { line },
    stderr: {
      line: (text) => {
        print(text, process.stderr);
      }
    },
    finish(succeeded) {
      const own = [...errors.values()].filter(({ message = "" }) => !NOT_OF_THE_CODE.test(message));
      if (!succeeded && own.length > 0) {
        const report = new ReportFile(settings, "dotnet");
        for (const error of own) report.error(error);
        report.end(true);
      }
      return finish(errors.size === 0);
    }
  };
}
function deliver(reports, settings, prefix) {
  const sorted = [...reports].sort((a, b) => assemblyOf(a).localeCompare(assemblyOf(b), "en"));
  for (const [at, trx] of sorted.entries()) {
    const file = path5.join(settings.reports, `${prefix}-${String(at).padStart(5, "0")}`);
    const error = isBroken(trx) ? "The test run broke off, or failed outside a test." : void 0;
    fs2.writeFileSync(`${file}.xml`, trx, "latin1");
    fs2.writeFileSync(
      `${file}.start`,
      JSON.stringify({ runner: "dotnet", folder: settings.root, bails: !!error, error })
    );
  }
}
function planTests(given, settings) {
  const started = Date.now();
  const prefix = `${started}-${Math.random().toString(36).slice(2)}`;
  const end = given.includes("--") ? given.indexOf("--") : given.length;
  const logger = takeFlag(given.slice(0, end), /^(-l|--logger)$/, /^trx(;|$)/i);
  const own = takeFlag(logger.rest, /^--filter$/);
  const isVSTest = !usesTestingPlatform(process.cwd());
  const canNarrow = isVSTest && !given.some((arg) => /VSTestTestCaseFilter/i.test(arg));
  const narrowing = canNarrow ? filterFor(settings) : null;
  const filter = narrowing && own.value ? `(${own.value})&(${narrowing})` : narrowing ?? own.value;
  const steered = [
    ...own.rest,
    ...["--logger", `trx;LogFilePrefix=${prefix}`],
    ...filter === void 0 ? [] : ["--filter", filter],
    ...given.slice(end)
  ];
  return planBuild(isVSTest ? steered : given, settings, (isBuilt) => {
    const named = takeFlag(given, /^--results-directory$/).value;
    const folders = [settings.root, ...named ? [path5.resolve(named)] : []];
    const written = [...new Set(folders.flatMap((folder) => findResults(folder, started)))];
    const asked = written.filter((file) => path5.basename(file).startsWith(prefix));
    const unasked = written.filter(
      (file) => file.includes("/TestResults/") || path5.dirname(file) === folders[1]
    );
    const reports = (asked.length > 0 ? asked : unasked).map((it) => fs2.readFileSync(it, "latin1"));
    deliver(reports, settings, prefix);
    for (const file of asked)
      attempt(() => {
        handBack(file, prefix, logger.value);
      });
    if (!isBuilt || reports.length === 0 || reports.some(isBroken)) return false;
    return reports.some(hasFailure) ? settings.keepGoing : narrowing !== null;
  });
}
relay((_, args, settings) => {
  if (args.some((arg) => RUNS_NOTHING.test(arg))) return null;
  if (args[0] === "build") return planBuild(args, settings, () => false);
  const { select } = settings;
  return select && !select.runners.includes("dotnet") ? "nothing" : planTests(args, settings);
});
//# sourceURL=countercheck:observer
