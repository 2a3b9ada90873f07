# Bash completion for kibitz. The program itself says what may come next.

_kibitz() {
  local paths stem line
  COMPREPLY=()
  {
    read -r paths && read -r _ && IFS= read -r stem || return 0
    # Bash replaces $2, which it cuts at other places than the program cuts the stem.
    local kept=
    [[ $2 != *"$stem" ]] || kept=${2%"$stem"}
    while IFS=$'\t' read -r line _; do COMPREPLY+=("$kept$line"); done
  } < <("${1/#\~/$HOME}" __complete "${COMP_LINE:0:COMP_POINT}" 2>/dev/null)

  if [[ $paths != none ]]; then
    local action=file
    [[ $paths = files ]] || action=directory
    while IFS= read -r line; do COMPREPLY+=("$kept$line"); done < <(compgen -A "$action" -- "$stem")
    compopt -o filenames 2>/dev/null
  fi
  if [[ ${#COMPREPLY[@]} = 1 && ${COMPREPLY[0]} = *[=:] ]]; then compopt -o nospace 2>/dev/null; fi
  return 0
}

complete -F _kibitz kibitz
