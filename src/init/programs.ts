const BUILT_IN =
  /^(cd|export|set|unset|exit|exec|eval|source|command|type|trap|umask|ulimit|wait|read|shopt|time|true|false|test|echo|printf)$/;

/**
 * The programs that a command surely looks for on PATH. Where it branches, defines a function or
 * changes PATH, nothing more is sure.
 */
export function neededPrograms(command: string): string[] {
  const programs: string[] = [];
  const bare = command.replace(/\\\n/g, ' ').replace(/'[^']*'|"[^"]*"/g, '$');
  for (const step of bare.split(/&&|[;\n]/)) {
    const word =
      step
        .trim()
        .split(/\s+/)
        .find((part) => !/^\w+=/.test(part)) ?? '';
    if (/PATH=|<<|[(`]/.test(step) || /^(if|for|while|until|case|source|function|[.{])$/.test(word))
      break;
    if (!step.includes('||') && /^\w[\w.+-]*$/.test(word) && !BUILT_IN.test(word))
      programs.push(word);
  }
  return programs;
}
