package linux

import (
	"bytes"
	"os"
	"strconv"
)

// MemoryLimit returns that of this container, under either version of cgroups, or 0 if it has none.
func MemoryLimit() int64 {
	for _, name := range []string{"/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes"} {
		text, _ := os.ReadFile(name) // only one of them exists
		if limit, err := strconv.ParseInt(string(bytes.TrimSpace(text)), 10, 64); err == nil {
			return limit
		}
	}
	return 0
}
