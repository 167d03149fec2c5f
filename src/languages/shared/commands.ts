// Programs, flags and variables that are known by name. A command may mix the tools of several
// languages, and of some that have no folder here, so each list covers them all.
import { wordsOf } from '../../lib/shell.js';

const PREFIXES =
  /^(\w+=.*|exec|env|time|nice|command|if|then|else|do|!|\{|cross-env|dotenv|npx|pnpx|bunx|xvfb-run|timeout|\d+[smh]?|-.*)$/;
const INTERPRETERS =
  /^((ba|z|da)?sh|source|\.|python[\d.]*|node|tsx|ts-node|bun|uv|poetry|run|coverage)$/;
const STARTS_NOTHING = /^(echo|printf|grep|which|type|cat|sed)\s|\s(install|add)(\s|$)/;

/** Whether a command only prints, searches or installs, whatever programs it names. */
export function startsNothing(command: string): boolean {
  return command.length >= 4000 || STARTS_NOTHING.test(command);
}

/** The program or script that a command executes, past variables, launchers and interpreters. */
export function executedWord(command: string): string | undefined {
  return wordsOf(command).find(
    (word) => !PREFIXES.test(word) && !INTERPRETERS.test(word.replace(/^.*bin\//, '')),
  );
}

/** A script or a Make target with tests in its name, or a tool's own command for them. */
export const TEST_COMMANDS = [
  /^(((ba)?sh|python[\d.]*|node|tsx|ruby|perl|php) +|(?=\S*\/))\S*(\b|_)(run)?tests?(\b|_)\S*( |$)/,
  /^g?make (\S+ )*(\S*\btests?\b\S*|check)( |$)/,
  /^(cargo \S+|cross|dotnet|swift|mix|deno|dart|flutter|zig build|bazel\w*|sbt|lein|stack|cabal|meson|just|task|hatch( run)?|(npm|pnpm|yarn|bun)( run)?) test\b/,
  /^(tox|nox|bats|prove)( |$)|^(uvx?|poetry|python[\d.]*) .*\b(tox|nox)( |$)|^docker.* (run|exec) .*test/,
];
export const NOT_TESTS =
  /^(echo|printf|git|mkdir|cp|mv|rm|ls|cat|chmod|which|command|grep|for|case|\[+) |--version|\b(install|add|require|lint|format|fmt|clean|download|upload|set-?up|generate|prepare|seed)\b/;
/** The sandbox sets these, or they name places and tools of CI's own machine. */
export const MACHINE_VARIABLE =
  /^(PATH|HOME|TMPDIR|CC|CXX|GO(PATH|PROXY|ROOT|TOOLCHAIN|ARCH|OS)|RUSTC_WRAPPER|RUSTUP_\w+|CARGO_(BUILD_)?TARGET\w*|(BUNDLE|UV|PIP|TOX)_?\w+|\w+_HOME|\w*CACHE\w*|\w+_COLORS?)$|^\d|\W/;
export const TAKES_VALUE =
  /^(-[ckmnopCDEFLPRWj]|-pl|-tags|-run|-coverprofile|--(features|target|package|profile|shard|project|filter|group|splits|ds|settings|config(uration)?|preset|test(suite)?|junit-?xml|cov-report|basetemp|python|test-dir|build-config))$/;
export const NEEDS_NETWORK =
  /^(sudo|docker\S*|curl|wget|rustup|tox|nox|poetry|pdm|pipenv|hatch|uvx?|codecov|coveralls)( |$)|^(\S+ ){1,3}(install|get|add|download|ci)( |$)/;
/** With one of these added, a command still fails wherever it did without. */
export const ONLY_ADDS =
  /^(-v+|-q|--verbose|--quiet|-race|-count=1|-cover\S*|--cov\S*|--junit-?xml=\S*|--no-fail-fast|--locked|--workspace|--all|--ci|--|-W ?error)$/;
export const ONLY_PRINTS =
  /^(-v+|-q|--verbose|--quiet|-B|--batch-mode|-ntp|--no-transfer-progress)$/;
export const NEEDS_OWN_SETUP =
  /(^|[\s/])(mvnw?|gradlew?|ctest|cross|dotnet|playwright|cypress|--target|\+nightly|--bench(es)?)(\s|$)/;

export const BUILD_COMMAND = /^((go|cargo|npm|pnpm|yarn|bun) (run )?build\b|make( build| all)?$)/;
export const REPEATS_COMMAND = /\b(tox|nox|rake|xargs|find|parallel|foreach|recursive)\b/;

/** Other variables that a matrix sets, such as labels for uploads, would only multiply the checks. */
export const STEERS_TESTS =
  /FLAGS|OPT(ION)?S|ARGS|TAGS|FEATURES|WARNINGS|SETTINGS|DEBUG|^(TZ|CGO_ENABLED)$/;
