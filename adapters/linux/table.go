// Package linux wraps the kernel's mount interface. Any call that takes a path or a Spot can block for good
// on a FUSE mount, so callers run it under Bounded.
package linux

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/moby/sys/mountinfo"
	"golang.org/x/sys/unix"

	"github.com/sluice/sluice/domain/node/mount"
)

// ownTable is per thread because a thread that entered a container may be the one that /proc/self describes.
const ownTable = "/proc/thread-self/mountinfo"

// Table reads this process's mount table. It touches no mounted file system.
func Table() (mount.Table, error) {
	file, err := os.Open(ownTable)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	return parseTable(file)
}

// shortened cuts paths that would make the line too long for the parser. A pod can make one by moving a mounted
// directory into a deep tree.
func shortened(line string) string {
	const maxField = 16 << 10
	if len(line) <= maxField {
		return line
	}
	fields := strings.Split(line, " ")
	for i, field := range fields {
		if len(field) > maxField && field[0] == '/' {
			fields[i] = field[:strings.LastIndex(field[:maxField], "/")+1]
		}
	}
	return strings.Join(fields, " ")
}

func parseTable(file io.Reader) (mount.Table, error) {
	whole, err := io.ReadAll(file)
	if err != nil {
		return nil, fmt.Errorf("read the mount table: %w", err)
	}
	var text bytes.Buffer
	for line := range strings.Lines(string(whole)) {
		text.WriteString(shortened(line))
	}
	infos, err := mountinfo.GetMountsFromReader(&text, nil)
	if err != nil {
		return nil, fmt.Errorf("read the mount table: %w", err)
	}
	has := func(options, flag string) bool { return slices.Contains(strings.Split(options, ","), flag) }
	table := make(mount.Table, len(infos))
	for i, m := range infos {
		table[i] = mount.Entry{
			ID: m.ID, Parent: m.Parent, Device: mount.Device{Major: m.Major, Minor: m.Minor},
			Root: m.Root, Point: m.Mountpoint, Type: m.FSType, Source: m.Source,
			ReadOnly: has(m.Options, "ro"), FileSystemReadOnly: has(m.VFSOptions, "ro"),
			Restrictions: mount.Restrictions{NoSUID: has(m.Options, "nosuid"), NoDev: has(m.Options, "nodev")},
		}
	}
	return table, nil
}

// WatchTable calls changed once when the watch is in place, and again after every change of the mount table,
// until ctx ends. Changes that come close together may be reported as one.
func WatchTable(ctx context.Context, changed func()) error {
	table, err := unix.Open(ownTable, unix.O_RDONLY|unix.O_CLOEXEC, 0)
	if err != nil {
		return &os.PathError{Op: "open", Path: ownTable, Err: err}
	}
	defer func() { _ = unix.Close(table) }()
	for {
		changed()
		if err := awaitEvent(ctx, unix.POLLPRI, table); err != nil {
			if ctx.Err() != nil {
				return nil
			}
			return fmt.Errorf("watch the mount table: %w", err)
		}
	}
}

// awaitEvent blocks until one of fds has the event, or ctx ends.
func awaitEvent(ctx context.Context, event int16, fds ...int) error {
	var pipe [2]int
	if err := unix.Pipe2(pipe[:], unix.O_CLOEXEC); err != nil {
		return err
	}
	defer func() { _ = unix.Close(pipe[0]) }()
	wake := func() { _ = unix.Close(pipe[1]) }
	stop := context.AfterFunc(ctx, wake)
	defer func() {
		if stop() {
			wake()
		}
	}()
	polled := []unix.PollFd{{Fd: int32(pipe[0]), Events: unix.POLLIN}}
	for _, fd := range fds {
		polled = append(polled, unix.PollFd{Fd: int32(fd), Events: event})
	}
	for {
		if _, err := unix.Poll(polled, -1); !errors.Is(err, unix.EINTR) {
			return errors.Join(err, ctx.Err())
		}
	}
}
