package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/alecthomas/kong"

	"re2dlab/debugviews"
	"re2dlab/lab"
)

// Each script asks "re2dlab completion SHELL -- WORDS" what may follow the words typed so far, and adds file names.
var completionScripts = map[string]string{
	"bash": `_re2dlab() {
  local cur=${COMP_WORDS[COMP_CWORD]#=}
  COMPREPLY=($(compgen -W "$("$1" completion bash -- re2dlab "${COMP_WORDS[@]:1:COMP_CWORD-1}" 2>/dev/null)" -- "$cur"))
  [[ $cur == -* ]] || COMPREPLY=(${COMPREPLY[@]/#-*/})
}
complete -o plusdirs -o default -F _re2dlab re2dlab`,
	"zsh": `#compdef re2dlab
_re2dlab() {
  local -a offers=($(${~words[1]} completion zsh -- ${words[1,CURRENT-1]} 2>/dev/null))
  [[ $PREFIX == -* ]] || offers=(${offers:#-*})
  compadd -a offers
  _files
}
if [[ $funcstack[1] == _re2dlab ]]; then _re2dlab; else compdef _re2dlab re2dlab; fi`,
	"fish": `complete -c re2dlab -a '(re2dlab completion fish -- (commandline -opc) 2>/dev/null)'`,
}

type completionCommand struct {
	Shell string   `arg:"" enum:"bash,zsh,fish" help:"bash, zsh or fish."`
	Words []string `arg:"" optional:"" help:"For the script: list what may follow this command line."`
}

func (c *completionCommand) Run(app *kong.Kong) error {
	text := completionScripts[c.Shell]
	if len(c.Words) > 0 {
		text = strings.Join(offers(app.Model.Node, c.Words[1:]), "\n")
	}
	_, err := fmt.Println(text)
	return err
}

// offers lists the commands, flags and values that may follow some words.
func offers(node *kong.Node, words []string) (list []string) {
	words = slices.DeleteFunc(words, func(word string) bool { return word == "=" }) // bash splits --view=depth
	for _, word := range words {
		if i := slices.IndexFunc(node.Children, func(child *kong.Node) bool { return child.Name == word }); i >= 0 {
			node = node.Children[i]
		}
	}
	for _, child := range node.Children {
		list = append(list, child.Name)
	}
	if node.DefaultCmd != nil {
		node = node.DefaultCmd
	}
	if len(node.Positional) > 0 {
		list = append(list, values(node.Positional[0])...)
	}
	for _, flag := range slices.Concat(node.AllFlags(true)...) {
		list = append(list, "--"+flag.Name)
		if len(words) > 0 && !flag.IsBool() &&
			slices.Contains([]string{"--" + flag.Name, "-" + string(flag.Short)}, words[len(words)-1]) {
			return values(flag.Value)
		}
	}
	return list
}

func values(v *kong.Value) (list []string) {
	switch {
	case v.Enum != "":
		return v.EnumSlice()
	case slices.Contains([]string{"scene", "from", "project"}, v.Name):
		return lab.BuiltIn()
	case v.Name == "gpu":
		return []string{"vulkan", "metal"}
	case v.Name == "view":
		for _, view := range debugviews.All(nil) {
			list = append(list, view.String())
		}
	}
	return list
}
