import { returnTypeAt } from '../../syntax/mutators.js';
import type { MutationRules } from '../../syntax/rules.js';
import { COUNT, OWN_COUNTER, WRONG_VALUE } from '../shared/counters.js';

// Every value inside is made wrong, so a test that checks any of them notices. The file may give other
// meanings to the names of built-ins.
export const WRONG_VALUE_RUNTIME = `def ${WRONG_VALUE}(counter, depth, value, b=__import__("builtins")):
    wrong = lambda part: ${WRONG_VALUE}(counter, depth - 1, part)
    kind = b.type(value)
    if kind is b.bool:
        other = not value
    elif kind in (b.int, b.float) or kind.__name__ in ("Decimal", "Fraction"):
        other = value + 1 if value + 1 != value else kind(0)
    elif kind is b.str:
        other = "y" if value == "x" else "x"
    elif kind is b.bytes:
        other = b"y" if value == b"x" else b"x"
    elif depth <= 0:
        return value
    elif kind.__module__ == "datetime" and kind.__name__ in ("date", "datetime", "timedelta"):
        other = value + __import__("datetime").timedelta(1, 3600)
    elif kind in (b.list, b.set, b.frozenset):
        other = kind([wrong(part) for part in b.list(value)[:1] + b.list(value)] or ["x"])
    elif b.isinstance(value, b.tuple):
        return b.getattr(kind, "_make", b.tuple)([wrong(part) for part in value])
    elif kind is b.dict and not value:
        other = {"x": "x"}
    elif kind is b.dict:
        return {key: wrong(part) for key, part in value.items()}
    elif not b.callable(value) and kind.__module__ not in ("builtins", "_io"):
        try:
            other = __import__("copy").copy(value)
            for key in (b.getattr(kind, "__dataclass_fields__", None) or b.vars(value)) if other is not value else []:
                if not key.startswith("_"):
                    b.object.__setattr__(other, key, wrong(b.getattr(value, key)))
            return other
        except b.Exception:
            return value
    else:
        return value
    ${COUNT}(counter)
    return other`;

export const pythonMutation: MutationRules = {
  isCompiled: false,
  assignmentDeclares: true,
  words: { true: 'True', false: 'False', not: 'not ' },
  swaps: {
    is: 'is not',
    'is not': 'is',
    in: 'not in',
    'not in': 'in',
    and: 'or',
    or: 'and',
    '//': '*',
  },
  environment: /\b(version_info|PY[23])/,
  housekeeping: /^(((time|asyncio)\.)?sleep|gc\.collect)$/,
  crash:
    /\b(Attribute|Type)Error: .*(\b(NoneType|coroutine)\b|unsupported operand|missing \d+ required)/,
  dropped: () => 'pass',
  isResult: ({ parent }) => parent?.type === 'return_statement',
  typeOfResult: returnTypeAt,
  wrongValue: (node, _, depth) => `${WRONG_VALUE}(${OWN_COUNTER}, ${depth}, (${node.text}))`,
};
