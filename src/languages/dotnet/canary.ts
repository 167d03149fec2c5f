import type { Canary, CanarySite } from '../runner.js';
import { byName, indentAt, withInsertions, withValues, writeTests } from '../shared/canary.js';
import { codeOf } from '../shared/class-canary.js';
import { TEST_ATTRIBUTE } from './names.js';

/** Arguments that fail each method of `Assert`, under xUnit's names and NUnit's and MSTest's. */
const ARGUMENTS = byName({
  'Equal AreEqual Same AreSame': '($a, $b)',
  'NotEqual AreNotEqual': '($a, $a)',
  'True IsTrue': '($m > $n)',
  'False IsFalse': '($m < $n)',
  'Null IsNull': '($a)',
  'NotNull IsNotNull': '((object)null)',
});
const ASSERT = /(?<![\w.])((?:\w+\.)*(?:Classic)?Assert\.)(\w+)\s*\(/g;

/** The constraints of NUnit and TUnit, FluentAssertions and Shouldly. */
const FLUENT: readonly (readonly [RegExp, string])[] = [
  [/(?<![\w.])Assert\.That\([^;]*?\bIs\./g, 'Assert.That($a, Is.EqualTo($b))'],
  [/\bawait Assert\.That\(/g, 'await Assert.That($a).IsEqualTo($b)'],
  [/\.Should\(\)\s*\.Be\(/g, '$a.Should().Be($b)'],
  [/\.ShouldBe\(/g, '$a.ShouldBe($b)'],
];

/** A command's filter may ask for these. */
const CATEGORY = /\b(Trait|(Test)?Category)\(("[^"\n]*",? *)+\)/g;

/** Where the member before an attribute ends, or its class begins. Other attributes may lie between. */
function endOfPrevious(code: string, offset: number): number {
  let [at, depth] = [offset, 0];
  for (; at > 0; at--) {
    const character = code.charAt(at - 1);
    if (depth === 0 && /[^\s\]]/.test(character)) break;
    depth += Number(character === ']') - Number(character === '[');
  }
  return at;
}

/** New tests go before the file's first one, which is sure to be in a class that the runner takes. */
export function plantInCSharp(site: CanarySite): Canary | null {
  const { path, source, randomWord } = site;
  const code = codeOf(source);
  const first = path.endsWith('.cs') ? TEST_ATTRIBUTE.exec(code) : null;
  if (!first) return null;
  const [, namespace = '', kind = ''] = first;
  const offset = endOfPrevious(code, first.index);
  const modifier = /\b(public|internal|private|static|async|void|Task)\b/g;
  modifier.lastIndex = first.index;
  const declared = modifier.exec(code)?.index ?? first.index;
  const isStatic = /^[^(]*\bstatic\b/.test(code.slice(declared));
  const plain = /Fact|Theory/.test(kind) ? 'Fact' : (/TestMethod/.exec(kind)?.[0] ?? 'Test');
  const attributes = [namespace + plain, ...(source.slice(offset, declared).match(CATEGORY) ?? [])];

  const { words, tests } = writeTests(site, {
    used: [
      ...[...code.matchAll(ASSERT)].flatMap(([, receiver = '', name = '']) => {
        const args = ARGUMENTS.get(name);
        return args ? `${receiver}${name}${args}` : [];
      }),
      ...FLUENT.flatMap(([use, statement]) => (code.match(use) ?? []).map(() => statement)),
    ],
    fallback: 'throw new global::System.Exception($a)',
    write(word, statement) {
      const type = statement.startsWith('await')
        ? 'async global::System.Threading.Tasks.Task'
        : 'void';
      const head = `public ${isStatic ? 'static ' : ''}${type} Test${word}()`;
      return `[${attributes.join(', ')}]\n${head}\n{\n    ${withValues(statement, randomWord)};\n}`;
    },
  });
  const methods = tests.join('\n\n').replace(/^(?=.)/gm, indentAt(source, declared));
  // Analyzers object to an assertion on constants, and many projects make that an error.
  const text = `\n#pragma warning disable\n${methods}\n`;
  return { source: withInsertions(source, [{ offset, text }]), words };
}
