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

// src/languages/javascript/observer/node.main.cts
var import_node_fs7 = require("fs");
var import_node_worker_threads = require("worker_threads");

// src/languages/javascript/observer/intercept.cts
var import_node_child_process = require("child_process");
var import_node_module = __toESM(require("module"));
var import_node_url = require("url");

// src/languages/javascript/observer/observation.cts
var path2 = __toESM(require("path"));
var import_node_util = require("util");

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

// src/languages/javascript/observer/observation.cts
var PRELOAD = path2.join(__dirname, "node.main.cjs");
var PRELOAD_OPTION = / ?--require "[^"]*\/node\.main\.cjs"/;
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
function hideObservers(env) {
  var _a, _b;
  delete env.COUNTERCHECK_REPORTS;
  const options = (_a = env.NODE_OPTIONS) == null ? void 0 : _a.replace(PRELOAD_OPTION, "").trim();
  if (options) env.NODE_OPTIONS = options;
  else delete env.NODE_OPTIONS;
  const folders = (_b = env.PATH) == null ? void 0 : _b.split(":").filter((folder) => folder !== env.COUNTERCHECK_SHIMS);
  if (folders) env.PATH = folders.join(":");
}
function peekSettings() {
  const settings = takeSettings();
  if (settings) process.env.COUNTERCHECK_REPORTS = settings.reports;
  return settings;
}
var Observation = class _Observation {
  /** This process has a report, or is sure to leave one. */
  static isReporting = false;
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
    const settings = takeSettings();
    if (!settings) return null;
    hideObservers(process.env);
    return new _Observation(settings, runner);
  }
  start() {
    _Observation.isReporting = true;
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
    _Observation.isReporting = true;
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
  /** A canary's or a mutant's failures are wanted, so nobody will look for their cause. */
  get expectsFailures() {
    var _a;
    return this.settings.isMarked || Boolean((_a = this.settings.select) == null ? void 0 : _a.words.length);
  }
  /** The absolute files to narrow to. Null where coverage thresholds count, and there may be some. */
  selectedFiles(hasThresholds = false) {
    const { select, root } = this.settings;
    const mayHaveThresholds = hasThresholds || process.env.NODE_V8_COVERAGE || process.env.NYC_CONFIG;
    if (!select || select.keepsThresholds && mayHaveThresholds) return null;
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
  const after2 = stack.split(`${path2.basename(file)}:`, 2)[1];
  return Number.parseInt(after2 ?? "", 10) || void 0;
}

// src/languages/javascript/observer/intercept.cts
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
function afterLoad(wanted, found) {
  const modules = import_node_module.default.prototype;
  const { load } = modules;
  modules.load = function loadAndLook(file) {
    const loaded = load.call(this, file);
    if (wanted.test(file)) {
      if (modules.load === loadAndLook) modules.load = load;
      found(this.exports);
    }
    return loaded;
  };
}
function beforeMain(file, found) {
  const modules = import_node_module.default;
  const { runMain } = modules;
  modules.runMain = (...args) => {
    modules.runMain = runMain;
    const begin = () => setImmediate(runMain, ...args);
    import((0, import_node_url.pathToFileURL)(file).href).then(found).then(begin, begin);
  };
}
function beforeSpawn(edit) {
  return beforeCall(
    import_node_child_process.ChildProcess.prototype,
    "spawn",
    (child, [options]) => {
      edit(options, child);
    }
  );
}

// src/languages/javascript/observer/ava.cts
var LAUNCHER = /\/ava\/(entrypoints\/)?cli\.m?js$/;
var RUNS_NOTHING = /^(--help|--version|reset-cache)$/;
var FAULT = /^(hook-failed|worker-failed|uncaught-exception|unhandled-rejection|(internal|shared-worker)-error)$/;
function watchAva(entry) {
  if (!LAUNCHER.test(entry) || process.argv.some((word) => RUNS_NOTHING.test(word))) return;
  const attach = ({ prototype }) => {
    beforeCall(prototype, "run", (api) => {
      const observation = Observation.claim("ava");
      if (!observation) return;
      if (observation.ignoresBail) api.options.failFast = false;
      beforeCall(api, "emit", (_, [event, plan]) => {
        if (event !== "run") return;
        observe(observation, api, plan.status);
        narrow(observation, plan.files);
      });
    });
  };
  if (!entry.includes("/ava/entrypoints/")) afterLoad(/\/ava\/lib\/api\.js$/, attach);
  else {
    beforeMain(entry.replace(LAUNCHER, "/ava/lib/api.js"), (api) => {
      attach(api.default);
    });
  }
}
function narrow(observation, files) {
  const select = observation.selectedFiles();
  if (!select) return;
  files.splice(0, Infinity, ...files.filter((file) => select.has(file)));
  if (files.length > 0) return;
  observation.end();
  process.exit(0);
}
function observe(observation, { options }, status) {
  const [unselected, unfinished] = [/* @__PURE__ */ new Map(), /* @__PURE__ */ new Map()];
  const placeOf2 = ({ testFile, title }) => ({
    file: testFile,
    titles: title === void 0 ? [] : [title]
  });
  let [hasFailed, hasExited] = [false, false];
  beforeCall(status, "emitStateChange", (_, [event]) => {
    var _a;
    const { type, testFile, err } = event;
    const [place, key] = [placeOf2(event), JSON.stringify([testFile, event.title])];
    const details = (_a = err == null ? void 0 : err.formattedDetails) == null ? void 0 : _a.map(({ label, formatted }) => `${label} ${formatted}`);
    const thrown = {
      stack: err == null ? void 0 : err.stack,
      message: (details == null ? void 0 : details.length) ? details.join("\n") : err == null ? void 0 : err.message
    };
    hasFailed || (hasFailed = type === "test-failed" || type === "timeout" || FAULT.test(type));
    hasExited || (hasExited = type === "process-exit");
    if (FAULT.test(type)) observation.error(place, thrown);
    else if (type === "worker-finished" && testFile) observation.loaded(testFile);
    else if (type === "declared-test") unselected.set(key, event);
    else if (type === "selected-test") {
      unselected.delete(key);
      if (event.skip || event.todo) observation.test(place, "skipped");
      else unfinished.set(key, event);
    } else if (type === "test-passed" || type === "test-failed") {
      unfinished.delete(key);
      if (type === "test-failed") observation.test(place, "failed", thrown);
      else observation.test(place, event.knownFailing ? "skipped" : "passed");
    } else if (type === "timeout") {
      for (const test of unfinished.values())
        observation.test(placeOf2(test), "failed", { message: "It was pending at the timeout." });
      unfinished.clear();
    }
  });
  beforeCall(status, "suggestExitCode", () => {
    var _a;
    for (const test of unselected.values()) {
      if ((_a = options.match) == null ? void 0 : _a.length) observation.deselected(placeOf2(test));
      else observation.test(placeOf2(test), "skipped");
    }
    if (hasExited || unfinished.size > 0 && !hasFailed) return;
    observation.end(hasFailed && options.failFast === true);
  });
  observation.start();
}

// src/languages/javascript/observer/children.cts
var import_node_child_process2 = __toESM(require("child_process"));
var import_node_fs2 = require("fs");
var path3 = __toESM(require("path"));
function watchChildren() {
  let count = 0;
  function note(command, pairs) {
    const { COUNTERCHECK_REPORTS: reports, COUNTERCHECK_OBSERVERS: observers } = process.env;
    if (!reports || !observers) return;
    const hasLost = (name, part) => {
      var _a;
      return ((_a = process.env[name]) == null ? void 0 : _a.includes(part)) === true && !pairs.some((pair) => pair.startsWith(`${name}=`) && pair.includes(part));
    };
    const isHidden = hasLost("COUNTERCHECK_REPORTS", reports);
    if (!isHidden && !Object.keys(process.env).some((name) => hasLost(name, observers))) return;
    const file = `${process.pid}-${count++}.${isHidden ? "missed" : "started"}`;
    (0, import_node_fs2.writeFileSync)(path3.join(reports, file), ["env", ...command].join(" "));
  }
  beforeSpawn(({ args, envPairs }) => {
    note(args, envPairs);
  });
  for (const method of ["spawnSync", "execSync", "execFileSync"]) {
    beforeCall(import_node_child_process2.default, method, (_, args) => {
      var _a;
      const env = (_a = args.find((arg) => arg == null ? void 0 : arg.env)) == null ? void 0 : _a.env;
      if (!env) return;
      note(
        args.flat().filter((arg) => typeof arg === "string"),
        Object.entries(env).map((pair) => pair.join("="))
      );
    });
  }
}

// src/languages/javascript/observer/jasmine.cts
var import_node_module2 = __toESM(require("module"));
var import_node_url2 = require("url");
var LIBRARY = /\/node_modules\/jasmine\/lib\/jasmine\.js$/;
function watchJasmine() {
  const stop = beforeCall(import_node_module2.default.prototype, "load", (_, [file]) => {
    if (!process.env.COUNTERCHECK_REPORTS) stop();
    if (!LIBRARY.test(file)) return;
    stop();
    onAssignment(Object.prototype, "specFiles", (runner) => {
      beforeCall(runner, "execute", (_2, [, filter]) => {
        const observation = Observation.claim("jasmine");
        if (observation) observe2(observation, runner, Boolean(filter));
      });
      return true;
    });
  });
}
function observe2(observation, runner, hasFilter) {
  const { env, loadSpecs } = runner;
  const files = /* @__PURE__ */ new Map();
  const reporter = reporterFor(
    observation,
    files,
    hasFilter || observation.selectedFiles() !== null
  );
  if (!env) runner.addReporter(reporter);
  observation.expectRun();
  if (!env) return;
  const load = (file) => {
    const fail = (thrown) => {
      observation.error({ file, titles: [] }, thrown);
      observation.end(true);
      throw thrown;
    };
    runner.specFiles = [file];
    const loading = loadSpecs.call(runner);
    return after(loading instanceof Promise ? loading.catch(fail) : loading, () => {
      observation.loaded(file);
      for (const { id } of env.topSuite().children) if (!files.has(id)) files.set(id, file);
    });
  };
  runner.loadSpecs = () => {
    const all = runner.specFiles;
    quietly(() => {
      steer(observation, env, all);
    });
    const loading = all.reduce((last, file) => after(last, () => load(file)), void 0);
    return after(loading, () => {
      runner.specFiles = all;
      env.addReporter(reporter);
    });
  };
}
function after(step, next) {
  return step instanceof Promise ? step.then(next) : next();
}
function steer(observation, env, files) {
  if (observation.ignoresBail) env.configure({ stopOnSpecFailure: false });
  const select = observation.selectedFiles();
  if (!select) return;
  const titles = new RegExp(observation.selectedPattern() ?? "");
  const holdsAny = files.some((file) => select.has(file));
  const { specFilter: own } = env.configuration();
  const specFilter = (spec) => holdsAny && titles.test(spec.getFullName()) && own(spec);
  env.configure({ specFilter, random: false });
}
function reporterFor(observation, files, isFiltered) {
  const suites = /* @__PURE__ */ new Map();
  const open = [];
  let [specsLeft, hasFailed] = [0, false];
  const placeOf2 = ({ id, description, filename, parentSuiteId = open[0] }) => {
    var _a;
    const worker = ((_a = /^\d+-/.exec(id)) == null ? void 0 : _a[0]) ?? "";
    const parent = suites.get(worker + String(parentSuiteId)) ?? suites.get(parentSuiteId);
    const named = (filename == null ? void 0 : filename.startsWith("file:")) ? (0, import_node_url2.fileURLToPath)(filename) : filename;
    return {
      file: (parent == null ? void 0 : parent.file) ?? files.get(id) ?? named,
      titles: [...(parent == null ? void 0 : parent.titles) ?? [], description]
    };
  };
  const listeners = {
    jasmineStarted({ totalSpecsDefined = 0 }) {
      specsLeft = totalSpecsDefined;
      observation.start();
    },
    suiteStarted(suite) {
      suites.set(suite.id, placeOf2(suite));
      open.unshift(suite.id);
    },
    specStarted(spec) {
      observation.announce(placeOf2(spec));
    },
    specDone(spec) {
      const { status, failedExpectations } = spec;
      specsLeft--;
      hasFailed || (hasFailed = status === "failed");
      observation.announce(null);
      if (status === "passed" || status === "failed")
        observation.test(placeOf2(spec), status, failedExpectations == null ? void 0 : failedExpectations[0]);
      else if (status === "excluded" && isFiltered) observation.deselected(placeOf2(spec));
      else observation.test(placeOf2(spec), "skipped");
    },
    suiteDone({ id, failedExpectations: [thrown] = [] }) {
      open.shift();
      const place = suites.get(id);
      if (thrown && place) observation.error(place, thrown);
    },
    jasmineDone({ failedExpectations: [thrown] = [] }) {
      if (thrown) observation.error({ file: void 0, titles: [] }, thrown);
      observation.end(hasFailed && specsLeft > 0);
    }
  };
  const guarded = Object.entries(listeners).map(([event, listener]) => [
    event,
    (result) => {
      quietly(() => {
        listener(result);
      });
    }
  ]);
  return { ...Object.fromEntries(guarded), reporterCapabilities: { parallel: true } };
}

// src/languages/javascript/observer/jest.cts
var LAUNCHER2 = /\/(jest[^/]*|scripts\/test\.[cm]?js|(vue-cli-service|ng|nx|run-executor)\.js)$/;
var CORE = /\/@jest\/core\/build\/(index|jest)\.js$/;
var RUNS_NOTHING2 = /^(-h|-v|--(help|version|init|(list|collect)-?tests|show-?config|clear-?cache))(=true)?$/i;
function watchJest(entry) {
  if (!LAUNCHER2.test(entry) || process.argv.some((word) => RUNS_NOTHING2.test(word))) return;
  afterLoad(CORE, (core) => {
    observe3(core).catch(() => void 0);
  });
}
async function observe3(core) {
  if (!core.createTestScheduler) return;
  const observation = Observation.claim("jest");
  if (!observation) return;
  const idle = await core.createTestScheduler({ reporters: [] }, {}, {});
  observation.expectRun();
  const schedulers = Object.getPrototypeOf(idle);
  const undo = beforeCall(schedulers, "scheduleTests", (scheduler, args) => {
    undo();
    observation.start();
    const { collectCoverage = false, coverageThreshold } = scheduler._globalConfig;
    const hasThreshold = collectCoverage && coverageThreshold !== void 0;
    if (hasThreshold) observation.start().traits.add("coverage-threshold");
    const select = observation.selectedFiles(hasThreshold);
    if (select) {
      scheduler._dispatcher._reporters.forEach(liftThreshold);
      beforeCall(scheduler, "addReporter", (_, [reporter]) => {
        liftThreshold(reporter);
      });
      args[0] = args[0].filter((test) => select.has(test.path));
    }
    const testNamePattern = select && observation.selectedPattern();
    scheduler._globalConfig = {
      ...scheduler._globalConfig,
      ...testNamePattern && { testNamePattern },
      ...observation.ignoresBail && { bail: 0 },
      // To quote one failure, Jest colours its whole file.
      ...observation.expectsFailures && { noStackTrace: true }
    };
    scheduler.addReporter(createReporter(observation, args[0].length));
  });
}
function liftThreshold(reporter) {
  if (reporter._checkThreshold) reporter._checkThreshold = () => void 0;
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

// src/languages/javascript/observer/mocha.cts
var import_node_events = require("events");
var path4 = __toESM(require("path"));
var LAUNCHER3 = /\/mocha\/(bin\/_?mocha|lib\/cli\/cli)(\.c?js)?$/;
var RUNS_NOTHING3 = /^(-h|-V|--help|--version|--list-(reporters|interfaces)|init)$/;
function watchMocha(entry) {
  const isCommand = LAUNCHER3.test(entry);
  if (isCommand && process.argv.some((word) => RUNS_NOTHING3.test(word))) return;
  const command = isCommand ? claimCommand() : null;
  const files = /* @__PURE__ */ new Set();
  const stopListening = command && listenForFiles(files);
  onAssignment(import_node_events.EventEmitter.prototype, "_defaultGrep", (runner) => {
    stopListening == null ? void 0 : stopListening();
    command == null ? void 0 : command.stopWatchingSpawns();
    const observation = (command == null ? void 0 : command.observation) ?? Observation.claim("mocha");
    if (observation) observe4(observation, runner);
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
    if (!options.args.some((word) => /\/lib\/cli\/|\/_mocha$/.test(word) && LAUNCHER3.test(word)))
      return;
    handedOver = true;
    options.envPairs = [
      ...options.envPairs.filter((pair) => !pair.startsWith("NODE_OPTIONS=")),
      `NODE_OPTIONS=${NODE_OPTIONS}`,
      `COUNTERCHECK_REPORTS=${COUNTERCHECK_REPORTS}`
    ];
  });
  return { observation, stopWatchingSpawns };
}
function observe4(observation, runner) {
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
    if (select) narrow2(runner.suite, select, new RegExp(observation.selectedPattern() ?? ""));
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
function narrow2(root, files, titles) {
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

// src/languages/javascript/observer/node-test.cts
var import_node_fs3 = require("fs");
var path5 = __toESM(require("path"));
var import_node_stream = require("stream");
var import_node_url3 = require("url");
function watchNodeTest(entry) {
  if (process.env.NODE_TEST_CONTEXT) return;
  if (process.execArgv.includes("--test")) {
    observe5(void 0);
    return;
  }
  process.on("newListener", function onListener(event) {
    if (event !== "beforeExit") return;
    const { moduleLoadList } = process;
    if (!(moduleLoadList == null ? void 0 : moduleLoadList.includes("NativeModule internal/test_runner/harness"))) return;
    process.off("newListener", onListener);
    quietly(() => {
      observe5(entry);
    });
  });
}
function observe5(entry) {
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
function skipIf(isSkipped, options, child) {
  options.file = "/bin/sh";
  options.args = ["sh", "-c", 'read -r it; [ "$it" = skip ] || exec "$@"', "sh", ...options.args];
  setImmediate(
    () => {
      var _a;
      return (_a = child.stdin) == null ? void 0 : _a.on("error", () => void 0).write(isSkipped() ? "skip\n" : "\n");
    }
  );
}
function steerChildren(observation, run) {
  const hasThresholds = process.execArgv.some(
    (flag) => /^--test-coverage-(lin|bra|fun)/.test(flag)
  );
  const select = hasThresholds ? null : observation.selectedFiles();
  beforeSpawn((options, child) => {
    if (!options.envPairs.includes("NODE_TEST_CONTEXT=child-v8")) return;
    options.args = options.args.filter((argument) => argument !== `--require=${PRELOAD}`);
    const file = path5.resolve(options.args[options.args.length - 1] ?? "");
    run.started.add(file);
    if (!select) return;
    const isSkipped = () => [file, ...select].every((each) => run.files.has(each));
    if (!select.has(file)) skipIf(isSkipped, options, child);
    const pattern = select.has(file) && observation.selectedPattern((titles) => titles);
    if (pattern) options.args.splice(1, 0, `--test-name-pattern=${pattern}`);
  });
}
var Run = class {
  /** The files that Node runs, each as a test of its own. */
  files = /* @__PURE__ */ new Set();
  /** The files that got a process of their own. */
  started = /* @__PURE__ */ new Set();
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
      const source = quietly(() => (0, import_node_fs3.readFileSync)(file, "utf8")) ?? "";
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
      const file2 = path5.resolve(data.name);
      const message = this.printedErrors.get(file2) ?? (thrown == null ? void 0 : thrown.message);
      if (failed) this.observation.error({ file: file2, titles: [] }, { message });
      else this.filesWithoutTests.push(file2);
      return;
    }
    const excused = [data.skip, data.todo].some((mark) => mark !== void 0 && mark !== false);
    if (((_c = data.details) == null ? void 0 : _c.type) === "suite") {
      const ownFault = failed && !excused && (error == null ? void 0 : error.failureType) !== "subtestsFailed";
      if (ownFault) this.observation.error(this.placeOf(data), thrown);
      return;
    }
    this.sawTest = true;
    const { file = "" } = this.placeOf(data);
    const isApart = file === this.entry || this.started.has(file);
    if (!isApart) this.observation.start().traits.add("shares-process");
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
  return file.startsWith("file:") ? (0, import_node_url3.fileURLToPath)(file) : path5.resolve(file);
}
function isWholeFile(data) {
  if (data.nesting !== 0) return false;
  return data.file ? path5.resolve(data.name) === fileOf(data) : path5.isAbsolute(data.name);
}

// src/languages/javascript/observer/tap.cts
var import_node_events2 = require("events");
var path6 = __toESM(require("path"));
var LAUNCHER4 = /\/(tap\/(bin\/run\.js|dist\/esm\/run\.mjs)|@tapjs\/run\/dist\/esm\/index\.js)$/;
function watchTap(entry) {
  if (!LAUNCHER4.test(entry)) return;
  const settings = peekSettings();
  if ((settings == null ? void 0 : settings.keepGoing) || (settings == null ? void 0 : settings.select)) process.env.TAP_BAIL = "0";
  if ((settings == null ? void 0 : settings.isMarked) || (settings == null ? void 0 : settings.select) && !settings.select.keepsThresholds) {
    process.env.TAP_ALLOW_INCOMPLETE_COVERAGE = process.env.TAP_ALLOW_EMPTY_COVERAGE = "1";
  }
  let observation = null;
  const whenDone = [];
  beforeCall(import_node_events2.EventEmitter.prototype, "emit", (spawn, [event, options]) => {
    if (event !== "preprocess") return;
    const root = spawn.parent.parser;
    const run = observation ?? (observation = Observation.claim("tap"));
    if (!run) return;
    if (whenDone.length === 0) {
      const end = () => {
        for (const step of whenDone) quietly(step);
        run.end(Boolean(root.bailedOut));
      };
      root.once("complete", end).once("bailout", end);
    }
    hideObservers(options.env);
    run.start();
    whenDone.push(observeFile(run, spawn, path6.resolve(options.cwd ?? "", spawn.name)));
  });
}
function observeFile(observation, spawn, file) {
  var _a;
  if (((_a = observation.selectedFiles(true)) == null ? void 0 : _a.has(file)) === false) {
    [spawn.command, spawn.args] = ["sh", ["-c", "echo ok; echo 1..1"]];
    return () => void 0;
  }
  observation.loaded(file);
  const firstFailure = listen(observation, spawn.parser, { file, titles: [] });
  return () => {
    const { exitCode, signal } = spawn.options;
    if (firstFailure() || spawn.parser.ok && !exitCode && !signal) return;
    observation.error({ file, titles: [] }, { message: "Its process or its plan failed." });
  };
}
function listen(observation, parser, place) {
  const inside = (title = "") => ({ ...place, titles: [...place.titles, title] });
  let firstFailure;
  let subtest;
  parser.on("child", (child) => {
    subtest = listen(observation, child, {
      file: place.file,
      get titles() {
        return inside(child.name).titles;
      }
    });
  });
  parser.on("assert", ({ ok, name = "", skip, todo, diag }) => {
    const isExcused = Boolean(skip) || Boolean(todo);
    const isTest = subtest !== void 0 || isExcused || place.titles.length === 0;
    const thrown = (subtest == null ? void 0 : subtest()) ?? { message: `${name}
${(diag == null ? void 0 : diag.diff) ?? ""}`, stack: diag == null ? void 0 : diag.stack };
    subtest = void 0;
    if (!ok && !isExcused) firstFailure ?? (firstFailure = thrown);
    if (typeof skip === "string" && skip.startsWith("filter")) observation.deselected(inside(name));
    else if (isExcused) observation.test(inside(name), "skipped");
    else if (isTest) observation.test(inside(name), ok ? "passed" : "failed", thrown);
  });
  return () => firstFailure;
}

// src/languages/javascript/observer/tools.cts
var import_node_child_process3 = require("child_process");
var import_node_fs4 = require("fs");
var path7 = __toESM(require("path"));
var LAUNCHER5 = /\/(c8|nyc)\/bin\/\1\.js$/;
var CHECKER = /\/(c8\/lib\/commands\/check-coverage|nyc\/index)\.js$/;
function liftThresholds(entry) {
  var _a;
  if (!LAUNCHER5.test(entry)) return;
  const select = (_a = peekSettings()) == null ? void 0 : _a.select;
  if (!select || select.keepsThresholds) return;
  afterLoad(CHECKER, (checker) => {
    const pass = () => Promise.resolve();
    if (checker.prototype) checker.prototype.checkCoverage = pass;
    else checker.checkCoverages = pass;
  });
}
function emitsNothing() {
  var _a;
  const args = process.argv.slice(1);
  if (args.includes("--showConfig")) return false;
  if (args.includes("--noEmit")) return true;
  const shown = (0, import_node_child_process3.execFileSync)(process.execPath, [...args, "--showConfig"], { stdio: "pipe" });
  const config = JSON.parse(shown.toString());
  return ((_a = config.compilerOptions) == null ? void 0 : _a.noEmit) === true;
}
function skipLinter(entry) {
  var _a;
  const linters = (_a = process.env.COUNTERCHECK_LINTERS) == null ? void 0 : _a.split(" ");
  if (!linters || !entry.includes("/node_modules/")) return;
  const name = path7.basename(process.argv[1] ?? "").replace(/\.[cm]?js$/, "");
  const onlyChecksTypes = /^(vue-)?ts(c|go)$/.test(name) && emitsNothing();
  if (linters.includes(name) || onlyChecksTypes) process.exit(0);
}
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
function watchLocalBun() {
  const { COUNTERCHECK_REPORTS: reports = "", COUNTERCHECK_OBSERVERS: observers = "" } = process.env;
  const front = path7.join(reports, "bin");
  const withStandIn = (pair) => {
    const folders = pair.startsWith("PATH=") ? pair.slice("PATH=".length).split(":") : [];
    const first = folders.find((folder) => (0, import_node_fs4.existsSync)(path7.join(folder, "bun")));
    if (!(first == null ? void 0 : first.endsWith("/node_modules/.bin"))) return pair;
    if (!(0, import_node_fs4.existsSync)(front)) {
      (0, import_node_fs4.mkdirSync)(front);
      (0, import_node_fs4.symlinkSync)(path7.join(observers, "bin/bun"), path7.join(front, "bun"));
    }
    return `PATH=${[front, ...folders].join(":")}`;
  };
  const prototype = import_node_child_process3.ChildProcess.prototype;
  const { spawn } = prototype;
  prototype.spawn = function(options) {
    const pairs = process.env.COUNTERCHECK_REPORTS && quietly(() => {
      var _a;
      return (_a = options.envPairs) == null ? void 0 : _a.map(withStandIn);
    });
    if (pairs) options.envPairs = pairs;
    return spawn.call(this, options);
  };
}
var PROGRAM = /^(vitest|jest|ava|jasmine|tap)(\.[cm]?js)?$/;
var PACKAGE = /\/node_modules\/(vitest|jest|ava|jasmine|tap)(?:-cli)?\/(?!.*node_modules\/)/;
function watchLaunchers(entry) {
  var _a;
  const reports = process.env.COUNTERCHECK_REPORTS;
  const [, program = "", ...args] = process.argv;
  const runner = (_a = PACKAGE.exec(entry)) == null ? void 0 : _a[1];
  const name = path7.basename(program);
  if (!reports || !runner || !(PROGRAM.test(name) || /^(cli|run)\.m?js$/.test(name))) return;
  const count = () => (0, import_node_fs4.readdirSync)(reports).filter((each) => each.endsWith(".jsonl")).length;
  const before = count();
  process.on("exit", () => {
    quietly(() => {
      if (Observation.isReporting || runner === "tap" && count() > before) return;
      noteMissed(reports, [runner, ...args]);
    });
  });
}

// src/languages/javascript/observer/turbo.cts
var import_node_fs5 = require("fs");
var path8 = __toESM(require("path"));
var LAUNCHER6 = /\/turbo\/bin\/turbo$/;
var OVERRIDING_FLAG = /^--(cache|force|remote-only)(=|$)/;
var FLAG_VALUE = /^(true|false|(local|remote):.*)$/;
var TASK_STARTERS = ["npm", "pnpm", "yarn", "bun", "cargo", "go", "uv"];
var quoted = (text) => `'${text.replace(/'/g, `'\\''`)}'`;
function handDownOwnVariables(reports) {
  var _a;
  const { env } = process;
  const variables = [
    ...Object.entries(JSON.parse(env.COUNTERCHECK_VARIABLES ?? "{}")),
    ...Object.entries(env).filter(([name]) => /^COUNTERCHECK_\w+$/.test(name))
  ];
  const front = (0, import_node_fs5.mkdtempSync)(path8.join(reports, "turbo-"));
  const entry = quoted(`${front}:`);
  const script = [
    "#!/bin/sh",
    ...variables.map(
      ([name, value = ""]) => `[ "\${${name}+set}" ] || export ${name}=${quoted(value)}`
    ),
    `PATH=\${PATH%%${entry}*}\${PATH#*${entry}}`,
    'exec "${0##*/}" "$@"\n'
  ].join("\n");
  const folders = ((_a = env.PATH) == null ? void 0 : _a.split(":")) ?? [];
  for (const name of TASK_STARTERS) {
    if (!folders.some((folder) => (0, import_node_fs5.existsSync)(path8.join(folder, name)))) continue;
    (0, import_node_fs5.writeFileSync)(path8.join(front, name), script, { mode: 493 });
  }
  env.PATH = [front, ...folders].join(":");
}
function watchTurbo(entry) {
  const settings = LAUNCHER6.test(entry) && peekSettings();
  if (!settings) return;
  const { argv, env } = process;
  env.TURBO_FORCE = "true";
  delete env.TURBO_CACHE;
  const given = argv.slice(2, argv.includes("--") ? argv.indexOf("--") : void 0);
  const own = given.filter(
    (word, at) => !OVERRIDING_FLAG.test(FLAG_VALUE.test(word) ? given[at - 1] ?? "" : word)
  );
  const runsTasks = own.some((word) => /^(run|test.*)$/.test(word));
  const hasChosen = own.some((word) => word.startsWith("--continue"));
  if (settings.select && runsTasks && !hasChosen) own.push("--continue");
  argv.splice(2, given.length, ...own);
  handDownOwnVariables(settings.reports);
}

// src/languages/javascript/observer/vitest.cts
var import_node_fs6 = require("fs");
var LAUNCHER7 = /\/vitest\/(vitest\.mjs|dist\/cli\.js)$/;
var RUNS_NOTHING4 = /^--(merge-?reports|clear-?cache|list-?tags)\b/i;
var OTHER_COMMANDS = ["list", "bench", "init", "doctor"];
function watchVitest(entry) {
  if (!LAUNCHER7.test(entry) || OTHER_COMMANDS.includes(process.argv[2] ?? "")) return;
  if (process.argv.some((word) => RUNS_NOTHING4.test(word))) return;
  const inPackage = (file) => entry.replace(LAUNCHER7, `/vitest/${file}`);
  const manifest = (0, import_node_fs6.readFileSync)(inPackage("package.json"), "utf8");
  if (Number.parseInt(JSON.parse(manifest).version, 10) >= 5) {
    beforeMain(inPackage("dist/node.js"), (api) => {
      beforeCall(api.Logger.prototype, "setVitest", (logger, [vitest]) => {
        observe6(vitest, logger);
      });
    });
    return;
  }
  onAssignment(Object.prototype, "ctx", (logger, value) => {
    if (!(value instanceof Object && "runFiles" in value && "report" in value)) return false;
    observe6(value, logger);
    return true;
  });
}
function isolates({ isolate, pool = "", poolOptions }) {
  var _a;
  return isolate !== false && ((_a = poolOptions == null ? void 0 : poolOptions[pool]) == null ? void 0 : _a.isolate) !== false;
}
function observe6(vitest, logger) {
  const observation = Observation.claim("vitest");
  if (!observation) return;
  observation.expectRun();
  beforeCall(logger, "printNoTestFound", () => {
    observation.end();
  });
  const onEnd = () => {
    quietly(() => {
      record2(observation, vitest);
    });
  };
  beforeCall(vitest, "start", () => {
    vitest.reporters.unshift({ onTestRunEnd: onEnd, onFinished: onEnd });
  });
  beforeCall(vitest, "runFiles", (_, args) => {
    var _a, _b, _c;
    const { traits } = observation.start();
    const { config, projects = [] } = vitest;
    if ([vitest, ...projects].some((each) => !isolates(each.config))) traits.add("shares-process");
    if (observation.ignoresBail) for (const each of [vitest, ...projects]) each.config.bail = 0;
    const isSliced = (((_a = config.shard) == null ? void 0 : _a.count) ?? 1) > 1;
    const coverage = ((_b = config.coverage) == null ? void 0 : _b.enabled) ? (_c = vitest.coverageProvider) == null ? void 0 : _c.options : {};
    if (coverage == null ? void 0 : coverage.thresholds) traits.add("coverage-threshold");
    if (isSliced || !coverage || "lines" in coverage) return;
    const select = observation.selectedFiles(coverage.thresholds !== void 0);
    if (!select) return;
    coverage.thresholds = void 0;
    args[0] = args[0].filter((file) => select.has(file.moduleId ?? file[1] ?? ""));
    if (args[0].length === 0) config.passWithNoTests = true;
    const pattern = observation.selectedPattern();
    if (pattern && vitest.configOverride)
      vitest.configOverride.testNamePattern = new RegExp(pattern);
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

// src/languages/javascript/observer/node.main.cts
function entryPoint() {
  const script = process.argv[1] ?? "";
  return quietly(() => (0, import_node_fs7.realpathSync)(script)) ?? script;
}
if (process.env.COUNTERCHECK_REPORTS && import_node_worker_threads.isMainThread) {
  const entry = entryPoint();
  const runners = [
    watchNodeTest,
    watchJest,
    watchVitest,
    watchMocha,
    watchAva,
    watchJasmine,
    watchTap
  ];
  for (const watch of [
    // This comes first, so that it sees a child's variables after the others have edited them.
    watchChildren,
    skipLinter,
    liftThresholds,
    ...runners,
    watchLaunchers,
    watchYarn,
    watchTurbo,
    watchLocalBun
  ]) {
    quietly(() => {
      watch(entry);
    });
  }
}
