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
function onlyBuild(program, args) {
  (0, import_node_child_process.spawnSync)(program, args, { stdio: "inherit" });
  process.exitCode = 1;
  return "nothing";
}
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

// src/languages/go/observer/arguments.cts
var WITH_VALUE = new Set(
  `C asmflags bench benchtime blockprofile blockprofilerate buildmode compiler count covermode
  coverpkg coverprofile cpu cpuprofile exec fuzz fuzzminimizetime fuzztime gccgoflags gcflags
  installsuffix ldflags list memprofile memprofilerate mod modfile mutexprofile
  mutexprofilefraction o outputdir overlay p parallel pgo pkgdir run shuffle skip tags timeout
  toolexec trace vet`.split(/\s+/)
);
var SWITCHES = new Set(
  `a artifacts asan benchmem buildvcs c cover failfast fullpath i json linkshared modcacherw msan
  n race short trimpath v work x`.split(/\s+/)
);
var FLAG = /^--?(?:test\.)?([^=]*)(?:=(.*))?$/s;
function parseCommand(args, defaults) {
  const command = { head: [], packages: [], tail: [], flags: /* @__PURE__ */ new Map() };
  const note = (arg, next) => {
    const [, name, value] = FLAG.exec(arg) ?? [];
    if (name) command.flags.set(name, value ?? (WITH_VALUE.has(name) ? next ?? "" : "true"));
  };
  for (const flag of defaults.split(/\s+/)) note(flag);
  const rest = [...args];
  let isListClosed = false;
  for (let arg = rest[0]; arg !== void 0; arg = rest[0]) {
    const [, name, value] = FLAG.exec(arg) ?? [];
    if (name === void 0) {
      if (isListClosed) break;
      (command.head.includes("test") ? command.packages : command.head).push(...rest.splice(0, 1));
    } else if (WITH_VALUE.has(name) || SWITCHES.has(name)) {
      note(arg, rest[1]);
      command.head.push(...rest.splice(0, WITH_VALUE.has(name) && value === void 0 ? 2 : 1));
      isListClosed = command.packages.length > 0;
    } else break;
  }
  command.tail.push(...rest);
  const end = rest.findIndex((arg) => /^--?args$|^--$/.test(arg));
  rest.forEach((arg, index) => {
    if (end < 0 || index < end || /^--?test\./.test(arg)) note(arg, rest[index + 1]);
  });
  return command;
}
function isOn({ flags }, name) {
  return !/^(false|f|0|)$/i.test(flags.get(name) ?? "");
}

// src/languages/go/observer/package-run.cts
var PROGRESS = /^=== (RUN|PAUSE|CONT|NAME) /;
var HIDDEN_START = /=== RUN {3}(\S+)\n$/;
var RESULT = /--- (PASS|FAIL|SKIP): (\S+) \([\d.]+s\)\n$/;
var LOG = /^ {4}\S+:\d+: /;
var PackageRun = class {
  tests = [];
  state = "run";
  /** The first panic or fatal error, or else the first line that belongs to no test. */
  complaint = "";
  hasCrashed = false;
  display;
  latest = /* @__PURE__ */ new Map();
  output = [];
  unfinished = "";
  logging;
  lastNamed;
  /** From Go 1.20, events are framed, and subtests' results come before their parent's. */
  isFramed = false;
  isSummedUp = false;
  constructor(display) {
    this.display = display;
  }
  add({ Action: action, Test: name, Output: output = "" }) {
    const test = name === void 0 ? void 0 : this.latest.get(name);
    if (action === "start") this.isFramed = true;
    else if (action === "run" && name) this.begin(name);
    else if (action === "output") this.addText(output, test);
    else if (action === "pause" && test) test.state = "pause";
    else if (action === "cont" && (test == null ? void 0 : test.state) === "pause") test.state = "run";
    else if (action === "pass" || action === "fail" || action === "skip") {
      if (name === void 0 || this.isSummedUp) this.state = action;
      else if (test) test.state = action;
    }
  }
  /** The output that is ready and has not been taken yet. */
  takeOutput(isOver = this.state !== "run") {
    if (!isOver && !this.display.showsPassing) return "";
    const waiting = this.output.findIndex((item) => typeof item !== "string" && isOpen(item));
    const ready = this.output.splice(0, isOver || waiting < 0 ? this.output.length : waiting);
    if (this.state === "pass" && !this.display.showsPassing) ready.splice(0, ready.length - 1);
    return ready.map((item) => this.render(item, "")).join("");
  }
  begin(name) {
    let parent;
    for (let end = name.lastIndexOf("/"); end > 0 && !parent; end = name.lastIndexOf("/", end - 1)) {
      const candidate = this.latest.get(name.slice(0, end));
      if (candidate && isOpen(candidate)) parent = candidate;
    }
    const test = { name, parent, items: [], state: "run", result: "" };
    this.latest.set(name, test);
    this.tests.push(test);
    if (!this.isFramed) parent == null ? void 0 : parent.items.push(test);
  }
  addText(text, test) {
    var _a;
    const isMark = this.isFramed && (PROGRESS.test(text) || ((_a = RESULT.exec(text)) == null ? void 0 : _a.index) === 0);
    if (isMark && this.unfinished) this.output.push(this.unfinished);
    const line = isMark ? text : this.unfinished + text;
    this.unfinished = line.endsWith("\n") ? "" : line;
    if (!this.unfinished) this.addLine(line, test);
  }
  addLine(line, test) {
    var _a;
    const { verbose } = this.display;
    this.isSummedUp = /^(ok {2}|FAIL)\t\S+\t[\d.]+s/.test(line);
    const isLog = LOG.test(line) || this.logging === test && line.startsWith("        ");
    this.logging = isLog ? test : void 0;
    if (test && isLog) {
      test.items.push(line);
      const isSwitch = this.isFramed && this.lastNamed !== test;
      if (verbose) this.output.push(isSwitch ? `=== NAME  ${test.name}
${line}` : line);
      this.lastNamed = test;
    } else if (PROGRESS.test(line)) {
      this.lastNamed = test;
      const isBenchmark = test == null ? void 0 : test.name.startsWith("Benchmark");
      if (verbose && !isBenchmark) this.output.push(line);
    } else if (!this.isFramed && HIDDEN_START.test(line)) {
      this.begin(((_a = HIDDEN_START.exec(line)) == null ? void 0 : _a[1]) ?? "");
      this.output.push(verbose ? line : line.replace(HIDDEN_START, ""));
    } else if (!this.addResult(line)) {
      const isCrash = /^(panic|fatal error): /.test(line);
      if (isCrash ? !this.hasCrashed : !test && !this.complaint) this.complaint = line.trim();
      this.hasCrashed || (this.hasCrashed = isCrash);
      if (verbose || !/^Benchmark\S*\n$/.test(line)) this.output.push(line);
    }
  }
  addResult(line) {
    var _a;
    const match = RESULT.exec(line);
    const test = this.latest.get((match == null ? void 0 : match[2]) ?? "");
    if (!match || !test || test.result) return false;
    test.result = match[0];
    const before = line.slice(0, match.index);
    if (before.trim()) this.output.push(before);
    test.state = (_a = match[1]) == null ? void 0 : _a.toLowerCase();
    if (!test.parent) {
      this.output.push(test);
      this.lastNamed = test;
    } else if (this.isFramed) test.parent.items.push(test);
    return true;
  }
  render(item, indent) {
    if (typeof item === "string") return indent + item;
    const { verbose } = this.display;
    if (!verbose && !item.result.startsWith("--- FAIL")) return "";
    const inner = item.items.map((each) => {
      if (typeof each !== "string") return each.result && this.render(each, `${indent}    `);
      return verbose ? "" : indent + each;
    });
    return indent + item.result + inner.join("");
  }
};
function isOpen(test) {
  return test.state === "run" || test.state === "pause";
}

// src/languages/go/observer/packages.cts
var import_node_child_process2 = require("child_process");
var import_node_fs3 = require("fs");
var import_node_os2 = require("os");
var path3 = __toESM(require("path"));
var PRIVATE = /(^|\/)(internal|vendor)(\/|$)/;
function buildDependencies(program, command, root) {
  const imports = goList(program, command, "{{.ImportPath}}	{{.Dir}}", ["-deps", "-test"]).filter(([, folder]) => folder && !`${folder}/`.startsWith(`${root}/`)).filter(([name = ""]) => !PRIVATE.test(name) && !name.includes(" ")).map(([name]) => `import _ ${JSON.stringify(name)}
`);
  const file = path3.join((0, import_node_fs3.mkdtempSync)(path3.join((0, import_node_os2.tmpdir)(), "imports-")), "imports_test.go");
  (0, import_node_fs3.writeFileSync)(file, `package imports
${imports.join("")}`);
  return [...command.head, "-exec=true", "-count=1", file, ...command.tail];
}
var FORMAT = "{{.ImportPath}}	{{.Dir}}{{range .TestGoFiles}}	{{.}}{{end}}{{range .XTestGoFiles}}	{{.}}{{end}}";
var CHOOSE_FILES = ["C", "tags", "mod", "modfile", "overlay", "race", "msan", "asan"];
var DECLARATION = /\bfunc\s+((?:Test|Example|Fuzz)[\p{L}\p{N}_]*)\s*\(/gu;
function askGo(program, args) {
  const options = { encoding: "utf8", stdio: "pipe", maxBuffer: 1 << 28 };
  return (0, import_node_child_process2.spawnSync)(program, args, options).stdout || "";
}
function goList(program, command, format, more = []) {
  const flags = CHOOSE_FILES.filter((name) => command.flags.has(name)).map(
    (name) => `-${name}=${command.flags.get(name) ?? ""}`
  );
  const args = ["list", ...flags, ...more, "-e", "-f", format, ...command.packages];
  const lines = askGo(program, args).split("\n").filter(Boolean);
  return lines.map((line) => line.split("	"));
}
function listPackages(program, command, root) {
  const packages = /* @__PURE__ */ new Map();
  for (const [importPath = "", folder = "", ...names] of goList(program, command, FORMAT)) {
    const tests = /* @__PURE__ */ new Map();
    for (const file of names.map((name) => path3.join(folder, name))) {
      const source = attempt(() => (0, import_node_fs3.readFileSync)(file, "utf8")) ?? "";
      for (const [, test = ""] of source.matchAll(DECLARATION)) {
        if (!tests.has(test)) tests.set(test, path3.relative(root, file));
      }
    }
    packages.set(importPath, tests);
  }
  return packages;
}

// src/languages/go/observer/reads.cts
var path5 = __toESM(require("path"));

// src/languages/shared/observer/reads-file.cts
var import_node_fs4 = require("fs");
var path4 = __toESM(require("path"));
var ANYTHING = "*";
var write = import_node_fs4.writeSync;
var ReadsFile = class {
  constructor(reports) {
    this.written = /* @__PURE__ */ new Set();
    const name = `${process.pid}-${Math.random().toString(36).slice(2)}.reads`;
    this.descriptor = (0, import_node_fs4.openSync)(path4.join(reports, name), "a");
  }
  /** A worker may be killed at any time, so nothing is kept back. */
  link(from, to) {
    const line = `${JSON.stringify({ from, to })}
`;
    if (!this.written.has(line)) write(this.descriptor, line);
    this.written.add(line);
  }
  calls(test, functions) {
    const ranBy = Object.fromEntries([...functions].map((name) => [name, "1"]));
    write(this.descriptor, `${JSON.stringify({ tests: [test], ranBy })}
`);
  }
};

// src/languages/go/observer/reads.cts
var FORMAT2 = '{{.ImportPath}}	{{.Dir}}	{{join .Imports ","}}	{{join .TestImports ","}},{{join .XTestImports ","}}{{range .GoFiles}}	{{.}}{{end}}{{range .CgoFiles}}	{{.}}{{end}}';
var READS_CODE = /^(os\/exec|plugin|go\/(parser|build)|golang\.org\/x\/tools\/|.*\/testscript$)/;
var asksServer = (imports) => imports.includes("net/http") && !imports.includes("net/http/httptest");
function linkPackages(program, command, packages, { root, reports }) {
  const file = new ReadsFile(reports);
  const listed = goList(program, command, FORMAT2, ["-deps", "-test"]).filter(
    ([, folder = ""]) => `${folder}/`.startsWith(`${root}/`)
  );
  const own = new Set(listed.map(([name]) => name));
  for (const [name = "", folder = "", imports = "", ofTests = "", ...sources] of listed) {
    if (asksServer(ofTests.split(","))) file.link(`#${name}.test`, ANYTHING);
    for (const imported of imports.split(",")) {
      if (own.has(imported)) file.link(`#${name}`, `#${imported}`);
      else if (READS_CODE.test(imported)) file.link(`#${name}`, ANYTHING);
    }
    for (const source of sources.filter((each) => each.endsWith(".go") && !path5.isAbsolute(each)))
      file.link(`#${name}`, path5.relative(root, path5.join(folder, source)));
  }
  for (const [name, tests] of packages) {
    for (const test of own.has(`${name}.test`) ? tests.values() : []) {
      file.link(test, test);
      file.link(test, `#${name}.test`);
    }
  }
}

// src/languages/go/observer/results.cts
var path6 = __toESM(require("path"));
var OUTCOMES = {
  pass: "passed",
  skip: "skipped",
  fail: "failed",
  run: "failed",
  pause: "failed"
};
function reportPackage(report, finished) {
  const { name, run, files, buildError, isFilteredOut } = finished;
  for (const file of new Set(files.values())) report.loaded(file);
  for (const [test, file] of files) {
    if (isFilteredOut(test)) report.deselected({ id: `${name}.${test}`, file });
  }
  const fileOf = (test) => files.get(test.name.split("/")[0] ?? "");
  const tests = run.tests.filter((test) => {
    if (test.name.startsWith("Benchmark")) return false;
    if (test.state === "pause" && run.state !== "pass") return false;
    return files.size === 0 || fileOf(test) !== void 0;
  });
  for (const test of tests) {
    const outcome = OUTCOMES[test.state];
    const file = fileOf(test);
    const failure = outcome === "failed" && explain(test, run, file);
    report.test({ id: `${name}.${test.name}`, outcome, file, ...failure });
  }
  const hasFailure = tests.some((test) => OUTCOMES[test.state] === "failed");
  const hasFailed = run.state === "fail";
  if (hasFailed && !hasFailure) report.error({ id: name, message: buildError ?? run.complaint });
  return hasFailed && (run.hasCrashed || tests.some(isOpen));
}
function explain(test, run, file = "") {
  const logs = test.items.filter((item) => typeof item === "string");
  const start = logs.map((line2) => /^ {4}\S/.test(line2)).lastIndexOf(true);
  const entry = logs.slice(Math.max(start, 0)).join("");
  const [, where = "", line, text = ""] = /^ {4}(\S+):(\d+): (.*)/s.exec(entry) ?? [];
  const unended = isOpen(test) ? "The test started and never ended." : "";
  const crash = run.hasCrashed && (unended || !entry) ? run.complaint : "";
  return {
    line: line && path6.basename(where) === path6.basename(file) ? Number(line) : void 0,
    message: crash || unended || text.replace(/\s+/g, " ").trim() || void 0
  };
}

// src/languages/go/observer/go.main.cts
var RUNS_NO_TESTS = ["c", "n", "i", "h", "help", "list", "fuzz"];
relay((program, args, settings) => {
  const command = parseCommand(args, askGo(program, ["env", "GOFLAGS"]));
  if (RUNS_NO_TESTS.some((name) => isOn(command, name))) return null;
  if (settings.buildOnly) {
    return onlyBuild(program, buildDependencies(program, command, settings.root));
  }
  const packages = listPackages(program, command, settings.root);
  if (onlyBenchmarks(command, packages)) return null;
  if (settings.tracesReads)
    attempt(() => {
      linkPackages(program, command, packages, settings);
    });
  const added = ["-json", ...command.flags.has("count") ? [] : ["-count=1"]];
  if (settings.keepGoing) {
    added.push("-failfast=false");
    command.flags.delete("failfast");
  }
  if (settings.isMarked) added.push("-vet=off");
  const chosen = settings.select ? narrow(command, packages, settings.select) : command.packages;
  if (!chosen) return "nothing";
  const head = command.head.filter((arg) => isOn(command, "json") || !/^--?v(=|$)/.test(arg));
  const planned = [...head, ...added, ...chosen, ...command.tail];
  return { args: planned, ...observe(command, packages, settings) };
});
function onlyBenchmarks(command, packages) {
  if (!isOn(command, "bench")) return false;
  const names = [...packages.values()].flatMap((tests) => [...tests.keys()]);
  return names.every(nameFilter(command));
}
function nameFilter({ flags }) {
  const run = attempt(() => {
    var _a;
    return new RegExp(((_a = flags.get("run")) == null ? void 0 : _a.split("/")[0]) ?? "");
  });
  const skip = attempt(() => new RegExp(flags.get("skip") || "^$"));
  return (name) => (run == null ? void 0 : run.test(name)) === false || (skip == null ? void 0 : skip.test(name)) === true;
}
function narrow(command, packages, select) {
  if (!select.runners.includes("go")) return null;
  if (packages.size === 0) return command.packages;
  const wanted = new Set(select.tests.map((id) => {
    var _a;
    return (_a = /\.((?:Test|Example|Fuzz)[^./]*)/.exec(id)) == null ? void 0 : _a[1];
  }));
  const isWhole = select.words.length + select.tests.length === 0;
  const names = /* @__PURE__ */ new Set();
  for (const [name, tests] of packages) {
    const own = [...tests].filter(([, file]) => select.files.includes(file)).map(([test]) => test);
    if (own.length === 0 && !(select.buildsUntested && tests.size === 0)) packages.delete(name);
    for (const test of own) {
      if (isWhole || wanted.has(test) || select.words.some((word) => test.includes(word)))
        names.add(test);
    }
  }
  if (names.size === 0) return null;
  const isByPath = command.packages.some((each) => !each.endsWith(".go"));
  const chosen = isByPath ? [...packages.keys()] : command.packages;
  return ["-failfast=false", `-run=^(${[...names].join("|")})$`, ...chosen];
}
function observe(command, packages, settings) {
  const report = new ReportFile(settings, "go");
  const wantsJson = isOn(command, "json");
  const verbose = isOn(command, "v");
  const isListed = command.packages.length > 0;
  const display = { verbose, showsPassing: verbose || !isListed || isOn(command, "bench") };
  const runs = /* @__PURE__ */ new Map();
  const unprinted = new Set(packages.keys());
  const buildErrors = /* @__PURE__ */ new Map();
  let building = "";
  const show = (text) => {
    if (text && !wantsJson) process.stdout.write(text);
  };
  const addEvent = (name, event) => {
    const run = runs.get(name) ?? new PackageRun(display);
    runs.set(name, run);
    unprinted.add(name);
    run.add(event);
    for (const next of unprinted) {
      const first = runs.get(next);
      show((first == null ? void 0 : first.takeOutput()) ?? "");
      if (!first || first.state === "run") break;
      unprinted.delete(next);
    }
  };
  const noteBuildLine = (line) => {
    var _a;
    const heading = (_a = /^# \[?(\S+?)(?:_test|\.test)?\]?(?:\s|$)/.exec(line)) == null ? void 0 : _a[1];
    if (heading) building = heading;
    else if (!buildErrors.has(building) && !line.startsWith("go: downloading")) {
      buildErrors.set(building, line.trim());
    }
  };
  const readStdout = (raw) => {
    var _a;
    const line = fromBytes(raw);
    if (wantsJson) print(raw);
    const event = line.startsWith("{") ? attempt(() => JSON.parse(line)) : null;
    const unbuilt = (_a = /^FAIL\t(\S+) \[\w+ failed\]/.exec(line)) == null ? void 0 : _a[1];
    if ((event == null ? void 0 : event.Action) === "build-output") {
      noteBuildLine(event.Output ?? "");
      if (!wantsJson) process.stderr.write(event.Output ?? "");
    } else if (event == null ? void 0 : event.Package) addEvent(event.Package, event);
    else if (unbuilt) {
      addEvent(unbuilt, { Action: "output", Output: line });
      addEvent(unbuilt, { Action: "fail" });
    } else if (!(event == null ? void 0 : event.Action) && !wantsJson && line !== "FAIL\n") print(raw);
  };
  const readStderr = (raw) => {
    print(raw, process.stderr);
    noteBuildLine(fromBytes(raw));
  };
  const finish = (succeeded) => {
    var _a;
    for (const name of unprinted) show(((_a = runs.get(name)) == null ? void 0 : _a.takeOutput(true)) ?? "");
    if (!succeeded && isListed && runs.size > 0) show("FAIL\n");
    const isFilteredOut = nameFilter(command);
    const firstError = [...buildErrors.values()][0];
    const died = [...runs].map(([name, run]) => {
      const buildError = run.complaint.endsWith(" failed]") ? buildErrors.get(name) ?? firstError : void 0;
      const files = packages.get(name) ?? /* @__PURE__ */ new Map();
      return reportPackage(report, { name, run, files, buildError, isFilteredOut });
    });
    if (!succeeded && runs.size === 0) report.error({ id: "go test", message: firstError });
    report.end(!succeeded && (isOn(command, "failfast") || died.includes(true)));
    return report.hidesFailure;
  };
  return { stdout: { line: readStdout }, stderr: { line: readStderr }, finish };
}
//# sourceURL=countercheck:observer
