// Package balance answers two questions about a ruleset exactly, without
// sampling: how fair a creation method is, and which build is best.
//
// [Compare] gives a method's totals, ranks and gaps as whole-number weights.
// Independent scores are added by package odds. An array that is rolled again
// until it meets a condition is followed score by score from the highest,
// keeping only what the condition depends on. A party's figures then follow from
// one player's, as powers of the chance of each total or less.
//
// [Plan] searches every legal build, one attribute at a time. It bounds the
// formula over whatever is still open, drops a branch that cannot reach the
// best so far, and counts a branch whose builds all tie without visiting them.
// [Raises] finds the way from a character to a wanted build by trying it on a copy.
//
// Everything here is safe for concurrent use. Work is charged before it is
// done, and a question past the budget is refused with [odds.ErrTooMuchWork].
package balance
