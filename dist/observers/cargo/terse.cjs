"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.TerseWriter = void 0;
const libtest_cjs_1 = require("./libtest.cjs");
const COLUMNS = 87;
/** Turns libtest's line for each test back into the dots that `--quiet` prints. */
class TerseWriter {
    constructor() {
        this.total = 0;
        this.done = 0;
        this.column = 0;
        /** What tests printed is being shown. */
        this.isQuoting = false;
        this.waiting = null;
    }
    /** `plain` is the line without its colours and its ending. */
    rewrite(raw, plain) {
        if (/^(failures|successes):$/.test(plain))
            this.isQuoting = true;
        if (plain.startsWith('test result: '))
            this.isQuoting = false;
        if (this.isQuoting)
            return raw;
        const announced = /^running (\d+) tests?$/.exec(plain)?.[1];
        if (announced)
            [this.total, this.done, this.column] = [Number(announced), 0, 0];
        const match = this.done < this.total && plain.includes(' ... ') ? libtest_cjs_1.TEST_LINE.exec(plain) : null;
        const name = match?.[1] ?? this.waiting;
        if (!name)
            return raw;
        const rest = match?.[2] ?? plain;
        const before = match ? plain.slice(0, match.index) : '';
        const status = /^ignored(?:, .*)?$|(?:ok|FAILED)$/.exec(rest);
        this.waiting = status ? null : name;
        if (!status)
            return match ? `${before}${rest}\n` : raw;
        return before + rest.slice(0, status.index) + this.mark(name, status[0]);
    }
    mark(name, status) {
        if (status === 'FAILED') {
            const progress = this.column > 0 ? this.endRow() : '';
            this.done++;
            return `${progress}${name} --- FAILED\n`;
        }
        this.done++;
        return (status === 'ok' ? '.' : 'i') + (++this.column === COLUMNS ? this.endRow() : '');
    }
    endRow() {
        this.column = 0;
        return ` ${this.done}/${this.total}\n`;
    }
}
exports.TerseWriter = TerseWriter;
