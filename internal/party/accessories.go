package party

import (
	"fmt"
	"slices"

	"github.com/statline/statline/rules"
)

// isAccessory reports whether gear takes no slot although others of its kind do, as a shield is worn with any armour.
func isAccessory(kind *rules.FeatureKind, t *rules.Template) bool {
	return kind.Carried && t.Slot == "" && slices.ContainsFunc(kind.Catalogue, func(other *rules.Template) bool { return other.Slot != "" })
}

// accessoryField reads whether a character has an accessory: yes or no, its bonus, or its name.
func accessoryField(kind *rules.FeatureKind, t *rules.Template) *field {
	return &field{id: t.ID, label: t.Name, names: []string{t.Name, t.Short}, text: true, read: func(d *draft, cell string) error {
		had := len(d.Features)
		defer func() { d.accessories = append(d.accessories, d.Features[had:]...) }()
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

// addAccessories adds each accessory's bonus to the number stated for its kind: Armour 3 beside a shield is 4 in all.
func (d *draft) addAccessories() (err error) {
	for _, f := range d.accessories {
		h := d.rs.Hold(&f)
		if rest, stated := d.Values[f.Kind]; stated && len(h.Of.Fields) > 0 && err == nil {
			d.Values[f.Kind], err = rest.Add(h.Number(h.Of.Fields[0]))
			d.assumed = append(d.assumed, fmt.Sprintf("%s: the number is taken to leave out the %s, which has its own heading", h.Of.Name, f.Name))
		}
	}
	return err
}
