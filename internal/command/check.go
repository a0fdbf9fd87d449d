package command

import (
	"maps"

	"github.com/statline/statline/character"
	"github.com/statline/statline/dice"
	"github.com/statline/statline/rules"
)

// CheckRequest says which check to make, and how. Names are in any letter case.
type CheckRequest struct {
	Check     string            `json:"check"`
	Attribute string            `json:"attribute,omitempty"`
	Target    *int64            `json:"target,omitempty"`
	Bonus     int64             `json:"bonus,omitempty"`
	With      []string          `json:"with,omitempty" doc:"Switches."`
	Args      map[string]string `json:"args,omitempty" doc:"The check's other parameters, by id. The next three are short for some of these."`
	Spend     string            `json:"spend,omitempty" doc:"What a held value goes to. The default is its first use."`
	Skill     string            `json:"skill,omitempty"`
	Weapon    string            `json:"weapon,omitempty" doc:"One of the character's, or damage dice."`
}

// Request returns what the rules take.
func (r CheckRequest) Request() rules.Request {
	args := map[string]string{rules.SpendParam: r.Spend, "skill": r.Skill, "weapon": r.Weapon}
	maps.DeleteFunc(args, func(_, text string) bool { return text == "" })
	maps.Copy(args, r.Args)
	return rules.Request{Check: r.Check, Attribute: r.Attribute, Target: r.Target, Bonus: r.Bonus, With: r.With, Args: args}
}

// CheckRequestOf is the reverse of [CheckRequest.Request].
func CheckRequestOf(r rules.Request) CheckRequest {
	return CheckRequest{Check: r.Check, Attribute: r.Attribute, Target: r.Target, Bonus: r.Bonus, With: r.With, Args: r.Args}
}

// Check makes a check. With an Aim it can change that character too.
type Check struct {
	CheckRequest
	HandRolled
	Aim *character.Aim `json:"-"`
}

// Run implements Command.
func (k Check) Run(c *character.Character, roller *dice.Roller) error {
	_, err := c.CheckAgainst(k.Request(), k.Aim, roller)
	return inField(err)
}

// Reroll pays for a follow-up on the last check.
type Reroll struct {
	FollowUp string            `json:"follow_up,omitempty" doc:"The default is the check's first."`
	Args     map[string]string `json:"args,omitempty" doc:"The follow-up's parameters, by id."`
	HandRolled
	Aim *character.Aim `json:"-"`
}

// Decision returns what the rules take.
func (r Reroll) Decision() rules.Decision { return rules.Decision{FollowUp: r.FollowUp, Args: r.Args} }

// Run implements Command.
func (r Reroll) Run(c *character.Character, roller *dice.Roller) error {
	_, err := c.Decide(r.Decision(), r.Aim, roller)
	return inField(err)
}
