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

// src/languages/rust/observer/cargo.main.cts
var import_node_fs4 = require("fs");
var path7 = __toESM(require("path"));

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

// src/languages/rust/observer/narrow.cts
var import_node_child_process2 = require("child_process");
var path3 = __toESM(require("path"));
function parseCommand(args, isQuietByDefault) {
  const split = args.includes("--") ? args.indexOf("--") : args.length;
  const [cargo, harness] = [args.slice(0, split), args.slice(split + 1)];
  if (args.some((arg) => /^(--no-run|--list|--help|-h)$/.test(arg))) return null;
  const format = takeOption(harness, "--format");
  if (harness.includes("--bench") || !/^(pretty|terse|)$/.test(format)) return null;
  const isQuiet = takeQuiet(cargo) || isQuietByDefault;
  const isHarnessQuiet = takeQuiet(harness) || isQuiet;
  const messages = takeOption(cargo, "--message-format");
  const wantsJson = messages.includes("json");
  const rendered = `json-render-diagnostics${messages === "short" ? ",json-diagnostic-short" : ""}`;
  cargo.push(`--message-format=${wantsJson ? messages : rendered}`);
  const isTerse = format ? format === "terse" : isHarnessQuiet;
  return { cargo, harness, isQuiet, isTerse, wantsJson };
}
function takeOption(args, name) {
  const index = args.findIndex((arg) => arg === name || arg.startsWith(`${name}=`));
  if (index < 0) return "";
  const [first = "", value] = args.splice(index, args[index] === name ? 2 : 1);
  return value ?? first.slice(name.length + 1);
}
function takeQuiet(args) {
  const kept = args.filter((arg) => arg !== "-q" && arg !== "--quiet");
  return args.splice(0, args.length, ...kept).length > kept.length;
}
var TEST_ID = /^(.+?\.rs)::(.+)/;
var DOCTEST_ID = /^(.+?) - (?:(\S+) )?\(doctest\)/;
var CHOOSES_ITS_OWN = /^-p|^--(lib|doc|all-targets|package|exclude|(bin|test|example|bench)\w*)(=|$)/;
function listTargets(program, args) {
  const manifest = args.filter(
    (arg, at) => arg.startsWith("--manifest-path") || args[at - 1] === "--manifest-path"
  );
  const printed = (0, import_node_child_process2.execFileSync)(
    program,
    ["metadata", "--no-deps", "--offline", "--format-version=1", ...manifest],
    { encoding: "utf8", stdio: ["ignore", "pipe", "ignore"], maxBuffer: 1 << 28 }
  );
  const { packages, workspace_default_members: chosen } = JSON.parse(printed);
  const takesAll = packages.length === 1 || args.some((arg) => /^--(workspace|all)$/.test(arg));
  return packages.flatMap(({ id, targets }) => takesAll || (chosen == null ? void 0 : chosen.includes(id)) ? targets : []);
}
function flagFor(file, targets) {
  var _a;
  const own = targets.find(({ kind, src_path }) => kind.includes("test") && src_path === file);
  if (own) return ((_a = own["required-features"]) == null ? void 0 : _a.length) ? void 0 : `--test=${own.name}`;
  const libraries = targets.filter(({ kind }) => kind.some((each) => each.endsWith("lib")));
  const folder = libraries.map(({ src_path }) => path3.dirname(src_path) + path3.sep).find((each) => file.startsWith(each));
  const isAlone = targets.filter(({ src_path }) => folder && src_path.startsWith(folder)).length === 1;
  return isAlone && libraries.every(({ test }) => test) ? "--lib" : void 0;
}
function narrow(program, { cargo, harness }, select, root) {
  const named = select.tests.map((id) => TEST_ID.exec(id)).filter((parts) => parts !== null);
  const doctests = select.tests.map((id) => DOCTEST_ID.exec(id)).filter((parts) => parts !== null);
  if (!harness.includes("--exact")) {
    harness.push(
      ...select.words,
      ...named.map(([, , name = ""]) => name),
      ...doctests.map(([, file = "", item]) => item ?? path3.basename(file))
    );
  }
  if (cargo.some((arg) => CHOOSES_ITS_OWN.test(arg))) return;
  const targets = attempt(() => listTargets(program, cargo)) ?? [];
  const files = [...select.files, ...named.map(([, file = ""]) => file)];
  const flags = new Set(files.map((file) => flagFor(path3.join(root, file), targets)));
  if (flags.has(void 0)) return;
  const programTests = select.words.length + named.length;
  if (!flags.has("--lib") || programTests > 0 && doctests.length === 0) {
    cargo.push(...[...flags].filter((flag) => flag !== void 0));
  } else if (programTests === 0 && doctests.length > 0 && flags.size === 1) cargo.push("--doc");
}

// src/languages/rust/observer/results.cts
var path5 = __toESM(require("path"));

// src/languages/rust/observer/libtest.cts
var TEST_LINE = /test ((?:(?!test \S+ \.\.\. ).){1,1000}?)(?: - (?:should panic|compile fail|compile))? +\.\.\. (.*)/;
var DOCTEST = /^(.+?) - (.*?) ?\(line (\d+)\)$/;
var SUMMARY = /^test result: \w+\. (\d+) passed; (\d+) failed; (\d+) ignored; (\d+) measured/;
var STATUS = /^(ok|FAILED|ignored)/;
var DETAIL_LINES = 200;
var LibtestReader = class {
  blocks = [];
  open = [];
  waiting = null;
  detail = null;
  isListing = false;
  /** The binary has ended, whether or not it printed a summary. */
  reset() {
    this.open = [];
  }
  line(line) {
    var _a, _b;
    const announced = (_a = /^running (\d+) tests?( \(shuffle seed: \d+\))?$/.exec(line)) == null ? void 0 : _a[1];
    const summary = (_b = SUMMARY.exec(line)) == null ? void 0 : _b.slice(1).map(Number);
    const block = this.open[this.open.length - 1];
    const isQuoted = this.detail !== null && !this.isListing && block !== void 0;
    if (announced && !isQuoted) this.begin(Number(announced));
    else if (summary && !isQuoted) this.end(summary);
    else if (block) this.read(line, block);
  }
  begin(announced) {
    const block = { announced, seen: /* @__PURE__ */ new Map(), failures: [], details: /* @__PURE__ */ new Map(), counts: null };
    if (this.open.length === 0) this.blocks.push(block);
    this.open.push(block);
    this.detail = null;
    this.isListing = false;
  }
  end([passed = 0, failed = 0, skipped = 0, measured = 0]) {
    const total = passed + failed + skipped + measured;
    const index = this.open.map(({ announced }) => announced).lastIndexOf(total);
    if (index < 0) return;
    const [block, ...unended] = this.open.splice(index);
    if (!block) return;
    for (const inner of unended) {
      for (const [name, status] of inner.seen) block.seen.set(name, status);
      for (const [name, detail] of inner.details) block.details.set(name, detail);
      block.failures = inner.failures;
    }
    block.counts = { passed: passed + measured, failed, skipped };
    this.detail = null;
    this.isListing = false;
  }
  read(line, block) {
    var _a;
    const heading = (_a = /^---- (.+) stdout ----$/.exec(line)) == null ? void 0 : _a[1];
    if (line === "failures:" || line === "successes:") {
      if (line === "failures:") block.failures = [];
      this.isListing = true;
    } else if (heading) {
      block.details.set(heading, this.detail = []);
      this.isListing = false;
    } else if (this.isListing && /^( {4}\S|$)/.test(line)) {
      if (line) block.failures.push(line.trim());
    } else if (this.detail) {
      this.isListing = false;
      if (this.detail.push(line) > DETAIL_LINES) this.detail.splice(0, DETAIL_LINES / 2);
    } else {
      this.isListing = false;
      this.readProgress(line, block);
    }
  }
  readProgress(line, block) {
    var _a;
    const [, name, rest = line] = (line.includes(" ... ") ? TEST_LINE.exec(line) : null) ?? [];
    const status = (_a = STATUS.exec(rest)) == null ? void 0 : _a[1];
    if (name) {
      block.seen.set(name, status ?? "");
      this.waiting = status ? null : name;
    } else if (this.waiting && status && block.seen.has(this.waiting)) {
      block.seen.set(this.waiting, status);
    }
  }
};
function settle(block, realNames) {
  const { counts, seen } = block;
  const real = seen.size > block.announced || !counts ? realNames() : null;
  const names = [...seen.keys()].filter((name) => (real == null ? void 0 : real.has(name)) ?? true);
  const failures = new Set((counts == null ? void 0 : counts.failed) ? block.failures : []);
  const results = names.flatMap((name) => {
    const status = seen.get(name);
    if (!counts && !status) return [];
    const hasFailed = counts ? failures.has(name) : status === "FAILED";
    const outcome = hasFailed ? "failed" : status === "ignored" ? "skipped" : "passed";
    return [{ name, outcome, detail: block.details.get(name) ?? [] }];
  });
  const addsUp = ["passed", "failed", "skipped"].every(
    (kind) => !counts || results.filter(({ outcome }) => outcome === kind).length === counts[kind]
  );
  return addsUp ? results : null;
}

// src/languages/rust/observer/targets.cts
var import_node_child_process3 = require("child_process");
var import_node_fs3 = require("fs");
var path4 = __toESM(require("path"));
var sources = /* @__PURE__ */ new Map();
function read(file) {
  const source = sources.get(file) ?? attempt(() => (0, import_node_fs3.readFileSync)(file, "utf8")) ?? "";
  sources.set(file, source);
  return source;
}
function hasOwnHarness({ manifest_path: manifest, target }) {
  return read(manifest).split(/^(?=\[)/m).filter((table) => /^[ \t]*harness\s*=\s*false/m.test(table)).some(
    (table) => {
      var _a;
      return table.startsWith("[lib]") ? path4.basename(target.src_path) === "lib.rs" : ((_a = /^[ \t]*name\s*=\s*["'](.*?)["']/m.exec(table)) == null ? void 0 : _a[1]) === target.name;
    }
  );
}
function listTests(binary) {
  const { status, stdout } = (0, import_node_child_process3.spawnSync)(binary.executable, ["--list", "--format=terse"], {
    cwd: path4.dirname(binary.manifest_path),
    encoding: "utf8",
    timeout: 1e4,
    maxBuffer: 1 << 28
  });
  const names = status === 0 ? stdout.match(/^.+(?=: (test|bench|benchmark)$)/gm) : null;
  return names && new Set(names);
}
var modules = /* @__PURE__ */ new Map();
function sourceOf(binary, test) {
  let file = binary.target.src_path;
  let folder = path4.dirname(file);
  for (const name of test.split("::").slice(0, -1)) {
    const module2 = name.replace(/^r#/, "");
    const key = `${file}\0${folder}\0${module2}`;
    if (!modules.has(key)) modules.set(key, moduleFile(file, folder, module2));
    const found = modules.get(key);
    const ownsFolder = found && path4.basename(found) !== `${module2}.rs`;
    folder = ownsFolder ? path4.dirname(found) : path4.join(folder, module2);
    file = found ?? file;
  }
  return file;
}
function moduleFile(parent, folder, name) {
  var _a;
  if (!/^[\p{L}\p{N}_]+$/u.test(name)) return null;
  const source = read(parent);
  const declared = new RegExp(`\\bmod\\s+(?:r#)?${name}\\s*([;{])`).exec(source);
  if ((declared == null ? void 0 : declared[1]) === "{") return null;
  const before = declared ? source.slice(Math.max(declared.index - 300, 0), declared.index) : "";
  const moved = (_a = /#\[path\s*=\s*"([^"]+)"\][^;{}]*$/.exec(before)) == null ? void 0 : _a[1];
  const candidates = moved ? [path4.resolve(path4.dirname(parent), moved)] : [path4.join(folder, `${name}.rs`), path4.join(folder, name, "mod.rs")];
  return candidates.find((file) => (0, import_node_fs3.existsSync)(file)) ?? null;
}
function resolvePrinted(file, folders) {
  for (const start of folders) {
    for (let folder = start; folder !== path4.dirname(folder); folder = path4.dirname(folder)) {
      if ((0, import_node_fs3.existsSync)(path4.resolve(folder, file))) return path4.resolve(folder, file);
    }
  }
  return path4.resolve(file);
}

// src/languages/rust/observer/results.cts
function writeReport(transcript, settings, ending) {
  const owners = transcript.attribute();
  const { binaries, started, crashed, error } = transcript;
  const isSilent = started.length === 0 && transcript.documented.size === 0;
  if (isSilent && owners.size > 0) return null;
  const report = new ReportFile(settings, "cargo");
  const folders = [process.cwd(), ...binaries.map((each) => path5.dirname(each.manifest_path))];
  const places = new Places(settings.root, [...new Set(folders)]);
  const tests = [];
  const errors = [];
  let isWhole = true;
  for (const [block, binary] of owners) {
    const results = settle(block, () => binary ? listTests(binary) : null);
    for (const result of results ?? []) tests.push(places.describe(result, binary));
    if (results && block.counts) continue;
    isWhole = false;
    if (binary && crashed.has(binary)) {
      errors.push({
        id: places.idOf(binary),
        message: "The test binary ended before its summary."
      });
    }
  }
  const reporting = new Set(owners.values());
  for (const binary of started.filter((each) => !reporting.has(each) && hasOwnHarness(each))) {
    tests.push({ id: places.idOf(binary), outcome: crashed.has(binary) ? "failed" : "passed" });
  }
  const isExplained = errors.length > 0 || tests.some(({ outcome }) => outcome === "failed");
  if (!ending.succeeded && !isExplained) {
    const file = (error == null ? void 0 : error.file) && places.printed(error.file);
    errors.push({ ...error, id: file ?? "cargo test", file });
  }
  for (const binary of started) report.loaded(places.idOf(binary));
  for (const test of tests) report.test(test);
  if (!ending.succeeded) for (const failure of errors) report.error(failure);
  if (ending.succeeded && !isWhole) report.flush();
  else report.end(!ending.succeeded && (!isWhole || hasUnstarted(transcript, ending)));
  return report;
}
function hasUnstarted({ binaries, started, documented }, ending) {
  if (started.length === 0 || started.length < binaries.length) return true;
  const libraries = binaries.filter(({ target }) => target.doctest);
  return ending.failsFast && libraries.some(({ target }) => !documented.has(target.name));
}
var Places = class {
  root;
  folders;
  constructor(root, folders) {
    this.root = root;
    this.folders = folders;
  }
  idOf(binary) {
    return path5.relative(this.root, binary.target.src_path);
  }
  printed(file) {
    return path5.relative(this.root, resolvePrinted(file, this.folders));
  }
  describe({ name, outcome, detail }, binary) {
    const [, documented, item = "", docLine] = DOCTEST.exec(name) ?? [];
    const panic = outcome === "failed" ? findPanic(detail) : null;
    if (documented) {
      const file2 = this.printed(documented);
      const id = `${file2} - ${item && `${item} `}(doctest)`;
      return { id, outcome, file: file2, ...panic && { line: Number(docLine), message: panic.message } };
    }
    if (!binary) return { id: name, outcome, message: panic == null ? void 0 : panic.message };
    const file = path5.relative(this.root, sourceOf(binary, name));
    const line = (panic == null ? void 0 : panic.file) && this.printed(panic.file) === file ? panic.line : void 0;
    return { id: `${this.idOf(binary)}::${name}`, outcome, file, line, message: panic == null ? void 0 : panic.message };
  }
};
function findPanic(detail) {
  const start = detail.findIndex((line2) => /^thread '.* panicked at /.test(line2));
  const [, file, line] = / (\S+):(\d+):\d+:?$/.exec(detail[start] ?? "") ?? [];
  const after = detail.slice(start + 1).filter((text) => text && !/RUST_BACKTRACE/.test(text));
  const end = after.indexOf("stack backtrace:");
  const lines = after.slice(0, end < 0 ? 3 : Math.min(end, 3));
  return { file, line: Number(line), message: lines.map((text) => text.trim()).join("\n") };
}

// src/languages/rust/observer/terse.cts
var COLUMNS = 87;
var TerseWriter = class {
  total = 0;
  done = 0;
  column = 0;
  /** What tests printed is being shown. */
  isQuoting = false;
  waiting = null;
  /** `plain` is the line without its colours and its ending. */
  rewrite(raw, plain) {
    var _a;
    if (/^(failures|successes):$/.test(plain)) this.isQuoting = true;
    if (plain.startsWith("test result: ")) this.isQuoting = false;
    if (this.isQuoting) return raw;
    const announced = (_a = /^running (\d+) tests?$/.exec(plain)) == null ? void 0 : _a[1];
    if (announced) [this.total, this.done, this.column] = [Number(announced), 0, 0];
    const match = this.done < this.total && plain.includes(" ... ") ? TEST_LINE.exec(plain) : null;
    const name = (match == null ? void 0 : match[1]) ?? this.waiting;
    if (!name) return raw;
    const rest = (match == null ? void 0 : match[2]) ?? plain;
    const before = match ? plain.slice(0, match.index) : "";
    const status = /^ignored(?:, .*)?$|(?:ok|FAILED)$/.exec(rest);
    this.waiting = status ? null : name;
    if (!status) return match ? `${before}${rest}
` : raw;
    return before + rest.slice(0, status.index) + this.mark(name, status[0]);
  }
  mark(name, status) {
    if (status === "FAILED") {
      const progress = this.column > 0 ? this.endRow() : "";
      this.done++;
      return `${progress}${name} --- FAILED
`;
    }
    this.done++;
    return (status === "ok" ? "." : "i") + (++this.column === COLUMNS ? this.endRow() : "");
  }
  endRow() {
    this.column = 0;
    return ` ${this.done}/${this.total}
`;
  }
};

// src/languages/rust/observer/transcript.cts
var path6 = __toESM(require("path"));
var Transcript = class {
  binaries = [];
  started = [];
  crashed = /* @__PURE__ */ new Set();
  /** The crates whose doctests were started. */
  documented = /* @__PURE__ */ new Set();
  libtest = new LibtestReader();
  isBuilt = false;
  error = null;
  isOrdered;
  announcements = [];
  startedLast = /* @__PURE__ */ new Map();
  /** `isOrdered`: stdout and stderr come down one pipe. */
  constructor(isOrdered) {
    this.isOrdered = isOrdered;
  }
  /** Returns whether the line was one of cargo's JSON messages. */
  readMessage(line) {
    var _a, _b, _c;
    if (this.isBuilt || !line.startsWith('{"reason":')) return false;
    const message = attempt(() => JSON.parse(line));
    if ((message == null ? void 0 : message.reason) === "build-finished") this.isBuilt = true;
    if ((message == null ? void 0 : message.executable) && ((_a = message.profile) == null ? void 0 : _a.test)) this.binaries.push(message);
    for (const text of ((_c = (_b = message == null ? void 0 : message.message) == null ? void 0 : _b.rendered) == null ? void 0 : _c.split("\n")) ?? []) this.readStatus(text);
    return message !== null;
  }
  readTests(line) {
    const { blocks } = this.libtest;
    const count = blocks.length;
    this.libtest.line(line);
    const begun = blocks[count];
    if (begun) this.startedLast.set(begun, this.announcements[this.announcements.length - 1]);
  }
  /** A line of cargo's stderr. */
  readStatus(line) {
    var _a;
    const crate = (_a = /^ {3}Doc-tests (\S+)$/.exec(line)) == null ? void 0 : _a[1];
    if (crate) this.documented.add(crate);
    if (crate || line.startsWith("     Running ")) {
      this.announcements.push(line);
      if (this.isOrdered && (crate || this.named(line))) this.libtest.reset();
    }
    const failed = /^ *process didn't exit successfully: /.test(line) && this.named(line);
    if (failed) this.crashed.add(failed);
    const [, file, number] = /^ *--> (.+):(\d+):\d+$/.exec(line) ?? [];
    if (/^(\S+: )?error(\[\w+\])?: /.test(line)) this.error ?? (this.error = { message: line });
    else if (file && this.error && !this.error.file) {
      Object.assign(this.error, { file, line: Number(number) });
    }
  }
  /** Each block with the binary that printed it; doctests have none. Fills `started`. */
  attribute() {
    const named = this.announcements.map((line) => this.named(line));
    this.started.push(...new Set(named.filter((binary) => binary !== void 0)));
    const owners = /* @__PURE__ */ new Map();
    const queue = [...this.started];
    const { blocks } = this.libtest;
    const firstDoc = blocks.findIndex(({ seen }) => DOCTEST.test([...seen.keys()][0] ?? ""));
    const docBlocks = Math.max(this.documented.size, firstDoc < 0 ? 0 : blocks.length - firstDoc);
    let silent = queue.length + docBlocks - blocks.length;
    for (const block of blocks) {
      const latest = this.named(this.startedLast.get(block) ?? "");
      if (this.isOrdered) {
        owners.set(block, latest);
        continue;
      }
      while (silent > 0 && queue[0] && hasOwnHarness(queue[0])) {
        if (queue[0] === latest && queue.filter(hasOwnHarness).length > silent) break;
        queue.shift();
        silent--;
      }
      owners.set(block, queue.shift());
    }
    return owners;
  }
  named(line) {
    return this.binaries.find(({ executable }) => line.includes(path6.basename(executable)));
  }
};

// src/languages/rust/observer/cargo.main.cts
var DECORATION = /\x1b\[[\d;]*[mK]|\x1b\(B|\x1b\]8;[^\x1b]*\x1b\\|\x0f|\r?\n$/g;
var STATUS2 = /^(?=.{11}\w ) *(Doc-tests|[A-Z][a-z]+(ing|ed)|Fresh) |^warning: `.*\) generated \d+ warning/;
var STARTING = /^( {5}Running .*[)`]| {3}Doc-tests \S+| {4}Finished .* target\(s\) in .*)$/;
var LINE_LIMIT2 = 4096;
relay((program, args, settings) => {
  var _a;
  const isQuietByDefault = process.env.CARGO_TERM_QUIET === "true";
  const command = parseCommand(args, isQuietByDefault);
  if (!command) return null;
  if (settings.buildOnly) return onlyBuild(program, buildDependencies(command, settings));
  if (settings.select && !settings.select.runners.includes("cargo")) return "nothing";
  const goesOn = settings.keepGoing || settings.select !== null;
  if (goesOn && !command.cargo.includes("--no-fail-fast")) command.cargo.push("--no-fail-fast");
  if (settings.select) narrow(program, command, settings.select, settings.root);
  const isCanaryAlone = ((_a = settings.select) == null ? void 0 : _a.words.length) && settings.select.tests.length === 0;
  if (isCanaryAlone && !process.env.RUSTC_WORKSPACE_WRAPPER && !process.env.RUSTC_WRAPPER) {
    wrapCompiler('exec "$@" -Cdebuginfo=0', settings);
  }
  if (isQuietByDefault) process.env.CARGO_TERM_QUIET = "false";
  return { args: [...command.cargo, "--", ...command.harness], ...observe(command, settings) };
});
function wrapCompiler(script, { reports }) {
  const wrapper = path7.join(reports, "rustc-wrapper");
  (0, import_node_fs4.writeFileSync)(wrapper, `#!/bin/sh
${script}
`, { mode: 493 });
  process.env.RUSTC_WORKSPACE_WRAPPER = wrapper;
}
function buildDependencies({ cargo }, settings) {
  wrapCompiler('[ -z "$CARGO_CRATE_NAME" ] && exec "$@"', settings);
  const args = cargo.filter((arg) => !/^--(no-fail-fast|doc|tests)$/.test(arg));
  args[args.findIndex((arg) => arg === "test" || arg === "t")] = "build";
  const hasProfile = args.some((arg) => /^(-r$|--release|--profile)/.test(arg));
  return [...args, "--tests", "--keep-going", ...hasProfile ? [] : ["--profile=test"]];
}
function observe(command, settings) {
  const [out, err] = [(0, import_node_fs4.fstatSync)(1), (0, import_node_fs4.fstatSync)(2)];
  const isMerged = out.dev === err.dev && out.ino === err.ino;
  const transcript = new Transcript(isMerged);
  const terse = command.isTerse ? new TerseWriter() : null;
  const isHidden = (line) => command.isQuiet && (transcript.isBuilt ? STARTING : STATUS2).test(line);
  let shown = "";
  const stdout = {
    line(raw) {
      const plain = (shown + raw).replace(DECORATION, "");
      const text = fromBytes(plain);
      shown = "";
      if (transcript.readMessage(text)) {
        if (command.wantsJson) print(raw);
        return;
      }
      if (isMerged) transcript.readStatus(text.slice(0, LINE_LIMIT2));
      if (transcript.isBuilt) transcript.readTests(text.slice(-LINE_LIMIT2));
      if (!(isMerged && isHidden(text))) print((terse == null ? void 0 : terse.rewrite(raw, plain)) ?? raw);
    },
    // With one thread, this is the name of the test that hangs.
    partial(raw) {
      if (!transcript.isBuilt || command.isQuiet || terse) return false;
      shown = (shown + raw).slice(-LINE_LIMIT2);
      print(raw);
      return true;
    }
  };
  const stderr = {
    line(raw) {
      const text = fromBytes(raw.replace(DECORATION, "")).slice(0, LINE_LIMIT2);
      transcript.readStatus(text);
      if (!(command.isQuiet && STATUS2.test(text))) print(raw, process.stderr);
    }
  };
  const finish = (succeeded) => {
    var _a;
    const failsFast = !command.cargo.includes("--no-fail-fast");
    return ((_a = writeReport(transcript, settings, { succeeded, failsFast })) == null ? void 0 : _a.hidesFailure) ?? false;
  };
  return { stdout, stderr: isMerged ? null : stderr, finish };
}
//# sourceURL=countercheck:observer
