const contains = (text: unknown, part: unknown) => String(text ?? '').includes(String(part ?? ''));

/**
 * The value of a workflow's expression. Those that our workflows use are also JavaScript, once a
 * missing field is allowed.
 */
export function valueOf(expression: string, github: object): unknown {
  const code = expression.replace(/\bgithub(\.\w+)+/g, (field) => field.replaceAll('.', '?.'));
  return new Function('github', 'contains', `return ${code}`)(github, contains);
}

/** Fills in each `${{ }}` of a text. */
export function evaluate(text: string, github: object) {
  return text.replace(/\$\{\{(.*?)\}\}/g, (_all, inner) => String(valueOf(inner, github) ?? ''));
}
