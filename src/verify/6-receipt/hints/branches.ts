import { LITERAL, literalsIn } from './examples.js';
import type { Line } from './source.js';

/** A place where code turns literal inputs into a literal result. */
export interface Branch {
  readonly index: number;
  /** Branches of one chain, switch or table share a group. */
  readonly group: string;
  readonly isTable: boolean;
  /** What a condition compares. */
  readonly subject?: string;
  readonly inputs: readonly string[];
  /** Empty when the result is computed. */
  readonly results: readonly string[];
}

// Lines are read with each literal replaced by §, its number, and §.
const ONE = String.raw`§\d+§`;
const VALUE = String.raw`(?:${ONE}|(?:vec!|&|Some)?[[(](?:${ONE}|[, [\]()])*${ONE},?[\])]+)`;
const SUBJECT = String.raw`[\w$.()[\]*&,§ ]{1,60}?`;
const COMPARISONS = [
  new RegExp(String.raw`^(?<subject>${SUBJECT}) ?(?:===?| is ) ?(?<value>${VALUE})\)*$`),
  new RegExp(String.raw`^(?<value>${VALUE}) ?===? ?(?<subject>${SUBJECT})$`),
  new RegExp(String.raw`^(?<subject>${SUBJECT})\.equals\((?<value>${ONE})\)+$`),
  new RegExp(String.raw`^(?<value>${ONE})\.equals\((?<subject>${SUBJECT})\)+$`),
  new RegExp(String.raw`^(?<subject>[\w.]*[eE]qual\(\w+), ?(?<value>[^§]*§.*)$`),
];
const MEMBERSHIP =
  /^(?<subject>[\w.]+) in [[({](?<list>[§\d, ]+)[\])}]$|^\[(?<values>[§\d, ]+)\]\.includes\(/;
const CONDITIONALS = [
  /^case (?<condition>.+==.+?):(?<result>.*)$/,
  /^(?:return |[\w.]+ ?= ?)(?<result>.+?) if (?<condition>.+?)(?: else .*)?$/,
  /\b(?:if|elif|elsif|elseif) ?(?<condition>.+?) ?(?:\{|:(?!:)|(?= return ))(?<result>.*)$/,
  /^(?:\} ?)?(?:else )?(?:if|elsif) ?(?<condition>.+)(?<result>)$/,
  /^(?:.*?(?:return |=> | = )|: )?(?<condition>[^?]+?) \? (?<result>[^:]+)/,
];
const ARM = new RegExp(
  String.raw`^(?:(?:case|when) (?<key>${VALUE}(?:, ${ONE})*) ?(?::|->|then|$)|(?<arm>${VALUE}) ?=>)(?<result>.*)`,
);
const ENTRY = new RegExp(
  String.raw`(?<=^|[{,([] ?)(?:(?<key>${VALUE}|\{[§\d, ]+\}) ?(?::|=>)|\[(?<first>${ONE}),) ?(?<result>${VALUE})(?= ?(?:[,}\]]|$))`,
  'g',
);
const CONSTANT =
  /^\s*(?:(?:export |pub )?const (\w+)|(_?[A-Z][A-Z\d_]*))(?:: ?[\w&]+)? ?= ?(-?\d[\d_.]*|"[^"]*"|'[^']*');?$/;
const WRAPPERS =
  /\b(?:return|Ok|Some|String::from|vec|new|nil|None|null|print|to_string|to_owned|into|int|float64|string|[A-Z][\w.]*(?=[({]))\b|\w+ ?:/g;

export function branchesIn(lines: readonly Line[]): Branch[] {
  const branches: Branch[] = [];
  let scope = 0;
  let table = 0;
  for (const [index, line] of withConstants(lines).entries()) {
    if (/^\s*(?:(?:pub|export|async|static) )*(?:def|func|fn|function)\b/.test(line.bare))
      scope = index;
    if (/\b(?:switch|match)\b|[=(] ?\S*[{[(]$|= ?(?:new Map\(\[|\S*\{)/.test(line.bare))
      table = index;
    if (!/["'`\d]/.test(line.code) || line.bare.trim() === '') continue;
    const values: string[] = [];
    const mask = (code = ''): string =>
      code
        .replace(/(?<=\w)\[-?\d\]/g, '[]')
        .replace(/(?<![\w."'])\d{1,6}(?: ?\* ?\d{1,6})+(?![\w."'])/g, (product) =>
          String(product.split('*').reduce((all, one) => all * Number(one), 1)),
        )
        .replace(LITERAL, (literal) => `§${values.push(literalsIn(literal)[0] ?? '') - 1}§`)
        .replace(/\s+/g, ' ')
        .trim();
    const valuesIn = (masked: string): string[] =>
      [...masked.matchAll(/§(\d+)§/g)].map(([, at]) => values[Number(at)] ?? '');
    const resultOf = (rest: string): string[] => {
      const next = lines.slice(index + 1, index + 4).find(({ bare }) => /[^\s{]/.test(bare));
      const text = (/\w/.test(rest) ? rest : mask(next?.code))
        .replace(/\}? ?else\b.*/, '')
        .replace(/^ ?[\w.$]+ ?= /, '');
      const isLiteral = /^[\s()[\]{},;.!&]*$/.test(
        text.replace(WRAPPERS, '').replace(/§\d+§:?/g, ''),
      );
      return isLiteral ? valuesIn(text) : [];
    };

    const text = mask(line.code);
    const arm = ARM.exec(text)?.groups;
    const conditional = CONDITIONALS.map((pattern) => pattern.exec(text)?.groups).find(Boolean);
    if (arm) {
      const inputs = valuesIn(arm.key ?? arm.arm ?? '');
      branches.push({
        index,
        group: `table ${table}`,
        isTable: true,
        inputs,
        results: resultOf(arm.result ?? ''),
      });
    } else if (conditional) {
      const results = resultOf(conditional.result ?? '');
      for (const { subject, compared } of alternativesIn(conditional.condition ?? '')) {
        branches.push({
          index,
          group: `${scope} ${subject}`,
          isTable: false,
          subject,
          inputs: valuesIn(compared),
          results,
        });
      }
    } else {
      for (const { groups: entry = {} } of text.matchAll(ENTRY)) {
        const inputs = valuesIn(entry.key ?? entry.first ?? '');
        branches.push({
          index,
          group: `table ${table}`,
          isTable: true,
          inputs,
          results: valuesIn(entry.result ?? ''),
        });
      }
    }
  }
  return branches;
}

/** Spells out the constants that conditions compare against. One that holds a word is a keyword. */
function withConstants(lines: readonly Line[]): Line[] {
  const constants = new Map<string, string>();
  for (const { code } of lines) {
    const [, declared, capitals, value] = CONSTANT.exec(code) ?? [];
    if (value && !/^["'][a-z_./-]*["']$/i.test(value))
      constants.set(declared ?? capitals ?? '', value);
  }
  return lines.map((line) => {
    const code = line.code.replace(
      /(?<=== ?)[A-Za-z_]\w*(?![\w.([])/g,
      (name) => constants.get(name) ?? name,
    );
    return { ...line, code };
  });
}

/** Each way to meet a condition by equality with literals. Sizes, types and remainders are general rules. */
function alternativesIn(condition: string): { subject: string; compared: string }[] {
  return condition.split(/\|\|| or /).flatMap((alternative) => {
    const terms = alternative
      .split(/&&| and /)
      .map((term) => term.trim().replace(/^\((?=.*[=.])/, ''));
    const member = MEMBERSHIP.exec(terms[0] ?? '')?.groups;
    if (member) {
      const list = (member.list ?? member.values ?? '').match(/§\d+§/g) ?? [];
      return list.map((compared) => ({ subject: member.subject ?? '', compared }));
    }
    const comparisons = terms
      .map((term) => COMPARISONS.map((pattern) => pattern.exec(term)?.groups).find(Boolean))
      .filter((groups) => groups !== undefined)
      .filter(
        ({ subject = '' }) =>
          !/\b(?:len|length|size|count|typeof|type|kind)\b[^,]|\.(?:length|size)$|&|\*./.test(
            subject.replace(/^[*&]/, ''),
          ),
      );
    if (comparisons.length === 0) return [];
    const subject = comparisons.map((one) => one.subject?.trim()).join();
    return [{ subject, compared: comparisons.map(({ value }) => value).join() }];
  });
}
