"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.onAssignment = onAssignment;
exports.beforeCall = beforeCall;
exports.beforeSpawn = beforeSpawn;
const node_child_process_1 = require("node:child_process");
const observation_cjs_1 = require("./observation.cjs");
/**
 * Gets hold of an object that a runner does not export: shows `found` each heir of `prototype`
 * that is given `property`, until it answers true. The assignment itself goes through.
 */
function onAssignment(prototype, property, found) {
    Object.defineProperty(prototype, property, {
        configurable: true,
        set(value) {
            const plain = { value, configurable: true, enumerable: true, writable: true };
            Reflect.defineProperty(this, property, plain);
            if ((0, observation_cjs_1.quietly)(() => found(this, value)))
                Reflect.deleteProperty(prototype, property);
        },
    });
}
/** Lets `listener` see, and edit, the arguments of each call. Returns the way to undo that. */
function beforeCall(owner, method, listener) {
    const methods = owner;
    const original = methods[method];
    if (!original)
        return () => undefined;
    const inherited = !Object.prototype.hasOwnProperty.call(owner, method);
    function wrapper(...args) {
        (0, observation_cjs_1.quietly)(() => {
            listener(this, args);
        });
        return original?.apply(this, args);
    }
    methods[method] = wrapper;
    return () => {
        if (methods[method] !== wrapper)
            return;
        if (inherited)
            Reflect.deleteProperty(owner, method);
        else
            methods[method] = original;
    };
}
function beforeSpawn(edit) {
    return beforeCall(node_child_process_1.ChildProcess.prototype, 'spawn', (_, [options]) => {
        edit(options);
    });
}
