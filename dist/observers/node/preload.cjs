"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
// Every Node process of a check loads this first, so it only lies in wait for a runner.
const node_fs_1 = require("node:fs");
const node_worker_threads_1 = require("node:worker_threads");
const jest_cjs_1 = require("./jest.cjs");
const mocha_cjs_1 = require("./mocha.cjs");
const node_test_cjs_1 = require("./node-test.cjs");
const observation_cjs_1 = require("./observation.cjs");
const vitest_cjs_1 = require("./vitest.cjs");
const yarn_cjs_1 = require("./yarn.cjs");
function entryPoint() {
    const script = process.argv[1] ?? '';
    return (0, observation_cjs_1.quietly)(() => (0, node_fs_1.realpathSync)(script)) ?? script;
}
if (process.env.COUNTERCHECK_REPORTS && node_worker_threads_1.isMainThread) {
    const entry = entryPoint();
    for (const watch of [node_test_cjs_1.watchNodeTest, jest_cjs_1.watchJest, vitest_cjs_1.watchVitest, mocha_cjs_1.watchMocha, yarn_cjs_1.watchYarn]) {
        (0, observation_cjs_1.quietly)(() => {
            watch(entry);
        });
    }
}
