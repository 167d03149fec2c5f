import type { ProjectRules } from '../project-rules.js';

export const cmakeProject: ProjectRules = {};
