package gateway

import "slices"

const (
	// BlockSize is the unit in which workers cache an object, and the least that is read ahead.
	BlockSize = 1 << 20
	// LargePiece is the most that one request asks for. Fewer requests cost less, but each stream is slow.
	LargePiece = 4 * BlockSize
	// MaxAhead bounds the read-ahead of one file, and what an agent holds for all.
	MaxAhead = 64 * BlockSize
	// reorder is how far from a run's end a read may lie, since the kernel sends several at a time.
	reorder = 4 * BlockSize
	maxRuns = 16
)

// Span is a range of bytes, without End.
type Span struct{ Start, End int64 }

// Len counts its bytes.
func (s Span) Len() int64 { return s.End - s.Start }

// Overlaps reports whether the two have a byte in common.
func (s Span) Overlaps(other Span) bool { return s.Start < other.End && other.Start < s.End }

// AheadBudget returns how much an agent may hold for all files, in a container with that memory limit. 0 is none.
func AheadBudget(memoryLimit int64) int64 {
	if memoryLimit <= 0 {
		return MaxAhead
	}
	return min(max(memoryLimit/8, LargePiece), MaxAhead)
}

// run is reads that follow each other.
type run struct {
	Span
	read int64
	// whole is true if the file's first read began it, at the first byte. Columnar formats begin at the last.
	whole bool
}

// dense counts against a run what it has skipped, so that a reader of every other column gets no read-ahead.
func (r run) dense() int64 { return r.read - 4*(r.Len()-r.read) }

// ahead leaves a short run to the kernel's own read-ahead.
func (r run) ahead() int64 {
	if r.whole {
		return min(max(4*r.dense(), BlockSize), MaxAhead)
	}
	return min(max((r.dense()-LargePiece)/3, 0), MaxAhead)
}

// Runs follows the reads of one open file, which may be at several places at once.
type Runs struct {
	// runs has the latest first.
	runs []run
}

// Read notes a read, and returns how much to fetch beyond it. A reader that stops leaves at most a third as much unused
// as it has read, unless it seemed to want the whole file.
func (r *Runs) Read(s Span) (ahead int64) {
	next := run{Span: s, read: s.Len(), whole: len(r.runs) == 0 && s.Start < BlockSize/4}
	near := func(old run) bool { return s.Start >= old.End-reorder && s.Start <= old.End+reorder }
	if i := slices.IndexFunc(r.runs, near); i >= 0 {
		old := r.runs[i]
		old.Span = Span{min(old.Start, s.Start), max(old.End, s.End)}
		old.read = min(old.read+s.Len(), old.Len())
		if old.dense() > 0 || old.Len()-old.read <= BlockSize {
			next = old
		}
		r.runs = slices.Delete(r.runs, i, i+1)
	}
	r.runs = slices.Insert(r.runs[:min(len(r.runs), maxRuns-1)], 0, next)
	if s.End < next.End { // the read that has overtaken this one has seen to it
		return 0
	}
	return next.ahead()
}

// Wanted returns how far the reads that have come so far make it worth going on from an offset. It is the offset itself
// if they do not.
func (r *Runs) Wanted(offset int64) (end int64) {
	end = offset
	for _, run := range r.runs {
		if run.Len() > 0 && offset >= run.Start-BlockSize {
			end = max(end, run.End+run.ahead())
		}
	}
	return end
}

// Restart follows the loss of what was read ahead. Slow readers would otherwise go on evicting each other's.
func (r *Runs) Restart() {
	for i, old := range r.runs {
		r.runs[i] = run{Span: Span{old.End, old.End}}
	}
}

// Pieces returns the requests for a read of an object of that size and for what lies ahead, without what is held.
// With blocks, each is one whole block. Held must be sorted.
func Pieces(read Span, ahead, size int64, held []Span, blocks bool) (pieces []Span) {
	unit := int64(BlockSize)
	if !blocks && (ahead >= 4*LargePiece || ahead < BlockSize) {
		unit = LargePiece
	}
	if blocks {
		read = Span{read.Start / unit * unit, (read.End + unit - 1) / unit * unit}
	}
	end := read.End
	if ahead >= BlockSize && end+ahead >= size {
		end = size
	} else if ahead >= BlockSize {
		end = max(end, (end+ahead)/unit*unit)
	}
	end, at := min(end, size), read.Start
	for _, next := range append(slices.Clip(held), Span{end, end}) {
		for stop := min(next.Start, end); at < stop; at = pieces[len(pieces)-1].End {
			pieces = append(pieces, Span{at, min(at/unit*unit+unit, stop)})
		}
		at = max(at, next.End)
	}
	return pieces
}
