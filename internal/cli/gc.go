package cli

import (
	"os"
	"runtime"
	"runtime/debug"
)

// The first collection comes at this share of 4 MB.
const firstGCPercent = 400

// deferGC lets most commands end before the first garbage collection, after which the usual pace returns.
func (a *app) deferGC() {
	if os.Getenv("GOGC") == "" {
		garbage := new(*int) // an object with a pointer is never pooled with others that live on
		a.restoreGC = runtime.AddCleanup(garbage, func(usual int) { debug.SetGCPercent(usual) }, debug.SetGCPercent(firstGCPercent))
	}
}

// setGCPercent sets the pace for good, unless GOGC has.
func (a *app) setGCPercent(percent int) {
	if os.Getenv("GOGC") == "" {
		a.restoreGC.Stop()
		debug.SetGCPercent(percent)
	}
}
