package linux

import (
	"errors"
	"io"
	"os"
	"strings"
)

// maxDepth bounds a walk, which has a directory open for each level. An object's key has at most 512 parts.
const maxDepth = 600

func tooDeep(name string) bool { return strings.Count(name, "/") >= maxDepth }

// eachEntry reads a few entries at a time, since a pod decides how many there are. It stops at visit's first error.
func eachEntry(dir *os.File, visit func(os.DirEntry) error) error {
	const batch = 64
	for {
		entries, err := dir.ReadDir(batch)
		for _, entry := range entries {
			if err := visit(entry); err != nil {
				return err
			}
		}
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
	}
}
