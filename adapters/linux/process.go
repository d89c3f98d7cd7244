package linux

import (
	"bytes"
	"context"
	"errors"
	"io"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/sys/unix"

	"github.com/sluice/sluice/domain/node/mount"
)

// Process is a handle on one process of a pod. Everything goes through its /proc directory, which turns useless
// when the process ends, so a reused PID is never mistaken for it.
type Process struct {
	PodUID string
	pid    int
	dir    int
}

// podInCgroup matches both cgroup drivers; systemd's writes the UID with underscores.
var podInCgroup = regexp.MustCompile(`pod([0-9a-f]{8}(?:[-_][0-9a-f]{4}){3}[-_][0-9a-f]{12})`)

// PodProcesses returns the processes of the pods, of those that this PID namespace shows. Close each.
func PodProcesses(podUIDs []string) ([]Process, error) {
	entries, err := os.ReadDir("/proc")
	if err != nil {
		return nil, err
	}
	var found []Process
	for _, entry := range entries {
		p := Process{}
		if p.pid, err = strconv.Atoi(entry.Name()); err != nil {
			continue
		}
		if p.dir, err = unix.Open("/proc/"+entry.Name(), unix.O_RDONLY|unix.O_DIRECTORY|unix.O_CLOEXEC, 0); err != nil {
			continue
		}
		// The last match is the innermost pod, on a node that is itself in one.
		if matches := podInCgroup.FindAllSubmatch(p.read("cgroup"), -1); matches != nil {
			p.PodUID = strings.ReplaceAll(string(matches[len(matches)-1][1]), "_", "-")
		}
		// The runtime's helper still has the host's mounts.
		if p.PodUID == "" || !slices.Contains(podUIDs, p.PodUID) || bytes.HasPrefix(p.read("comm"), []byte("runc:")) {
			p.Close()
			continue
		}
		found = append(found, p)
	}
	return found, nil
}

// Close releases the handle.
func (p Process) Close() { _ = unix.Close(p.dir) }

func (p Process) open(name string) (*os.File, error) {
	fd, err := unix.Openat(p.dir, name, unix.O_RDONLY|unix.O_CLOEXEC, 0)
	if err != nil {
		return nil, &os.PathError{Op: "open", Path: "/proc/" + strconv.Itoa(p.pid) + "/" + name, Err: err}
	}
	return os.NewFile(uintptr(fd), name), nil
}

// read returns nothing for a process that has ended.
func (p Process) read(name string) []byte {
	file, err := p.open(name)
	if err != nil {
		return nil
	}
	defer func() { _ = file.Close() }()
	content, _ := io.ReadAll(file)
	return content
}

func (p Process) link(name string) string {
	var buffer [256]byte
	n, err := unix.Readlinkat(p.dir, name, buffer[:])
	if err != nil {
		return ""
	}
	return string(buffer[:n])
}

// MountNamespace names the process's mount namespace. It is "" for one that has ended, and for one in a user
// namespace of its own, where it could undo the flags of a mount that we gave it.
func (p Process) MountNamespace() string {
	if own, _ := os.Readlink("/proc/self/ns/user"); p.link("ns/user") != own {
		return ""
	}
	return p.link("ns/mnt")
}

// Table reads the process's mount table.
func (p Process) Table() (mount.Table, error) {
	file, err := p.open("mountinfo")
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	return parseTable(file)
}

// ServesFUSE reports whether the process has the FUSE device open.
func (p Process) ServesFUSE() bool {
	fds, err := p.open("fd")
	if err != nil {
		return false
	}
	defer func() { _ = fds.Close() }()
	return errors.Is(eachEntry(fds, func(fd os.DirEntry) error {
		if p.link("fd/"+fd.Name()) == "/dev/fuse" {
			return os.ErrExist
		}
		return nil
	}), os.ErrExist)
}

// Stopped reports whether a signal has stopped the process. One that a debugger holds does not count.
func (p Process) Stopped() bool {
	stat := p.read("stat")
	return bytes.HasPrefix(stat[bytes.LastIndexByte(stat, ')')+1:], []byte(" T"))
}

// Calls counts the process's read and write system calls so far.
func (p Process) Calls() uint64 { return countCalls(p.read("io")) }

// CallsOf is Calls for a child of this process.
func CallsOf(pid int) uint64 {
	text, _ := os.ReadFile("/proc/" + strconv.Itoa(pid) + "/io") // one that has ended makes none
	return countCalls(text)
}

func countCalls(counters []byte) (total uint64) {
	for line := range strings.Lines(string(counters)) {
		if name, value, _ := strings.Cut(line, ":"); name == "syscr" || name == "syscw" {
			count, _ := strconv.ParseUint(strings.TrimSpace(value), 10, 64)
			total += count
		}
	}
	return total
}

// Kill sends SIGKILL, if the process still exists.
func (p Process) Kill() { _ = unix.PidfdSendSignal(p.dir, unix.SIGKILL, nil, 0) }

// WatchExits calls exited whenever one of the processes has ended, until ctx ends.
func WatchExits(ctx context.Context, processes []Process, exited func()) error {
	var fds []int
	for _, p := range processes {
		fd, err := unix.PidfdOpen(p.pid, 0)
		switch {
		case err == nil && p.read("stat") != nil: // so the PID was still this process's
			fds = append(fds, fd)
		case err == nil:
			_ = unix.Close(fd)
		case !errors.Is(err, unix.ESRCH):
			closeAll(fds)
			return os.NewSyscallError("pidfd_open", err)
		}
	}
	go func() {
		for len(fds) > 0 && awaitEvent(ctx, unix.POLLIN, fds...) == nil {
			fds = slices.DeleteFunc(fds, func(fd int) bool {
				ended, _ := unix.Poll([]unix.PollFd{{Fd: int32(fd), Events: unix.POLLIN}}, 0)
				return ended > 0 && unix.Close(fd) == nil
			})
			exited()
		}
		closeAll(fds)
	}()
	return nil
}

func closeAll(fds []int) {
	for _, fd := range fds {
		_ = unix.Close(fd)
	}
}

// OpenFilesOf returns the paths of a process's open files, each once. One that is gone has none.
func OpenFilesOf(pid int) (files []string) {
	dir := "/proc/" + strconv.Itoa(pid) + "/fd/"
	descriptors, _ := os.ReadDir(dir)
	for _, fd := range descriptors {
		if file, err := os.Readlink(dir + fd.Name()); err == nil && !slices.Contains(files, file) {
			files = append(files, file)
		}
	}
	return files
}
