# Sourced by the stand-ins for Python's programs. `PYTHONPATH=src pytest` drops the observers'
# folder, so this puts it back and starts the real program.

if [ -n "${COUNTERCHECK_REPORTS-}" ] && [ -n "${COUNTERCHECK_OBSERVERS-}" ]; then
  cc_folder=$COUNTERCHECK_OBSERVERS/python
  case ${PYTHONPATH-} in
    "$cc_folder" | "$cc_folder":* | "$cc_folder/." | "$cc_folder/.":*) ;;
    *) export PYTHONPATH="$cc_folder${PYTHONPATH:+:$PYTHONPATH}" ;;
  esac
  # The observer removes this note. Under -I, -E or -S, or in an old Python, it never loads.
  case ${0##*/} in python* | pytest)
    export COUNTERCHECK_MISSED="${COUNTERCHECK_MISSED:-$COUNTERCHECK_REPORTS/$$.missed}"
    { printf %s "${0##*/} $*" >"$COUNTERCHECK_MISSED"; } 2>/dev/null
    ;;
  esac
fi

# pyenv and asdf look on PATH for the system's program, and find this one again. What this process
# has tried is therefore passed over.
case ${COUNTERCHECK_PYTHON_TRIED-} in
  "$$":*) ;;
  *) COUNTERCHECK_PYTHON_TRIED=$$: ;;
esac

cc_rest=$PATH:
while [ -n "$cc_rest" ]; do
  cc_entry=${cc_rest%%:*}
  cc_rest=${cc_rest#*:}
  cc_program=${cc_entry:-.}/${0##*/}
  case $COUNTERCHECK_PYTHON_TRIED in *:"$cc_program":*) continue ;; esac
  if [ -f "$cc_program" ] && [ -x "$cc_program" ] && ! [ "$cc_program" -ef "$0" ]; then
    export COUNTERCHECK_PYTHON_TRIED="$COUNTERCHECK_PYTHON_TRIED$cc_program:"
    exec "$cc_program" "$@"
  fi
done
echo "${0##*/}: command not found" >&2
exit 127
