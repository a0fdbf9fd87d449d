package dice

import "slices"

// Op is an operator.
type Op uint8

// The operators.
const (
	Equal Op = iota
	NotEqual
	Less
	LessOrEqual
	Greater
	GreaterOrEqual
	Add
	Subtract
	Multiply
	Divide
	Modulo
	And
	Or
	Negate
	Not
	Remainder // has the sign of its left side, where Modulo has that of its right; written rem(x, y)
)

// How tightly each form binds.
const (
	precOr = iota + 1
	precAnd
	precNot
	precComparison
	precSum
	precProduct
	precNegate
	precTerm
)

var operators = [...]struct {
	symbol, words string
	prec          int
}{
	Equal:          {"=", "equals", precComparison},
	NotEqual:       {"!=", "is not", precComparison},
	Less:           {"<", "is below", precComparison},
	LessOrEqual:    {"<=", "is at most", precComparison},
	Greater:        {">", "is above", precComparison},
	GreaterOrEqual: {">=", "is at least", precComparison},
	Add:            {"+", "plus", precSum},
	Subtract:       {"-", "minus", precSum},
	Multiply:       {"*", "times", precProduct},
	Divide:         {"/", "divided by", precProduct},
	Modulo:         {"%", "modulo", precProduct},
	And:            {"and", "and", precAnd},
	Or:             {"or", "or", precOr},
	Negate:         {"-", "minus", precNegate},
	Not:            {"not", "not", precNot},
	Remainder:      {"rem", "", precTerm},
}

func (op Op) String() string { return operators[op].symbol }

// Compares reports whether op is one of the six comparisons.
func (op Op) Compares() bool { return op <= GreaterOrEqual }

// negated returns the comparison that holds when op does not.
func (op Op) negated() Op {
	return [...]Op{Equal: NotEqual, NotEqual: Equal, Less: GreaterOrEqual, LessOrEqual: Greater, Greater: LessOrEqual, GreaterOrEqual: Less}[op]
}

func (op Op) strict() bool { return op == Less || op == Greater }

// Holds reports whether the comparison x op y is true.
func (op Op) Holds(x, y Number) bool {
	switch op {
	case Equal:
		return x == y
	case NotEqual:
		return x != y
	case Less:
		return x.Cmp(y) < 0
	case LessOrEqual:
		return x.Cmp(y) <= 0
	case Greater:
		return x.Cmp(y) > 0
	default:
		return x.Cmp(y) >= 0
	}
}

// Apply returns x op y. Negate and Not ignore y.
func (op Op) Apply(x, y Number) (Number, error) {
	switch op {
	case Add:
		return x.Add(y)
	case Subtract:
		return x.Sub(y)
	case Multiply:
		return x.Mul(y)
	case Divide:
		return x.Div(y)
	case Modulo:
		return x.Mod(y)
	case Remainder:
		rest, err := x.Abs().Mod(y.Abs())
		if x.Sign() < 0 {
			rest = rest.Neg()
		}
		return rest, err
	case And:
		return truth(!x.IsZero() && !y.IsZero()), nil
	case Or:
		return truth(!x.IsZero() || !y.IsZero()), nil
	case Negate:
		return x.Neg(), nil
	case Not:
		return truth(x.IsZero()), nil
	default:
		return truth(op.Holds(x, y)), nil
	}
}

var functionNames = []string{"floor", "ceil", "round", "trunc", "abs", "rem", "min", "max", "if"}

// Apply returns the function's value for args.
func (c *Call) Apply(args []Number) (Number, error) {
	if c.Table != nil {
		return c.Table(args[0])
	}
	switch c.Func {
	case "floor":
		return args[0].Floor(), nil
	case "ceil":
		return args[0].Ceil(), nil
	case "round":
		return args[0].Round(), nil
	case "trunc":
		return args[0].trunc(), nil
	case "abs":
		return args[0].Abs(), nil
	case "min":
		return slices.MinFunc(args, Number.Cmp), nil
	default:
		return slices.MaxFunc(args, Number.Cmp), nil
	}
}
