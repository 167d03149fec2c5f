export type FileRules = object;
