"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.parseCommand = parseCommand;
/** Null if the command runs no tests, or reports them in a format of its own choice. */
function parseCommand(args, isQuietByDefault) {
    const split = args.includes('--') ? args.indexOf('--') : args.length;
    const [cargo, harness] = [args.slice(0, split), args.slice(split + 1)];
    if (args.some((arg) => /^(--no-run|--list|--help|-h)$/.test(arg)))
        return null;
    const format = takeOption(harness, '--format');
    if (harness.includes('--bench') || !/^(pretty|terse|)$/.test(format))
        return null;
    const isQuiet = takeQuiet(cargo) || isQuietByDefault;
    const isHarnessQuiet = takeQuiet(harness) || isQuiet;
    // The messages name each test binary's source. Diagnostics are still printed as text.
    const messages = takeOption(cargo, '--message-format');
    const wantsJson = messages.includes('json');
    const rendered = `json-render-diagnostics${messages === 'short' ? ',json-diagnostic-short' : ''}`;
    cargo.push(`--message-format=${wantsJson ? messages : rendered}`);
    const isTerse = format ? format === 'terse' : isHarnessQuiet;
    return { cargo, harness, isQuiet, isTerse, wantsJson };
}
function takeOption(args, name) {
    const index = args.findIndex((arg) => arg === name || arg.startsWith(`${name}=`));
    if (index < 0)
        return '';
    const [first = '', value] = args.splice(index, args[index] === name ? 2 : 1);
    return value ?? first.slice(name.length + 1);
}
function takeQuiet(args) {
    const kept = args.filter((arg) => arg !== '-q' && arg !== '--quiet');
    return args.splice(0, args.length, ...kept).length > kept.length;
}
