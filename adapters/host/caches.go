package host

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/sluice/sluice/adapters/linux"
	"github.com/sluice/sluice/domain/datapath/cache"
)

const purgeLimit = 30 * time.Minute

// Caches implements ports.Caches.
type Caches struct {
	// NodeRoot is where the plugin finds the node's root directory, or empty if it cannot.
	NodeRoot string
}

// Purge deletes only files of the client's own pattern, and enters no mount and no link.
func (c Caches) Purge(ctx context.Context, dir cache.Dir, discard bool) error {
	switch {
	case dir.Kind == cache.Own: // the chart gives the plugin these roots
		return purgeOwn(ctx, cmp.Or(c.NodeRoot, "/"), dir.Root, discard)
	case c.NodeRoot == "":
		return errors.New("with repair.enterContainers off, the node plugin cannot reach it")
	case !dir.Valid():
		return fmt.Errorf("%q is not a directory below %q", dir.Name, dir.Root)
	}
	ctx, cancel := context.WithTimeout(ctx, purgeLimit)
	defer cancel()
	return linux.Bounded(ctx, purgeLimit, func() error {
		disk, err := linux.OpenDiskIn(c.NodeRoot, dir.Root)
		if err != nil {
			return ignoreMissing(err)
		}
		defer disk.Close()
		return disk.PruneCache(ctx, dir, "", discard)
	})
}
