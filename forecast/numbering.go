package forecast

// numbering gives each key the next number from 0.
type numbering[K comparable] map[K]int

func (n numbering[K]) of(key K) int {
	if _, known := n[key]; !known {
		n[key] = len(n)
	}
	return n[key]
}
