// Maven and Gradle run the same kinds of test, and report them alike.
import { codeOf, plantInClass, XUNIT_ASSERTIONS } from '../shared/class-canary.js';
import { readJUnit } from '../shared/junit.js';
import type { Report } from '../../model/test-report.js';
import type { Canary, CanarySite } from '../runner.js';

export function readJvmReport(bytes: Buffer, root: string): Report {
  return readJUnit(bytes, root, ({ suites, classname, name }) =>
    [classname || suites, name].filter(Boolean).join('.'),
  );
}

/** Adds an option to a variable that holds some. */
export function withOptions(
  env: Readonly<Record<string, string>>,
  variable: string,
  options: readonly string[],
): Record<string, string> {
  return options.length > 0 ? { [variable]: [env[variable] ?? [], options].flat().join(' ') } : {};
}

export function plantJvmCanary(site: CanarySite): Promise<Canary | null> {
  const code = codeOf(site.source);
  const isKotlin = site.path.endsWith('.kt');
  const annotation = /@([\w.]+\.)?Test\b/.exec(code)?.[0];
  // JUnit 3 goes by a method's name alone.
  const canDeclare = annotation !== undefined || /\bvoid\s+test/.test(code);
  if (!canDeclare || !(isKotlin || site.path.endsWith('.java'))) return Promise.resolve(null);
  const matcher = /\bassertThat\b[^;]*?,\s*(is|equalTo)\(/.exec(code)?.[1];
  const assertThat = code.includes('.isEqualTo(')
    ? '($a).isEqualTo($b)'
    : matcher && `($a, ${matcher}($b))`;
  return Promise.resolve(
    plantInClass(site, {
      receiver: /Assert\.|Assertions\.|/,
      assertions: { ...XUNIT_ASSERTIONS, ...(assertThat && { assertThat }) },
      fallback: `throw ${isKotlin ? '' : 'new '}AssertionError($a)`,
      method: (name, statement) =>
        (annotation ? `${annotation}\n` : '') +
        (isKotlin
          ? `fun ${name}() {\n    ${statement}\n}`
          : `public void ${name}() {\n    ${statement};\n}`),
    }),
  );
}
