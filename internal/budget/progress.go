package budget

// progress turns charges into a share of the work done.
type progress struct {
	report func(done float64)
	step   float64 // the long charges for the current step
	begun  bool    // that step has started
	loops  int     // how many are open; the outermost reports for all within it
}

func (p *progress) addToStep(work float64) {
	if work < LongStep {
		return
	}
	if p.begun {
		p.step, p.begun = 0, false
	}
	p.step += work
}

// Report is called inside a step that was charged ahead, of which done parts in all are finished.
func (m *Meter) Report(done, all int) {
	m.Poll()
	m.begun = true
	if m.loops == 0 && m.step > 0 {
		m.show(1 - m.step/m.spent*float64(all-done)/float64(all))
	}
}

// ReportOften is Report for a loop whose iterations are very short.
func (m *Meter) ReportOften(done, all int) {
	if done&0xfff == 0xfff {
		m.Report(done, all)
	}
}

// Loop reports the progress of iterations that are each charged as they come.
type Loop struct {
	meter            *Meter
	outer            int
	done, iterations int
}

// Loop opens a loop of so many iterations.
func (m *Meter) Loop(iterations int) Loop {
	m.loops++
	return Loop{meter: m, outer: m.loops - 1, iterations: iterations}
}

// Advance records that one more iteration is finished. It closes any loop within it that was abandoned.
func (l *Loop) Advance() {
	l.done++
	l.meter.loops = l.outer + 1
	if l.outer == 0 {
		l.meter.Poll()
		l.meter.show(float64(l.done) / float64(l.iterations))
	}
}

// Close ends the loop.
func (l *Loop) Close() { l.meter.loops = l.outer }

func (m *Meter) show(done float64) {
	if m.report != nil && m.spent >= LongStep {
		m.report(done)
	}
}
