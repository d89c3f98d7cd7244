package gateway

import (
	"strconv"
	"strings"
)

// UnknownSize is the size of a version that was just written, which the store's answer does not give.
const UnknownSize = -1

// Version is one state of an object.
type Version struct {
	// ETag is empty while the version is not known, and on a store that gives none.
	ETag string
	Size int64
	// Modified is the time of the upload, and MTime the one in the object's metadata. Both are in Unix seconds.
	Modified, MTime int64
}

// ParseETag drops what stores and proxies add to an ETag.
func ParseETag(text string) string {
	return strings.Trim(strings.TrimPrefix(strings.TrimSpace(text), "W/"), `"`)
}

// Differs reports whether other is known to be another version.
func (v Version) Differs(other Version) bool {
	switch {
	case v.Size != other.Size && v.Size != UnknownSize && other.Size != UnknownSize:
		return true
	case v.ETag != "" && other.ETag != "":
		return !strings.EqualFold(v.ETag, other.ETag)
	}
	return v.Modified != 0 && other.Modified != 0 && v.Modified != other.Modified
}

// NamesBlocks reports whether enough is known of the version to ask a worker for it.
func (v Version) NamesBlocks() bool { return v.ETag != "" && v.Modified != 0 && v.Size > 0 }

// ShownAt reports whether a client may show the version with that time.
func (v Version) ShownAt(mtime int64) bool { return mtime == v.Modified || mtime == v.MTime }

// Pin holds an open file to one version of its object. If that is not known when the file is opened, the first
// answer of the store sets it.
type Pin struct {
	Version Version
	// Changed is true once the store has shown another version, or none.
	Changed bool
	// Replacing is true while the file's content owes nothing to the stored object.
	Replacing bool
	// Served is true once a reader has had bytes. ShownTime is the time that the client gave them.
	Served    bool
	ShownTime int64
	// Storing keeps the object from being deleted: rclone removes what it has uploaded if its check afterwards fails,
	// and that can be the old object, or another writer's.
	Storing bool
	// Failure is the latest of an upload.
	Failure *Failure
	// Commits counts the versions that the client has made.
	Commits    int
	committing int
}

// Stored reports whether the file's content is that of the stored object, as far as the gateway can tell.
func (p *Pin) Stored() bool { return !p.Replacing && p.committing == 0 }

// IfMatch returns the ETag that a read must have, or "".
func (p *Pin) IfMatch() string {
	if !p.Stored() {
		return ""
	}
	return p.Version.ETag
}

// Saw takes in the store's answer to a request that was sent when Commits had that value, and reports whether the
// client may have it. An answer that overlaps the client's own write says nothing of other writers.
func (p *Pin) Saw(seen Version, found bool, commits int) bool {
	switch {
	case !p.Stored() || commits != p.Commits:
	case !found || p.Version.Differs(seen):
		p.Changed = true
	case p.Version.ETag == "" && p.Version.Modified == 0 && p.Served && p.Commits == 0 && !seen.ShownAt(p.ShownTime):
		p.Changed = true // what was served came from a cache that named no version
	case !p.Changed:
		p.Version = seen
	}
	return !p.Changed
}

// Shrunk reports whether a refused Range header shows that the object is shorter than the client was told.
// It does not if If-Match has vouched for the version, or if the range lies past the end anyway: rclone asks for that
// when a file ends where one of its chunks does.
func (p *Pin) Shrunk(byteRange string) bool {
	first, _, _ := strings.Cut(strings.TrimPrefix(byteRange, "bytes="), "-")
	start, err := strconv.ParseInt(first, 10, 64)
	pastEnd := err == nil && p.Version.Size != UnknownSize && start >= p.Version.Size
	return p.Version.ETag == "" && !pastEnd
}

// Commit notes that the client is sending a new version.
func (p *Pin) Commit() { p.committing++ }

// Committed ends a Commit.
func (p *Pin) Committed(etag string, stored bool) {
	p.committing--
	if stored {
		p.Version, p.Replacing, p.Changed, p.Failure = Version{ETag: etag, Size: UnknownSize}, false, false, nil
		p.Commits++
	}
}

// Refuses reports whether no more of the file may be sent.
func (p *Pin) Refuses() bool { return p.Failure != nil && !p.Failure.Passing }
