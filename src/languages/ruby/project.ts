import type { ProjectRules } from '../project-rules.js';

export const rubyProject: ProjectRules = {};
