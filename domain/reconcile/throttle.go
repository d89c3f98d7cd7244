package reconcile

import "time"

// CreatesPerPass keeps a job on many nodes from holding up the dataset's status, or a repair on another node.
const CreatesPerPass = 100

// Pace is the least time between two passes over a dataset on that many nodes. Each pass looks at all of them and may
// write the status, so changes on a wide dataset are taken in batches.
func Pace(nodes int) time.Duration {
	const narrow = 20
	if nodes < narrow {
		return 0
	}
	return min(time.Duration(nodes)*time.Millisecond, time.Second)
}
