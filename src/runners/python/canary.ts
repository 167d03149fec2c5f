import { chooseAssertions, withLineEndingsOf, withValues } from '../canary-choice.js';
import { ASSERT_EQUAL, assertionsIn, BARE_ASSERT, EXPECTS_ERROR } from './assertions.js';
import { type Block, outlinePython } from './outline.js';
import type { Canary, CanarySite } from '../runner.js';

/** A passing test: the class that holds it, if any, and its function. */
export interface TestName {
  readonly owner: string | null;
  readonly name: string;
}

interface Place {
  readonly block: Block;
  readonly isClass: boolean;
  /** How the names of tests begin here. */
  readonly prefix: string;
}

/** Plants after a passing function, or at the end of a class with passing tests. */
export function plantPythonCanary(
  site: CanarySite,
  passing: readonly TestName[],
  runner: 'pytest' | 'unittest',
): Canary | null {
  if (!site.path.endsWith('.py')) return null;
  const { code, blocks } = outlinePython(site.source);
  const places = placesFor(blocks, passing);
  const usesMethods = ({ block, isClass }: Place): boolean =>
    isClass &&
    (runner === 'unittest' || code.slice(block.start, block.end).includes('self.assert'));
  // A class's decorator may skip its tests, or give them arguments.
  const plain = places.filter(({ block, isClass }) => !(isClass && block.isDecorated));
  const found =
    plain.findLast(usesMethods) ?? places.findLast(usesMethods) ?? plain.at(-1) ?? places.at(-1);
  if (!found) return null;
  const hasMethods = usesMethods(found);
  const place = { ...found, isClass: hasMethods || (found.isClass && !found.block.isDecorated) };
  const used = assertionsIn(code).filter((each) => hasMethods || !each.includes('self.'));
  const assertions = chooseAssertions(used, EXPECTS_ERROR);
  if (assertions.length === 0) assertions.push(hasMethods ? ASSERT_EQUAL : BARE_ASSERT);
  return plant(site, place, assertions);
}

function placesFor(blocks: readonly Block[], passing: readonly TestName[]): Place[] {
  const testIn = new Map(passing.map(({ owner, name }) => [owner ?? name, name]));
  return blocks.flatMap((block) => {
    const [, keyword, name = ''] = /^(class|def|async def) +([^\s(:[]+)/.exec(block.head) ?? [];
    const test = testIn.get(name);
    const isClass = keyword === 'class';
    if (test === undefined || (isClass && block.indent === null)) return [];
    const prefix = test.startsWith('test') ? 'test_' : (/^[a-z]+_/i.exec(test)?.[0] ?? 'test_');
    return [{ block, isClass, prefix }];
  });
}

function plant(site: CanarySite, place: Place, assertions: readonly string[]): Canary {
  const { block, isClass, prefix } = place;
  const methodParameters = block.isDecorated ? 'self, *_args' : 'self';
  const planted = assertions.map((assertion) => {
    const word = site.randomWord();
    const body = withValues(assertion, site.randomWord).replaceAll('\n', '\n\t');
    // unittest runs tests in the order of their names, so this one comes late.
    const test = `def ${prefix}yields_${word}(${isClass ? methodParameters : ''}):\n\t${body}`;
    return { word, text: isClass ? `\n\n${test.replace(/^/gm, '\t')}` : `\n\n\n${test}` };
  });
  const added = planted
    .map(({ text }) => text)
    .join('')
    .replaceAll('\t', block.indent ?? '    ');
  const [before, after] = [site.source.slice(0, block.end), site.source.slice(block.end)];
  return {
    source: before + withLineEndingsOf(site.source, added) + after,
    words: planted.map(({ word }) => word),
  };
}
