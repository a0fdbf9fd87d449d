package forecast

import "sync/atomic"

// sparseList is a list that every core reads without a lock, while one at a time fills it in.
type sparseList[T any] struct {
	cells atomic.Pointer[[]atomic.Pointer[T]]
}

// get returns nil for what has not been set.
func (l *sparseList[T]) get(i int) *T {
	if cells := l.cells.Load(); cells != nil && i < len(*cells) {
		return (*cells)[i].Load()
	}
	return nil
}

func (l *sparseList[T]) set(i int, value *T) *T {
	if cells := l.cells.Load(); cells == nil || i >= len(*cells) {
		grown := make([]atomic.Pointer[T], i+i/2+4)
		for j := range grown {
			grown[j].Store(l.get(j))
		}
		l.cells.Store(&grown)
	}
	(*l.cells.Load())[i].Store(value)
	return value
}
