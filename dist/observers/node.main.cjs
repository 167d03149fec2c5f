"use strict";
var __create = Object.create;
var __defProp = Object.defineProperty;
var __getOwnPropDesc = Object.getOwnPropertyDescriptor;
var __getOwnPropNames = Object.getOwnPropertyNames;
var __getProtoOf = Object.getPrototypeOf;
var __hasOwnProp = Object.prototype.hasOwnProperty;
var __export = (target, all) => {
  for (var name in all)
    __defProp(target, name, { get: all[name], enumerable: true });
};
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
var __toCommonJS = (mod) => __copyProps(__defProp({}, "__esModule", { value: true }), mod);

// src/languages/javascript/observer/node.main.cts
var node_main_exports = {};
__export(node_main_exports, {
  default: () => node_main_default
});
module.exports = __toCommonJS(node_main_exports);
var import_node_fs10 = require("fs");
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
    var _a2;
    this.tests++;
    this.hasFailure || (this.hasFailure = test.outcome === "failed");
    this.write({ event: "test", ...test, message: (_a2 = test.message) == null ? void 0 : _a2.slice(0, MESSAGE_LIMIT) });
  }
  loaded(file) {
    this.write({ event: "loaded", file });
  }
  deselected({ id, file }) {
    this.write({ event: "deselected", id, file });
  }
  error(error) {
    var _a2;
    this.hasFailure = true;
    this.write({ event: "error", ...error, message: (_a2 = error.message) == null ? void 0 : _a2.slice(0, MESSAGE_LIMIT) });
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
  var _a2, _b2;
  delete env.COUNTERCHECK_REPORTS;
  const options = (_a2 = env.NODE_OPTIONS) == null ? void 0 : _a2.replace(PRELOAD_OPTION, "").trim();
  if (options) env.NODE_OPTIONS = options;
  else delete env.NODE_OPTIONS;
  const folders = (_b2 = env.PATH) == null ? void 0 : _b2.split(":").filter((folder) => folder !== env.COUNTERCHECK_SHIMS);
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
    var _a2;
    if (this.ended) return;
    this.ended = true;
    this.start().end(stoppedEarly);
    if ((_a2 = this.file) == null ? void 0 : _a2.hidesFailure) exitWithZero();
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
  /** Proof reads no coverage report, and they are slow to make. */
  get skipsCoverage() {
    return this.settings.isMarked;
  }
  /** The absolute test files that need not even be loaded. */
  get idleFiles() {
    var _a2;
    const { select, root } = this.settings;
    return new Set((_a2 = select == null ? void 0 : select.idle) == null ? void 0 : _a2.map((file) => path2.join(root, file)));
  }
  /** A canary's or a mutant's failures are wanted, so nobody will look for their cause. */
  get expectsFailures() {
    var _a2;
    return this.settings.isMarked || Boolean((_a2 = this.settings.select) == null ? void 0 : _a2.words.length);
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
    var _a2;
    const file = place.file && path2.relative(this.settings.root, place.file);
    const id = [...file ? [file] : [], ...place.titles].join(" > ") || this.runner;
    const message = (_a2 = plainText(thrown == null ? void 0 : thrown.message)) == null ? void 0 : _a2.split(/\n\s+at /, 1)[0];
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
  const placeOf3 = ({ testFile, title }) => ({
    file: testFile,
    titles: title === void 0 ? [] : [title]
  });
  let [hasFailed, hasExited] = [false, false];
  beforeCall(status, "emitStateChange", (_, [event]) => {
    var _a2;
    const { type, testFile, err } = event;
    const [place, key] = [placeOf3(event), JSON.stringify([testFile, event.title])];
    const details = (_a2 = err == null ? void 0 : err.formattedDetails) == null ? void 0 : _a2.map(({ label, formatted }) => `${label} ${formatted}`);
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
        observation.test(placeOf3(test), "failed", { message: "It was pending at the timeout." });
      unfinished.clear();
    }
  });
  beforeCall(status, "suggestExitCode", () => {
    var _a2;
    for (const test of unselected.values()) {
      if ((_a2 = options.match) == null ? void 0 : _a2.length) observation.deselected(placeOf3(test));
      else observation.test(placeOf3(test), "skipped");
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
      var _a2;
      return ((_a2 = process.env[name]) == null ? void 0 : _a2.includes(part)) === true && !pairs.some((pair) => pair.startsWith(`${name}=`) && pair.includes(part));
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
      var _a2;
      const env = (_a2 = args.find((arg) => arg == null ? void 0 : arg.env)) == null ? void 0 : _a2.env;
      if (!env) return;
      note(
        args.flat().filter((arg) => typeof arg === "string"),
        Object.entries(env).map((pair) => pair.join("="))
      );
    });
  }
}

// src/languages/javascript/observer/cypress.cts
var import_node_fs3 = require("fs");
var path4 = __toESM(require("path"));
function watchCypress() {
  beforeSpawn((options, child) => {
    const { args } = options;
    if (!args.includes("--run-project")) return;
    const own = { ...process.env };
    const observation = Observation.claim("cypress");
    if (!observation) return;
    observation.start();
    const pairs = options.envPairs.map((pair) => pair.split(/=(.*)/s, 2));
    const env = Object.fromEntries(pairs);
    hideObservers(env);
    options.envPairs = Object.entries(env).map((pair) => pair.join("="));
    const files = observation.selectedFiles();
    if (files) {
      if (args.includes("--spec")) args.splice(args.indexOf("--spec"), 2);
      args.push("--spec", [...files].join(",") || "countercheck-no-spec");
    }
    const output = path4.join(
      own.COUNTERCHECK_REPORTS ?? "",
      `${process.pid}-${Date.now()}.cypress`
    );
    if (!args.includes("--output-path")) args.push("--output-path", output);
    child.prependOnceListener("exit", (code) => {
      const file = args[args.indexOf("--output-path") + 1] ?? "";
      const { runs } = quietly(() => JSON.parse((0, import_node_fs3.readFileSync)(file, "utf8"))) ?? {};
      quietly(() => {
        if (runs) record(observation, runs);
        else endWithoutResults(observation, code, files !== null);
      });
      Object.assign(process.env, own);
    });
  });
}
function record(observation, runs) {
  let stoppedEarly = false;
  for (const { spec, error, tests } of runs) {
    const file = spec.absolute;
    observation.loaded(file);
    if (error) observation.error({ file, titles: [] }, { message: error });
    for (const { title: titles, state, displayError: stack, attempts = [] } of tests ?? []) {
      const place = { file, titles };
      if (state === "failed") observation.test(place, "failed", { message: stack, stack });
      else if (state === "passed")
        observation.test(place, attempts.length > 1 ? "flaky" : "passed");
      else if (state === "pending") observation.test(place, "skipped");
      else stoppedEarly = true;
    }
  }
  observation.end(stoppedEarly);
}
function endWithoutResults(observation, code, isNarrowed) {
  if (isNarrowed) {
    process.on("exit", () => process.exitCode = 0);
    observation.end();
  } else if (code !== 0) {
    observation.error(
      { file: void 0, titles: [] },
      { message: "It stopped before any test ran." }
    );
    observation.end(true);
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
  const placeOf3 = ({ id, description, filename, parentSuiteId = open[0] }) => {
    var _a2;
    const worker = ((_a2 = /^\d+-/.exec(id)) == null ? void 0 : _a2[0]) ?? "";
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
      suites.set(suite.id, placeOf3(suite));
      open.unshift(suite.id);
    },
    specStarted(spec) {
      observation.announce(placeOf3(spec));
    },
    specDone(spec) {
      const { status, failedExpectations } = spec;
      specsLeft--;
      hasFailed || (hasFailed = status === "failed");
      observation.announce(null);
      if (status === "passed" || status === "failed")
        observation.test(placeOf3(spec), status, failedExpectations == null ? void 0 : failedExpectations[0]);
      else if (status === "excluded" && isFiltered) observation.deselected(placeOf3(spec));
      else observation.test(placeOf3(spec), "skipped");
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
    const { skipsCoverage } = observation;
    if (select) args[0] = args[0].filter((test) => select.has(test.path));
    if (select || skipsCoverage) {
      scheduler._dispatcher._reporters.forEach(liftThreshold);
      beforeCall(scheduler, "addReporter", (_, [reporter]) => {
        liftThreshold(reporter);
      });
    }
    const testNamePattern = select && observation.selectedPattern();
    scheduler._globalConfig = {
      ...scheduler._globalConfig,
      ...testNamePattern && { testNamePattern },
      ...skipsCoverage && { collectCoverage: false },
      ...observation.ignoresBail && { bail: 0 },
      // To quote one failure, Jest colours its whole file.
      ...observation.expectsFailures && { noStackTrace: true }
    };
    scheduler.addReporter(createReporter(observation, args[0].length));
  });
}
function liftThreshold(reporter) {
  if (!reporter._checkThreshold) return;
  reporter._checkThreshold = () => void 0;
  reporter._addUntestedFiles = () => Promise.resolve();
}
function createReporter(observation, files) {
  let finished = 0;
  return {
    onTestResult(_, result) {
      finished++;
      quietly(() => {
        record2(observation, result);
      });
    },
    onRunComplete(_, { runExecError }) {
      if (runExecError) observation.error({ file: void 0, titles: [] }, runExecError);
      observation.end(finished < files);
    }
  };
}
function record2(observation, result) {
  var _a2;
  const { testFilePath: file, testExecError } = result;
  for (const test of result.testResults) {
    const place = { file, titles: [...test.ancestorTitles, test.title] };
    const stack = (_a2 = test.failureMessages) == null ? void 0 : _a2[0];
    if (test.status === "failed") observation.test(place, "failed", { message: stack, stack });
    else observation.test(place, test.status === "passed" && !test.failing ? "passed" : "skipped");
  }
  if (!testExecError) return;
  const message = testExecError.message || result.failureMessage;
  observation.error({ file, titles: [] }, { message, stack: testExecError.stack });
}

// src/languages/javascript/observer/mocha.cts
var import_node_events = require("events");
var path5 = __toESM(require("path"));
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
function skipIdleFiles(idle) {
  if (idle.size === 0) return;
  afterLoad(/\/mocha\/lib\/mocha\.c?js$/, ({ prototype }) => {
    for (const method of ["loadFiles", "loadFilesAsync"]) {
      beforeCall(prototype, method, (mocha) => {
        mocha.files = mocha.files.filter((file) => !idle.has(path5.resolve(file)));
      });
    }
  });
}
function listenForFiles(files) {
  return beforeCall(import_node_events.EventEmitter.prototype, "emit", (_, [event, , file]) => {
    if (event === "pre-require" && typeof file === "string") files.add(path5.resolve(file));
  });
}
function claimCommand() {
  const { COUNTERCHECK_REPORTS = "", NODE_OPTIONS = "" } = process.env;
  const observation = Observation.claim("mocha");
  if (!observation) return null;
  skipIdleFiles(observation.idleFiles);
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
    var _a2;
    observation.test(placeOf(test), ((_a2 = runner._opts) == null ? void 0 : _a2.dryRun) ? "skipped" : "passed");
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
      ({ file, title }) => (!file || files.has(path5.resolve(file))) && titles.test(title)
    );
  }
}
function placeOf(test) {
  var _a2;
  const file = test.file ?? ((_a2 = test.parent) == null ? void 0 : _a2.file);
  return {
    file: file && path5.resolve(file),
    titles: quietly(() => test.titlePath()) ?? [test.title]
  };
}

// src/languages/javascript/observer/node-test.cts
var import_node_fs4 = require("fs");
var path6 = __toESM(require("path"));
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
      var _a2;
      return (_a2 = child.stdin) == null ? void 0 : _a2.on("error", () => void 0).write(isSkipped() ? "skip\n" : "\n");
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
    const file = path6.resolve(options.args[options.args.length - 1] ?? "");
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
    if (type === "test:enqueue" && isWholeFile(data)) this.files.add(path6.resolve(data.name));
    if (type === "test:start") this.ancestors.splice(data.nesting, Infinity, data);
    if (type === "test:pass" || type === "test:fail") this.finish(data, type === "test:fail");
    if (type === "test:stderr" && data.message && /^\w*Error\b/.test(data.message)) {
      this.printedErrors.set(fileOf(data), data.message);
    }
  }
  end() {
    for (const file of this.filesWithoutTests) this.observation.loaded(file);
    for (const file of this.sawTest ? [] : this.filesWithoutTests) {
      const source = quietly(() => (0, import_node_fs4.readFileSync)(file, "utf8")) ?? "";
      if (/\b(assert|expect)\b/.test(source) && !/node:test|\b(test|it|describe)\(/.test(source)) {
        this.observation.test({ file, titles: [] }, "passed");
      }
    }
    this.observation.end();
  }
  finish(data, failed) {
    var _a2, _b2, _c;
    const error = (_a2 = data.details) == null ? void 0 : _a2.error;
    const thrown = ((_b2 = error == null ? void 0 : error.cause) == null ? void 0 : _b2.message) ? error.cause : error;
    if (isWholeFile(data)) {
      const file2 = path6.resolve(data.name);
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
  return file.startsWith("file:") ? (0, import_node_url3.fileURLToPath)(file) : path6.resolve(file);
}
function isWholeFile(data) {
  if (data.nesting !== 0) return false;
  return data.file ? path6.resolve(data.name) === fileOf(data) : path6.isAbsolute(data.name);
}

// src/languages/javascript/observer/playwright.cts
var path7 = __toESM(require("path"));

// src/languages/javascript/observer/own-server.cts
var import_node_child_process3 = require("child_process");
var import_node_fs5 = require("fs");
var LISTENING = "0A";
function listenersOnLinux(port) {
  const sockets = ["tcp", "tcp6"].flatMap((table) => quietly(() => (0, import_node_fs5.readFileSync)(`/proc/net/${table}`, "utf8").split("\n")) ?? []).map((row) => row.trim().split(/\s+/)).filter(
    ([, local = "", , state]) => state === LISTENING && parseInt(local.slice(-4), 16) === port
  ).map((columns) => `socket:[${columns[9] ?? ""}]`);
  const listens = (pid) => (0, import_node_fs5.readdirSync)(`/proc/${pid}/fd`).some(
    (fd) => sockets.includes(quietly(() => (0, import_node_fs5.readlinkSync)(`/proc/${pid}/fd/${fd}`)) ?? "")
  );
  return (0, import_node_fs5.readdirSync)("/proc").filter((pid) => quietly(() => listens(pid))).map((pid) => (0, import_node_fs5.readlinkSync)(`/proc/${pid}/cwd`));
}
function listenersOnMac(port) {
  const lsof = (...args) => (0, import_node_child_process3.execFileSync)("/usr/sbin/lsof", ["-nPw", ...args], { encoding: "utf8" }).trim().split("\n");
  const pids = lsof("-t", `-iTCP:${port}`, "-sTCP:LISTEN").join(",");
  return lsof("-a", "-p", pids, "-d", "cwd", "-Fn").flatMap(
    (line) => {
      var _a2;
      return ((_a2 = /^n(.*)/.exec(line)) == null ? void 0 : _a2[1]) ?? [];
    }
  );
}
function isServedFrom(root, { port, protocol }) {
  const number = Number(port || (protocol === "https:" ? 443 : 80));
  const folders = (process.platform === "darwin" ? listenersOnMac : listenersOnLinux)(number);
  const own = `${(0, import_node_fs5.realpathSync)(root)}/`;
  return folders.length > 0 && folders.every((folder) => `${folder}/`.startsWith(own));
}

// src/languages/javascript/observer/playwright.cts
var LAUNCHER4 = /\/(playwright|@playwright\/[\w-]+)\/cli\.js$/;
var RUNS_NOTHING4 = /^(-h|--(help|list|ui(-host|-port)?)(=.*)?)$/;
var TEST_FILE = /\/[^\s:()'"]+\.(spec|test|setup)\.[cm]?[jt]sx?/;
function watchPlaywright(entry) {
  var _a2;
  const [, , command, ...args] = process.argv;
  if (!LAUNCHER4.test(entry) || command !== "test" || args.some((word) => RUNS_NOTHING4.test(word)))
    return;
  const settings = peekSettings();
  if (!settings) return;
  if (settings.select && !settings.select.runners.includes("playwright")) {
    (_a2 = Observation.claim("playwright")) == null ? void 0 : _a2.end();
    process.exit(0);
  }
  if (settings.select) process.argv.splice(3, 0, "--pass-with-no-tests");
  process.env.PW_TEST_REPORTER = PRELOAD;
  onAssignment(Object.prototype, "_checkPortOnly", (server) => {
    beforeCall(Object.getPrototypeOf(server), "setup", (each) => {
      reuseOnlyOwn(each, settings.root);
    });
    return true;
  });
}
function reuseOnlyOwn({ _options: options }, root) {
  if (!options.reuseExistingServer) return;
  Object.defineProperty(options, "reuseExistingServer", {
    get: () => quietly(() => isServedFrom(root, new URL(options.url ?? ""))) ?? false
  });
}
var _a, _b;
var PlaywrightReporter = class {
  isCanary = Boolean((_b = (_a = peekSettings()) == null ? void 0 : _a.select) == null ? void 0 : _b.words.length);
  observation = Observation.claim("playwright");
  tests = [];
  failsOnFlaky = false;
  hasError = false;
  constructor() {
    var _a2;
    delete process.env.PW_TEST_REPORTER;
    (_a2 = this.observation) == null ? void 0 : _a2.start();
    for (const name of "TestBegin TestEnd StepBegin StepEnd StdOut StdErr Exit".split(" "))
      Object.assign(this, { [`on${name}`]: () => void 0 });
  }
  /** Only a reporter in this form sees the configuration before the tests are chosen. */
  version() {
    return "v2";
  }
  printsToStdio() {
    return false;
  }
  onConfigure(config) {
    const { observation } = this;
    if (!observation) return;
    this.failsOnFlaky = config.failOnFlakyTests === true;
    if (observation.ignoresBail) config.maxFailures = 0;
    if (this.isCanary) for (const project of config.projects) project.retries = 0;
    quietly(() => {
      narrow3(config, observation);
    });
  }
  onBegin(suite) {
    this.tests = quietly(() => suite.allTests()) ?? [];
  }
  onError(error) {
    var _a2, _b2;
    if (/^(Error: )?No tests found/.test(String(error.message))) return;
    this.hasError = true;
    const file = (_a2 = TEST_FILE.exec(`${String(error.stack)} ${String(error.message)}`)) == null ? void 0 : _a2[0];
    (_b2 = this.observation) == null ? void 0 : _b2.error({ file: file && path7.resolve(file), titles: [] }, error);
  }
  /** A serial suite is retried whole, so no test's outcome is final before the end. */
  onEnd() {
    quietly(() => {
      var _a2;
      const reached = this.tests.filter(wasReached);
      for (const test of reached) this.record(test);
      const neverBegan = this.hasError && reached.length === 0;
      (_a2 = this.observation) == null ? void 0 : _a2.end(neverBegan || reached.length < this.tests.length);
    });
  }
  record(test) {
    var _a2, _b2, _c;
    const [place, outcome] = [placeOf2(test), test.outcome()];
    if (outcome === "unexpected" || outcome === "flaky" && this.failsOnFlaky) {
      const thrown = test.results.flatMap(({ errors }) => errors)[0];
      (_a2 = this.observation) == null ? void 0 : _a2.test(
        place,
        "failed",
        thrown ?? { message: "Expected to fail, but passed." }
      );
    } else if (outcome === "skipped" || test.expectedStatus !== "passed") {
      (_b2 = this.observation) == null ? void 0 : _b2.test(place, "skipped");
    } else {
      (_c = this.observation) == null ? void 0 : _c.test(place, outcome === "flaky" ? "flaky" : "passed");
    }
  }
};
function wasReached(test) {
  return test.outcome() !== "skipped" || test.expectedStatus === "skipped";
}
function placeOf2(test) {
  var _a2, _b2, _c;
  const [, project, , ...titles] = test.titlePath();
  let file = test.parent;
  while ((_b2 = (_a2 = file.parent) == null ? void 0 : _a2.parent) == null ? void 0 : _b2.parent) file = file.parent;
  const title = `${titles.pop() ?? ""}${project ? ` [${project}]` : ""}`;
  return { file: (_c = file.location) == null ? void 0 : _c.file, titles: [...titles.filter(Boolean), title] };
}
function narrow3(config, observation) {
  const files = observation.selectedFiles();
  if (!files) return;
  const names = [...files].map((file) => path7.basename(file).replace(/\W/g, "\\$&"));
  const titles = observation.selectedPattern(
    (all) => all.slice(-1).map((title) => title.replace(/( \[[^\]]*\])?( #\d+)?$/, ""))
  );
  const others = new RegExp(`^(?![^]*(${names.join("|")})[^]*(${titles ?? ""}))`);
  const needed = config.projects.flatMap((it) => [...it.dependencies ?? [], it.teardown]);
  for (const project of config.projects.filter(({ name }) => !needed.includes(name)))
    project.grepInvert = [project.grepInvert ?? [], others].flat();
  config.shard = null;
}

// src/languages/javascript/observer/scripts.cts
var import_node_fs6 = require("fs");
var path8 = __toESM(require("path"));
var quoted = (word) => `'${word.replace(/'/g, `'\\''`)}'`;
function describe({ file, args, envPairs, cwd }, before) {
  const after2 = new Map(envPairs.map((pair) => [pair.slice(0, pair.indexOf("=")), pair]));
  const isScript = after2.has("npm_lifecycle_script") && args.length === 3 && args[1] === "-c";
  if (!isScript || path8.resolve(cwd ?? "") !== process.cwd()) return null;
  const removed = Object.keys(before).filter((name) => !after2.has(name));
  const changed = [...after2].flatMap(([name, pair]) => {
    const old = before[name];
    if (old !== void 0 && pair === `${name}=${old}`) return [];
    const isLonger = name === "PATH" && old && pair.endsWith(`:${old}`);
    return isLonger ? `${quoted(pair.slice(0, -old.length))}"$PATH"` : quoted(pair);
  });
  const unset = removed.map((name) => `-u ${quoted(name)}`);
  return ["/usr/bin/env", ...unset, ...changed, ...[file, ...args.slice(1)].map(quoted)].join(" ");
}
function recordScripts() {
  const { COUNTERCHECK_SCRIPT: file, COUNTERCHECK_REPORTS: reports = "" } = process.env;
  if (!file) return;
  delete process.env.COUNTERCHECK_SCRIPT;
  const before = { ...process.env };
  const steps = [];
  beforeSpawn((options) => steps.push(describe(options, before)));
  process.on("exit", (code) => {
    const isLasting = steps.every((step) => step && !step.includes(path8.dirname(reports)));
    if (code !== 0 || steps.length === 0 || !isLasting) return;
    quietly(() => {
      (0, import_node_fs6.writeFileSync)(`${file}.${process.pid}`, steps.join(" &&\n"));
      (0, import_node_fs6.renameSync)(`${file}.${process.pid}`, file);
    });
  });
}

// src/languages/javascript/observer/tap.cts
var import_node_events2 = require("events");
var path9 = __toESM(require("path"));
var LAUNCHER5 = /\/(tap\/(bin\/run\.js|dist\/esm\/run\.mjs)|@tapjs\/run\/dist\/esm\/index\.js)$/;
function watchTap(entry) {
  if (!LAUNCHER5.test(entry)) return;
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
    whenDone.push(observeFile(run, spawn, path9.resolve(options.cwd ?? "", spawn.name)));
  });
}
function observeFile(observation, spawn, file) {
  var _a2;
  if (((_a2 = observation.selectedFiles(true)) == null ? void 0 : _a2.has(file)) === false) {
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
var import_node_child_process4 = require("child_process");
var import_node_fs7 = require("fs");
var path10 = __toESM(require("path"));
var LAUNCHER6 = /\/(c8|nyc)\/bin\/\1\.js$/;
var CHECKER = /\/(c8\/lib\/commands\/check-coverage|nyc\/index)\.js$/;
function liftThresholds(entry) {
  if (!LAUNCHER6.test(entry)) return;
  const { select, isMarked } = peekSettings() ?? {};
  if (!isMarked && (!select || select.keepsThresholds)) return;
  if (isMarked) {
    beforeSpawn((options) => {
      options.envPairs = options.envPairs.filter((pair) => !pair.startsWith("NODE_V8_COVERAGE="));
    });
  }
  afterLoad(CHECKER, (checker) => {
    const pass = () => Promise.resolve();
    if (checker.prototype) checker.prototype.checkCoverage = pass;
    else checker.checkCoverages = pass;
  });
}
function emitsNothing() {
  var _a2;
  const args = process.argv.slice(1);
  if (args.includes("--showConfig")) return false;
  if (args.includes("--noEmit")) return true;
  const shown = (0, import_node_child_process4.execFileSync)(process.execPath, [...args, "--showConfig"], { stdio: "pipe" });
  const config = JSON.parse(shown.toString());
  return ((_a2 = config.compilerOptions) == null ? void 0 : _a2.noEmit) === true;
}
function skipLinter(entry) {
  var _a2;
  const linters = (_a2 = process.env.COUNTERCHECK_LINTERS) == null ? void 0 : _a2.split(" ");
  if (!linters || !entry.includes("/node_modules/")) return;
  const name = path10.basename(process.argv[1] ?? "").replace(/\.[cm]?js$/, "");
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
  const front = path10.join(reports, "bin");
  const withStandIn = (pair) => {
    const folders = pair.startsWith("PATH=") ? pair.slice("PATH=".length).split(":") : [];
    const first = folders.find((folder) => (0, import_node_fs7.existsSync)(path10.join(folder, "bun")));
    if (!(first == null ? void 0 : first.endsWith("/node_modules/.bin"))) return pair;
    if (!(0, import_node_fs7.existsSync)(front)) {
      (0, import_node_fs7.mkdirSync)(front);
      (0, import_node_fs7.symlinkSync)(path10.join(observers, "bin/bun"), path10.join(front, "bun"));
    }
    return `PATH=${[front, ...folders].join(":")}`;
  };
  const prototype = import_node_child_process4.ChildProcess.prototype;
  const { spawn } = prototype;
  prototype.spawn = function(options) {
    const pairs = process.env.COUNTERCHECK_REPORTS && quietly(() => {
      var _a2;
      return (_a2 = options.envPairs) == null ? void 0 : _a2.map(withStandIn);
    });
    if (pairs) options.envPairs = pairs;
    return spawn.call(this, options);
  };
}
var PROGRAM = /^(vitest|jest|ava|jasmine|tap)(\.[cm]?js)?$/;
var PACKAGE = /\/node_modules\/(vitest|jest|ava|jasmine|tap)(?:-cli)?\/(?!.*node_modules\/)/;
function watchLaunchers(entry) {
  var _a2;
  const reports = process.env.COUNTERCHECK_REPORTS;
  const [, program = "", ...args] = process.argv;
  const runner = (_a2 = PACKAGE.exec(entry)) == null ? void 0 : _a2[1];
  const name = path10.basename(program);
  if (!reports || !runner || !(PROGRAM.test(name) || /^(cli|run)\.m?js$/.test(name))) return;
  const count = () => (0, import_node_fs7.readdirSync)(reports).filter((each) => each.endsWith(".jsonl")).length;
  const before = count();
  process.on("exit", () => {
    quietly(() => {
      if (Observation.isReporting || runner === "tap" && count() > before) return;
      noteMissed(reports, [runner, ...args]);
    });
  });
}

// src/languages/javascript/observer/turbo.cts
var import_node_fs8 = require("fs");
var path11 = __toESM(require("path"));
var LAUNCHER7 = /\/turbo\/bin\/turbo$/;
var OVERRIDING_FLAG = /^--(cache|force|remote-only)(=|$)/;
var FLAG_VALUE = /^(true|false|(local|remote):.*)$/;
var TASK_STARTERS = ["npm", "pnpm", "yarn", "bun", "cargo", "go", "uv"];
var quoted2 = (text) => `'${text.replace(/'/g, `'\\''`)}'`;
function handDownOwnVariables(reports) {
  var _a2;
  const { env } = process;
  const variables = [
    ...Object.entries(JSON.parse(env.COUNTERCHECK_VARIABLES ?? "{}")),
    ...Object.entries(env).filter(([name]) => /^COUNTERCHECK_\w+$/.test(name))
  ];
  const front = (0, import_node_fs8.mkdtempSync)(path11.join(reports, "turbo-"));
  const entry = quoted2(`${front}:`);
  const script = [
    "#!/bin/sh",
    ...variables.map(
      ([name, value = ""]) => `[ "\${${name}+set}" ] || export ${name}=${quoted2(value)}`
    ),
    `PATH=\${PATH%%${entry}*}\${PATH#*${entry}}`,
    'exec "${0##*/}" "$@"\n'
  ].join("\n");
  const folders = ((_a2 = env.PATH) == null ? void 0 : _a2.split(":")) ?? [];
  for (const name of TASK_STARTERS) {
    if (!folders.some((folder) => (0, import_node_fs8.existsSync)(path11.join(folder, name)))) continue;
    (0, import_node_fs8.writeFileSync)(path11.join(front, name), script, { mode: 493 });
  }
  env.PATH = [front, ...folders].join(":");
}
function watchTurbo(entry) {
  const settings = LAUNCHER7.test(entry) && peekSettings();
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
var import_node_fs9 = require("fs");
var LAUNCHER8 = /\/vitest\/(vitest\.mjs|dist\/cli\.js)$/;
var RUNS_NOTHING5 = /^--(merge-?reports|clear-?cache|list-?tags)\b/i;
var OTHER_COMMANDS = ["list", "bench", "init", "doctor"];
function watchVitest(entry) {
  if (!LAUNCHER8.test(entry) || OTHER_COMMANDS.includes(process.argv[2] ?? "")) return;
  if (process.argv.some((word) => RUNS_NOTHING5.test(word))) return;
  const inPackage = (file) => entry.replace(LAUNCHER8, `/vitest/${file}`);
  const manifest = (0, import_node_fs9.readFileSync)(inPackage("package.json"), "utf8");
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
  var _a2;
  return isolate !== false && ((_a2 = poolOptions == null ? void 0 : poolOptions[pool]) == null ? void 0 : _a2.isolate) !== false;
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
      record3(observation, vitest);
    });
  };
  beforeCall(vitest, "start", () => {
    vitest.reporters.unshift({ onTestRunEnd: onEnd, onFinished: onEnd });
    for (const { config } of observation.skipsCoverage ? [vitest, ...vitest.projects ?? []] : [])
      if (config.coverage) config.coverage.enabled = false;
  });
  beforeCall(vitest, "runFiles", (_, args) => {
    var _a2, _b2, _c;
    const { traits } = observation.start();
    const { config, projects = [] } = vitest;
    if ([vitest, ...projects].some((each) => !isolates(each.config))) traits.add("shares-process");
    if (observation.ignoresBail) for (const each of [vitest, ...projects]) each.config.bail = 0;
    const isSliced = (((_a2 = config.shard) == null ? void 0 : _a2.count) ?? 1) > 1;
    const coverage = ((_b2 = config.coverage) == null ? void 0 : _b2.enabled) ? (_c = vitest.coverageProvider) == null ? void 0 : _c.options : {};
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
function record3(observation, { config, state }) {
  var _a2, _b2, _c;
  const all = state.getFiles().flatMap((file) => [...walk(file, { file: file.filepath, titles: [] })]);
  for (const file of state.getFiles()) observation.loaded(file.filepath);
  const failures = all.filter(([task]) => {
    var _a3;
    return !task.tasks && ((_a3 = task.result) == null ? void 0 : _a3.state) === "fail";
  }).length;
  const bailed = failures >= (config.bail || Infinity);
  for (const [task, place] of all) {
    const outcome = ((_a2 = task.result) == null ? void 0 : _a2.state) ?? task.mode;
    const thrown = (_c = (_b2 = task.result) == null ? void 0 : _b2.errors) == null ? void 0 : _c[0];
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
var node_main_default = PlaywrightReporter;
function entryPoint() {
  const script = process.argv[1] ?? "";
  return quietly(() => (0, import_node_fs10.realpathSync)(script)) ?? script;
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
    watchTap,
    watchPlaywright,
    watchCypress
  ];
  for (const watch of [
    // These come first, so that they see a child's variables after the others have edited them.
    recordScripts,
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
