#compdef kibitz
# Zsh completion for kibitz. The program itself says what may come next.

_kibitz() {
  local -a answer finished unfinished
  local line name result=1
  line="${words[1,CURRENT-1]} ${(q)${(Q)PREFIX}}"
  answer=("${(@f)$(${~words[1]} __complete "$line" 2>/dev/null)}")
  compset -p ${#answer[2]}
  for line in "${(@)answer[4,-1]}"; do
    name=${line%%$'\t'*}
    line=${name//:/\\:}${${line#*$'\t'}:+:${line#*$'\t'}}
    if [[ $name = *[=:] ]]; then unfinished+=("$line"); else finished+=("$line"); fi
  done
  _describe word finished -- unfinished -S '' && result=0
  case $answer[1] in
    files) _files && result=0 ;;
    folders) _files -/ && result=0 ;;
  esac
  return result
}

# Loaded from a folder of fpath, or sourced.
if [[ $funcstack[1] = _kibitz ]]; then _kibitz "$@"; else compdef _kibitz kibitz; fi
