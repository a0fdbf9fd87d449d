package party

import (
	"fmt"
	"slices"

	"github.com/statline/statline/rules"
)

// isExtra reports whether gear takes no slot although others of its kind do, as a shield is worn with any armour.
func isExtra(kind *rules.FeatureKind, t *rules.Template) bool {
	return kind.Carried && t.Slot == "" && slices.ContainsFunc(kind.Catalogue, func(other *rules.Template) bool { return other.Slot != "" })
}

// extraField reads whether a character has such a piece: yes or no, or what it gives.
func extraField(kind *rules.FeatureKind, t *rules.Template) *field {
	return &field{id: t.ID, label: t.Name, names: []string{t.Name, t.Short}, text: true, read: func(d *draft, cell string) error {
		had := len(d.Features)
		defer func() { d.extras = append(d.extras, d.Features[had:]...) }()
		switch n, err := d.number(cell); {
		case isAmong(cell, "no", "n", "false", "none", "✗", "☐") || (err == nil && n.IsZero()):
			return nil
		case isAmong(cell, "yes", "y", "true", "x", "✓", "✔", "☑", "☒"):
			return d.addFeature(t.Feature())
		case err == nil:
			return d.addFeature(featureOf(kind, t.Name+" "+n.String()))
		}
		return d.addFeatures(kind, cell)
	}}
}

// addExtras counts what has a column of its own on top of its kind's number: Armour 3 beside a shield is 4 in all.
func (d *draft) addExtras() (err error) {
	for _, f := range d.extras {
		h := d.rs.Hold(&f)
		if rest, stated := d.Values[f.Kind]; stated && len(h.Of.Fields) > 0 && err == nil {
			d.Values[f.Kind], err = rest.Add(h.Number(h.Of.Fields[0]))
			d.assumed = append(d.assumed, fmt.Sprintf("%s: the number is taken to leave out the %s, which has its own heading", h.Of.Name, f.Name))
		}
	}
	return err
}
