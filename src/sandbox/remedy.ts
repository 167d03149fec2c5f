const INSTALL = '  sudo apt-get update && sudo apt-get install -y bubblewrap';
const APPARMOR = '  sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0';

/** How to get a working sandbox on Linux, given the text of /etc/os-release. */
export function linuxRemedy(osRelease: string, isInstalled: boolean): string {
  if (/^ID(_LIKE)?=.*\bubuntu\b/m.test(osRelease)) {
    return [
      "On Ubuntu, set it up with these two lines (the second lifts AppArmor's limit on user namespaces for the whole machine):",
      INSTALL,
      APPARMOR,
      CONTAINERS,
    ].join('\n');
  }
  const first = isInstalled
    ? 'It needs unprivileged user namespaces: see the user.max_user_namespaces sysctl.'
    : `Install it (the package has the same name for dnf, pacman and apk):\n${INSTALL}`;
  return [first, 'Where AppArmor limits user namespaces, as on Ubuntu:', APPARMOR, CONTAINERS].join(
    '\n',
  );
}

const CONTAINERS =
  'Docker blocks it by default: start the container with `--security-opt seccomp=unconfined --security-opt apparmor=unconfined --security-opt systempaths=unconfined`.';

/** How to get a working sandbox on macOS, given what went wrong in the self-test. */
export function macRemedy(fault: string): string {
  return /sandbox_apply|self-test hung/.test(fault)
    ? "Seatbelt cannot start inside another sandbox, such as a coding agent's: run Countercheck from an ordinary terminal, or let the agent run it outside its sandbox."
    : "Countercheck's Seatbelt profile may not suit this version of macOS: please report this message with the output of `sw_vers`. Until it is mended, run Countercheck on Linux.";
}

export const OTHER_REMEDY = 'Run Countercheck on macOS or Linux to get one.';
