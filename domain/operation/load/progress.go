package load

import (
	"time"

	"github.com/sluice/sluice/domain/datapath/warm"
)

const (
	// sampleWindow is long enough to smooth the steps in which a status arrives, and short enough to show a stall.
	sampleWindow = 15 * time.Second
	// longestEstimate is the greatest estimate that is worth showing.
	longestEstimate = 100 * time.Hour
)

// Sample is a load's count at one time.
type Sample struct {
	At          time.Time
	Done, Total warm.Count
}

// Meter holds the latest samples. Its zero value is ready.
type Meter struct{ samples []Sample }

// Estimate is what the samples say. Rate and Left are zero while they cannot be told.
type Estimate struct {
	// Fraction is from 0 to 1.
	Fraction float64
	// Rate is in bytes a second.
	Rate int64
	Left time.Duration
}

// Add returns the meter with one more sample. It starts afresh if the count went back, as when a pod is replaced.
func (m Meter) Add(s Sample) Meter {
	kept := m.samples
	if n := len(kept); n > 0 && s.Done.Bytes < kept[n-1].Done.Bytes {
		kept = nil
	}
	for len(kept) > 1 && s.At.Sub(kept[1].At) >= sampleWindow {
		kept = kept[1:]
	}
	return Meter{append(kept[:len(kept):len(kept)], s)}
}

// Estimate goes by bytes, or by files if they are all empty.
func (m Meter) Estimate() (e Estimate) {
	if len(m.samples) == 0 {
		return e
	}
	first, last := m.samples[0], m.samples[len(m.samples)-1]
	done, total := last.Done.Bytes, last.Total.Bytes
	if total == 0 {
		done, total = last.Done.Files, last.Total.Files
	}
	e.Fraction = min(max(float64(done)/float64(max(total, 1)), 0), 1)
	if span := last.At.Sub(first.At); span >= time.Second {
		e.Rate = int64(float64(last.Done.Bytes-first.Done.Bytes) / span.Seconds())
	}
	left := last.Total.Bytes - last.Done.Bytes
	if e.Rate > 0 && left > 0 && left/e.Rate < int64(longestEstimate.Seconds()) {
		e.Left = time.Duration((left-1)/e.Rate+1) * time.Second
	}
	return e
}
