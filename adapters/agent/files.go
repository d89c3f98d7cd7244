package agent

import (
	"crypto/md5"
	"encoding/hex"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/sluice/sluice/adapters/linux"
)

// eachFile calls visit with the path, from dir, of each regular file below it.
func eachFile(dir string, visit func(name string) error) error {
	return ignoreMissing(filepath.WalkDir(dir, func(file string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.Type().IsRegular() {
			return err
		}
		return visit(strings.TrimPrefix(file, dir+"/"))
	}))
}

func moveFile(from, to string) error {
	if err := os.MkdirAll(filepath.Dir(to), 0o700); err != nil {
		return err
	}
	return os.Rename(from, to)
}

func writeFile(name string, content []byte) error {
	if err := os.MkdirAll(filepath.Dir(name), 0o700); err != nil {
		return err
	}
	return os.WriteFile(name, content, 0o600)
}

// md5Of returns "" for a file that cannot be read.
func md5Of(name string) string {
	file, err := os.Open(name)
	if err != nil {
		return ""
	}
	defer file.Close()
	sum := md5.New()
	if _, err := io.Copy(sum, file); err != nil {
		return ""
	}
	return hex.EncodeToString(sum.Sum(nil))
}

func holdsFiles(dir string) bool {
	return errors.Is(eachFile(dir, func(string) error { return fs.ErrExist }), fs.ErrExist)
}

// removeTree enters no mount.
func removeTree(root, name string) error {
	disk, err := linux.OpenDiskIn("/", root)
	if err != nil {
		return err
	}
	defer disk.Close()
	return disk.RemoveAll(name)
}

func emptyDir(dir string) error {
	entries, err := os.ReadDir(dir)
	for _, entry := range entries {
		err = errors.Join(err, removeTree(dir, entry.Name()))
	}
	return err
}

func ignoreMissing(err error) error {
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return err
}
