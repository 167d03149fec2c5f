import { type Ecosystem, readManifest, tableAt } from './project.js';

const CONFIGS = ['phpunit.xml', 'phpunit.xml.dist', 'phpunit.dist.xml'];

export const php: Ecosystem = {
  manifests: ['composer.json'],
  detect(project) {
    if (!project.files.includes('composer.json')) return null;
    const manifest = readManifest(project, 'composer.json');
    const packages = Object.keys(tableAt(manifest, 'require-dev'));
    const config = CONFIGS.find((name) => project.files.includes(name));
    // A `test` script often chains linters too, so only its call of PHPUnit is taken.
    const scripted = [tableAt(manifest, 'scripts').test]
      .flat()
      .map((step) =>
        /^(?:@php )?(?:\.\/)?(?:vendor\/bin\/)?(phpunit(?: [^&|;$]*)?)$/.exec(String(step)),
      )
      .find(Boolean)?.[1];
    const isPest = packages.includes('pestphp/pest');
    const isRequired = isPest || packages.some((name) => /phpunit/.test(name));
    if (!config && !scripted && !isRequired) return null;

    const command = isPest ? 'pest' : (scripted ?? `phpunit${config ? '' : ' tests'}`);
    const isGlobal = !isRequired && !project.exists('vendor/bin/phpunit') && packages.length === 0;
    const run = `${isGlobal ? '' : 'vendor/bin/'}${command}`;
    return {
      tool: isPest ? 'Pest' : 'PHPUnit',
      checks: [{ name: 'tests', run, source: scripted ? 'composer.json' : config }],
      setup: [{ run: 'composer install --no-interaction --no-progress' }],
      link: ['vendor'],
      steps: [{ uses: 'shivammathur/setup-php@v2', with: { coverage: 'none' } }],
    };
  },
};
