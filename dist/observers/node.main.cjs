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
var import_node_fs14 = require("fs");
var import_node_worker_threads2 = require("worker_threads");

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
  /** The settings, if what each test file loads and reads is to be written down. */
  get tracing() {
    return this.settings.tracesReads ? this.settings : void 0;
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
    const begin2 = () => setImmediate(runMain, ...args);
    import((0, import_node_url.pathToFileURL)(file).href).then(found).then(begin2, begin2);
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
  const placeOf4 = ({ testFile, title }) => ({
    file: testFile,
    titles: title === void 0 ? [] : [title]
  });
  let [hasFailed, hasExited] = [false, false];
  beforeCall(status, "emitStateChange", (_, [event]) => {
    var _a2;
    const { type, testFile, err } = event;
    const [place, key] = [placeOf4(event), JSON.stringify([testFile, event.title])];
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
        observation.test(placeOf4(test), "failed", { message: "It was pending at the timeout." });
      unfinished.clear();
    }
  });
  beforeCall(status, "suggestExitCode", () => {
    var _a2;
    for (const test of unselected.values()) {
      if ((_a2 = options.match) == null ? void 0 : _a2.length) observation.deselected(placeOf4(test));
      else observation.test(placeOf4(test), "skipped");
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
    const selected = observation.selectedFiles();
    const files = (selected == null ? void 0 : selected.size) && args.includes("--spec") ? null : selected;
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
  const placeOf4 = ({ id, description, filename, parentSuiteId = open[0] }) => {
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
      suites.set(suite.id, placeOf4(suite));
      open.unshift(suite.id);
    },
    specStarted(spec) {
      observation.announce(placeOf4(spec));
    },
    specDone(spec) {
      const { status, failedExpectations } = spec;
      specsLeft--;
      hasFailed || (hasFailed = status === "failed");
      observation.announce(null);
      if (status === "passed" || status === "failed")
        observation.test(placeOf4(spec), status, failedExpectations == null ? void 0 : failedExpectations[0]);
      else if (status === "excluded" && isFiltered) observation.deselected(placeOf4(spec));
      else observation.test(placeOf4(spec), "skipped");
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

// src/languages/javascript/observer/reads.cts
var import_node_child_process3 = __toESM(require("child_process"));
var import_node_fs6 = __toESM(require("fs"));
var import_node_module5 = require("module");
var import_node_net = __toESM(require("net"));
var path7 = __toESM(require("path"));
var import_node_url4 = require("url");
var import_node_vm = __toESM(require("vm"));
var import_node_worker_threads = __toESM(require("worker_threads"));

// src/languages/shared/observer/reads-file.cts
var import_node_fs4 = require("fs");
var path5 = __toESM(require("path"));
var EVERY_TEST = "";
var ANYTHING = "*";
var write = import_node_fs4.writeSync;
var ReadsFile = class {
  constructor(reports) {
    this.written = /* @__PURE__ */ new Set();
    const name = `${process.pid}-${Math.random().toString(36).slice(2)}.reads`;
    this.descriptor = (0, import_node_fs4.openSync)(path5.join(reports, name), "a");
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

// src/languages/javascript/observer/calls.cts
var import_node_module3 = require("module");
var DEFAULT = /^(_default\d*|default_\d+|__vite_ssr_export_default__)$/;
var CallCounter = class {
  session;
  needed = /* @__PURE__ */ new Set();
  loaded = /* @__PURE__ */ new Set();
  file;
  own;
  constructor(file, own) {
    this.file = file;
    this.own = own;
    if (process.env.NODE_V8_COVERAGE) return;
    const inspector = (0, import_node_module3.createRequire)(__filename)("node:inspector");
    const session = new inspector.Session();
    beforeCall(inspector.Session.prototype, "post", (from, [method]) => {
      var _a2;
      if (from === session || !method.includes("Coverage")) return;
      (_a2 = this.session) == null ? void 0 : _a2.disconnect();
      this.session = void 0;
    });
    session.connect();
    session.post("Profiler.enable");
    session.post("Profiler.startPreciseCoverage", { callCount: false, detailed: false });
    this.session = session;
  }
  /** The test depends on all of this file, or on `ANYTHING`, whichever functions it runs. */
  need(file) {
    this.needed.add(file);
  }
  /** The file is needed whole, unless it is seen to run as code. */
  load(file) {
    this.loaded.add(file);
  }
  /** Writes down, for this test file, what has run so far. */
  credit(test) {
    var _a2, _b2;
    let scripts;
    (_a2 = this.session) == null ? void 0 : _a2.post("Profiler.takePreciseCoverage", (error, taken) => {
      if (!error) scripts = taken.result;
    });
    const ran = /* @__PURE__ */ new Set();
    for (const { url, functions } of scripts ?? []) {
      const file = /^(\/|file:)/.test(url) ? this.own(url) : void 0;
      if (file === void 0) continue;
      this.loaded.delete(file);
      for (const { functionName, ranges } of functions) {
        const [whole] = ranges;
        const name = ((_b2 = /[\w$]+$/.exec(functionName)) == null ? void 0 : _b2[0].replace(DEFAULT, "default")) ?? "";
        if ((whole == null ? void 0 : whole.count) && (name || whole.startOffset === 0)) ran.add(`${file}:${name}`);
      }
    }
    for (const file of [...this.needed, ...this.loaded])
      ran.add(file === ANYTHING ? file : `${file}:${ANYTHING}`);
    this.needed.clear();
    this.loaded.clear();
    if (scripts && test !== void 0) this.file.calls(test, ran);
  }
};

// src/languages/javascript/observer/module-graph.cts
var import_node_fs5 = require("fs");
var import_node_module4 = require("module");
var path6 = __toESM(require("path"));
var import_node_url3 = require("url");
var DEEPEST_CALLER = 60;
var IMPORT = /\b(?:from|import)\s*\(?\s*(['"])([^'"\n]+)\1/g;
var COMPUTED_IMPORT = /\bimport\s*\((?!\s*(['"])[^'"\n]+\1\s*[,)])|\bcreateRequire\b/;
function findCaller(own) {
  const saved = ["prepareStackTrace", "stackTraceLimit"].map(
    (key) => [key, Reflect.get(Error, key)]
  );
  Error.prepareStackTrace = (_, frames2) => frames2;
  Error.stackTraceLimit = DEEPEST_CALLER;
  const frames = new Error().stack;
  for (const [key, value] of saved) Reflect.set(Error, key, value);
  let usesLibrary = false;
  for (const name of frames.map((frame) => frame.getFileName() ?? "")) {
    if (name.startsWith("node:internal/modules/")) return { isLoader: true };
    const file = /^(\/|file:)/.test(name) ? own(name) : void 0;
    if (file !== void 0) return { file, usesLibrary };
    usesLibrary || (usesLibrary = name.includes("/node_modules/"));
  }
  return {};
}
function listScripts() {
  const session = new ((0, import_node_module4.createRequire)(__filename)("node:inspector")).Session();
  const urls = [];
  session.connect();
  session.on("Debugger.scriptParsed", ({ params }) => urls.push(params.url));
  session.post("Debugger.enable");
  if (process.env.NODE_V8_COVERAGE) session.post("Debugger.setSkipAllPauses", { skip: true });
  else session.disconnect();
  return urls.flatMap(
    (url) => url.startsWith("file:") ? (0, import_node_url3.fileURLToPath)(url) : url.startsWith("/") ? url : []
  );
}
function isInstalled(name, importer) {
  const [folder = ""] = /^(@[^/]+\/)?[^/]+/.exec(name) ?? [];
  const places = (0, import_node_module4.createRequire)(importer).resolve.paths(name) ?? [];
  const found = places.map((place) => path6.join(place, folder)).find(import_node_fs5.existsSync);
  return found !== void 0 && (0, import_node_fs5.realpathSync)(found).includes("/node_modules/");
}
var asImported = (file) => file.replace(/(\/index)?(\.[cm]?[jt]sx?)?$/, "");
function* readImports(files, own) {
  const loaded = /* @__PURE__ */ new Map();
  for (const file of files)
    loaded.set(asImported(file), [...loaded.get(asImported(file)) ?? [], file]);
  for (const file of files) {
    const [from = "", source] = [own(file), (0, import_node_fs5.readFileSync)(file, "utf8")];
    yield [from, from];
    if (COMPUTED_IMPORT.test(source)) yield [from, ANYTHING];
    for (const [, , name = ""] of source.matchAll(IMPORT)) {
      if (name.startsWith(".")) {
        const target = path6.resolve(path6.dirname(file), name);
        for (const to of (loaded.get(asImported(target)) ?? [target]).flatMap(
          (it) => own(it) ?? []
        ))
          yield [from, to];
      } else if (!/\s/.test(name) && !(0, import_node_module4.isBuiltin)(name) && !isInstalled(name, file))
        yield [from, ANYTHING];
    }
  }
}
function* listImports(own) {
  const modules = new Set(Object.values(require.cache).flatMap((each) => each ?? []));
  const required = /* @__PURE__ */ new Set();
  for (const { filename, children } of modules) {
    const from = own(filename);
    required.add(from);
    if (from !== void 0) yield [from, from];
    for (const child of children ?? []) {
      modules.add(child);
      const to = own(child.filename);
      if (to !== void 0) yield [from ?? EVERY_TEST, to];
    }
  }
  const scripts = [...new Set(listScripts())].filter((file) => own(file) !== void 0);
  if (scripts.some((file) => !required.has(own(file)))) yield* readImports(scripts, own);
}

// src/languages/javascript/observer/reads.cts
var VARIABLE = "COUNTERCHECK_READS";
var READERS = ["readFile", "readFileSync", "open", "openSync", "copyFile", "copyFileSync"];
var WORKER = /\/(jest-worker\/.*Child|tinypool\/.*(process|worker)|vitest\/dist\/workers\/\w+)\.js$/;
var COMPILER = /\/node_modules\/@?esbuild\//;
var [realPath, statOf] = [import_node_fs6.default.realpathSync.native, import_node_fs6.default.statSync];
function spy(owner, name, listener) {
  const methods = owner;
  const original = methods[name];
  if (!original) return;
  const tell = (args) => {
    quietly(() => {
      listener(...args);
    });
  };
  methods[name] = new Proxy(original, {
    apply: (target, self, args) => (tell(args), Reflect.apply(target, self, args)),
    construct: (target, args, heir) => (tell(args), Reflect.construct(target, args, heir))
  });
}
function placeOf(address) {
  const { port, path: file } = Object(address);
  return String(file ?? port ?? address);
}
function watchConnections(onForeign) {
  const servers = /* @__PURE__ */ new Set();
  const address = Reflect.get(import_node_net.default.Server.prototype, "address");
  beforeCall(import_node_net.default.Server.prototype, "listen", (it) => servers.add(new WeakRef(it)));
  beforeCall(import_node_net.default.Socket.prototype, "connect", (_, args) => {
    const wanted = placeOf(args.flat()[0]);
    for (const each of servers) {
      const server = each.deref();
      if (!server) servers.delete(each);
      else if (placeOf(address.call(server)) === wanted) return;
    }
    onForeign();
  });
}
var Tracer = class {
  /** The absolute path of the test file that is running. */
  running = () => void 0;
  isMuted = false;
  calls;
  file;
  root;
  startedAt = Date.now();
  known = /* @__PURE__ */ new Map();
  constructor(settings) {
    this.file = new ReadsFile(settings.reports);
    this.root = `${settings.root}/`;
  }
  /** A file's path in the project. A dependency has none, nor has a file that the tests made. */
  own = (given) => {
    if (given === void 0 || typeof given === "number") return void 0;
    const text = given.toString();
    const absolute = path7.resolve(text.startsWith("file:") ? (0, import_node_url4.fileURLToPath)(text) : text);
    if (!absolute.startsWith(this.root)) return void 0;
    if (this.known.has(absolute)) return this.known.get(absolute);
    const real = quietly(() => realPath(absolute));
    if (real === void 0) return void 0;
    const isInside = real.startsWith(this.root) && !real.includes("/node_modules/", this.root.length - 1);
    const stats = isInside ? statOf(real) : void 0;
    const isOwn = (stats == null ? void 0 : stats.isFile()) && stats.ctimeMs <= this.startedAt;
    this.known.set(absolute, isOwn ? real.slice(this.root.length) : void 0);
    return this.known.get(absolute);
  };
  link(from, to) {
    if (from !== void 0 && to !== void 0) this.file.link(from, to);
  }
  loaded(file) {
    var _a2;
    const own = this.own(file);
    this.link(this.own(this.running()) ?? EVERY_TEST, own);
    if (own !== void 0) (_a2 = this.calls) == null ? void 0 : _a2.load(own);
  }
  /** This must come before the project can start a coverage of its own. */
  watchCalls() {
    this.calls = quietly(() => new CallCounter(this.file, this.own));
  }
  creditCalls() {
    quietly(() => {
      var _a2;
      return (_a2 = this.calls) == null ? void 0 : _a2.credit(this.own(this.running()));
    });
  }
  /** Tells `used` of each file that is read, and of `ANYTHING` once other processes may read some. */
  watch(used = (file) => {
    const test = this.own(this.running());
    if (test !== file) this.link(test, file);
    if (!this.calls) return;
    const caller = findCaller(this.own);
    const isOwnRead = caller.file !== void 0 && !caller.usesLibrary;
    if (file === ANYTHING || isOwnRead) this.calls.need(file);
    else this.calls.load(file);
  }) {
    const read = (given) => {
      const file = this.isMuted ? void 0 : this.own(given);
      if (file !== void 0) used(file);
    };
    const escape = (...words) => {
      if (!this.isMuted && !COMPILER.test(words.flat().map(String).join(" "))) used(ANYTHING);
    };
    for (const owner of [import_node_fs6.default, import_node_fs6.default.promises]) {
      for (const name of READERS) spy(owner, name, read);
      for (const name of ["cp", "cpSync"])
        spy(owner, name, () => {
          escape();
        });
    }
    for (const name of ["spawnSync", "execSync", "execFileSync"])
      spy(import_node_child_process3.default, name, (program, args) => {
        escape(program, Array.isArray(args) ? args : []);
      });
    beforeSpawn(({ args }) => {
      escape(args);
    });
    spy(import_node_worker_threads.default, "Worker", (script) => {
      escape(script);
    });
    watchConnections(escape);
    (0, import_node_module5.syncBuiltinESMExports)();
  }
  /** For test files that share a process, where one may be served what another had read or loaded. */
  watchShared() {
    this.watch((file) => {
      const caller = findCaller(this.own);
      if (caller.isLoader) return;
      const test = this.own(this.running());
      if (caller.usesLibrary && file !== ANYTHING) this.link(EVERY_TEST, file);
      if (file !== (caller.file ?? test))
        this.link(caller.file ?? (file === ANYTHING ? test : EVERY_TEST), file);
      if (file !== test) this.link(test, file);
    });
  }
  /** Links each module of this process to those that it imports. */
  linkModules(testFiles) {
    this.isMuted = true;
    const tests = new Set([...testFiles].map(this.own));
    for (const [from, to] of listImports(this.own)) {
      if (from !== EVERY_TEST || !tests.has(to)) this.link(from, to);
    }
  }
  /** What the runner has loaded for itself, such as its configuration, counts for every test. */
  shareModules() {
    for (const file of Object.keys(require.cache)) this.link(EVERY_TEST, this.own(file));
  }
};
function traceTransformer(tracer, transformer) {
  const { transform } = transformer;
  if (!transform) return;
  transformer.transform = (...args) => {
    tracer.isMuted = true;
    try {
      return transform.apply(transformer, args);
    } finally {
      tracer.isMuted = false;
    }
  };
  for (const method of ["transform", "transformAsync", "transformJson"]) {
    spy(transformer, method, (file) => {
      tracer.loaded(file);
    });
  }
}
function traceJest(tracer) {
  let running;
  tracer.running = () => running;
  tracer.watch();
  const watchRuntimes = (exported) => {
    spy(exported.default.prototype, "teardown", () => running = void 0);
    spy(exported, "default", (...args) => {
      const [transformer, testPath] = [args[3], args[6]];
      tracer.shareModules();
      running = typeof testPath === "string" ? testPath : void 0;
      traceTransformer(tracer, transformer);
    });
  };
  afterLoad(/\/jest-runtime\/build\/index\.js$/, (exported) => {
    quietly(() => {
      watchRuntimes(exported);
    });
  });
}
function beforeFileEnds(rpc, listener) {
  const endsFile = ([id, result]) => !id.includes("_") && /^(pass|fail|skip)/.test((result == null ? void 0 : result.state) ?? "");
  return new Proxy(rpc, {
    get(target, method) {
      const own = { send: Reflect.get(target, method) };
      if (method === "onTaskUpdate")
        spy(own, "send", (updates) => {
          if (updates.some(endsFile)) listener();
        });
      return own.send;
    }
  });
}
function traceVitest(tracer) {
  const shared = globalThis;
  const watched = /* @__PURE__ */ new WeakSet();
  tracer.watchCalls();
  tracer.running = () => {
    var _a2;
    return (_a2 = shared.__vitest_worker__) == null ? void 0 : _a2.filepath;
  };
  spy(import_node_vm.default, "runInThisContext", (_, options) => {
    var _a2;
    const state = shared.__vitest_worker__;
    if (state && !watched.has(state)) {
      watched.add(state);
      state.rpc = beforeFileEnds(state.rpc, () => {
        tracer.creditCalls();
      });
    }
    tracer.loaded((_a2 = options.filename) == null ? void 0 : _a2.replace(/\?.*/, ""));
  });
  tracer.watch();
}
function traceNodeTest(tracer) {
  const entry = process.argv[1];
  tracer.running = () => entry;
  tracer.watch();
  tracer.watchCalls();
  process.on("exit", () => {
    tracer.creditCalls();
    quietly(() => {
      for (const file of [...listScripts(), ...Object.keys(require.cache)]) tracer.loaded(file);
    });
  });
}
var IN_WORKERS = { jest: traceJest, vitest: traceVitest, "node:test": traceNodeTest };
function traceWorkers(runner, { root, reports }) {
  const variables = (options = "") => ({
    [VARIABLE]: JSON.stringify({ runner, root, reports }),
    NODE_OPTIONS: `${options} --require "${PRELOAD}"`.trim()
  });
  beforeSpawn((options) => {
    const { args, envPairs } = options;
    const isWorker = runner === "node:test" ? envPairs.includes("NODE_TEST_CONTEXT=child-v8") : args.some((word) => WORKER.test(word));
    if (!isWorker) return;
    const given = envPairs.find((pair) => pair.startsWith("NODE_OPTIONS="));
    const added = Object.entries(variables(given == null ? void 0 : given.slice("NODE_OPTIONS=".length)));
    options.envPairs = [
      ...envPairs.filter((pair) => pair !== given),
      ...added.map((pair) => pair.join("="))
    ];
  });
  spy(import_node_worker_threads.default, "Worker", (script, given) => {
    const options = given;
    const { env = process.env } = options;
    if (WORKER.test(String(script)) && typeof env === "object")
      options.env = { ...env, ...variables(env.NODE_OPTIONS) };
  });
  (0, import_node_module5.syncBuiltinESMExports)();
}
function traceThisWorker() {
  const given = process.env[VARIABLE];
  if (!given) return;
  Reflect.deleteProperty(process.env, VARIABLE);
  hideObservers(process.env);
  const settings = JSON.parse(given);
  IN_WORKERS[settings.runner](new Tracer(settings));
}

// src/languages/javascript/observer/jest.cts
var LAUNCHER2 = /\/(jest[^/]*|scripts\/test\.[cm]?js|(vue-cli-service|ng|nx|run-executor)\.js)$/;
var CORE = /\/@jest\/core\/build\/(index|jest)\.js$/;
var RUNS_NOTHING2 = /^(-h|-v|--(help|version|init|(list|collect)-?tests|show-?config|clear-?cache))(=true)?$/i;
function watchJest(entry) {
  if (!LAUNCHER2.test(entry) || process.argv.some((word) => RUNS_NOTHING2.test(word))) return;
  const settings = peekSettings();
  if (settings == null ? void 0 : settings.tracesReads) {
    const tracer = new Tracer(settings);
    traceJest(tracer);
    traceWorkers("jest", settings);
    process.on("exit", () => {
      quietly(() => {
        tracer.shareModules();
      });
    });
  }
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
var path8 = __toESM(require("path"));
var LAUNCHER3 = /\/mocha\/(bin\/_?mocha|lib\/cli\/cli)(\.c?js)?$/;
var RUNS_NOTHING3 = /^(-h|-V|--help|--version|--list-(reporters|interfaces)|init)$/;
function watchMocha(entry) {
  const isCommand = LAUNCHER3.test(entry);
  if (isCommand && process.argv.some((word) => RUNS_NOTHING3.test(word))) return;
  const command = isCommand ? claimCommand() : null;
  const files = /* @__PURE__ */ new Set();
  const settings = command == null ? void 0 : command.observation.tracing;
  const tracer = settings && new Tracer(settings);
  tracer == null ? void 0 : tracer.watchShared();
  const stopListening = command && listenForFiles(files, tracer);
  onAssignment(import_node_events.EventEmitter.prototype, "_defaultGrep", (runner) => {
    stopListening == null ? void 0 : stopListening();
    command == null ? void 0 : command.stopWatchingSpawns();
    const observation = (command == null ? void 0 : command.observation) ?? Observation.claim("mocha");
    if (observation) observe4(observation, runner);
    for (const file of files) observation == null ? void 0 : observation.loaded(file);
    if (tracer) trace(tracer, runner, files);
    return true;
  });
}
function skipIdleFiles(idle) {
  if (idle.size === 0) return;
  afterLoad(/\/mocha\/lib\/mocha\.c?js$/, ({ prototype }) => {
    for (const method of ["loadFiles", "loadFilesAsync"]) {
      beforeCall(prototype, method, (mocha) => {
        mocha.files = mocha.files.filter((file) => !idle.has(path8.resolve(file)));
      });
    }
  });
}
function listenForFiles(files, tracer) {
  return beforeCall(import_node_events.EventEmitter.prototype, "emit", (_, [event, , file]) => {
    if (event !== "pre-require" || typeof file !== "string") return;
    const isFirst = files.size === 0;
    files.add(path8.resolve(file));
    if (tracer && isFirst) for (const script of listScripts()) tracer.loaded(script);
  });
}
var HOOKS = ["_beforeAll", "_beforeEach", "_afterEach", "_afterAll"];
function trace(tracer, runner, files) {
  let running;
  tracer.running = () => running;
  runner.on("suite", ({ file }) => running = file);
  runner.on("test", ({ file }) => running = file);
  runner.on("start", () => {
    const hooks = HOOKS.flatMap((kind) => Reflect.get(runner.suite, kind) ?? []);
    for (const { file } of hooks)
      quietly(() => {
        tracer.link(EVERY_TEST, tracer.own(file));
      });
  });
  runner.on("end", () => {
    quietly(() => {
      tracer.linkModules(files);
    });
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
        if (isMatch === Boolean(runner._invert)) observation.deselected(placeOf2(test));
      }
    }
    const select = observation.selectedFiles();
    if (select) narrow2(runner.suite, select, new RegExp(observation.selectedPattern() ?? ""));
  });
  on("test", (test) => {
    observation.announce(placeOf2(test));
  });
  on("test end", () => {
    observation.announce(null);
  });
  on("pass", (test) => {
    var _a2;
    observation.test(placeOf2(test), ((_a2 = runner._opts) == null ? void 0 : _a2.dryRun) ? "skipped" : "passed");
  });
  on("pending", (test) => {
    observation.test(placeOf2(test), "skipped");
  });
  on("fail", (test, thrown) => {
    if (test.type === "test") observation.test(placeOf2(test), "failed", thrown);
    else observation.error(placeOf2(test), thrown);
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
      ({ file, title }) => (!file || files.has(path8.resolve(file))) && titles.test(title)
    );
  }
}
function placeOf2(test) {
  var _a2;
  const file = test.file ?? ((_a2 = test.parent) == null ? void 0 : _a2.file);
  return {
    file: file && path8.resolve(file),
    titles: quietly(() => test.titlePath()) ?? [test.title]
  };
}

// src/languages/javascript/observer/node-test.cts
var import_node_fs7 = require("fs");
var path9 = __toESM(require("path"));
var import_node_stream = require("stream");
var import_node_url5 = require("url");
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
  if (observation.tracing) traceWorkers("node:test", observation.tracing);
  const select = hasThresholds ? null : observation.selectedFiles();
  beforeSpawn((options, child) => {
    if (!options.envPairs.includes("NODE_TEST_CONTEXT=child-v8")) return;
    options.args = options.args.filter((argument) => argument !== `--require=${PRELOAD}`);
    const file = path9.resolve(options.args[options.args.length - 1] ?? "");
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
    if (type === "test:enqueue" && isWholeFile(data)) this.files.add(path9.resolve(data.name));
    if (type === "test:start") this.ancestors.splice(data.nesting, Infinity, data);
    if (type === "test:pass" || type === "test:fail") this.finish(data, type === "test:fail");
    if (type === "test:stderr" && data.message && /^\w*Error\b/.test(data.message)) {
      this.printedErrors.set(fileOf(data), data.message);
    }
  }
  end() {
    for (const file of this.filesWithoutTests) this.observation.loaded(file);
    for (const file of this.sawTest ? [] : this.filesWithoutTests) {
      const source = quietly(() => (0, import_node_fs7.readFileSync)(file, "utf8")) ?? "";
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
      const file2 = path9.resolve(data.name);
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
  return file.startsWith("file:") ? (0, import_node_url5.fileURLToPath)(file) : path9.resolve(file);
}
function isWholeFile(data) {
  if (data.nesting !== 0) return false;
  return data.file ? path9.resolve(data.name) === fileOf(data) : path9.isAbsolute(data.name);
}

// src/languages/javascript/observer/playwright.cts
var path10 = __toESM(require("path"));

// src/languages/javascript/observer/own-server.cts
var import_node_child_process4 = require("child_process");
var import_node_fs8 = require("fs");
var LISTENING = "0A";
function listenersOnLinux(port) {
  const sockets = ["tcp", "tcp6"].flatMap((table) => quietly(() => (0, import_node_fs8.readFileSync)(`/proc/net/${table}`, "utf8").split("\n")) ?? []).map((row) => row.trim().split(/\s+/)).filter(
    ([, local = "", , state]) => state === LISTENING && parseInt(local.slice(-4), 16) === port
  ).map((columns) => `socket:[${columns[9] ?? ""}]`);
  const listens = (pid) => (0, import_node_fs8.readdirSync)(`/proc/${pid}/fd`).some(
    (fd) => sockets.includes(quietly(() => (0, import_node_fs8.readlinkSync)(`/proc/${pid}/fd/${fd}`)) ?? "")
  );
  return (0, import_node_fs8.readdirSync)("/proc").filter((pid) => quietly(() => listens(pid))).map((pid) => (0, import_node_fs8.readlinkSync)(`/proc/${pid}/cwd`));
}
function listenersOnMac(port) {
  const lsof = (...args) => (0, import_node_child_process4.execFileSync)("/usr/sbin/lsof", ["-nPw", ...args], { encoding: "utf8" }).trim().split("\n");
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
  const own = `${(0, import_node_fs8.realpathSync)(root)}/`;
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
    (_b2 = this.observation) == null ? void 0 : _b2.error({ file: file && path10.resolve(file), titles: [] }, error);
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
    const [place, outcome] = [placeOf3(test), test.outcome()];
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
function placeOf3(test) {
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
  const names = [...files].map((file) => path10.basename(file).replace(/\W/g, "\\$&"));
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
var import_node_fs9 = require("fs");
var path11 = __toESM(require("path"));
var quoted = (word) => `'${word.replace(/'/g, `'\\''`)}'`;
function describe({ file, args, envPairs, cwd }, before) {
  const after2 = new Map(envPairs.map((pair) => [pair.slice(0, pair.indexOf("=")), pair]));
  const isScript = after2.has("npm_lifecycle_script") && args.length === 3 && args[1] === "-c";
  if (!isScript || path11.resolve(cwd ?? "") !== process.cwd()) return null;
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
    const isLasting = steps.every((step) => step && !step.includes(path11.dirname(reports)));
    if (code !== 0 || steps.length === 0 || !isLasting) return;
    quietly(() => {
      (0, import_node_fs9.writeFileSync)(`${file}.${process.pid}`, steps.join(" &&\n"));
      (0, import_node_fs9.renameSync)(`${file}.${process.pid}`, file);
    });
  });
}

// src/languages/javascript/observer/tap.cts
var import_node_events2 = require("events");
var path12 = __toESM(require("path"));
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
    whenDone.push(observeFile(run, spawn, path12.resolve(options.cwd ?? "", spawn.name)));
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

// src/languages/javascript/observer/task-cache.cts
var import_node_child_process6 = require("child_process");
var fs2 = __toESM(require("fs"));
var path15 = __toESM(require("path"));

// src/languages/javascript/observer/package-uses.cts
var import_node_child_process5 = require("child_process");
var import_node_fs10 = require("fs");
var path13 = __toESM(require("path"));
var git = (root, ...args) => (0, import_node_child_process5.execFileSync)("git", args, { cwd: root, encoding: "utf8", maxBuffer: 2 ** 28, stdio: "pipe" });
function listPackages(root) {
  const manifests = git(root, "ls-files", "-z", "--", "*/package.json").split("\0").slice(0, -1);
  return manifests.map((file) => {
    const read = () => JSON.parse((0, import_node_fs10.readFileSync)(path13.join(root, file), "utf8"));
    const { name } = quietly(read) ?? {};
    return { folder: path13.dirname(file), name, uses: [] };
  });
}
var PARTS = `['"], *['"]`;
var RELATIVE_PATH = String.raw`(\.\.(/|${PARTS}))+[[:alnum:]_@./-]*`;
var MARKDOWN_NAME = String.raw`['"][[:alnum:]_/-]+\.md['"]`;
var escaped = (text) => text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
function findUses(root, packages) {
  var _a2;
  const uses = new Map(packages.map(({ folder }) => [folder, /* @__PURE__ */ new Set()]));
  const named = /* @__PURE__ */ new Map();
  for (const { folder, name, uses: known } of packages) {
    for (const other of known) (_a2 = uses.get(folder)) == null ? void 0 : _a2.add(other);
    const words = [name, folder.includes("/") ? folder : void 0];
    for (const word of words) if (word) named.set(word, [...named.get(word) ?? [], folder]);
  }
  const names = [...named.keys()].map(escaped).join("|") || "/";
  const pattern = `${RELATIVE_PATH}|${MARKDOWN_NAME}|['"\`:](${names})['"\`/@]`;
  const found = git(root, "grep", "-I", "-o", "-z", "-E", "-e", pattern, "--", ".", ":!*.md");
  for (const line of new Set(found.split("\n").slice(0, -1))) {
    const [file = "", written = ""] = line.split("\0");
    const text = written.replace(new RegExp(PARTS, "g"), "/");
    for (const [folder, used] of uses) {
      if (!file.startsWith(`${folder}/`)) continue;
      const starts = /\w/.test(text) ? [path13.dirname(file), folder] : [path13.dirname(file)];
      const targets = text.startsWith("../") ? starts.map((from) => path13.join(from, text, ".")) : named.get(text.slice(1, -1)) ?? [text.slice(1, -1)];
      const isElsewhere = (target) => !target.startsWith("..") && !`${target}/`.startsWith(`${folder}/`);
      for (const target of targets.filter(isElsewhere)) used.add(target);
    }
  }
  return Object.fromEntries([...uses].map(([folder, used]) => [folder, [...used]]));
}

// src/languages/javascript/observer/turbo.cts
var import_node_fs11 = require("fs");
var path14 = __toESM(require("path"));
var LAUNCHER6 = /\/turbo\/bin\/turbo$/;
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
  const front = (0, import_node_fs11.mkdtempSync)(path14.join(reports, "turbo-"));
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
    if (!folders.some((folder) => (0, import_node_fs11.existsSync)(path14.join(folder, name)))) continue;
    (0, import_node_fs11.writeFileSync)(path14.join(front, name), script, { mode: 493 });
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

// src/languages/javascript/observer/task-cache.cts
var readJson = (file) => JSON.parse(fs2.readFileSync(file, "utf8"));
function begin() {
  const [folder, settings] = [process.env.COUNTERCHECK_TASKS, peekSettings()];
  if (!folder || !settings) return void 0;
  const { root } = settings;
  const order = readJson(`${folder}/given/order.json`);
  const own = fs2.mkdtempSync(`${folder}/made/`);
  return {
    ...order,
    root,
    own,
    givenFile: (hash) => `${folder}/given/${hash}`,
    record(tasks, packages) {
      const uses = findUses(root, packages);
      fs2.writeFileSync(`${own}.json`, JSON.stringify({ tasks, uses }));
    }
  };
}
function atExit(start, action) {
  if (!start.isRecorded) return;
  process.on("exit", () => {
    quietly(action);
  });
}
function foldersUpTo(root, folder = process.cwd()) {
  return folder.startsWith(`${root}/`) ? [folder, ...foldersUpTo(root, path15.dirname(folder))] : [root];
}
var TURBO = /\/turbo\/bin\/turbo$/;
var OWN_CACHE_FLAG = /^--(force|no-cache|remote-only|cache-dir|cache(?![-=])|cache=(?!.*local:r))/;
function recordTurbo(start, file) {
  const top = path15.relative(start.root, path15.resolve(file, "../../.."));
  const ran = readJson(file).tasks.map((task) => ({
    ...task,
    folder: path15.join(top, task.directory ?? "")
  }));
  const tasks = ran.map(({ taskId: id, hash, folder, cache }) => {
    quietly(() => {
      fs2.renameSync(`${start.own}/${hash}.tar.zst`, `${start.own}/${hash}`);
    });
    return { id, hash, folder, isCached: cache.status === "HIT" };
  });
  const folders = new Map(ran.map(({ taskId, folder }) => [taskId, folder]));
  const ordered = ran.map(({ folder, dependencies }) => ({
    folder,
    uses: dependencies.flatMap((id) => folders.get(id) ?? [])
  }));
  start.record(tasks, [...listPackages(start.root), ...ordered]);
}
function prepareTurbo() {
  const { argv, env } = process;
  const flags = argv.slice(2, argv.includes("--") ? argv.indexOf("--") : void 0);
  const isOff = env.TURBO_FORCE ?? env.TURBO_CACHE ?? flags.find((it) => OWN_CACHE_FLAG.test(it));
  const start = isOff ? void 0 : begin();
  if (!start) return void 0;
  const summaries = () => foldersUpTo(start.root).flatMap((folder) => {
    const runs = `${folder}/.turbo/runs`;
    return quietly(() => fs2.readdirSync(runs).map((name) => `${runs}/${name}`)) ?? [];
  });
  const [older, isAsked] = [summaries(), env.TURBO_RUN_SUMMARY ?? flags.includes("--summarize")];
  atExit(start, () => {
    for (const file of summaries().filter((each) => !older.includes(each))) {
      recordTurbo(start, file);
      if (!isAsked) fs2.rmSync(file);
    }
  });
  const names = Object.values(start.given).map((id) => id.replace(/^.*#/, ""));
  return () => {
    env.TURBO_CACHE_DIR = start.own;
    if (start.isRecorded) env.TURBO_RUN_SUMMARY = "true";
    if (!flags.some((word) => names.includes(word.replace(/^.*#/, "")))) return;
    for (const hash of Object.keys(start.given)) {
      fs2.copyFileSync(start.givenFile(hash), `${start.own}/${hash}.tar.zst`);
      fs2.writeFileSync(`${start.own}/${hash}-meta.json`, JSON.stringify({ hash, duration: 0 }));
    }
    delete env.TURBO_FORCE;
    if (flags.some((word) => word.startsWith("--output-logs"))) return;
    argv.splice(
      argv.includes("--") ? argv.indexOf("--") : argv.length,
      0,
      "--output-logs=new-only"
    );
  };
}
var NX = /\/nx\/(dist\/)?bin\/nx\.js$/;
var NX_CACHE = /\/nx\/(dist\/)?src\/tasks-runner\/cache\.js$/;
function replaceCache(cache, start, note) {
  const { get, put } = cache;
  const tar = (...args) => (0, import_node_child_process6.execFileSync)("tar", args, { stdio: "ignore" });
  const lookUp = (task) => {
    if (start.given[task.hash] !== task.id) return void 0;
    const outputsPath = fs2.mkdtempSync(`${start.own}/outputs-`);
    tar("-xzf", start.givenFile(task.hash), "-C", outputsPath);
    note(task, true);
    const result = { code: 0, outputsPath, terminalOutput: "", remote: false };
    return result;
  };
  cache.get = (task) => Promise.resolve(quietly(() => lookUp(task)) ?? null);
  cache.getBatch = (tasks) => {
    const found = tasks.flatMap((task) => {
      const result = quietly(() => lookUp(task));
      return result ? [[task.hash, result]] : [];
    });
    return Promise.resolve(new Map(found));
  };
  cache.put = async function(task, ...rest) {
    const answer = await put.call(this, task, ...rest);
    const stored = start.isRecorded && await get.call(this, task).catch(() => null);
    if (stored && stored.code === 0) {
      quietly(() => {
        fs2.mkdirSync(stored.outputsPath, { recursive: true });
        tar("-czf", `${start.own}/${task.hash}`, "-C", stored.outputsPath, ".");
        note(task, false);
      });
    }
    return answer;
  };
}
function watchNx() {
  var _a2;
  const { env } = process;
  const start = ((_a2 = env.npm_lifecycle_script) == null ? void 0 : _a2.includes("NX_SKIP_NX_CACHE")) ? void 0 : begin();
  const top = start && foldersUpTo(start.root).find((it) => fs2.existsSync(`${it}/nx.json`));
  if (!start || !top) return;
  const inCopy = (folder) => path15.join(path15.relative(start.root, top), folder);
  const tasks = /* @__PURE__ */ new Map();
  const note = ({ id, hash, projectRoot }, isCached) => tasks.set(hash, { id, hash, folder: inCopy(projectRoot), isCached });
  env.NX_CACHE_DIRECTORY = `${start.own}/cache`;
  env.NX_WORKSPACE_DATA_DIRECTORY = env.NX_PROJECT_GRAPH_CACHE_DIRECTORY = `${start.own}/data`;
  delete env.NX_SKIP_NX_CACHE;
  afterLoad(NX_CACHE, (classes) => {
    for (const each of [classes.DbCache, classes.Cache])
      if (each) replaceCache(each.prototype, start, note);
  });
  atExit(start, () => {
    const { nodes, dependencies } = readJson(`${start.own}/data/project-graph.json`);
    const foldersOf = (name) => nodes[name] ? [inCopy(nodes[name].data.root)] : [];
    const projects = Object.keys(nodes).flatMap((name) => {
      const uses = (dependencies[name] ?? []).flatMap(({ target }) => foldersOf(target));
      return foldersOf(name).map((folder) => ({ folder, uses }));
    });
    start.record([...tasks.values()], [...listPackages(start.root), ...projects]);
  });
}
function watchTaskRunners(entry) {
  if (NX.test(entry)) watchNx();
  const giveCache = TURBO.test(entry) ? quietly(prepareTurbo) : void 0;
  watchTurbo(entry);
  giveCache == null ? void 0 : giveCache();
}

// src/languages/javascript/observer/tools.cts
var import_node_child_process7 = require("child_process");
var import_node_fs12 = require("fs");
var path16 = __toESM(require("path"));
var LAUNCHER7 = /\/(c8|nyc)\/bin\/\1\.js$/;
var CHECKER = /\/(c8\/lib\/commands\/check-coverage|nyc\/index)\.js$/;
function liftThresholds(entry) {
  if (!LAUNCHER7.test(entry)) return;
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
  const shown = (0, import_node_child_process7.execFileSync)(process.execPath, [...args, "--showConfig"], { stdio: "pipe" });
  const config = JSON.parse(shown.toString());
  return ((_a2 = config.compilerOptions) == null ? void 0 : _a2.noEmit) === true;
}
function skipLinter(entry) {
  var _a2;
  const linters = (_a2 = process.env.COUNTERCHECK_LINTERS) == null ? void 0 : _a2.split(" ");
  if (!linters || !entry.includes("/node_modules/")) return;
  const name = path16.basename(process.argv[1] ?? "").replace(/\.[cm]?js$/, "");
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
  const front = path16.join(reports, "bin");
  const withStandIn = (pair) => {
    const folders = pair.startsWith("PATH=") ? pair.slice("PATH=".length).split(":") : [];
    const first = folders.find((folder) => (0, import_node_fs12.existsSync)(path16.join(folder, "bun")));
    if (!(first == null ? void 0 : first.endsWith("/node_modules/.bin"))) return pair;
    if (!(0, import_node_fs12.existsSync)(front)) {
      (0, import_node_fs12.mkdirSync)(front);
      (0, import_node_fs12.symlinkSync)(path16.join(observers, "bin/bun"), path16.join(front, "bun"));
    }
    return `PATH=${[front, ...folders].join(":")}`;
  };
  const prototype = import_node_child_process7.ChildProcess.prototype;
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
  const name = path16.basename(program);
  if (!reports || !runner || !(PROGRAM.test(name) || /^(cli|run)\.m?js$/.test(name))) return;
  const count = () => (0, import_node_fs12.readdirSync)(reports).filter((each) => each.endsWith(".jsonl")).length;
  const before = count();
  process.on("exit", () => {
    quietly(() => {
      if (Observation.isReporting || runner === "tap" && count() > before) return;
      noteMissed(reports, [runner, ...args]);
    });
  });
}

// src/languages/javascript/observer/vitest.cts
var import_node_fs13 = require("fs");
var LAUNCHER8 = /\/vitest\/(vitest\.mjs|dist\/cli\.js)$/;
var RUNS_NOTHING5 = /^--(merge-?reports|clear-?cache|list-?tags)\b/i;
var OTHER_COMMANDS = ["list", "bench", "init", "doctor"];
function watchVitest(entry) {
  if (!LAUNCHER8.test(entry) || OTHER_COMMANDS.includes(process.argv[2] ?? "")) return;
  if (process.argv.some((word) => RUNS_NOTHING5.test(word))) return;
  const inPackage = (file) => entry.replace(LAUNCHER8, `/vitest/${file}`);
  const manifest = (0, import_node_fs13.readFileSync)(inPackage("package.json"), "utf8");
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
  if (observation.tracing) traceWorkers("vitest", observation.tracing);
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
  return quietly(() => (0, import_node_fs14.realpathSync)(script)) ?? script;
}
quietly(traceThisWorker);
if (process.env.COUNTERCHECK_REPORTS && import_node_worker_threads2.isMainThread) {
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
    watchTaskRunners,
    watchLocalBun
  ]) {
    quietly(() => {
      watch(entry);
    });
  }
}
//# sourceURL=countercheck:observer
