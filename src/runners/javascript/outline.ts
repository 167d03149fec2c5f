/** A call such as `assert.equal(` or `require('assert').equal(`; `close` is the offset of its closing bracket. */
export interface Call {
  readonly callee: string;
  readonly open: number;
  close: number;
}

/** A local name for a module's export, or for the whole module (`imported` is then empty). */
export interface Binding {
  readonly module: string;
  readonly imported: string;
}

/** As much of a JavaScript or TypeScript file as is needed to write in its style. */
export interface Outline {
  /** The source, with comments and the insides of strings blanked. Offsets are kept. */
  readonly code: string;
  readonly calls: readonly Call[];
  readonly bindings: ReadonlyMap<string, Binding>;
  /** Names that the file defines itself. */
  readonly own: ReadonlySet<string>;
}

// Every closing mark is optional, so that an unclosed one is read once.
const NOT_CODE =
  /\/\/.*|\/\*[^]*?(?:\*\/|$)|'(?:\\.|[^'\\\n])*'?|"(?:\\.|[^"\\\n])*"?|`(?:\\[^]|[^`\\])*`?|(?<=[(,=:] ?)\/(?:\\.|[^/\\\n])+\/?/g;
const IMPORT = /\bimport\s([^'";()]{1,1000}?)\bfrom\s*['"]/g;
const REQUIRE =
  /(\{[^{}]{0,1000}\}|(?<![\w$])[\w$]+)\s*=\s*(?:require|await import)\(\s*['"] *['"]\s*\)(?:\.(\w+))?/g;
const INLINE_REQUIRE = /^require\(['"](?:node:)?([\w@/-]+)['"]\)/;
const ALIAS = /\b(?:const|let|var)\s+(\{[^{}]{0,1000}\}|[\w$]+)\s*=\s*([\w$]+)(?:\.(\w+))?(\(?)/g;

export function outline(source: string): Outline {
  const code = source.replace(NOT_CODE, blank);
  const bindings = findBindings(source, code);
  const calls = findCalls(source, code);
  // A module that is used where it is required has that expression for a name.
  for (const { callee } of calls) {
    const [name, module] = INLINE_REQUIRE.exec(callee) ?? [];
    if (name && module) bindings.set(name, { module, imported: '' });
  }
  const declared = [...code.matchAll(/\b(?:function|const|let|var)\s+([\w$]+)\s*[=(<]/g)];
  const own = new Set(declared.map(([, name = '']) => name).filter((name) => !bindings.has(name)));
  return { code, calls, bindings, own };
}

function blank(text: string): string {
  const mark = text.charAt(0);
  if (mark === '/' || text.length < 2) return text.replace(/./g, ' ');
  return mark + ' '.repeat(text.length - 2) + mark;
}

function findCalls(source: string, code: string): Call[] {
  const calls: Call[] = [];
  const unclosed: Call[] = [];
  let name = { text: '', end: -1 };
  for (const { 0: text, index } of code.matchAll(/[\w$.]+|[()]/g)) {
    if (text === '(') {
      const call = { callee: name.end === index ? name.text : '', open: index, close: code.length };
      unclosed.push(call);
      if (call.callee) calls.push(call);
    } else if (text === ')') {
      const call = unclosed.pop();
      if (call) call.close = index;
      if (call?.callee !== 'require') continue;
      const written = INLINE_REQUIRE.exec(source.slice(call.open - call.callee.length, index + 1));
      if (written) name = { text: written[0], end: index + 1 };
    } else {
      const owner = name.end === index ? name.text : '';
      name = { text: owner + text, end: index + text.length };
    }
  }
  return calls;
}

function findBindings(source: string, code: string): Map<string, Binding> {
  const bindings = new Map<string, Binding>();
  const moduleAt = (offset: number): string =>
    /^(?:node:)?([^'"]*)/.exec(source.slice(offset, offset + 200))?.[1] ?? '';
  const bind = (pattern: string, module: string, imported = ''): void => {
    const [whole = '', named = ''] = pattern.split(/[{}]/);
    const local = /[\w$]+$/.exec(whole.replace(',', '').trim())?.[0];
    if (local) bindings.set(local, { module, imported: imported === 'default' ? '' : imported });
    for (const entry of named.split(',')) {
      const words = entry.match(/[\w$]+/g) ?? [];
      const [name, alias] = [words[0], words.at(-1)];
      if (!name || !alias) continue;
      const isOfAssert = module === 'chai' && imported === 'assert';
      bindings.set(alias, { module: isOfAssert ? 'assert' : module, imported: name });
    }
  };
  for (const match of code.matchAll(IMPORT)) {
    bind(match[1] ?? '', moduleAt(match.index + match[0].length));
  }
  for (const match of code.matchAll(REQUIRE)) {
    bind(match[1] ?? '', moduleAt(match.index + match[0].search(/['"]/) + 1), match[2]);
  }
  for (const [, pattern = '', from = '', member, called] of code.matchAll(ALIAS)) {
    const isGlobal = /^(it|test|chai|console)$/.test(from);
    const origin = bindings.get(from) ?? (isGlobal ? { module: from, imported: '' } : null);
    if (!origin) continue;
    if (member === 'extend') bind(pattern, 'test', 'test');
    else if (!called) bind(pattern, origin.module, member ?? origin.imported);
  }
  return bindings;
}
