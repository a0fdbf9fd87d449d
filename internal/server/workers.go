package server

import (
	"fmt"
	"net/http"
	"runtime/debug"
	"time"
)

const workerIdleTimeout = time.Second

// onWorkers handles each request away from its connection's goroutine. Rendering
// a page grows a stack many times over, and thousands of idle connections would each keep theirs.
func onWorkers(next http.Handler) http.Handler {
	idle := make(chan func())
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		panicked := make(chan any, 1)
		job := func() {
			defer func() {
				cause := recover()
				if cause != nil && cause != any(http.ErrAbortHandler) {
					cause = fmt.Sprintf("%v\n%s", cause, debug.Stack())
				}
				panicked <- cause
			}()
			next.ServeHTTP(w, r)
		}
		select {
		case idle <- job:
		default:
			go work(job, idle)
		}
		if cause := <-panicked; cause != nil {
			panic(cause) // for the HTTP server to log, and to survive
		}
	})
}

// work stays for more jobs while they come, as growing a new stack for each takes time.
func work(job func(), more <-chan func()) {
	for quiet := time.NewTimer(workerIdleTimeout); ; {
		job()
		quiet.Reset(workerIdleTimeout)
		select {
		case job = <-more:
		case <-quiet.C:
			return
		}
	}
}
