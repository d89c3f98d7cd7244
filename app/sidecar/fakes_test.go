package sidecar_test

import (
	"context"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/sluice/sluice/domain/datapath/client"
	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/node/mount"
	"github.com/sluice/sluice/ports"
)

const root = "/mnt/thin/lab/photos/thin-fuse"

// container is the mount table of a sidecar, behind each of the keeper's ports.
type container struct {
	ports.AgentRoot
	ports.AgentReports
	table  mount.Table
	lastID int
	// did lists what the pod's other containers can notice.
	did      []string
	prepared []string
	reports  []client.Report
	// failing holds the error of a method, by its name.
	failing map[string]error
}

func newContainer() *container {
	c := &container{failing: map[string]error{}}
	c.mount(mount.Entry{Point: "/", Root: "/", Type: "overlay", Device: mount.Device{Minor: 1}})
	c.mount(mount.Entry{
		Point: root, Root: "/", Type: "tmpfs", Source: "base", Device: mount.Device{Minor: 2}, ReadOnly: true,
	})
	return c
}

func (c *container) mount(e mount.Entry) {
	c.lastID++
	e.ID, e.Parent = c.lastID, c.table.Visible().Subtree(e.Point).Top.ID
	c.table = append(c.table, e)
}

func (c *container) unmount(point string) {
	c.table = slices.DeleteFunc(c.table, func(e mount.Entry) bool { return e.Point == point && e.IsFUSE() })
}

// shows names the client that a path leads to, and says whether it may be written.
func (c *container) shows(p string) string {
	top := c.table.Visible().Subtree(p).Top
	return fmt.Sprint(top.Source, ":", top.Root, map[bool]string{true: " ro"}[top.ReadOnly])
}

func (c *container) Attach(at, staged string) error {
	if err := c.failing["Attach"]; err != nil {
		return err
	}
	c.unmount(path.Join(root, at))
	c.mount(mount.Entry{
		Point: path.Join(root, at), Root: "/", Type: "fuse", Source: staged,
		Device: mount.Device{Major: 1, Minor: c.lastID},
	})
	return nil
}

// Retain fails as the kernel does, while a view has a mount on a directory that is to go.
func (c *container) Retain(paths []string) error {
	for _, e := range c.table.Below(root) {
		if at, _ := dataset.Rel(root, e.Point); e.IsFUSE() && !slices.Contains(paths, at) {
			c.unmount(e.Point)
		}
	}
	for _, e := range c.table.Below("/dir/0") {
		if at, _ := dataset.Rel("/dir/0", e.Point); at != "/" && !slices.Contains(paths, at) {
			return fmt.Errorf("remove %s: busy", at)
		}
	}
	return nil
}

func (c *container) Publish(report client.Report) error {
	c.reports = append(c.reports, report)
	return c.failing["Publish"]
}

func (c *container) Table() (mount.Table, error) { return slices.Clone(c.table), c.failing["Table"] }

func (c *container) Prepare(_ context.Context, source, point string) error {
	c.prepared = append(c.prepared, source)
	return c.failing["Prepare "+point]
}

func (c *container) Announce() error { return c.note("Announce", "") }

func (c *container) Apply(_ context.Context, change mount.Change) error {
	action := map[mount.Action]string{
		mount.Attach: "Mount", mount.Replace: "Swap", mount.Detach: "Unmount",
	}[change.Action]
	if err := c.note(action, change.Point); err != nil {
		return err
	}
	if change.Action != mount.Attach {
		c.unmount(change.Point)
	}
	if change.Source == "" {
		return nil
	}
	shape := c.table.Visible().Subtree(change.Source)
	shape.Top.Point = "/"
	for _, e := range append(mount.Table{shape.Top}, shape.Subs...) {
		e.Point, e.ReadOnly = path.Join(change.Point, e.Point), e.ReadOnly || change.ReadOnly
		c.mount(e)
	}
	return nil
}

func (c *container) note(action, point string) error {
	step := strings.TrimSpace(action + " " + point)
	if err := c.failing[step]; err != nil {
		return err
	}
	c.did = append(c.did, step)
	return nil
}
