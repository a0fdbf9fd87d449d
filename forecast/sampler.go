package forecast

import "math"

// sampler draws values by their chances. A larger random number gives a later value, so fights on the same dice stay alike.
type sampler[T any] struct {
	buckets []bucket[T]
	first   [256]uint16 // by the top byte of a random number, the first bucket that it can fall in
}

// bucket is the random numbers that give one value: those above the last bucket's, up to its own upTo.
type bucket[T any] struct {
	upTo  uint64
	value T
}

func newSampler[T any](cases []weighted[T]) *sampler[T] {
	s, sum := &sampler[T]{}, 0.0
	for _, c := range cases {
		sum += c.chance
		s.buckets = append(s.buckets, bucket[T]{uint64(min(sum, math.Nextafter(1, 0)) * (1 << 64)), c.value})
	}
	s.buckets[len(cases)-1].upTo = math.MaxUint64
	i := 0
	for top := range s.first {
		for s.buckets[i].upTo < uint64(top)<<56 {
			i++
		}
		s.first[top] = uint16(i)
	}
	return s
}

func (s *sampler[T]) draw(random uint64) *T {
	i := s.first[random>>56]
	for random > s.buckets[i].upTo {
		i++
	}
	return &s.buckets[i].value
}
