package client

import (
	"maps"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/sluice/sluice/domain/dataset"
)

// OneFile is a source that is a single file. rclone mounts only directories, and the file's may have no listing. So it
// gets the name, and a listing that never expires. Only a recursive refresh goes by that name, and the agent asks for
// one each time that MaxAge has passed.
type OneFile struct {
	Name   string
	MaxAge time.Duration
}

// NamesFile is the one that has the name, among the process's Files.
const NamesFile = "names"

// ForFile returns the process for a source that MayBeFile, and has turned out to be one.
func (p Process) ForFile(inherited []string) (Process, OneFile) {
	dir, name := path.Split(strings.TrimPrefix(p.Remote(), remoteName+":"))
	file := OneFile{name, rcloneDuration(p.Variable(inherited, "RCLONE_DIR_CACHE_TIME"), defaultListingAge)}
	p.Args, p.Files = slices.Clone(p.Args), maps.Clone(p.Files)
	p.setRemote(remoteName + ":" + dir)
	p.Files[NamesFile] = []byte(name + "\n")
	p.Env = dataset.Overlay(p.Env, map[string]string{
		"RCLONE_FILES_FROM_RAW": FilesDir + "/" + NamesFile, "RCLONE_NO_TRAVERSE": "true",
		"RCLONE_DIR_CACHE_TIME": neverExpires.String(),
	})
	return p, file
}
