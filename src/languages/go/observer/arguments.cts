/** A `go test` command line. */
export interface Command {
  /** Up to the end of the flags that go itself knows, without the packages. */
  readonly head: string[];
  readonly packages: string[];
  /** What is meant for the test binary. */
  readonly tail: string[];
  readonly flags: Map<string, string>;
}

const WITH_VALUE = new Set(
  `C asmflags bench benchtime blockprofile blockprofilerate buildmode compiler count covermode
  coverpkg coverprofile cpu cpuprofile exec fuzz fuzzminimizetime fuzztime gccgoflags gcflags
  installsuffix ldflags list memprofile memprofilerate mod modfile mutexprofile
  mutexprofilefraction o outputdir overlay p parallel pgo pkgdir run shuffle skip tags timeout
  toolexec trace vet`.split(/\s+/),
);
const SWITCHES = new Set(
  `a artifacts asan benchmem buildvcs c cover failfast fullpath i json linkshared modcacherw msan
  n race short trimpath v work x`.split(/\s+/),
);
const FLAG = /^--?(?:test\.)?([^=]*)(?:=(.*))?$/s;

/** `defaults` is GOFLAGS, which the command line overrides. */
export function parseCommand(args: readonly string[], defaults: string): Command {
  const command: Command = { head: [], packages: [], tail: [], flags: new Map() };
  const note = (arg: string, next?: string): void => {
    const [, name, value] = FLAG.exec(arg) ?? [];
    if (name) command.flags.set(name, value ?? (WITH_VALUE.has(name) ? (next ?? '') : 'true'));
  };
  for (const flag of defaults.split(/\s+/)) note(flag);

  const rest = [...args];
  let isListClosed = false;
  for (let arg = rest[0]; arg !== undefined; arg = rest[0]) {
    const [, name, value] = FLAG.exec(arg) ?? [];
    if (name === undefined) {
      if (isListClosed) break;
      (command.head.includes('test') ? command.packages : command.head).push(...rest.splice(0, 1));
    } else if (WITH_VALUE.has(name) || SWITCHES.has(name)) {
      note(arg, rest[1]);
      command.head.push(...rest.splice(0, WITH_VALUE.has(name) && value === undefined ? 2 : 1));
      isListClosed = command.packages.length > 0;
    } else break;
  }
  command.tail.push(...rest);
  // go still reads its own flags after one that it does not know, up to -args.
  const end = rest.findIndex((arg) => /^--?args$|^--$/.test(arg));
  rest.forEach((arg, index) => {
    if (end < 0 || index < end || /^--?test\./.test(arg)) note(arg, rest[index + 1]);
  });
  return command;
}

export function isOn({ flags }: Command, name: string): boolean {
  return !/^(false|f|0|)$/i.test(flags.get(name) ?? '');
}
