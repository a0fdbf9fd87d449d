package rules

import "slices"

// IncapacitatedBy returns the name of a feature that rules out every check, as death does, or "".
func (s *Sheet) IncapacitatedBy() string {
	for i := range s.held {
		if h := &s.held[i]; h.Template != nil && s.isPresent(h) && slices.ContainsFunc(h.Template.adjustments, func(a adjustment) bool { return a.refusesAll() }) {
			return h.Name
		}
	}
	return ""
}

func (a *adjustment) refusesAll() bool {
	return a.refuses && !a.asTarget && a.checks == nil && a.attribute == ""
}
