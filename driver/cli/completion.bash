# Bash completion for clopt. Options, passes and targets come from the program itself.
# shellcheck shell=bash

_clopt_first_words() {
    "$@" 2>/dev/null | awk '/^[a-z]/ { print $1 }'
}

_clopt() {
    local program=$1 word=$2 previous=$3 words='' prefix=''
    local commands='verify bench tune capture run lint launch passes targets devices'
    # Bash cuts "--target=cpu" at the equals sign.
    [[ $previous == = ]] && previous=${COMP_WORDS[COMP_CWORD - 2]}=
    case $previous in
    --target | --target=) words=$(_clopt_first_words "$program" targets) ;;
    --assume | --assume=) words='noalias ulp regroup aligned no-offset no-pocl no-other-macros same-headers' ;;
    --color | --color=) words='auto always never' ;;
    --device | --device=) words='cpu gpu' ;;
    --relaunch=) words="divide replace" ;;
    -p)
        [[ $word == *,* ]] && prefix=${word%,*},
        words="O0 O1 O2 $(_clopt_first_words "$program" passes)"
        ;;
    *)
        if [[ $word == -* ]]; then
            local help=(--help-all)
            [[ " $commands " == *" ${COMP_WORDS[1]} "* ]] && help=("${COMP_WORDS[1]}" --help)
            words=$("$program" "${help[@]}" | awk '$1 ~ /^-.*[^,]$/ { print $1 }')
        elif ((COMP_CWORD == 1)); then
            words=$commands
        fi
        ;;
    esac
    mapfile -t COMPREPLY < <(compgen -P "$prefix" -W "$words" -- "${word#"$prefix"}")
    if ((COMP_CWORD == 1)) && [[ $word != -* ]]; then
        compopt -o filenames 2>/dev/null
        mapfile -t -O "${#COMPREPLY[@]}" COMPREPLY < <(compgen -f -- "$word")
    fi
}

complete -o default -F _clopt clopt
