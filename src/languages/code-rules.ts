export type CodeRules = object;
