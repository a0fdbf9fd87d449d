package export

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/statline/statline/internal/sheet"
	"github.com/statline/statline/rules"
)

func attributesFor(rs *rules.Ruleset, check *rules.Check) (ids []string) {
	if check.AttributeUse != rules.AnyAttribute {
		ids = append(ids, "")
	}
	if check.AttributeUse >= rules.AnyAttribute {
		for _, a := range rs.Attributes {
			ids = append(ids, a.ID)
		}
	}
	return ids
}

// checkRolls makes a check with each attribute that it can use.
func (t *tabletop) checkRolls(check *rules.Check) (rolls []roll) {
	for _, attribute := range attributesFor(t.character.Ruleset(), check) {
		request := rules.Request{Check: check.ID, Attribute: attribute}
		plain := t.withArgs(check, request, check.Params)
		rolls = append(rolls, plain...)
		if check.IsUse() {
			continue // it has its switches under its other name
		}
		for _, with := range check.Switches {
			if with.Attribute != "" {
				continue // another roll in the list is the same
			}
			request.With = []string{with.ID}
			if changed := t.withArgs(check, request, check.Params); len(changed) > len(plain) || !slices.EqualFunc(changed, plain[:len(changed)], sameRoll) {
				rolls = append(rolls, changed...)
			}
		}
	}
	return rolls
}

func sameRoll(a, b roll) bool {
	return a.err == nil && b.err == nil && a.formula == b.formula && slices.Equal(a.bands, b.bands)
}

// withArgs makes a check in each way that some of its parameters allow, if its roll depends on them.
func (t *tabletop) withArgs(check *rules.Check, request rules.Request, params []*rules.Field) (rolls []roll) {
	t.ways++
	if t.ways > maxWays || t.ctx.Err() != nil {
		t.warnf("%s: the checks can be made in more than %d ways, and the rest are left out", t.character.Name(), maxWays)
		return nil
	}
	attempt, err := t.numbers.Prepare(request, rules.Gear{Undecided: true})
	if err != nil {
		return []roll{failedRoll(check.Name, err)}
	}
	for i, param := range params {
		if param.Type == rules.CharacterField || param.Type == rules.UseField || !attempt.Reads(param) {
			continue
		}
		needed := t.needs(request, param)
		args := t.argsFor(attempt, param, needed)
		if needed && args == nil {
			return []roll{failedRoll(check.Name, fmt.Errorf("its roll depends on the %s, and the sheet has none", strings.ToLower(param.Name)))}
		}
		if args == nil {
			continue
		}
		if !needed {
			args = slices.Insert(args, 0, "")
		}
		given := request.Args
		t.ways-- // only the calls below count
		for _, arg := range args {
			request.Args = map[string]string{param.ID: arg}
			maps.Copy(request.Args, given)
			rolls = append(rolls, t.withArgs(check, request, params[i+1:])...)
		}
		return rolls
	}
	r := t.checkRoll(attempt, request)
	if len(r.bands) == 1 && !r.total.HasDice() {
		return nil // it is settled without a roll, as a monster's place in the turn order is
	}
	return []roll{r}
}

// needs reports whether a check cannot be rolled unless a parameter is given.
func (t *tabletop) needs(request rules.Request, param *rules.Field) bool {
	if param.Kind == nil || param.Required || !sheet.HasDice(param.Kind) {
		return param.Required && param.Default == ""
	}
	_, err := t.numbers.Prepare(request, rules.Gear{}) // it may need the feature's dice
	missing, ok := errors.AsType[*rules.FieldError](err)
	return ok && missing.Field == param.ID
}

// argsFor lists what a parameter can be given, other than its default.
func (t *tabletop) argsFor(attempt *rules.Attempt, param *rules.Field, needed bool) (args []string) {
	check, request := attempt.Check, attempt.Request
	if !needed && (check.IsUse() || (request.With != nil && check.AttributeUse >= rules.AnyAttribute && request.Attribute != "")) {
		return nil // there would be hundreds
	}
	for _, selection := range param.Selections {
		if selection.ID != param.Default {
			args = append(args, selection.ID)
		}
	}
	if param.Type == rules.FlagField {
		args = append(args, fmt.Sprint(param.Default != "true"))
	}
	if param.Type == rules.FeatureField {
		for _, h := range t.features(param.Kind) {
			if own := h.Attribute(); needed || own == "" || request.Attribute == "" || own == request.Attribute {
				args = append(args, h.Name)
			}
		}
	}
	return args
}
