package harness

import "time"

// ListingAge is how long a test's rclone server remembers a directory. At zero, rclone spins and can deadlock on a
// write.
const ListingAge = time.Millisecond
