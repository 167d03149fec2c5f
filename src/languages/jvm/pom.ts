import type { ManifestFormat } from '../project-rules.js';

const PLUGIN = /<plugin>[^]*?<\/plugin>/g;
const RUNS_TESTS = /<artifactId>\s*maven-(surefire|failsafe)-plugin\s*</;
const CONFIGURATION = /<configuration\b[^>]*(?<!\/)>[^]*?<\/configuration>/g;

function editSettings(pom: string, edit: (configuration: string) => string): string {
  return pom.replace(PLUGIN, (plugin) =>
    RUNS_TESTS.test(plugin) ? plugin.replace(CONFIGURATION, edit) : plugin,
  );
}

/**
 * A pom.xml as a table with one key, `testPlugins`: the configurations of Surefire and Failsafe, in
 * order. One that the change deletes is not put back, and the base's tests show what that leaves out.
 */
export const POM_FORMAT: ManifestFormat = {
  files: /\.xml$/,
  parse(text) {
    const testPlugins: string[] = [];
    editSettings(text, (configuration) => {
      testPlugins.push(configuration.replace(/<!--[^]*?-->/g, '').replace(/>\s+</g, '>\n<'));
      return configuration;
    });
    return { text, testPlugins };
  },
  stringify(table) {
    const { text, testPlugins } = table as { text?: string; testPlugins: string[] };
    let at = 0;
    return text === undefined
      ? testPlugins.map((configuration) => `${configuration}\n`).join('')
      : editSettings(text, () => testPlugins[at++] ?? '');
  },
};
