import type { Runner } from './runner.js';

export const unittest: Runner = {
  name: 'unittest',
  command: /\s-m\s*unittest(\s|$)|\bmanage\.py\s+test\b|\bpython[\d.]*\s+(\S*\/)?test_\w+\.py/,
  api: /\bunittest\.main\(|\bTextTestRunner\(|['"]-m['"],\s*['"]unittest['"]/,
  config: [],
  sharedConfig: [],
  shadows: ['{unittest,sitecustomize,usercustomize}{,.py,.pyc}'],
  manifestKeys: {},
  observer: { shims: [], variables: () => ({}) },
  plantCanary: () => null,
};
