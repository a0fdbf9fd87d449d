package web

import (
	"fmt"
	"slices"

	"github.com/statline/statline/internal/model"
	"github.com/statline/statline/internal/table"
)

// checkTarget is someone whom a check can be aimed at.
type checkTarget struct {
	option
	Health   model.Health // empty outside a fight
	Opponent bool         // it is in the fight, on the other side, and on its feet
	Across   bool         // it is in the fight, on the other side
	Away     bool         // it is not in the fight that the one who aims is in
}

// checkTargets returns whom m can aim at, the likeliest first.
func checkTargets(s *table.Session, m *table.Member) []checkTarget {
	fighters := map[int64]table.Fighter{}
	if fight := s.FightView(); fight != nil {
		for _, f := range fight.Fighters {
			fighters[f.ID] = f
		}
	}
	_, aimerFights := fighters[m.ID]
	var opponents, others []checkTarget
	for _, target := range s.Targets(m) {
		f, fights := fighters[target.ID]
		across := fights && f.Foe != fighters[m.ID].Foe
		t := checkTarget{option{fmt.Sprint(target.ID), target.Name}, f.Health, across && f.Health != model.Down, across, aimerFights && !fights}
		if t.Opponent {
			opponents = append(opponents, t)
		} else {
			others = append(others, t)
		}
	}
	return slices.Concat(opponents, others)
}

// targetList is the targets to show, and those to fold away.
type targetList struct{ Likely, Unlikely []checkTarget }

// Aims folds an attack's targets on one's own side away, while there is anyone to fight.
func (p *checkPanel) Aims() (a targetList) {
	for _, t := range p.Targets {
		if p.Check.MeetsDefence() && p.Targets[0].Opponent && !t.Across {
			a.Unlikely = append(a.Unlikely, t)
		} else {
			a.Likely = append(a.Likely, t)
		}
	}
	return a
}

// AimLabel heads the choice of whom the check is aimed at.
func (p *checkPanel) AimLabel() string {
	if param := p.Check.Other(); param.ID != "target" {
		return param.Name
	}
	return "Aimed at"
}
