package relay

import "github.com/sluice/sluice/domain/datapath/gateway"

// Window is the part of an open file that was last read from a client with no gateway. The store is asked for the
// file's version after each, so a reader that goes on gets ever larger ones.
type Window struct {
	gateway.Span
}

// Holds reports whether the read needs no other window.
func (w Window) Holds(read gateway.Span) bool { return read.Start >= w.Start && read.End <= w.End }

// Continues reports whether the next window begins with the rest of this one.
func (w Window) Continues(read gateway.Span) bool {
	return read.Start >= w.Start && read.Start <= w.End
}

// Next returns the window for a read of a file of that size, while that many files have one.
func (w Window) Next(read gateway.Span, size int64, files int) Window {
	if w.Continues(read) {
		length := min(max(4*w.Len(), gateway.BlockSize/4), gateway.LargePiece, gateway.MaxAhead/int64(max(files, 1)))
		read.End = max(read.End, min(read.Start+length, size))
	}
	return Window{read}
}

// Confirm takes in what the store says after a read, and reports whether the file was still the same then. Whole is
// true if the client's cache had all of it before the store was asked.
func (n *Node) Confirm(stored gateway.Version, found, compareTimes, whole bool) bool {
	if !found || !n.Agrees(stored, compareTimes) {
		n.Outdated = true
		return false
	}
	n.Version, n.CacheChecked = stored, whole
	return true
}
