import { guardsOf, isSwitch, type Names, switchesAround } from '../../syntax/names.js';
import {
  ancestors,
  argumentsOf,
  descendants,
  enclosingFunction,
  field,
  fieldText,
  hasToken,
  nameOf,
  type SyntaxNode,
} from '../../syntax/nodes.js';
import type { FoundTest, FoundTests, SourceFile } from '../../syntax/rules.js';

/** These skip when they are called or raised. */
const SKIPS_AT_ONCE =
  /^_?pytest\.(outcomes\.)?(skip|xfail|importorskip)\b|(^|\.)(skipTest|SkipTest)$/;
/** These skip what they decorate. Projects and libraries name their own in the same ways. */
const SKIP_MARK = /(^|\.)(skip\w*|xfail\w*|expectedFailure\w*|(requires?|needs)(_\w+)?)$/;
const EXPECTS_FAILURE = /fail|raises/i;
/** Any other decorator may rename a test or replace it, as `parameterized.expand` does. */
const KEEPS_TEST =
  /^(pytest\.mark|unittest|mock|hypothesis|freezegun|django\.test)\.|^(static|class)method$/;
const STRUCTURE = /^(module|block|class_definition|decorated_definition)$/;

interface Skip {
  readonly node: SyntaxNode;
  readonly name: string;
}

export function findPythonTests({ root }: SourceFile, names: Names): FoundTests {
  const meanings = (node: SyntaxNode | undefined): string[] =>
    names.resolve(node).map(({ name }) => name);
  const named = (nodes: readonly SyntaxNode[], pattern: RegExp): Skip[] =>
    nodes.filter(isWholeName).flatMap((node) => {
      const name = meanings(node).find((meaning) => pattern.test(meaning));
      return name ? [{ node, name }] : [];
    });
  const skipsIn = (nodes: readonly SyntaxNode[]): Skip[] => [
    ...named(nodes.filter(isCalledOrRaised), SKIPS_AT_ONCE),
    ...named(nodes, /^(pytest\.mark\.(skip|skipif|xfail)|unittest\.(skip\w*|expectedFailure))$/),
  ];
  /** The skips that decorators or marks apply, directly or through the file's constants. */
  const skipsBy = (marks: readonly SyntaxNode[]): Skip[] => [
    ...named(
      marks.map((mark) => field(mark, 'function') ?? mark),
      SKIP_MARK,
    ).filter(({ name }) => !/^pytest\.mark\.(req|need)/.test(name)),
    ...skipsIn(names.reach(marks)),
  ];
  const valuesIn = (body: SyntaxNode | undefined, name: string): SyntaxNode[] =>
    names.lookUp(body?.children[0] ?? root, name).flatMap(({ value }) => value ?? []);

  /** A class with all that it inherits from in this file. */
  const lineage = (declaration: SyntaxNode): SyntaxNode[] => {
    const classes = new Set([declaration]);
    for (const each of classes) {
      for (const { value } of basesOf(each).flatMap((base) => names.lookUp(base))) {
        if (value?.type === 'class_definition') classes.add(value);
      }
    }
    return [...classes];
  };
  const isTestCase = (declaration: SyntaxNode): boolean =>
    lineage(declaration)
      .flatMap(basesOf)
      .flatMap(meanings)
      .some((name) => name.endsWith('TestCase'));
  const decoratorNames = (declaration: SyntaxNode): string[] =>
    decoratorsOf(declaration)
      .map((decorator) => field(decorator, 'function') ?? decorator)
      .flatMap((callee) =>
        names.resolve(callee).some(({ isOwn }) => isOwn) ? callee.text : meanings(callee),
      );
  const isCollected = (declaration: SyntaxNode): boolean =>
    names.lookUp(declaration, nameOf(declaration)).at(-1)?.value === declaration &&
    decoratorNames(declaration).every((name) => KEEPS_TEST.test(name) || SKIP_MARK.test(name));

  const everything = descendants(root);
  const classes = everything.filter(({ type }) => type === 'class_definition');
  const testCases = new Set(classes.filter(isTestCase));
  // The unittest runner collects nothing but TestCase classes.
  const mayBeUnittest = testCases.size > 0 && !/\bpytest\b/.test(root.text);
  const isPlainClass = (declaration: SyntaxNode): boolean => {
    const bodies = lineage(declaration).map((each) => field(each, 'body'));
    const defines = (name: string): boolean =>
      bodies.some((body) => valuesIn(body, name).length > 0);
    if (!isCollected(declaration) || defines('__test__')) return false;
    if (/\b(ABC|ABCMeta|metaclass)\b/.test(fieldText(declaration, 'superclasses'))) return false;
    if (testCases.has(declaration))
      return !ancestors(declaration).some((it) => classes.includes(it));
    return (
      !mayBeUnittest &&
      nameOf(declaration).startsWith('Test') &&
      !defines('__init__') &&
      !defines('__new__')
    );
  };
  const suites = new Map(
    classes.map((declaration) => {
      const marks = lineage(declaration).flatMap((each) => [
        ...decoratorsOf(each),
        ...valuesIn(field(each, 'body'), 'pytestmark'),
      ]);
      return [declaration, { isPlain: isPlainClass(declaration), skips: skipsBy(marks) }];
    }),
  );

  const allSkips = skipsIn(everything);
  const onImport = allSkips.filter(
    ({ node, name }) => SKIPS_AT_ONCE.test(name) && !enclosingFunction(node),
  );
  const fileSkips = [...onImport, ...skipsBy(valuesIn(root, 'pytestmark'))];
  const isFileConditional =
    onImport.length > 0 ||
    ['load_tests', '__test__'].some((name) => valuesIn(root, name).length > 0);

  const functions = everything.filter(({ type }) => type === 'function_definition');
  const tests = functions.filter(isTest).map((callback): FoundTest => {
    const around = ancestors(callback).reverse();
    const owners = around.flatMap((outer) => suites.get(outer) ?? []);
    const skips = [
      ...fileSkips,
      ...owners.flatMap((owner) => owner.skips),
      ...skipsBy(decoratorsOf(callback)),
      ...skipsIn(descendants(callback)),
    ];
    const switches = switchesAround(callback);
    const isUnsure =
      isFileConditional ||
      !isCollected(callback) ||
      !around.every((outer) => STRUCTURE.test(outer.type) || isSwitch(outer)) ||
      (owners.length > 0 ? owners.some(({ isPlain }) => !isPlain) : mayBeUnittest);
    return {
      name: nameOf(callback),
      suites: around.filter((outer) => suites.has(outer)).map(nameOf),
      isConditional: isUnsure || switches.length > 0,
      switches: isUnsure ? [] : switches,
      // A plain TestCase does not await its methods.
      mayNotBeAwaited: owners.length > 0 && hasToken(callback, 'async'),
      node: withDecorators(callback),
      callback,
      skipConditions: skips.length > 0 ? skips.flatMap(conditionsOf) : null,
      expectsFailure: [...skips.map(({ name }) => name), ...decoratorNames(callback)].some((name) =>
        EXPECTS_FAILURE.test(name),
      ),
    };
  });
  const helpers = functions.filter((each) => !isTest(each) && !enclosingFunction(each));
  const hasSharedSkip = helpers.some(
    (helper) => skipsIn([...descendants(helper), ...names.reach(decoratorsOf(helper))]).length > 0,
  );
  return { tests, hasSharedSkip };
}

const basesOf = (declaration: SyntaxNode): readonly SyntaxNode[] =>
  field(declaration, 'superclasses')?.children ?? [];

export function withDecorators(declaration: SyntaxNode): SyntaxNode {
  return declaration.parent?.type === 'decorated_definition' ? declaration.parent : declaration;
}

function decoratorsOf(declaration: SyntaxNode): SyntaxNode[] {
  const decorators = withDecorators(declaration).children.filter(
    ({ type }) => type === 'decorator',
  );
  return decorators.flatMap(({ children }) => children);
}

function isTest(declaration: SyntaxNode): boolean {
  const isFixture = decoratorsOf(declaration).some(({ text }) => /^[\w.]*\bfixture\b/.test(text));
  return nameOf(declaration).startsWith('test') && !isFixture;
}

/** A dotted name that is used as a value, and is not part of a longer one. */
function isWholeName({ type, field: role, parent }: SyntaxNode): boolean {
  const isPart = /^(attribute|dotted_name|aliased_import)$/.test(parent?.type ?? '');
  return /^(identifier|attribute)$/.test(type) && !isPart && role !== 'name' && role !== 'left';
}

function isCalledOrRaised({ field: role, parent }: SyntaxNode): boolean {
  return role === 'function' || parent?.type === 'raise_statement';
}

/** A skip's reason is no condition, though it may well name the module under test. */
function conditionsOf({ node, name }: Skip): SyntaxNode[] {
  const call = node.field === 'function' ? node.parent : null;
  if (call && name.endsWith('importorskip'))
    return [...guardsOf(node), ...argumentsOf(call).slice(0, 1)];
  const takesCondition = !SKIPS_AT_ONCE.test(name) && !name.endsWith('skip');
  const condition = argumentsOf(call).find(
    (given) => given.type !== 'keyword_argument' || nameOf(given) === 'condition',
  );
  return [...guardsOf(node), ...(takesCondition && condition ? [condition] : [])];
}
