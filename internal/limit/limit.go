// Package limit keeps one client's requests from crowding out everyone else's.
package limit

import (
	"context"
	"errors"
	"runtime"
	"sync"
	"time"

	"golang.org/x/time/rate"
)

// Rate allows each key so many events a second, after a burst.
type Rate[K comparable] struct {
	perSecond rate.Limit
	burst     int

	mu      sync.Mutex
	buckets map[K]*rate.Limiter
	sweepAt int
}

// NewRate returns a Rate.
func NewRate[K comparable](perSecond float64, burst int) *Rate[K] {
	return &Rate[K]{perSecond: rate.Limit(perSecond), burst: burst, buckets: map[K]*rate.Limiter{}}
}

// Allow counts one event for key, if it has any left.
func (r *Rate[K]) Allow(key K) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	bucket := r.buckets[key]
	if bucket == nil {
		r.sweep()
		bucket = rate.NewLimiter(r.perSecond, r.burst)
		r.buckets[key] = bucket
	}
	return bucket.Allow()
}

// sweep forgets full buckets, which are as good as new, each time the map has doubled.
func (r *Rate[K]) sweep() {
	if len(r.buckets) < r.sweepAt {
		return
	}
	for key, bucket := range r.buckets {
		if bucket.Tokens() >= float64(r.burst) {
			delete(r.buckets, key)
		}
	}
	r.sweepAt = 2*len(r.buckets) + 1024
}

// HeavyBudget is the share of the standard odds budget that one request to the server gets.
const HeavyBudget = 0.25

const (
	maxWait = 5 * time.Second
	maxWork = 10 * time.Second
)

// ErrBusy is returned for heavy work that waited too long to start, or took too long.
var ErrBusy = errors.New("the server is busy with heavy work, or this would take it too long; try again, or use the command line")

// Gate lets heavy work use all cores but one, which is kept for play.
type Gate chan struct{}

// NewGate returns a Gate.
func NewGate() Gate { return make(Gate, max(1, runtime.GOMAXPROCS(0)-1)) }

// Run waits for a place at the gate, and then calls work with a deadline.
func Run[T any](ctx context.Context, gate Gate, work func(context.Context) (T, error)) (result T, err error) {
	select {
	case gate <- struct{}{}:
		defer func() { <-gate }()
	case <-time.After(maxWait):
		return result, ErrBusy
	case <-ctx.Done():
		return result, ctx.Err()
	}
	ctx, cancel := context.WithTimeout(ctx, maxWork)
	defer cancel()
	result, err = work(ctx)
	if errors.Is(err, context.DeadlineExceeded) {
		err = ErrBusy
	}
	return result, err
}
