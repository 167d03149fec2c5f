import {
  guardsOf,
  isSwitch,
  type Names,
  type Reference,
  switchesAround,
} from '../../syntax/names.js';
import {
  ancestors,
  argumentsOf,
  contains,
  descendants,
  enclosingFunction,
  field,
  fieldText,
  hasParameter,
  isFunction,
  stringValue,
  type SyntaxNode,
} from '../../syntax/nodes.js';
import type { FoundTest, FoundTests, SourceFile } from '../../syntax/rules.js';

const RUNNER_MODULE = /^(node:test|vitest|mocha|@jest\/globals|@playwright\/test)$/;
const DECLARER =
  /^(?:test\.)?([xf]?)(?:(test|it|specify)|describe|suite|context)((?:\.(?:only|skip|fixme|todo|fail|failing|fails|expectFailure|concurrent|parallel|serial|sequential|shuffle|(?:each|for|skipIf|runIf|extend)\(\)))*)$/;
const SKIP = /^(skip|skipIf|runIf|fixme|todo|fail|failing|fails|expectFailure)$/;
const EXPECTS_FAILURE = /^(todo|fail|failing|fails|expectFailure)$/;
/** A call that has nothing but these between it and its suite is always made. */
const STRUCTURE = /^(program|statement_block|expression_statement|(await|unary)_expression)$/;

/** A call that declares a test or a suite. */
export interface Declaration {
  readonly node: SyntaxNode;
  readonly isTest: boolean;
  readonly title: string | null;
  readonly callback: SyntaxNode | undefined;
  readonly parent: Declaration | undefined;
  /** Its modifiers and options, such as `skip`, each with the expressions that switch it on. */
  readonly flags: ReadonlyMap<string, readonly SyntaxNode[]>;
  readonly isConditional: boolean;
  /** Nothing but a switch around it can keep it from being declared. */
  readonly isSure: boolean;
}

export function findJavaScriptTests(file: SourceFile, names: Names): FoundTests {
  const declarations = findDeclarations(file, names);
  const focused = declarations.filter(({ flags }) => flags.has('only'));
  const innermost = focused.filter(
    (outer) => !focused.some((it) => lineage(it.parent).includes(outer)),
  );
  const skipCalls = descendants(file.root, 'call_expression').filter(isSkipCall);

  const declared = declarations.filter(({ isTest }) => isTest);
  const tests = declared.map((test): FoundTest => {
    const [, ...suites] = lineage(test);
    const isFocused = test.flags.has('only') || suites.some((suite) => innermost.includes(suite));
    const isLeftOut = focused.length > 0 && !isFocused;
    const flags = lineage(test).flatMap((each) => [...each.flags]);
    const skips = [
      ...flags.filter(([flag]) => SKIP.test(flag)).map(([, conditions]) => conditions),
      ...skipCalls.filter((call) => contains(test.node, call)).map(conditionsOf),
      ...(isLeftOut ? [focused.flatMap((other) => other.flags.get('only') ?? [])] : []),
    ];
    const switches = switchesAround(test.node);
    const isUnsure =
      isLeftOut ||
      lineage(test).some(({ isSure }) => !isSure) ||
      suites.some((suite) => [...suite.flags.keys()].some((flag) => SKIP.test(flag)));
    return {
      name: test.title,
      suites: suites.map(({ title }) => title).reverse(),
      isConditional: isUnsure || switches.length > 0,
      switches: isUnsure ? [] : switches,
      node: test.node,
      callback: test.callback,
      skipConditions: skips.length > 0 ? skips.flat() : null,
      expectsFailure: flags.some(([flag]) => EXPECTS_FAILURE.test(flag)),
    };
  });
  const isShared = (call: SyntaxNode): boolean =>
    !declared.some(({ node }) => contains(node, call));
  return { tests, hasSharedSkip: skipCalls.some(isShared) };
}

function lineage(declaration: Declaration | undefined): Declaration[] {
  return declaration ? [declaration, ...lineage(declaration.parent)] : [];
}

export function findDeclarations({ root }: SourceFile, names: Names): Declaration[] {
  const found = new Map<SyntaxNode, Declaration>();
  const firstReturns = new Map(
    descendants(root, 'return_statement')
      .reverse()
      .map((exit) => [enclosingFunction(exit), exit.end]),
  );
  for (const node of descendants(root, 'call_expression')) {
    const callee = field(node, 'function');
    const meanings = names.resolve(callee);
    const references = meanings.flatMap((reference) => {
      const match = DECLARER.exec(declarerName(reference, callee));
      return match ? [{ ...reference, match }] : [];
    });
    const [first, ...rest] = argumentsOf(node);
    if (!first || references.length === 0 || isAnnotation(node)) continue;
    // A call such as `context(request)` has neither a title nor a callback, and declares nothing.
    if (rest.length === 0 && !isFunction(first) && !first.type.endsWith('string')) continue;

    const parent = found.get(ancestors(node).find((outer) => found.has(outer)) ?? root);
    const callback = argumentsOf(node).find(isFunction);
    const flags = new Map(
      optionsIn(
        rest.filter((given) => !isFunction(given)),
        names,
      ),
    );
    if (!callback && rest.every(({ type }) => type === 'object')) flags.set('todo', []);
    for (const { match, calls, conditions } of references) {
      const [, prefix = '', , modifiers = ''] = match;
      const given = [...conditions, ...callsOf(calls, /^(skipIf|runIf)$/).flatMap(argumentsOf)];
      for (const flag of modifiers.match(/\w+/g) ?? []) flags.set(flag, given);
      if (prefix) flags.set(prefix === 'x' ? 'skip' : 'only', given);
    }

    const tables = references.flatMap(({ calls }) => callsOf(calls, /^(each|for)$/));
    const title = stringValue(first);
    const isSure =
      references.every(
        ({ module }) =>
          module === null ||
          RUNNER_MODULE.test(module) ||
          // AVA lets a macro rewrite a title, and tidies the white space in one.
          (module === 'ava' && callback !== undefined && /^\S+( \S+)*$/.test(title ?? '')),
      ) &&
      !parent?.isTest &&
      ancestors(node, parent?.callback).every((it) => STRUCTURE.test(it.type) || isSwitch(it)) &&
      node.start < (firstReturns.get(parent?.callback) ?? Infinity) &&
      references.length === meanings.length &&
      tables.every(hasRows);
    found.set(node, {
      node,
      isTest: references.some(({ match }) => match[2]),
      title: tables.length > 0 && /[%$]/.test(title ?? '') ? null : title,
      callback,
      parent,
      flags,
      isConditional: !isSure || ancestors(node, parent?.callback).some(isSwitch),
      isSure,
    });
  }
  return [...found.values()];
}

/** The name that the runner gives to what is called, or an empty string. */
function declarerName({ module, isOwn, name }: Reference, callee: SyntaxNode | undefined): string {
  if (isOwn) return '';
  // The default export of these is their `test`, and a test's context has a `test` for subtests.
  if (
    module === 'node:test' ||
    module === 'ava' ||
    module === 'tap' ||
    module === '@playwright/test'
  )
    return /^(x?test|it|describe|suite)\b/.test(name) ? name : `test${name && '.'}${name}`;
  if (module === null)
    return name.endsWith('.test') && callee && isOnContext(callee) && isSubtest(callee)
      ? 'test'
      : name;
  if (RUNNER_MODULE.test(module)) return name;
  // Projects export an extended `test` from modules of their own, by name or as the default.
  const written = /^[\w$]*/.exec(callee?.text ?? '')?.[0] ?? '';
  return name.startsWith(written) ? name : [written, name].filter(Boolean).join('.');
}

/** A regular expression also has a method called `test`, but it takes no function. */
function isSubtest(callee: SyntaxNode): boolean {
  return argumentsOf(callee.parent).some(isFunction);
}

function callsOf(calls: readonly SyntaxNode[], method: RegExp): SyntaxNode[] {
  return calls.filter((call) =>
    method.test(field(field(call, 'function'), 'property')?.text ?? ''),
  );
}

function hasRows(call: SyntaxNode): boolean {
  if (field(call, 'arguments')?.type === 'template_string') return true;
  const [given] = argumentsOf(call);
  const table = given?.type === 'as_expression' ? given.children[0] : given;
  return table?.type === 'array' && table.children.some(({ type }) => type !== 'spread_element');
}

/** The options in objects such as `{ skip: isWindows }`, written in place or in a constant. */
function optionsIn(given: readonly SyntaxNode[], names: Names): [string, SyntaxNode[]][] {
  const expand = (node: SyntaxNode): SyntaxNode[] =>
    node.type === 'identifier' ? names.lookUp(node).flatMap(({ value }) => value ?? []) : [node];
  const properties = given
    .flatMap(expand)
    .flatMap((value) =>
      descendants(value, 'pair', 'shorthand_property_identifier', 'spread_element').filter(
        (it) => !ancestors(it, value.parent).some(isFunction),
      ),
    )
    .flatMap((it) =>
      it.type === 'spread_element'
        ? it.children.flatMap(expand).flatMap(({ children }) => children)
        : it,
    );
  return properties.flatMap((property): [string, SyntaxNode[]][] => {
    const [key = property, value = property] = property.children;
    const flag = stringValue(key) ?? key.text;
    const isSet = (SKIP.test(flag) || flag === 'only') && value.type !== 'false';
    return isSet ? [[flag, [value, ...guardsOf(property)]]] : [];
  });
}

/** Whether a call is made on `this`, or on or to a parameter, as a test's context is. */
function isOnContext(callee: SyntaxNode): boolean {
  const owner = field(callee, 'object') ?? callee;
  return (
    owner.type === 'this' || ancestors(callee).some((outer) => hasParameter(outer, owner.text))
  );
}

/** Playwright's `test.skip(condition, reason)` declares nothing, and marks the tests around it. */
function isAnnotation(call: SyntaxNode): boolean {
  const [first, ...rest] = argumentsOf(call);
  const isDeclaration = first?.type.endsWith('string') === true || rest.some(isFunction);
  return /^test\.(skip|fixme|fail)$/.test(fieldText(call, 'function')) && !isDeclaration;
}

function isSkipCall(call: SyntaxNode): boolean {
  if (isAnnotation(call)) return true;
  const callee = field(call, 'function');
  const name = (field(callee, 'property') ?? callee)?.text ?? '';
  return callee !== undefined && /^(skip|todo)$/.test(name) && isOnContext(callee);
}

/** Vitest's `skip` takes a condition. A string is a reason. */
function conditionsOf(call: SyntaxNode): SyntaxNode[] {
  const given = argumentsOf(call).slice(0, 1);
  return [...guardsOf(call), ...given.filter(({ type }) => !type.endsWith('string'))];
}
