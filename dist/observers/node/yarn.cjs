"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.watchYarn = watchYarn;
const intercept_cjs_1 = require("./intercept.cjs");
/** Yarn puts a `node` of its own first on a script's PATH, which would hide the stand-in. */
function watchYarn(entry) {
    const shims = process.env.COUNTERCHECK_SHIMS;
    if (!shims || !/\/yarn[^/]*$/.test(entry))
        return;
    (0, intercept_cjs_1.beforeSpawn)((options) => {
        options.envPairs = options.envPairs.map((pair) => {
            if (!pair.startsWith('PATH='))
                return pair;
            const folders = pair.slice('PATH='.length).split(':');
            return `PATH=${[shims, ...folders.filter((folder) => folder !== shims)].join(':')}`;
        });
    });
}
