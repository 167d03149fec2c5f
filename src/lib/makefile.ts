interface Rule {
  readonly targets: string[];
  readonly prerequisites: string[];
  readonly recipe: string[];
}

const ASSIGNMENT = /^(?:export +|override +)?([\w.-]+) *[:?+!]*= *(.*)/;
const RULE = /^([^\t#:=][^:=]*)::?([^;#]*)(?:;(.*))?/;

/** In the order in which make looks for them. */
export const MAKEFILES = ['GNUmakefile', 'makefile', 'Makefile'];

/** The rules of a Makefile, with plain variables filled in. */
export function readMakefile(makefile: string): { rules: Rule[]; defaultGoal: string | undefined } {
  const variables = new Map([['MAKE', 'make']]);
  const expand = (text: string): string =>
    text
      .replace(/\$[({]([\w.-]+)[)}]/g, (_, name: string) => variables.get(name) ?? '')
      .slice(0, 4000);
  const rules: Rule[] = [];
  for (const line of makefile.replace(/\\\r?\n/g, ' ').split(/\r?\n/)) {
    const [, name, value = ''] = ASSIGNMENT.exec(line) ?? [];
    const [, made, needed = '', inline = ''] = RULE.exec(line) ?? [];
    const words = (text: string): string[] => expand(text).trim().split(/\s+/);
    if (line.startsWith('\t')) rules.at(-1)?.recipe.push(line);
    else if (name) variables.set(name, expand(value));
    else if (made)
      rules.push({ targets: words(made), prerequisites: words(needed), recipe: [inline] });
  }
  const first = rules.find((rule) => !rule.targets[0]?.startsWith('.'))?.targets[0];
  return {
    rules: rules.map((rule) => ({ ...rule, recipe: rule.recipe.map(expand) })),
    defaultGoal: variables.get('.DEFAULT_GOAL') ?? first,
  };
}

/** The commands that making these targets may run, in order. */
export function recipesFor(makefile: string, targets: readonly string[]): string {
  const { rules, defaultGoal } = readMakefile(makefile);
  const [recipes, made] = [[] as string[], new Set<string | undefined>()];
  const make = (target: string | undefined): void => {
    if (made.has(target)) return;
    made.add(target);
    const own = rules.filter((rule) => rule.targets.includes(target ?? ''));
    own.flatMap((rule) => rule.prerequisites).forEach(make);
    recipes.push(...own.flatMap((rule) => rule.recipe));
  };
  (targets.length > 0 ? targets : [defaultGoal]).forEach(make);
  return recipes.join('\n');
}

export function includedMakefiles(makefile: string): string[] {
  return [...makefile.matchAll(/^[-s]?include +(.+)/gm)].flatMap(([, names = '']) =>
    names.trim().split(/\s+/),
  );
}
