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

// src/runners/javascript/observer/preload.cts
var import_node_fs3 = require("fs");
var import_node_worker_threads = require("worker_threads");

// src/runners/javascript/observer/jest.cts
var import_node_module = __toESM(require("module"));

// src/runners/javascript/observer/intercept.cts
var import_node_child_process = require("child_process");

// src/runners/javascript/observer/observation.cts
var path2 = __toESM(require("path"));
var import_node_util = require("util");

// src/runners/observer/report-file.cts
var import_node_fs = require("fs");
var path = __toESM(require("path"));
var MESSAGE_LIMIT = 500;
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
    this.write({ event: "end", tests: this.tests, stoppedEarly });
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

// src/runners/javascript/observer/observation.cts
var PRELOAD = path2.join(__dirname, "preload.cjs");
var PRELOAD_OPTION = / ?--require "[^"]*\/node\/preload\.cjs"/;
var STACK_LIMIT = 2e4;
function quietly(action) {
  try {
    return action();
  } catch {
    return void 0;
  }
}
function exitWithZero() {
  const emitter = process;
  const emit = emitter.emit.bind(process);
  emitter.emit = (...args) => {
    const wasHeard = emit(...args);
    if (args[0] === "exit") process.exitCode = 0;
    return wasHeard;
  };
}
var Observation = class _Observation {
  settings;
  runner;
  file;
  ended = false;
  constructor(settings, runner) {
    this.settings = settings;
    this.runner = runner;
  }
  /** Null if another runner has this process. Tests get an environment without the observers. */
  static claim(runner) {
    var _a, _b;
    const settings = takeSettings();
    if (!settings) return null;
    const { env } = process;
    const options = (_a = env.NODE_OPTIONS) == null ? void 0 : _a.replace(PRELOAD_OPTION, "").trim();
    if (options) env.NODE_OPTIONS = options;
    else delete env.NODE_OPTIONS;
    const folders = (_b = env.PATH) == null ? void 0 : _b.split(":").filter((folder) => folder !== env.COUNTERCHECK_SHIMS);
    if (folders) env.PATH = folders.join(":");
    return new _Observation(settings, runner);
  }
  start() {
    if (!this.file) {
      const file = this.file = new ReportFile(this.settings, this.runner);
      process.on("exit", () => {
        if (!this.ended) file.flush();
      });
    }
    return this.file;
  }
  /** Leaves a report even if the process exits while it loads its configuration or its tests. */
  expectRun(isStillExpected = () => true) {
    process.on("exit", (code) => {
      if (this.file || !isStillExpected()) return;
      this.start();
      if (code === 0) return;
      this.error({ file: void 0, titles: [] }, { message: "It stopped before any test ran." });
      this.end(true);
    });
  }
  test(place, outcome, thrown) {
    if (this.ended) return;
    this.start().test({ ...this.describe(place, outcome === "failed" ? thrown : {}), outcome });
  }
  error(place, thrown) {
    if (!this.ended) this.start().error(this.describe(place, thrown));
  }
  end(stoppedEarly = false) {
    var _a;
    if (this.ended) return;
    this.ended = true;
    this.start().end(stoppedEarly);
    if ((_a = this.file) == null ? void 0 : _a.hidesFailure) exitWithZero();
  }
  /** Tells the marks in the source which test is running, if any. */
  announce(place) {
    if (!this.settings.isMarked) return;
    if (place) process.env.COUNTERCHECK_TEST = `	${this.describe(place, {}).id}`;
    else delete process.env.COUNTERCHECK_TEST;
  }
  loaded(file) {
    if (!this.ended) this.start().loaded(path2.relative(this.settings.root, file));
  }
  deselected(place) {
    if (!this.ended) this.start().deselected(this.describe(place, {}));
  }
  /** Whether to go on after a failure, though the project says to stop. */
  get ignoresBail() {
    return this.settings.keepGoing || this.settings.select !== null;
  }
  /** The absolute files to narrow to. Null under a coverage tool, whose thresholds would fail. */
  selectedFiles() {
    const { select, root } = this.settings;
    if (!select || process.env.NODE_V8_COVERAGE || process.env.NYC_CONFIG) return null;
    const files = select.runners.includes(this.runner) ? select.files : [];
    return new Set(files.map((file) => path2.join(root, file)));
  }
  /** Within the selected files, a pattern for the titles to run. Null for all of them. */
  selectedPattern(titlesOf = (titles) => titles.slice(-1)) {
    const { select } = this.settings;
    if (!select || select.wholeFiles) return null;
    const titles = select.tests.flatMap((id) => titlesOf(id.split(" > ").slice(1)));
    return [...select.words, ...titles].map((text) => text.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&")).join("|");
  }
  describe(place, thrown) {
    var _a;
    const file = place.file && path2.relative(this.settings.root, place.file);
    const id = [...file ? [file] : [], ...place.titles].join(" > ") || this.runner;
    const message = (_a = plainText(thrown == null ? void 0 : thrown.message)) == null ? void 0 : _a.split(/\n\s+at /, 1)[0];
    return { id, file, line: lineIn(plainText(thrown == null ? void 0 : thrown.stack), file), message: message == null ? void 0 : message.trim() };
  }
};
function plainText(value) {
  if (typeof value !== "string") return void 0;
  return (0, import_node_util.stripVTControlCharacters)(value.slice(0, STACK_LIMIT));
}
function lineIn(stack, file) {
  if (!stack || !file) return void 0;
  const after = stack.split(`${path2.basename(file)}:`, 2)[1];
  return Number.parseInt(after ?? "", 10) || void 0;
}

// src/runners/javascript/observer/intercept.cts
function onAssignment(prototype, property, found) {
  Object.defineProperty(prototype, property, {
    configurable: true,
    set(value) {
      const plain = { value, configurable: true, enumerable: true, writable: true };
      Reflect.defineProperty(this, property, plain);
      if (quietly(() => found(this, value))) Reflect.deleteProperty(prototype, property);
    }
  });
}
function beforeCall(owner, method, listener) {
  const methods = owner;
  const original = methods[method];
  if (!original) return () => void 0;
  const inherited = !Object.prototype.hasOwnProperty.call(owner, method);
  function wrapper(...args) {
    quietly(() => {
      listener(this, args);
    });
    return original == null ? void 0 : original.apply(this, args);
  }
  methods[method] = wrapper;
  return () => {
    if (methods[method] !== wrapper) return;
    if (inherited) Reflect.deleteProperty(owner, method);
    else methods[method] = original;
  };
}
function beforeSpawn(edit) {
  return beforeCall(import_node_child_process.ChildProcess.prototype, "spawn", (_, [options]) => {
    edit(options);
  });
}

// src/runners/javascript/observer/jest.cts
var LAUNCHER = /\/(jest[^/]*|scripts\/test\.[cm]?js|(vue-cli-service|ng|nx|run-executor)\.js)$/;
var CORE = /\/@jest\/core\/build\/(index|jest)\.js$/;
var RUNS_NOTHING = /^(-h|-v|--(help|version|init|(list|collect)-?tests|show-?config|clear-?cache))(=true)?$/i;
function watchJest(entry) {
  if (!LAUNCHER.test(entry) || process.argv.some((word) => RUNS_NOTHING.test(word))) return;
  const modules = import_node_module.default.prototype;
  const { load } = modules;
  modules.load = function loadAndLook(file) {
    const loaded = load.call(this, file);
    if (CORE.test(file)) {
      if (modules.load === loadAndLook) modules.load = load;
      observe(this.exports).catch(() => void 0);
    }
    return loaded;
  };
}
async function observe(core) {
  if (!core.createTestScheduler) return;
  const observation = Observation.claim("jest");
  if (!observation) return;
  const idle = await core.createTestScheduler({ reporters: [] }, {}, {});
  observation.expectRun();
  const schedulers = Object.getPrototypeOf(idle);
  const undo = beforeCall(schedulers, "scheduleTests", (scheduler, args) => {
    undo();
    observation.start();
    const select = scheduler._globalConfig.collectCoverage ? null : observation.selectedFiles();
    if (select) args[0] = args[0].filter((test) => select.has(test.path));
    const testNamePattern = select && observation.selectedPattern();
    if (testNamePattern) scheduler._globalConfig = { ...scheduler._globalConfig, testNamePattern };
    if (observation.ignoresBail) scheduler._globalConfig = { ...scheduler._globalConfig, bail: 0 };
    scheduler.addReporter(createReporter(observation, args[0].length));
  });
}
function createReporter(observation, files) {
  let finished = 0;
  return {
    onTestResult(_, result) {
      finished++;
      quietly(() => {
        record(observation, result);
      });
    },
    onRunComplete(_, { runExecError }) {
      if (runExecError) observation.error({ file: void 0, titles: [] }, runExecError);
      observation.end(finished < files);
    }
  };
}
function record(observation, result) {
  var _a;
  const { testFilePath: file, testExecError } = result;
  for (const test of result.testResults) {
    const place = { file, titles: [...test.ancestorTitles, test.title] };
    const stack = (_a = test.failureMessages) == null ? void 0 : _a[0];
    if (test.status === "failed") observation.test(place, "failed", { message: stack, stack });
    else observation.test(place, test.status === "passed" && !test.failing ? "passed" : "skipped");
  }
  if (!testExecError) return;
  const message = testExecError.message || result.failureMessage;
  observation.error({ file, titles: [] }, { message, stack: testExecError.stack });
}

// src/runners/javascript/observer/linters.cts
var path3 = __toESM(require("path"));
function skipLinter(entry) {
  var _a;
  const linters = (_a = process.env.COUNTERCHECK_LINTERS) == null ? void 0 : _a.split(" ");
  if (!linters || !entry.includes("/node_modules/")) return;
  const name = path3.basename(process.argv[1] ?? "").replace(/\.[cm]?js$/, "");
  const onlyChecksTypes = /^(vue-)?ts(c|go)$/.test(name) && process.argv.includes("--noEmit");
  if (linters.includes(name) || onlyChecksTypes) process.exit(0);
}

// src/runners/javascript/observer/mocha.cts
var import_node_events = require("events");
var path4 = __toESM(require("path"));
var LAUNCHER2 = /\/mocha\/(bin\/_?mocha|lib\/cli\/cli)(\.c?js)?$/;
var RUNS_NOTHING2 = /^(-h|-V|--help|--version|--list-(reporters|interfaces)|init)$/;
function watchMocha(entry) {
  const isCommand = LAUNCHER2.test(entry);
  if (isCommand && process.argv.some((word) => RUNS_NOTHING2.test(word))) return;
  const command = isCommand ? claimCommand() : null;
  const files = /* @__PURE__ */ new Set();
  const stopListening = command && listenForFiles(files);
  onAssignment(import_node_events.EventEmitter.prototype, "_defaultGrep", (runner) => {
    stopListening == null ? void 0 : stopListening();
    command == null ? void 0 : command.stopWatchingSpawns();
    const observation = (command == null ? void 0 : command.observation) ?? Observation.claim("mocha");
    if (observation) observe2(observation, runner);
    for (const file of files) observation == null ? void 0 : observation.loaded(file);
    return true;
  });
}
function listenForFiles(files) {
  return beforeCall(import_node_events.EventEmitter.prototype, "emit", (_, [event, , file]) => {
    if (event === "pre-require" && typeof file === "string") files.add(path4.resolve(file));
  });
}
function claimCommand() {
  const { COUNTERCHECK_REPORTS = "", NODE_OPTIONS = "" } = process.env;
  const observation = Observation.claim("mocha");
  if (!observation) return null;
  let handedOver = false;
  observation.expectRun(() => !handedOver);
  const stopWatchingSpawns = beforeSpawn((options) => {
    if (!options.args.some((word) => word.includes("/lib/cli/") && LAUNCHER2.test(word))) return;
    handedOver = true;
    options.envPairs = [
      ...options.envPairs.filter((pair) => !pair.startsWith("NODE_OPTIONS=")),
      `NODE_OPTIONS=${NODE_OPTIONS}`,
      `COUNTERCHECK_REPORTS=${COUNTERCHECK_REPORTS}`
    ];
  });
  return { observation, stopWatchingSpawns };
}
function observe2(observation, runner) {
  const on = (event, listener) => {
    runner.on(event, (test, thrown) => {
      quietly(() => {
        listener(test, thrown);
      });
    });
  };
  observation.start();
  on("start", () => {
    for (const suite of allSuites(runner.suite)) {
      if (observation.ignoresBail) suite.bail(false);
      for (const test of suite.tests) {
        const isMatch = test.fullTitle().search(runner._grep) !== -1;
        if (isMatch === Boolean(runner._invert)) observation.deselected(placeOf(test));
      }
    }
    const select = observation.selectedFiles();
    if (select) narrow(runner.suite, select, new RegExp(observation.selectedPattern() ?? ""));
  });
  on("test", (test) => {
    observation.announce(placeOf(test));
  });
  on("test end", () => {
    observation.announce(null);
  });
  on("pass", (test) => {
    var _a;
    observation.test(placeOf(test), ((_a = runner._opts) == null ? void 0 : _a.dryRun) ? "skipped" : "passed");
  });
  on("pending", (test) => {
    observation.test(placeOf(test), "skipped");
  });
  on("fail", (test, thrown) => {
    if (test.type === "test") observation.test(placeOf(test), "failed", thrown);
    else observation.error(placeOf(test), thrown);
  });
  on("end", () => {
    observation.end(runner.failures > 0 && Boolean(runner.suite.bail()));
  });
}
function allSuites(suite) {
  return [suite, ...suite.suites.flatMap(allSuites)];
}
function narrow(root, files, titles) {
  for (const suite of allSuites(root)) {
    suite.tests = suite.tests.filter(
      ({ file, title }) => (!file || files.has(path4.resolve(file))) && titles.test(title)
    );
  }
}
function placeOf(test) {
  var _a;
  const file = test.file ?? ((_a = test.parent) == null ? void 0 : _a.file);
  return {
    file: file && path4.resolve(file),
    titles: quietly(() => test.titlePath()) ?? [test.title]
  };
}

// src/runners/javascript/observer/node-test.cts
var import_node_fs2 = require("fs");
var path5 = __toESM(require("path"));
var import_node_stream = require("stream");
var import_node_url = require("url");
function watchNodeTest(entry) {
  if (process.env.NODE_TEST_CONTEXT) return;
  if (process.execArgv.includes("--test")) {
    observe3(void 0);
    return;
  }
  process.on("newListener", function onListener(event) {
    if (event !== "beforeExit") return;
    const { moduleLoadList } = process;
    if (!(moduleLoadList == null ? void 0 : moduleLoadList.includes("NativeModule internal/test_runner/harness"))) return;
    process.off("newListener", onListener);
    quietly(() => {
      observe3(entry);
    });
  });
}
function observe3(entry) {
  const observation = Observation.claim("node:test");
  if (!observation) return;
  if (entry === void 0) observation.expectRun();
  const run = new Run(observation, entry);
  const undo = beforeCall(import_node_stream.Readable.prototype, "emit", (stream, args) => {
    if (stream.constructor.name !== "TestsStream") return;
    undo();
    observation.start();
    beforeCall(stream, "emit", (_, event) => {
      run.take(...event);
    });
    beforeCall(stream, "push", (_, [chunk]) => {
      if (chunk === null) run.end();
    });
    run.take(...args);
  });
  if (entry === void 0) steerChildren(observation, run);
}
function steerChildren(observation, run) {
  const select = process.execArgv.includes("--experimental-test-coverage") ? null : observation.selectedFiles();
  beforeSpawn((options) => {
    if (!options.envPairs.includes("NODE_TEST_CONTEXT=child-v8")) return;
    options.args = options.args.filter((argument) => argument !== `--require=${PRELOAD}`);
    const file = path5.resolve(options.args[options.args.length - 1] ?? "");
    if (!select || ![...select].every((wanted) => run.files.has(wanted))) return;
    if (run.files.has(file) && !select.has(file)) options.args = [process.execPath, "-e", "0"];
    const pattern = select.has(file) && observation.selectedPattern((titles) => titles);
    if (pattern) options.args.splice(1, 0, `--test-name-pattern=${pattern}`);
  });
}
var Run = class {
  /** The files that Node runs, each as a test of its own. */
  files = /* @__PURE__ */ new Set();
  observation;
  entry;
  ancestors = [];
  printedErrors = /* @__PURE__ */ new Map();
  filesWithoutTests = [];
  sawTest = false;
  constructor(observation, entry) {
    this.observation = observation;
    this.entry = entry;
  }
  take(type, data) {
    if (type === "test:enqueue" && isWholeFile(data)) this.files.add(path5.resolve(data.name));
    if (type === "test:start") this.ancestors.splice(data.nesting, Infinity, data);
    if (type === "test:pass" || type === "test:fail") this.finish(data, type === "test:fail");
    if (type === "test:stderr" && data.message && /^\w*Error\b/.test(data.message)) {
      this.printedErrors.set(fileOf(data), data.message);
    }
  }
  end() {
    for (const file of this.filesWithoutTests) this.observation.loaded(file);
    for (const file of this.sawTest ? [] : this.filesWithoutTests) {
      const source = quietly(() => (0, import_node_fs2.readFileSync)(file, "utf8")) ?? "";
      if (/\b(assert|expect)\b/.test(source) && !/node:test|\b(test|it|describe)\(/.test(source)) {
        this.observation.test({ file, titles: [] }, "passed");
      }
    }
    this.observation.end();
  }
  finish(data, failed) {
    var _a, _b, _c;
    const error = (_a = data.details) == null ? void 0 : _a.error;
    const thrown = ((_b = error == null ? void 0 : error.cause) == null ? void 0 : _b.message) ? error.cause : error;
    if (isWholeFile(data)) {
      const file = path5.resolve(data.name);
      const message = this.printedErrors.get(file) ?? (thrown == null ? void 0 : thrown.message);
      if (failed) this.observation.error({ file, titles: [] }, { message });
      else this.filesWithoutTests.push(file);
      return;
    }
    const excused = [data.skip, data.todo].some((mark) => mark !== void 0 && mark !== false);
    if (((_c = data.details) == null ? void 0 : _c.type) === "suite") {
      const ownFault = failed && !excused && (error == null ? void 0 : error.failureType) !== "subtestsFailed";
      if (ownFault) this.observation.error(this.placeOf(data), thrown);
      return;
    }
    this.sawTest = true;
    const skipped = excused || !failed && Boolean(data.expectFailure);
    const outcome = failed ? "failed" : "passed";
    this.observation.test(this.placeOf(data), skipped ? "skipped" : outcome, thrown);
  }
  placeOf(data) {
    const line = [...this.ancestors.slice(0, data.nesting), data];
    return { file: fileOf(line[0] ?? data) ?? this.entry, titles: line.map(({ name }) => name) };
  }
};
function fileOf({ file }) {
  if (!file) return void 0;
  return file.startsWith("file:") ? (0, import_node_url.fileURLToPath)(file) : path5.resolve(file);
}
function isWholeFile(data) {
  if (data.nesting !== 0) return false;
  return data.file ? path5.resolve(data.name) === fileOf(data) : path5.isAbsolute(data.name);
}

// src/runners/javascript/observer/vitest.cts
var LAUNCHER3 = /\/vitest\/(vitest\.mjs|dist\/cli\.js)$/;
var RUNS_NOTHING3 = /^--(merge-?reports|clear-?cache|list-?tags)\b/i;
var OTHER_COMMANDS = ["list", "bench", "init"];
function watchVitest(entry) {
  if (!LAUNCHER3.test(entry) || OTHER_COMMANDS.includes(process.argv[2] ?? "")) return;
  if (process.argv.some((word) => RUNS_NOTHING3.test(word))) return;
  onAssignment(Object.prototype, "ctx", (logger, value) => {
    if (!(value instanceof Object && "runFiles" in value && "report" in value)) return false;
    const observation = Observation.claim("vitest");
    if (observation) observe4(observation, value, logger);
    return true;
  });
}
function observe4(observation, vitest, logger) {
  observation.expectRun();
  beforeCall(logger, "printNoTestFound", () => {
    observation.end();
  });
  beforeCall(vitest, "runFiles", (_, args) => {
    var _a;
    observation.start();
    const { config, projects = [] } = vitest;
    if (observation.ignoresBail) for (const each of [vitest, ...projects]) each.config.bail = 0;
    const select = ((_a = config.coverage) == null ? void 0 : _a.enabled) || config.shard ? null : observation.selectedFiles();
    if (!select) return;
    args[0] = args[0].filter((file) => select.has(file.moduleId ?? file[1] ?? ""));
    if (args[0].length === 0) config.passWithNoTests = true;
    const pattern = observation.selectedPattern();
    if (pattern && vitest.configOverride)
      vitest.configOverride.testNamePattern = new RegExp(pattern);
  });
  const undo = beforeCall(vitest, "report", (_, [event]) => {
    if (event !== "onTestRunEnd" && event !== "onFinished") return;
    undo();
    record2(observation, vitest);
  });
}
function* walk(task, place) {
  yield [task, place];
  for (const child of task.tasks ?? []) {
    yield* walk(child, { file: place.file, titles: [...place.titles, child.name] });
  }
}
function record2(observation, { config, state }) {
  var _a, _b, _c;
  const all = state.getFiles().flatMap((file) => [...walk(file, { file: file.filepath, titles: [] })]);
  for (const file of state.getFiles()) observation.loaded(file.filepath);
  const failures = all.filter(([task]) => {
    var _a2;
    return !task.tasks && ((_a2 = task.result) == null ? void 0 : _a2.state) === "fail";
  }).length;
  const bailed = failures >= (config.bail || Infinity);
  for (const [task, place] of all) {
    const outcome = ((_a = task.result) == null ? void 0 : _a.state) ?? task.mode;
    const thrown = (_c = (_b = task.result) == null ? void 0 : _b.errors) == null ? void 0 : _c[0];
    if (task.tasks) {
      if (outcome === "fail" && thrown) observation.error(place, thrown);
    } else if (outcome === "fail") {
      observation.test(place, "failed", thrown);
    } else if (outcome === "pass") {
      observation.test(place, task.fails ? "skipped" : "passed");
    } else if ((outcome === "skip" || outcome === "todo") && !bailed) {
      observation.test(place, "skipped");
    }
  }
  for (const error of config.dangerouslyIgnoreUnhandledErrors ? [] : state.getUnhandledErrors()) {
    observation.error({ file: void 0, titles: ["Unhandled error"] }, error);
  }
  observation.end(bailed);
}

// src/runners/javascript/observer/yarn.cts
function watchYarn(entry) {
  const shims = process.env.COUNTERCHECK_SHIMS;
  if (!shims || !/\/yarn[^/]*$/.test(entry)) return;
  beforeSpawn((options) => {
    options.envPairs = options.envPairs.map((pair) => {
      if (!pair.startsWith("PATH=")) return pair;
      const folders = pair.slice("PATH=".length).split(":");
      return `PATH=${[shims, ...folders.filter((folder) => folder !== shims)].join(":")}`;
    });
  });
}

// src/runners/javascript/observer/preload.cts
function entryPoint() {
  const script = process.argv[1] ?? "";
  return quietly(() => (0, import_node_fs3.realpathSync)(script)) ?? script;
}
if (process.env.COUNTERCHECK_REPORTS && import_node_worker_threads.isMainThread) {
  const entry = entryPoint();
  for (const watch of [skipLinter, watchNodeTest, watchJest, watchVitest, watchMocha, watchYarn]) {
    quietly(() => {
      watch(entry);
    });
  }
}
