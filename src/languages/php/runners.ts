import path from 'node:path';
import { type Dialect, plantInClass, XUNIT_ASSERTIONS } from '../shared/class-canary.js';
import { readJUnit } from '../shared/junit.js';
import type { Runner } from '../runner.js';

const PHP: Dialect = {
  receiver: /\$this->|self::|static::|Assert::|/,
  assertions: {
    ...XUNIT_ASSERTIONS,
    assertNotSame: '($a, $a)',
    assertCount: '(2, [$a])',
    assertEmpty: '([$a])',
    assertContains: '($a, [$b])',
    assertArrayHasKey: '($a, [$b => $m])',
    assertInstanceOf: '(\\Exception::class, $a)',
    assertStringContainsString: '($a, $b)',
    assertGreaterThan: '($n, $m)',
    assertLessThan: '($m, $n)',
  },
  fallback: '$this->fail($a)',
  method: (name, statement) => `public function ${name}()\n{\n    ${statement};\n}`,
};

export const phpunit: Runner = {
  name: 'phpunit',
  starts: /phpunit(\.phar)?/,
  summary: /(OK \(\d+ tests?, \d+ assertions?\)|Tests: \d+, Assertions: \d+.*\.)/,
  command: /(^|[\s/])((simple-)?phpunit(\.phar)?|artisan\s+test)(\s|$)/,
  config: ['**/phpunit{.xml,.xml.dist,.dist.xml}'],
  sharedConfig: [],
  shadows: [],
  manifestKeys: {},
  // Composer and shebangs start PHP by its full path, so its settings load the observer.
  observer: {
    shims: [],
    variables: (observers, env) => ({
      PHP_INI_SCAN_DIR: `${env.PHP_INI_SCAN_DIR ?? ''}:${path.join(observers, 'php')}`,
      COUNTERCHECK_PHP: path.join(observers, 'php/phpunit.php'),
    }),
  },
  readReport: (bytes, root) =>
    readJUnit(bytes, root, ({ suites, classname, name }) =>
      classname ? `${classname.replaceAll('.', '\\')}::${name}` : `${suites} > ${name}`,
    ),
  plantCanary: (site) => Promise.resolve(plantInClass(site, PHP)),
};
