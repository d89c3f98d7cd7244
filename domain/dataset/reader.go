package dataset

import "time"

// Reader is an unfinished pod that is assigned to a node and uses the dataset.
type Reader struct {
	Namespace, Name, UID string
	Terminating          bool
	Grace                time.Duration
	// Guest names the volume of another Dataset through which it reads, if any.
	Guest string
	Node  string
	// Mounted is true once it has its volumes.
	Mounted bool
}
