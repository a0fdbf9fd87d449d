package cli

import (
	"strings"

	"github.com/spf13/cobra"

	"github.com/statline/statline/character"
	"github.com/statline/statline/internal/plaintext"
	"github.com/statline/statline/internal/sheet"
	"github.com/statline/statline/internal/term"
	"github.com/statline/statline/rules"
)

func (k kindVerbs) list() *cobra.Command {
	cmd := &cobra.Command{
		Use: "list FILE", Short: "List the character's, or the game's catalogue", Args: argsFromUse, ValidArgsFunction: afterFile(nil),
		Example: "  statline " + k.id + " list wren.json\n  statline " + k.id + " list wren.json --catalogue",
	}
	catalogue, asJSON := cmd.Flags().Bool("catalogue", false, "list what the game offers instead"), addJSONFlag(cmd)
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		c, err := loadCharacter(args[0])
		if err != nil {
			return err
		}
		kind, err := kindOf(c, k.id)
		if err != nil {
			return err
		}
		held, owner := c.Sheet().Features(kind.ID), c.Name()
		if *catalogue {
			held, owner = catalogueOf(c.Ruleset(), kind), "The catalogue"
		}
		if *asJSON {
			return k.printFeaturesJSON(c, held)
		}
		if held == nil {
			k.print.Printf("%s has no %s", owner, strings.ToLower(kind.Plural))
		}
		k.printFeatures(c, held)
		return nil
	}
	return cmd
}

func catalogueOf(rs *rules.Ruleset, kind *rules.FeatureKind) (held []rules.Held) {
	for _, t := range kind.Catalogue {
		h := rs.Hold(new(t.Feature()))
		h.Automatic = t.IsAutomatic()
		held = append(held, h)
	}
	return held
}

func (a *app) printFeaturesJSON(c *character.Character, held []rules.Held) error {
	for _, h := range held {
		if err := a.printJSON(sheet.JSONHeld(c.Sheet(), h)); err != nil {
			return err
		}
	}
	return nil
}

func (a *app) printFeatures(c *character.Character, held []rules.Held) {
	var rows [][]term.Span
	for _, h := range held {
		item := sheet.ItemOf(c.Sheet(), h)
		rows = append(rows, []term.Span{term.Plain.Of(item.Label()), term.Strong.Of(item.Detail), term.Faint.Of(plaintext.Join(" ", originOf(h), item.About))})
	}
	a.print.Fit(rows, a.print.Table)
}

func originOf(h rules.Held) string {
	switch {
	case h.Automatic:
		return "(by itself)"
	case h.From != "":
		return "(from " + h.From + ")"
	}
	return ""
}
