package odds

import (
	"encoding/binary"

	"github.com/statline/statline/internal/budget"
	"github.com/statline/statline/odds/internal/dist"
)

// maxMemoBytes is the memory that may go to results which might be needed again.
const maxMemoBytes = 32 << 20

// memo holds the outcomes of a node that is solved in many cases, by the values that it reads.
type memo struct {
	worthwhile bool // its parent reads more than it does
	generation int32
	outcomes   map[string]*outcome
}

type outcome struct {
	dist  *dist.Dist
	roll  *roll
	usage usage
}

func (s *solver) memoizes(n *node) bool { return n.memo.worthwhile && s.looping && n.slot == nil }

// recall returns what find gives for n in the current case.
func (s *solver) recall(n *node, find func() outcome) *outcome {
	if n.memo.generation != s.generation {
		n.memo.outcomes, n.memo.generation = nil, s.generation
	}
	key := n.appendKey(make([]byte, 0, 32))
	s.m.Spend(float64(40 + 10*len(key)))
	known := n.memo.outcomes[string(key)]
	if known == nil {
		before := s.usage
		s.usage = usage{}
		known = new(find())
		known.usage, s.usage = s.usage, before
		if s.hasRoomFor(known.bytes() + float64(len(key))) {
			if n.memo.outcomes == nil {
				n.memo.outcomes = map[string]*outcome{}
			}
			n.memo.outcomes[string(key)] = known
		}
	}
	s.follow(known.usage)
	return known
}

// appendKey writes what is known of each slot that n reads.
func (n *node) appendKey(key []byte) []byte {
	for _, slot := range n.uses {
		switch v := slot.variable; {
		case !v.fixed:
			key = binary.AppendUvarint(append(key, 'r'), uint64(v.roll.serial))
		case slot.isComputed():
			key = binary.AppendUvarint(append(key, 'c'), uint64(v.serial))
		default:
			num, den := slot.value.Parts()
			key = binary.AppendVarint(binary.AppendVarint(append(key, 'v'), num), den)
		}
	}
	return key
}

func (o *outcome) bytes() float64 {
	if o.roll != nil {
		return float64(budget.ObjectBytes * (1 + 2*len(o.roll.pools)))
	}
	return budget.ObjectBytes + o.dist.Bytes()
}

// hasRoomFor reports whether a result may be kept to the end, and if so charges for it.
func (s *solver) hasRoomFor(bytes float64) bool {
	if s.memoBytes+bytes > maxMemoBytes*s.m.Multiple() {
		return false
	}
	s.memoBytes += bytes
	s.m.Keep(bytes)
	return true
}
