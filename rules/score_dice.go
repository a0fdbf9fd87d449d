package rules

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/statline/statline/internal/suggest"
)

const (
	dieColumn    = "die"
	maxScoreDice = 20
)

// scoreDice are the dice that scores are shown as, from a score of 1. A score past either end has the nearest.
type scoreDice []string

func (d scoreDice) of(score int64) string { return d[min(max(score, 1), int64(len(d)))-1] }

// ScoreText writes a score as the game shows it: "14", or "d8".
func (rs *Ruleset) ScoreText(score int64) string {
	if rs.scoreDice == nil {
		return fmt.Sprint(score)
	}
	return rs.scoreDice.of(score)
}

// ScoresText writes scores as the game shows them.
func (rs *Ruleset) ScoresText(scores []int64) string {
	texts := make([]string, len(scores))
	for i, score := range scores {
		texts[i] = rs.ScoreText(score)
	}
	return cmp.Or(strings.Join(texts, ", "), "none")
}

// ParseScore reads a score, as a number or as [Ruleset.ScoreText] writes it.
func (rs *Ruleset) ParseScore(text string) (int64, error) {
	score, err := ParseScore(text)
	if err == nil || rs.scoreDice == nil {
		return score, err
	}
	plain := func(die string) string {
		return strings.TrimPrefix(strings.ToLower(strings.ReplaceAll(die, " ", "")), "1d")
	}
	same := func(die string) bool {
		return strings.TrimPrefix(plain(die), "d") == strings.TrimPrefix(plain(text), "d")
	}
	if i := slices.IndexFunc(rs.scoreDice, same); i >= 0 {
		return int64(i + 1), nil
	}
	return 0, fmt.Errorf("a score is %s, not %.40q", suggest.List(rs.scoreDice, "or"), text)
}

// ParseScores reads scores as [Ruleset.ParseScore] does, between commas, semicolons or spaces.
func (rs *Ruleset) ParseScores(text string) ([]int64, error) { return parseList(text, rs.ParseScore) }
