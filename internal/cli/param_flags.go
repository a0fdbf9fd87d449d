package cli

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/statline/statline/rules"
)

const againstFlag = "against"

var errNoOther = usagef("name the other character's file")

func addAgainstFlag(cmd *cobra.Command, usage string) *string {
	against := cmd.Flags().String(againstFlag, "", usage)
	_ = cmd.MarkFlagFilename(againstFlag, "json") // fails only for a flag that does not exist
	return against
}

// paramFlags are the flags for a check's parameters.
type paramFlags struct {
	*fieldFlags
	others map[string]bool // the ids of those that are another character
}

func (a *app) addParamFlags(cmd *cobra.Command) paramFlags {
	addAgainstFlag(cmd, "aim it at the character in `FILE`; both files change, or neither")
	p := paramFlags{addFieldFlags(cmd, "arg", "give any parameter, as `NAME=VALUE`"), map[string]bool{}}
	a.adapts(cmd, func(words []string) error {
		c, err := characterAmong(words)
		if c == nil {
			if err == nil {
				p.addAll(stubFields(usualParams), true)
			}
			return err
		}
		named := false
		for _, word := range words {
			if check, err := c.Ruleset().Check(word); err == nil && !named {
				p.addAll(check.Params, true)
				named = true
			}
		}
		for _, check := range c.Ruleset().Checks { // so that the rules say which check has no use for one
			p.addAll(check.Params, !named)
		}
		return nil
	})
	return p
}

func (p paramFlags) addAll(params []*rules.Field, listed bool) {
	for _, param := range params {
		if param.Type == rules.CharacterField && isFree(p.cmd, flagName(param.ID)) {
			p.others[param.ID] = true
		}
		p.add(param, listed && param.Type != rules.UseField)
	}
}

// read returns the parameters, and apart from them the other character's file.
func (p paramFlags) read() (args map[string]string, against string, err error) {
	if args, err = p.given(); err != nil {
		return nil, "", err
	}
	var files []string
	if flag := p.cmd.Flag(againstFlag); flag.Changed {
		files = append(files, flag.Value.String())
	}
	for id := range p.others {
		if file, given := args[id]; given {
			files = append(files, file)
			delete(args, id)
		}
	}
	switch {
	case len(files) > 1:
		return nil, "", usagef("a check is aimed at one character, and this names %d", len(files))
	case len(files) == 1 && files[0] == "":
		return nil, "", errNoOther
	}
	return args, append(files, "")[0], nil
}

func (p paramFlags) adviseOnCheck(err error, args map[string]string) error {
	switch fault, _ := errors.AsType[*rules.FieldError](err); {
	case errors.Is(err, rules.ErrNeedsAttribute):
		return fmt.Errorf("%w; name one with --attr", err)
	case !errors.Is(err, rules.ErrNeedsArgument):
		return err
	case fault != nil && fault.Field == "target":
		return fmt.Errorf("%w; give it with --%s FILE", err, againstFlag)
	}
	return p.advise(err, args)
}
