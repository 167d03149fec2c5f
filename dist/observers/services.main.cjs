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

// src/execute/services/services.main.ts
var import_node_child_process = require("child_process");
var import_node_events2 = require("events");
var fs = __toESM(require("fs"), 1);
var import_node_net2 = __toESM(require("net"), 1);
var import_node_os = require("os");
var import_promises = require("timers/promises");

// src/execute/services/ports.ts
var import_node_events = require("events");
var import_node_net = __toESM(require("net"), 1);
async function answers(port, host) {
  const socket = import_node_net.default.connect(port, host);
  const [connected] = await Promise.allSettled([(0, import_node_events.once)(socket, "connect")]);
  socket.on("error", () => void 0);
  socket.resume().unref().end();
  return connected.status === "fulfilled";
}

// src/execute/services/protocol.ts
var VARIABLE_PREFIX = "COUNTERCHECK_FOR_COMMAND_";

// src/execute/services/services.main.ts
var LOOPBACK = "127.0.0.1";
var LOOPBACKS = [LOOPBACK, "::1"];
var NOBODY = 65534;
var POLL_MS = 10;
var STOP_MS = 700;
var LOG_CHARACTERS = 4e3;
var NOT_FOUND = 127;
var order = JSON.parse(process.argv[2] ?? "");
var commandEnv = Object.fromEntries(
  Object.entries(process.env).map(([name, value]) => [name.replace(VARIABLE_PREFIX, ""), value])
);
var instances = [];
var hasEnded = (child) => (child.exitCode ?? child.signalCode) !== null;
var logOf = ({ folder }) => fs.readFileSync(`${folder}/log`, "utf8");
function tell(message, socket) {
  return new Promise((resolve) => {
    var _a;
    return (_a = process.send) == null ? void 0 : _a.call(process, message, socket, {}, resolve);
  });
}
async function listenOn(port, host) {
  const server = import_node_net2.default.createServer().listen(port, host);
  return (0, import_node_events2.once)(server, "listening").then(
    () => server,
    () => void 0
  );
}
async function isListenedOn(port) {
  return (await Promise.all(LOOPBACKS.map((host) => answers(port, host)))).includes(true);
}
async function claimPort(wanted) {
  const isTaken = instances.some(({ port: port2 }) => port2 === wanted);
  if (wanted > 0 && (isTaken || await isListenedOn(wanted))) return null;
  const server = await listenOn(wanted, LOOPBACK);
  if (!server) return null;
  const { port } = server.address();
  await (0, import_node_events2.once)(server.close(), "close");
  return port;
}
function start(server, port) {
  var _a;
  const user = server.refusesRoot && ((_a = process.getuid) == null ? void 0 : _a.call(process)) === 0 && { uid: NOBODY, gid: NOBODY };
  const temp = user ? "/tmp" : commandEnv.TMPDIR ?? "/tmp";
  const folder = fs.mkdtempSync(`${temp}/service-`);
  const dir = `${folder}/dir`;
  if (server.template && order.argv.length > 0)
    fs.cpSync(server.template, dir, { recursive: true });
  else fs.mkdirSync(dir, 448);
  for (const name of user ? ["", ...fs.readdirSync(folder, { recursive: true })] : [])
    fs.lchownSync(`${folder}/${String(name)}`, NOBODY, NOBODY);
  const fill = (text) => text.replaceAll("{port}", String(port)).replaceAll("{dir}", () => dir);
  const env = Object.fromEntries(
    Object.entries(server.env).filter(([name]) => !order.ownVariables.includes(name)).map(([name, value]) => [name, fill(value)])
  );
  const log = fs.openSync(`${folder}/log`, "a");
  const child = (0, import_node_child_process.spawn)("/bin/sh", ["-c", fill(server.run)], {
    stdio: ["ignore", log, log],
    // A preset is steered by its command alone. Any other server may need those before it.
    ...server.readyText ? { cwd: dir, env: { ...machineVariables(), HOME: dir, TMPDIR: folder, LC_ALL: "C" } } : { env: { ...variables(), ...env } },
    ...user
  });
  return { server, folder, port, env, child };
}
function machineVariables() {
  const own = Object.entries(process.env).filter(([name]) => !name.startsWith(VARIABLE_PREFIX));
  return { ...Object.fromEntries(own), PATH: "/usr/bin:/bin" };
}
function withRealPorts(name, value) {
  const realPort = (written) => {
    var _a;
    return String(((_a = instances.find(({ server }) => server.usualPort === Number(written))) == null ? void 0 : _a.port) ?? written);
  };
  const where = /PORT$/i.test(name) ? /^[1-9]\d*$/g : /(?<=\b(localhost|127\.0\.0\.1):)\d+/g;
  return value.replace(where, realPort);
}
function variables() {
  const written = [
    ...order.ownVariables.map((name) => [name, commandEnv[name] ?? ""]),
    ...instances.flatMap(({ env }) => Object.entries(env))
  ];
  const real = written.map(([name, value]) => [name, withRealPorts(name, value)]);
  return { ...commandEnv, ...Object.fromEntries(real) };
}
async function waitUntilUp(instance) {
  const { server, child, port } = instance;
  const isUp = async () => {
    if (order.argv.length === 0) return child.exitCode === 0;
    return server.readyText ? logOf(instance).includes(server.readyText) : isListenedOn(port);
  };
  const end = Date.now() + server.timeoutMs;
  while (!await isUp()) {
    if (hasEnded(child) && child.exitCode !== 0)
      return child.exitCode === NOT_FOUND ? "missing" : "ended";
    if (Date.now() > end) return "slow";
    await (0, import_promises.setTimeout)(POLL_MS);
  }
  return null;
}
async function stopAndExit(exitCode) {
  const running = instances.filter(({ child }) => !hasEnded(child));
  for (const { child, server } of running) child.kill(server.stopSignal);
  await Promise.race([
    Promise.all(running.map(({ child }) => (0, import_node_events2.once)(child, "exit"))),
    (0, import_promises.setTimeout)(STOP_MS)
  ]);
  for (const { child, folder } of instances) {
    child.kill("SIGKILL");
    await fs.promises.rm(folder, { recursive: true, force: true }).catch(() => void 0);
  }
  process.exit(exitCode);
}
async function startServers() {
  for (const [failed, server] of order.servers.entries()) {
    const usual = order.hasOwnLoopback && server.usualPort ? await claimPort(server.usualPort) : null;
    const port = usual ?? await claimPort(server.port);
    const instance = port === null ? void 0 : start(server, port);
    if (instance) instances.push(instance);
    const why = instance ? await waitUntilUp(instance) : "port_taken";
    if (why === null) continue;
    if (instance) fs.writeSync(1, logOf(instance).slice(-LOG_CHARACTERS));
    await tell({ failed, why });
    await stopAndExit(1);
  }
}
async function main() {
  process.on("SIGTERM", () => void stopAndExit(128 + import_node_os.constants.signals.SIGTERM));
  for (const relay of order.relayed) {
    for (const host of LOOPBACKS) {
      const socket = await listenOn(relay, host);
      if (socket) await tell({ relay }, socket);
      socket == null ? void 0 : socket.close();
    }
  }
  await startServers();
  process.disconnect();
  const [program, ...args] = order.argv;
  if (program === void 0) {
    for (const { server, folder } of instances)
      fs.cpSync(`${folder}/dir`, server.template ?? "", { recursive: true });
    return stopAndExit(0);
  }
  const command = (0, import_node_child_process.spawn)("/bin/sh", ["-c", 'exec "$@"', "sh", program, ...args], {
    env: variables(),
    stdio: "inherit"
  });
  const [code, signal] = await (0, import_node_events2.once)(command, "exit");
  await stopAndExit(code ?? 128 + import_node_os.constants.signals[signal]);
}
void main();
//# sourceURL=countercheck:observer
