package alluxio

import (
	"bytes"
	"compress/gzip"
	"errors"
	"math/rand/v2"
	"os"
	"path/filepath"

	"google.golang.org/protobuf/encoding/protowire"
)

// WriteSeed writes a backup that has nothing but the root directory, and the number from which a new journal counts its
// files. Each block's ID is made from that number, so one that is chosen at random keeps the blocks of two masters
// apart.
func WriteSeed(file string) error {
	const nextContainer, directory = 3, 9 // fields of a journal entry
	const id, parent, persistence, mode, ttl = 1, 2, 4, 10, 13
	first := 1<<32 + rand.Int64N(1<<39-1<<33) // an ID has 39 bits for it
	// The master would number the root from there too, and then look for it under 0.
	root := message{}.number(id, 0).number(parent, -1).text(persistence, "PERSISTED").number(mode, 0o755).
		number(ttl, -1)
	var backup bytes.Buffer
	zipped := gzip.NewWriter(&backup)
	for _, entry := range []message{
		message{}.bytes(nextContainer, message{}.number(1, first)),
		message{}.bytes(directory, root),
	} {
		_, _ = zipped.Write(protowire.AppendBytes(nil, entry)) // a buffer takes all
	}
	return errors.Join(zipped.Close(), os.MkdirAll(filepath.Join(filepath.Dir(file), "journal"), 0o755),
		os.WriteFile(file, backup.Bytes(), 0o644))
}
