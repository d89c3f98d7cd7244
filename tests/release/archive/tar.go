// Package archive writes tar files that depend on nothing but their content.
package archive

import (
	"archive/tar"
	"io"
	"maps"
	"slices"
	"time"
)

// Tar writes the files in the order of their names, all with that mode, no owner and no date.
func Tar(to io.Writer, mode int64, files map[string][]byte) error {
	w := tar.NewWriter(to)
	for _, name := range slices.Sorted(maps.Keys(files)) {
		if err := w.WriteHeader(&tar.Header{
			Name: name, Mode: mode, Size: int64(len(files[name])), ModTime: time.Unix(0, 0),
		}); err != nil {
			return err
		}
		if _, err := w.Write(files[name]); err != nil {
			return err
		}
	}
	return w.Close()
}
