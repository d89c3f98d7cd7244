package client

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/sluice/sluice/domain/datapath/cache"
	"github.com/sluice/sluice/domain/fault"
)

// Status is what is true of a mount, whether or not a client serves it just now.
type Status struct {
	// StoreError says what the store refuses.
	StoreError string
	Unstored   Unstored
	Warnings   []Warning
	// Busy is true while calls wait for a transfer that makes progress.
	Busy bool
	// Writing is true while a file is open for writing.
	Writing bool
}

// Unstored is data that has been acknowledged, and that the store does not have yet.
type Unstored struct {
	// Files counts blocks for JuiceFS.
	Files int64 `json:"files,omitempty"`
	Bytes int64 `json:"bytes,omitempty"`
	// Volatile is true if some of it is in the container's own file system or an emptyDir.
	Volatile bool `json:"volatile,omitempty"`
	// EmptyDir is the path of one of the pod's emptyDirs, if all that is volatile lies in those. They end together.
	EmptyDir string `json:"emptyDir,omitempty"`
}

// Any reports whether there is some.
func (u Unstored) Any() bool { return u.Files > 0 }

// Plus adds that of another mount.
func (u Unstored) Plus(other Unstored) Unstored {
	if !other.Any() {
		return u
	}
	sum := Unstored{
		Files: min(u.Files+other.Files, cache.MaxCount), Bytes: min(u.Bytes+other.Bytes, cache.MaxCount),
		Volatile: u.Volatile || other.Volatile,
	}
	if !u.inContainer() && !other.inContainer() {
		sum.EmptyDir = cmp.Or(u.EmptyDir, other.EmptyDir)
	}
	return sum
}

func (u Unstored) inContainer() bool { return u.Volatile && u.EmptyDir == "" }

// Amount spells the size.
func (u Unstored) Amount() string {
	if u.Bytes == 0 {
		return fmt.Sprintf("%d files or blocks", u.Files)
	}
	return cache.Bytes(u.Bytes)
}

// Reasons of warnings.
const (
	ReasonDirect    fault.Reason = "DirectMount"
	ReasonDiskFull  fault.Reason = "CacheDiskFull"
	ReasonSetAside  fault.Reason = "WritesSetAside"
	ReasonAbandoned fault.Reason = "WritesAbandoned"
)

// Warning is something that a user should know of mounts that serve.
type Warning struct {
	Reason  fault.Reason `json:"reason"`
	Message string       `json:"message"`
	// Remedy is empty in the report of an earlier release, whose Message has it.
	Remedy string `json:"remedy,omitempty"`
}

// Fault returns the warning as one.
func (w Warning) Fault() *fault.Fault {
	return &fault.Fault{Kind: fault.KindWaiting, Reason: w.Reason, Message: w.Message, Remedy: w.Remedy}
}

// maxWarnings bounds a report for each reason.
const maxWarnings = 3

// Warn adds the warnings that are new.
func Warn(known []Warning, more ...Warning) []Warning {
	for _, w := range more {
		alike := slices.DeleteFunc(slices.Clone(known), func(old Warning) bool { return old.Reason != w.Reason })
		if len(alike) < maxWarnings && !slices.Contains(alike, w) {
			known = append(slices.Clip(known), w)
		}
	}
	return known
}

// Warnings are those that the plan itself gives cause for.
func (m Mount) Warnings() []Warning {
	if m.Direct == "" {
		return nil
	}
	without := "the gateway, so a replaced object can be read mixed, and new keys need a new client"
	if m.Relay == nil {
		without = "the relay and the gateway, so none of their promises holds"
	}
	return []Warning{
		{
			ReasonDirect, fmt.Sprintf("because of %s, mount %q goes direct, without %s", m.Direct, m.Name, without),
			"remove that if you can",
		},
	}
}

// DiskFull warns of a tier that is not used.
func DiskFull(dir string) Warning {
	return Warning{
		ReasonDiskFull, fmt.Sprintf("the disk of %s is full, so reads are not cached and each goes to the store", dir),
		"make room there, or move the tieredstore",
	}
}

// AboveMaxSize warns of a tier that the node has emptied.
func AboveMaxSize(maxSize int64) Warning {
	return Warning{
		cache.ReasonAboveMaxSize,
		fmt.Sprintf("the tier grew beyond %s, so its pods were replaced and its cached data was removed",
			cache.Bytes(maxSize)),
		"write smaller files, lower the client's cache size, or have the administrator raise the chart's cache.maxSize",
	}
}

// SetAside warns of files that were written and are not going to be uploaded.
func SetAside(dir string) Warning {
	return Warning{ReasonSetAside,
		fmt.Sprintf("files that an earlier client never uploaded are kept in %s, because the bucket has newer "+
			"objects, "+
			"they were never closed, or their mount can no longer write", dir),
		"copy what you need, and delete that directory"}
}

// Abandoned warns of acknowledged data that has gone with its container.
func Abandoned(lost Unstored) Warning {
	return Warning{ReasonAbandoned,
		fmt.Sprintf("up to %s that was written back had not been uploaded when the FUSE container ended, and is lost",
			lost.Amount()),
		"write it again, and keep such data in a tieredstore on the node"}
}

// Dropped warns of a change that could not be stored after its close had returned.
func Dropped(mount, file string) Warning {
	return Warning{
		ReasonAbandoned,
		fmt.Sprintf("a change to %.200q in mount %q could not be stored after the file was closed, and is lost",
			file, mount), "make it again",
	}
}
