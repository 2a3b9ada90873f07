# Fish completion for kibitz. The program itself says what may come next.

function __kibitz_complete
    set -l program (commandline -opc)[1]
    set -l answer ($program __complete (commandline -pc | string collect) 2>/dev/null)
    set -l found $answer[4..-1]
    switch "$answer[1]"
        case files
            set -a found (__fish_complete_path "$answer[3]")
        case folders
            set -a found (__fish_complete_directories "$answer[3]")
    end
    for word in $found
        printf '%s%s\n' "$answer[2]" $word
    end
end

complete -c kibitz -f -a '(__kibitz_complete)'
