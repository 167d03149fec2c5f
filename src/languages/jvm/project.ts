import type { ProjectRules } from '../project-rules.js';

export const jvmProject: ProjectRules = {};
