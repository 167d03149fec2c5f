export type ProjectRules = object;
