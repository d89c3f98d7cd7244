package host

import (
	"context"
	"errors"
	"os"
	"path"
	"time"

	"github.com/sluice/sluice/adapters/linux"
	"github.com/sluice/sluice/domain/node/mount"
)

// RemoveSidecarDir unmounts the views and removes their mount points, one by one and never recursively.
// The token goes last, so that a removal that is cut short is finished by the next clean-up.
func RemoveSidecarDir(ctx context.Context, dir mount.SidecarDir) error {
	entries, err := os.ReadDir(string(dir))
	for _, entry := range entries { // sorted, so the numbers come before the token
		point := path.Join(string(dir), entry.Name())
		if err := errors.Join(detachAll(ctx, point), ignoreMissing(os.Remove(point))); err != nil {
			return err
		}
	}
	return ignoreMissing(errors.Join(err, os.Remove(string(dir))))
}

// RemoveAbandonedSidecars removes what the sidecars of deleted pods have left in parent, and reports whether any others
// remain.
func RemoveAbandonedSidecars(ctx context.Context, parent string) (bool, error) {
	entries, err := os.ReadDir(parent)
	if len(entries) == 0 {
		return false, ignoreMissing(err)
	}
	table, err := linux.Table()
	if err != nil {
		return true, err
	}
	remain := false
	for _, entry := range entries {
		dir := mount.SidecarDir(path.Join(parent, entry.Name()))
		info, _ := entry.Info() // nil if it has just gone
		// The kernel refuses to remove a token that has been mounted since the table was read.
		unclaimed := info != nil && dir.Unclaimed(table, time.Since(info.ModTime())) &&
			ignoreMissing(os.Remove(dir.Token())) == nil
		if unclaimed || dir.Abandoned(table) {
			err = errors.Join(err, RemoveSidecarDir(ctx, dir))
		} else {
			remain = true
		}
	}
	return remain, err
}

// RemoveAbandonedSidecarsUntil sweeps after each signal, and then now and again while sidecars remain: no event tells
// when kubelet deletes a pod's files.
func RemoveAbandonedSidecarsUntil(ctx context.Context, parent string, signal <-chan struct{}, failed func(error)) {
	const pause = 3 * time.Second
	for {
		remain, err := RemoveAbandonedSidecars(ctx, parent)
		if err != nil {
			failed(err)
		}
		wake, again := signal, (<-chan time.Time)(nil)
		if remain {
			wake, again = nil, time.After(pause)
		}
		select {
		case <-ctx.Done():
			return
		case <-wake:
		case <-again:
		}
	}
}
