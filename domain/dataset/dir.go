package dataset

import (
	"path"
	"strings"
	"unicode"
)

// MountRoot is the mount root: the host directory that holds everything Sluice mounts on a node.
type MountRoot string

// Dir is one dataset's directory below the mount root.
type Dir struct {
	MountRoot MountRoot `json:"layout"`
	Engine    string    `json:"engine"`
	Dataset   Key       `json:"dataset"`
}

// Dir returns the dataset's directory for an engine, such as "thin".
func (l MountRoot) Dir(engine string, key Key) Dir { return Dir{l, engine, key} }

// DirOf returns the directory whose MountPoint is exactly root. No other path is a dataset.
func (l MountRoot) DirOf(root string) (Dir, bool) {
	rel, _ := Rel(string(l), root)
	parts := strings.Split(rel, "/")
	if len(parts) != 5 {
		return Dir{}, false
	}
	dir := l.Dir(parts[1], Key{Namespace: parts[2], Name: parts[3]})
	return dir, IsDNSLabel(dir.Engine) && !Within(l.Binaries(), root) && dir.Dataset.Valid() && dir.MountPoint() == root
}

// RootOf returns the dataset's mount point that p is at or below, whatever the mount root, or "".
func RootOf(p string) string {
	parts := strings.Split(p, "/")
	for i := 3; i < len(parts); i++ {
		if parts[i] == parts[i-3]+fuseSuffix {
			return strings.Join(parts[:i+1], "/")
		}
	}
	return ""
}

// Binaries is where the node plugin installs the sluice binary, in one directory for each version.
func (l MountRoot) Binaries() string { return path.Join(string(l), "bin") }

// The names below Binaries: <version>/BinaryName, and a link named CurrentVersion to the node plugin's own version.
const (
	BinaryName     = "sluice"
	CurrentVersion = "current"
)

// BinaryDir is where a container finds the sluice binary, or all of its versions.
const BinaryDir = "/.sluice"

// WorkDir is where an agent starts its clients, and PrivateDir the part of it that is in memory.
const WorkDir, PrivateDir = "/var/lib/sluice-agent", "private"

// Views holds the mounts that symlinked volumes point to.
func (l MountRoot) Views() string { return path.Join(string(l), ".views") }

// Path is the host path that the FUSE container shares.
func (h Dir) Path() string {
	return path.Join(string(h.MountRoot), h.Engine, h.Dataset.Namespace, h.Dataset.Name)
}

// MountPoint is where the client mounts the dataset.
func (h Dir) MountPoint() string { return path.Join(h.Path(), h.Engine+fuseSuffix) }

// StateDir is the directory through which the FUSE container and the node plugin talk.
func (h Dir) StateDir() string { return StateDirBeside(h.MountPoint()) }

// StateDirBeside returns the Notes directory of the dataset that is mounted at root.
func StateDirBeside(root string) string { return path.Join(path.Dir(root), ".sluice") }

// The files in a Notes directory.
const (
	// ReportFile is the agent's client.Report.
	ReportFile = "report.json"
	// OrdersFile holds the node plugin's list of warm.Orders.
	OrdersFile = "orders.json"
	// ExitFile is the node plugin's ExitSignal.
	ExitFile = "exit.json"
	// SocketFile is where the node plugin keeps the agent's FUSE connections.
	SocketFile = "node.sock"
	// MountSocketFile is where the node plugin mounts for an agent that has no privileges. It is in that pod's volume.
	MountSocketFile = "mount.sock"
)

// ContainerName is the name of the dataset's FUSE container, and the role label of its pod.
func (h Dir) ContainerName() string { return h.Engine + fuseSuffix }

// ContainerOf is the same for the pods of any role.
func (h Dir) ContainerOf(role Role) string {
	if role == Client {
		return h.ContainerName()
	}
	return h.Engine + "-" + role.String()
}

const fuseSuffix = "-fuse"

// BreaksMountTable reports whether a line of the mount table must not hold the character. The kernel escapes only some
// spaces, and kubelet refuses the whole table if one line has a field too many.
func BreaksMountTable(r rune) bool { return r != ' ' && unicode.IsSpace(r) }
