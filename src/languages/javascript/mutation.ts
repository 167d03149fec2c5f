import { returnTypeAt } from '../../syntax/mutators.js';
import type { MutationRules } from '../../syntax/rules.js';
import { COUNT, OWN_COUNTER, WRONG_VALUE } from '../shared/counters.js';

// Every value inside is made wrong, so a test that checks any of them notices. The file may give other
// meanings to the names of globals.
export const WRONG_VALUE_RUNTIME = `
function ${WRONG_VALUE}(counter, depth, value) {
  var world = globalThis, Object = world.Object, kind = typeof value;
  var wrong = function (part) { return ${WRONG_VALUE}(counter, depth - 1, part); };
  var counted = function (other) { ${COUNT}(counter); return other; };
  if (kind === 'boolean') return counted(!value);
  if (kind === 'number') return counted(value + 1 > value ? value + 1 : 0);
  if (kind === 'bigint') return counted(value + world.BigInt(1));
  if (kind === 'string') return counted(value === 'x' ? 'y' : 'x');
  if (kind !== 'object' || !value || depth <= 0) return value;
  var tag = Object.prototype.toString.call(value).slice(8, -1);
  if (tag === 'Promise') return value.then(wrong);
  if (tag === 'Date') return counted(new world.Date(+value + 9e7));
  if (tag === 'Array') return counted(value.length ? value.slice(0, 1).concat(value).map(wrong) : ['x']);
  if (tag === 'Set') return counted(new world.Set(wrong(world.Array.from(value))));
  if (tag === 'Map') return counted(new world.Map(value.size ? [] : [['x', 'x']]));
  if (tag !== 'Object') return value;
  var copy = Object.create(Object.getPrototypeOf(value)), fields = Object.getOwnPropertyDescriptors(value), isOther = false;
  Object.keys(value).forEach(function (key) {
    if (key[0] === '_' || !('value' in fields[key])) return;
    fields[key].value = wrong(value[key]);
    isOther = isOther || fields[key].value !== value[key];
  });
  return isOther ? Object.defineProperties(copy, fields) : value;
}`;

// A function may be sent as text to where the runtime is not.
const SAFE_WRONG = `(typeof ${WRONG_VALUE} === 'function' ? ${WRONG_VALUE} : function () { return arguments[2]; })`;

export const javascriptMutation: MutationRules = {
  isCompiled: false,
  words: { true: 'true', false: 'false', not: '!' },
  swaps: { '===': '!==', '!==': '===', '??': '&&' },
  environment: /\b(NODE_ENV|typeof (window|document|global\w*|self|process|[A-Z]\w*))/,
  housekeeping:
    /^(sleep|clear(Timeout|Interval|Immediate)|Error\.captureStackTrace|Object\.setPrototypeOf)$|\.unref$/,
  crash:
    /\bCannot (read|set|destructure) propert.*\b(undefined|null)\b|\b(undefined|null) is not (an object|iterable|a function)|\bprivate (member|field)\b/,
  dropped: () => '{}',
  isResult: ({ parent, type, field: role }) =>
    parent?.type === 'return_statement' ||
    (parent?.type === 'arrow_function' && role === 'body' && type !== 'statement_block'),
  typeOfResult: returnTypeAt,
  wrongValue(node, _, depth) {
    if (node.type.startsWith('jsx') || node.children[0]?.type.startsWith('jsx')) return 'null';
    // What a callback's one call returns is mostly of use to nobody.
    const isCallback = node.parent?.type === 'arrow_function' && node.parent.field !== 'value';
    const taker = node.parent?.parent?.parent?.children[0]?.text ?? '';
    const isUsed = /\.(map|flatMap|filter|find\w*|some|every|reduce|from)$/.test(taker);
    if (isCallback && !isUsed) return undefined;
    return `${SAFE_WRONG}(${OWN_COUNTER}, ${depth}, (${node.text}))`;
  },
};
