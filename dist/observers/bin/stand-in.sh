# Sourced by the stand-ins that hand a test run to an observer. It finds the real program, and
# starts that at once if nothing is being observed.

# Later folders come first, or a wrapper that called this script would be called again.
real=$(
  folders=:$PATH:
  folders=${folders#*:"${0%/*}":}
  set -f
  IFS=:
  for folder in $folders $PATH; do
    program=${folder:-.}/${0##*/}
    if [ -f "$program" ] && [ -x "$program" ] && ! [ "$program" -ef "$0" ]; then
      printf %s "$program"
      break
    fi
  done
)
[ -n "$real" ] || { echo "${0##*/}: not found" >&2; exit 127; }
[ -n "$COUNTERCHECK_REPORTS" ] && [ -x "$COUNTERCHECK_NODE" ] || exec "$real" "$@"

note_missed() {
  { printf %s "${0##*/} $*" >"$COUNTERCHECK_REPORTS/$$.missed"; } 2>/dev/null
}

observe() {
  # The project's Node options are for its own programs.
  [ -z "${NODE_OPTIONS+set}" ] || export COUNTERCHECK_NODE_OPTIONS="$NODE_OPTIONS"
  unset NODE_OPTIONS
  exec "$COUNTERCHECK_NODE" "$COUNTERCHECK_OBSERVERS/${0##*/}.main.cjs" "$real" "$@"
}
