import type { ProjectRules } from '../project-rules.js';

export const goProject: ProjectRules = {};
