package cli

import (
	"errors"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/statline/statline/rules"
)

// featureFlags are the flags, one for each kind, that give a new character or a stat block its features.
type featureFlags struct {
	*app
	given []givenFeature
}

type givenFeature struct{ kind, text string }

// featureFlag keeps features in the order in which they are given, whatever their flags.
type featureFlag struct {
	*featureFlags
	kind string // "" if the text starts with it
}

func (f featureFlag) Set(text string) error {
	kind := f.kind
	if kind == "" {
		var named bool
		kind, text, named = strings.Cut(text, "=")
		if !named {
			return errors.New("write it as KIND=NAME")
		}
	}
	f.given = append(f.given, givenFeature{kind, text})
	return nil
}

func (featureFlag) String() string { return "" }

func (featureFlag) Type() string { return "stringArray" }

func (a *app) addFeatureFlags(cmd *cobra.Command) *featureFlags {
	f := &featureFlags{app: a}
	cmd.Flags().Var(featureFlag{f, ""}, "feature", "start with a feature of any kind, as `KIND=NAME`")
	a.adapts(cmd, func(words []string) error {
		rs, err := firstThatOpens(words, openRuleset)
		if err != nil {
			return err
		}
		if rs == nil {
			for _, kind := range usualKinds {
				f.add(cmd, kind.stub())
			}
			return nil
		}
		for _, kind := range rs.Kinds {
			f.add(cmd, kind)
		}
		return nil
	})
	return f
}

func (f *featureFlags) add(cmd *cobra.Command, kind *rules.FeatureKind) {
	form := "NAME"
	if kind.Fields != nil && !kind.Fields[0].IsFixed() {
		form += "[=" + argumentName(kind.Fields[0]) + "]"
	}
	for _, name := range []string{flagName(kind.ID), flagName(kind.Name)} {
		if isFree(cmd, name) {
			cmd.Flags().Var(featureFlag{f, kind.ID}, name, "start with this "+strings.ToLower(kind.Name)+", as `"+form+"`; repeat it for more")
			cmd.Flag(name).Hidden = kind.IsEmpty() || kind.UsedUp
			completeFlag(cmd, name, func([]string) (ids []string) {
				for _, t := range kind.Catalogue {
					ids = append(ids, t.ID+"\t"+t.Name)
				}
				return ids
			})
		}
	}
}

// read returns the features. One with no name says that none of its kind is wanted.
func (f *featureFlags) read(rs *rules.Ruleset) (features []rules.Feature, err error) {
	for _, given := range f.given {
		kind, err := rs.Kind(given.kind)
		if err != nil {
			return nil, err
		}
		for _, text := range splitFeatures(kind, given.text) {
			name, first, hasFirst := strings.Cut(text, "=")
			feature := rules.Feature{Kind: kind.ID, Name: strings.TrimSpace(name)}
			switch {
			case hasFirst && (kind.Fields == nil || feature.Name == ""):
				return nil, usagef("--%s takes a name, not %q", flagName(kind.ID), text)
			case hasFirst:
				feature = feature.With(kind.Fields[0].ID, strings.TrimSpace(first))
			case strings.EqualFold(feature.Name, "none") && kind.Listed(name) == nil:
				feature.Name = ""
			}
			if err := rs.ValidateTyped(feature); err != nil {
				return nil, err
			}
			f.warnOfTypo(kind, feature.Name)
			features = append(features, feature)
		}
	}
	return features, nil
}

// splitFeatures splits at commas only where no name or field can be meant to hold them.
func splitFeatures(kind *rules.FeatureKind, text string) []string {
	parts := strings.Split(text, ",")
	if slices.ContainsFunc(parts, func(part string) bool {
		return kind.Listed(part) == nil && (!strings.Contains(part, "=") || strings.Count(part, "(") != strings.Count(part, ")"))
	}) {
		return []string{text}
	}
	return parts
}
