// Each script passes the words typed so far to `roam complete`, which prints one candidate on each line. If there are
// no candidates, the shell completes file names.

export const SCRIPTS = {
  bash: `_roam() {
  local candidate
  COMPREPLY=()
  while IFS= read -r candidate; do
    COMPREPLY+=("$(printf %q "$candidate")")
  done < <(roam complete -- "\${COMP_WORDS[@]:1:COMP_CWORD}" 2>/dev/null)
}
complete -o default -F _roam roam
`,
  zsh: `#compdef roam
_roam() {
  local -a candidates
  candidates=(\${(f)"$(roam complete -- "\${(@)words[2,CURRENT]}" 2>/dev/null)"})
  if (( $#candidates )); then compadd -a candidates; else _files; fi
}
if [[ $funcstack[1] == _roam ]]; then _roam; else compdef _roam roam; fi
`,
  fish: `function __roam_candidates
  set -l word (commandline -ct)
  roam complete -- (commandline -opc)[2..] "$word" 2>/dev/null | string match -er . ; or __fish_complete_path "$word"
end
complete -c roam -f -a '(__roam_candidates)'
`,
};
