package relay

import "time"

const (
	// MaxTransfer bounds a write, a listing and most reads. A message must fit the buffer of the client's socket.
	MaxTransfer = 128 << 10
	// LargeRead bounds the reads of an object instead, because most of what the relay costs is for each request.
	LargeRead = 1 << 20
	// AheadOfGateway bounds the kernel's read-ahead where the gateway has its own. The kernel overshoots each run of
	// reads by up to twice as much.
	AheadOfGateway = 512 << 10
	// Headroom is for what comes before a message's data.
	Headroom = 4096
	// LostAfter is how long a client may leave a large read unanswered while it needs nothing from the store.
	LostAfter = 2 * time.Second
)

// MaxRead returns the largest read that such a client is sent. Only the presets for objects are known to take more
// than they have asked for, and only a gateway can tell a lost answer from a slow store.
func (k Kind) MaxRead(gateway bool) int {
	if k.HasObjects() && gateway {
		return LargeRead
	}
	return MaxTransfer
}

// ReadFitting returns the largest read whose answer fits a socket's buffer. Even the smallest usual buffer takes
// MaxTransfer.
func ReadFitting(buffer int) int {
	size := LargeRead
	for size > MaxTransfer && size+Headroom > buffer {
		size /= 2
	}
	return size
}

// ReadAhead returns how far the kernel should read ahead, or 0 to leave that as it is. Offered and accepted are the
// sizes in the kernel's INIT and in the client's answer: a client that accepts less was told to by its user.
// The result is one read's worth, since rclone starts a new download when more reads reach it out of order.
func ReadAhead(maxRead, offered, accepted int) int {
	if maxRead <= max(offered, MaxTransfer) || accepted < offered {
		return 0
	}
	return maxRead
}
