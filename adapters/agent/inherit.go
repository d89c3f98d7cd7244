package agent

import (
	"context"
	"encoding/json"
	"errors"
	"path/filepath"
	"slices"
	"time"

	"github.com/sluice/sluice/adapters/fdstore"
	"github.com/sluice/sluice/adapters/linux"
	"github.com/sluice/sluice/adapters/relay"
	rules "github.com/sluice/sluice/domain/datapath/agent"
	"github.com/sluice/sluice/domain/datapath/cache"
	"github.com/sluice/sluice/domain/datapath/client"
	"github.com/sluice/sluice/domain/node/mount"
)

// predecessorWait is for the agent of a pod that was deleted by force, which kubelet has yet to end.
const predecessorWait = 30 * time.Second

// Inherit has the store keep the connections of this agent, and returns those that earlier ones have left.
func (l *Launcher) Inherit(ctx context.Context, store *fdstore.Client, root string) (found []rules.Connection) {
	ctx, cancel := context.WithTimeout(ctx, predecessorWait)
	defer cancel()
	l.store, l.inherited = store, map[string]*relay.Inherited{}
	for _, c := range store.List() {
		planned, inherited, err := inherit(ctx, c)
		var table mount.Table
		if err == nil {
			l.inherited[c.ID] = inherited
			table, _ = linux.Table() // without it the mount is replaced, and its open files still carry on
			found = append(found, rules.Connection{
				ID: c.ID, Mount: withinPod(planned.Resolve(thisContainer())),
				Attached: slices.ContainsFunc(table.Visible().At(filepath.Join(root, planned.Path)),
					func(e mount.Entry) bool { return e.Device == inherited.Device() }),
			})
			continue
		}
		l.log.Warn("cannot take over a mount, so its open files must be opened again", "cause", err.Error())
		if !errors.Is(err, relay.ErrInUse) {
			store.Drop(c.ID)
		}
	}
	return found
}

// withinPod keeps a mount whose tier this pod does not have from filling the container's own file system.
func withinPod(m client.Mount) client.Mount {
	if tier := m.Process.Cache; tier != nil && tier.Kind == cache.Rclone && !thisContainer().Exists(tier.Roots[0]) {
		m.Process = m.Process.WithoutTier(m.ReadOnly)
	}
	return m
}

// takeInherited returns nil for a new mount.
func (l *Launcher) takeInherited(id string) *relay.Inherited {
	l.inheritedMu.Lock()
	defer l.inheritedMu.Unlock()
	defer delete(l.inherited, id)
	return l.inherited[id]
}

func inherit(ctx context.Context, c fdstore.Connection) (planned client.Mount, _ *relay.Inherited, _ error) {
	inherited, err := relay.Inherit(ctx, c)
	if err != nil {
		return planned, nil, err
	}
	if json.Unmarshal(inherited.Owner(), &planned) != nil || planned.Relay == nil {
		inherited.Close()
		return planned, nil, errors.New("its settings cannot be decoded") // the decoder's error can quote a secret
	}
	return planned, inherited, nil
}
