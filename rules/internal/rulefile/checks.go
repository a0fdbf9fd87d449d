package rulefile

// Switch is a way to make a check.
type Switch struct {
	Info      `short:"name"`
	Attribute Scalar `key:"attribute" doc:"The attribute that the check uses with this switch, unless another is named."`
}

// Check is something that a character does.
type Check struct {
	Info
	Like             Scalar           `key:"like" doc:"An earlier check that supplies every rule not given here."`
	Attribute        Scalar           `key:"attribute" doc:"any (the player names one), optional, or the id of the one attribute that it uses."`
	DefaultAttribute Scalar           `key:"default_attribute" doc:"With attribute: any, the one used if none is named."`
	Switches         Scalars          `key:"switches" doc:"Names that are 1 if the player turns them on, or else 0."`
	Takes            Named[Field]     `key:"takes" format:"2" doc:"Its other parameters."`
	Defence          Scalar           `key:"defence" format:"2" doc:"A formula for the target number when it is aimed at someone, such as target.ac."`
	PerTurn          Scalar           `key:"per_turn" format:"2" doc:"A formula for how many times a fighter makes it in one turn. The default is once, or while a pool that turn_start restores pays for it."`
	Extra            Scalar           `key:"extra" format:"2" doc:"A condition, such as weapon.extra. If it holds, a fighter makes this attack as well as its best other one in a turn."`
	Requires         []Requirement    `key:"requires" doc:"Conditions for making it."`
	Costs            Named[Scalar]    `key:"costs" doc:"What it spends first. It is refused if there is too little."`
	Trigger          Scalar           `key:"trigger" doc:"true if it only marks a moment for features to follow. Sheets offer it when one does."`
	GM               Scalar           `key:"gm" doc:"true if at a table only the GM can make it."`
	Minor            Scalar           `key:"minor" doc:"true lists it by name only, as a check that is like another with a fixed attribute is."`
	Roll             Scalar           `key:"roll" rule:"true" doc:"The roll. Outcomes call it 'roll'."`
	Rolls            Named[Scalar]    `key:"rolls" whole:"true" doc:"Several rolls, each with a name that later rolls, total and outcomes can use. One that is only dice can be read as a pool."`
	SameDice         Scalar           `key:"same_dice" doc:"true if the rolls are readings of one throw. Each has the same one dice term, and the first is the default total."`
	Total            Scalar           `key:"total" doc:"A formula for the number shown. The default is the sum of the rolls."`
	Words            Scalar           `key:"words" doc:"A table of text that gives the total its words. If the check has no roll, it has the table's."`
	Outcomes         []Named[Outcome] `key:"outcomes" rule:"true" doc:"Pairs of outcome and condition; the first that holds applies. The last condition is 'otherwise'."`
	Succeeds         Scalars          `key:"succeeds" doc:"The outcomes that are successes. Needed unless all are named critical, success or failure."`
	Margin           Scalar           `key:"margin" doc:"A formula; the larger wins an opposed check or goes first. The default is the total."`
	Rank             Scalar           `key:"rank" doc:"A formula for a result's group; a higher group is ahead whatever the margins, except in an opposed check. By default, successes are ahead of failures."`
	DefaultTarget    Scalar           `key:"default_target" doc:"The target if none is given."`
	SheetTarget      Scalar           `key:"sheet_target" doc:"The target that the sheet shows the chance against. The default is default_target, or 10."`
	FollowUps        Named[FollowUp]  `key:"follow_ups" format:"2" doc:"What the player can decide after the roll."`
	OnOutcome        Named[Aftermath] `key:"on_outcome" whole:"true" doc:"Outcomes, each with what follows it. It suits a check that is like another."`
	OnSuccess        Aftermath        `key:"on_success" doc:"What follows a success."`
	OnFailure        Aftermath        `key:"on_failure" doc:"What follows any other outcome."`
	Always           Aftermath        `key:"always" doc:"What follows whatever the outcome."`

	// SameRules is set if it differs from the check that it is like only in its description and its attribute.
	SameRules bool

	Reroll reroll1 `key:"reroll" format:"1"`
	Holds  Scalar  `key:"holds" format:"1"`
	Spends Scalar  `key:"spends" format:"1"`
}

// Outcome is one way for a check to end.
type Outcome struct {
	When Scalar `key:"when" short:"true" doc:"The condition."`
	Aftermath
}

// FollowUp is a decision after the roll.
type FollowUp struct {
	Info
	Takes    Named[Field]  `key:"takes" doc:"Its own parameters, such as the feature that is called on."`
	Requires []Requirement `key:"requires" doc:"Conditions for it, which can name the rolls, total and outcome."`
	Costs    Named[Scalar] `key:"costs" doc:"What it spends."`
	Rerolls  Scalars       `key:"rerolls" doc:"The rolls that are made again, or none. The default is all of them, unless it has a bonus or replaces one."`
	Keeps    Scalars       `key:"keeps" doc:"Faces whose dice are not rolled again."`
	Better   Scalar        `key:"better" doc:"true keeps the earlier result unless the new one is better."`
	Bonus    Scalar        `key:"bonus" doc:"A number or roll that it adds to the bonus."`
	Replaces Named[Scalar] `key:"replaces" doc:"Rolls, or total, each with a formula for what it counts as."`
	Repeats  Scalar        `key:"repeats" doc:"true if it can be used more than once on one check. Otherwise one that takes a feature or text can be used once for each."`
	Aftermath
}

// Aftermath is what follows an outcome.
type Aftermath struct {
	Results Named[Result] `key:"results" doc:"Further rolls to show, such as damage."`
	Consequences
	Also []Step `key:"also" doc:"Further consequences, each with a condition."`
}

// Step is consequences with a condition.
type Step struct {
	When Scalar `key:"when" doc:"The condition."`
	Consequences
}

// Consequences is what happens to both characters.
type Consequences struct {
	Changes
	Target Changes `key:"target" doc:"What happens to the character that it is aimed at."`
	Says   Scalar  `key:"says" doc:"Words to show, or a text field that holds them."`
	Raise  Scalar  `key:"raise" doc:"An attribute that rises by 1, or 'attribute' for the check's."`
	Levels Scalar  `key:"levels" doc:"A formula for levels gained."`
}

// Changes is what happens to one character.
type Changes struct {
	Spend   Named[Scalar]        `key:"spend" doc:"Pools, attributes or features' numbers, each with a formula for what it loses, which can name the results."`
	Restore Named[Scalar]        `key:"restore" doc:"The same, each with a formula for what it gains, or all."`
	Mark    Named[Scalar]        `key:"mark" doc:"restore, for what fills up as it is used, such as stress or a clock."`
	Clear   Named[Scalar]        `key:"clear" doc:"spend, for what fills up as it is used. It also takes all."`
	Set     Named[Scalar]        `key:"set" doc:"The same, each with a formula for what it becomes."`
	Gain    Named[Named[Scalar]] `key:"gain" list:"true" doc:"Features, as kind.name or as a kind, each with its fields and perhaps a name."`
	Lose    Scalars              `key:"lose" doc:"Features, as kind.name, as a parameter, or as a kind for all of it."`
}

// Reaction is what follows when a pool comes to one of its ends.
type Reaction struct {
	Changes
	Also []ReactionStep `key:"also" doc:"Further changes, each with a condition."`
}

// ReactionStep is changes with a condition.
type ReactionStep struct {
	When Scalar `key:"when" doc:"The condition."`
	Changes
}

// Result is a further roll.
type Result struct {
	Name  Scalar `key:"name" doc:"The name shown to players."`
	Roll  Scalar `key:"roll" short:"true" doc:"The roll. One that names features' rolls is made only if one of them is there."`
	When  Scalar `key:"when" doc:"A condition for it to be rolled."`
	Words Scalar `key:"words" doc:"A table of text that gives it its words. The default roll is then the table's."`
}

// TurnOrder is who goes first in a fight.
type TurnOrder struct {
	Check     Scalar `key:"check" short:"true" doc:"The check whose results rank the fighters."`
	Alternate Scalar `key:"alternate" doc:"true if, after the best result, the sides take turns."`
	Health    Scalar `key:"health" doc:"The pool that blows come off. The default is the first that can be overspent or overflows."`
	End       Scalar `key:"end" doc:"The check that each fighter makes as a fight ends."`
	Down      Scalar `key:"down" doc:"A condition under which a fighter is out of the fight, whatever their health."`
	Wounded   Scalar `key:"wounded" doc:"A condition under which a fighter looks wounded, whatever their health."`
	Fallen    Scalar `key:"fallen" doc:"The check that players who are down are asked for as a fight ends."`
	Morale    Scalar `key:"morale" doc:"The check that a side makes after a round in which its leader, or half of it, has fallen. Who fails flees."`
	Leader    Scalar `key:"leader" doc:"A formula that holds for a side's leader."`
}
