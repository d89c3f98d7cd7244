package node_test

import (
	"cmp"
	"context"
	"maps"
	"path"
	"slices"
	"sync"
	"time"

	"github.com/sluice/sluice/domain/datapath/cache"
	"github.com/sluice/sluice/domain/datapath/client"
	"github.com/sluice/sluice/domain/datapath/warm"
	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/fault"
	"github.com/sluice/sluice/domain/node/health"
	"github.com/sluice/sluice/domain/node/mount"
	"github.com/sluice/sluice/domain/node/nodemount"
	"github.com/sluice/sluice/ports"
)

// machine is a node's kernel and disk, and the API server behind it. It outlives a node plugin.
type machine struct {
	mu sync.Mutex
	// tables holds the host's mounts under "", and those of a reader's container under its pod's UID.
	tables map[string]mount.Table
	lastID int
	dead   map[mount.Device]bool
	frozen map[mount.Device]time.Time
	// paused are the mounts whose connections the plugin keeps for the next agent.
	paused []mount.Device
	files  ports.DatasetFiles
	exit   nodemount.ExitSignal
	dirs   map[dataset.Dir]bool
	links  map[string]string
	saved  map[string]mount.Publication
	known  mount.Origins

	workers      map[string]*client.Report
	orders       map[string][]warm.Order
	hasNodeMount bool
	uses         []mount.Use
	lastStart    time.Time
	calls        []string
	// fail makes the named calls fail, and hold makes mounting at a point, or the purge of a cache, wait.
	fail map[string]error
	hold map[string]chan struct{}

	mountsChanged, clientExited func()
}

func newMachine() *machine {
	return &machine{
		tables: map[string]mount.Table{"": {disk}}, lastID: 1, dead: map[mount.Device]bool{},
		frozen: map[mount.Device]time.Time{}, dirs: map[dataset.Dir]bool{}, links: map[string]string{},
		saved: map[string]mount.Publication{},
	}
}

func (m *machine) with(use func()) {
	m.mu.Lock()
	defer m.mu.Unlock()
	use()
}

func (m *machine) Open(dataset.Dir, func()) (ports.DescriptorStore, error) { return store{m}, nil }

type store struct{ *machine }

func (s store) Paused(wanted bool) (paused []mount.Device) {
	if !wanted {
		s.Close()
	}
	s.with(func() { paused = s.paused })
	return paused
}

func (store) Offer([]string) error { return nil }

func (s store) Close() {
	s.with(func() {
		for _, device := range s.paused {
			s.dead[device] = true
		}
		s.paused = nil
	})
}

func (m *machine) call(name string, effect func()) (err error) {
	m.with(func() {
		err = m.fail[name]
		if err == nil {
			m.calls = append(m.calls, name)
			effect()
		}
	})
	return err
}

// attach stacks e on whatever is at its point. Other mounts are their own parents, so that they hide nothing.
func (m *machine) attach(space string, e mount.Entry) {
	m.lastID++
	e.ID, e.Parent = m.lastID, m.lastID
	if under := m.tables[space].Visible().At(e.Point); len(under) > 0 {
		e.Parent = under[0].ID
	}
	m.tables[space] = append(slices.Clone(m.tables[space]), e)
}

func (m *machine) detach(space string, gone func(mount.Entry) bool) {
	m.tables[space] = slices.DeleteFunc(slices.Clone(m.tables[space]), gone)
}

func (m *machine) Workers(context.Context, dataset.Dir, []string, func()) (reports map[string]*client.Report, _ error) {
	m.with(func() { reports = maps.Clone(m.workers) })
	return reports, nil
}

func (m *machine) Order(_ context.Context, _ dataset.Dir, uid string, orders []warm.Order) error {
	m.with(func() {
		if m.orders == nil {
			m.orders = map[string][]warm.Order{}
		}
		m.orders[uid] = orders
	})
	return nil
}

func (m *machine) Purge(_ context.Context, dir cache.Dir, discard bool) error {
	var gate chan struct{}
	m.with(func() { gate = m.hold[dir.Name] })
	if gate != nil {
		<-gate
	}
	if discard {
		return m.call("discard "+dir.Name, func() {})
	}
	return m.call("purge "+dir.Name, func() {})
}

type space struct {
	*machine
	name string
}

func (s space) Table() (table mount.Table, err error) {
	err = s.call("read table", func() { table = s.tables[s.name] })
	return table, err
}

func (s space) Apply(_ context.Context, c mount.Change) error {
	var gate chan struct{}
	s.with(func() { gate = s.hold[c.Point] })
	if gate != nil {
		<-gate
	}
	var stale error
	err := s.call("mount "+c.Point, func() {
		there, source := s.tables[s.name].Visible().Subtree(c.Point).Top, s.tables[""].Visible().Subtree(c.Source)
		if (c.PointID != 0 && c.PointID != there.ID) || c.SourceID != source.Top.ID {
			stale = fault.ErrStale
			return
		}
		if c.Action != mount.Attach {
			s.detach(s.name, func(e mount.Entry) bool {
				return e.ID == there.ID ||
					(c.Action != mount.MakeReadOnly && e.Point != c.Point && dataset.Within(c.Point, e.Point))
			})
		}
		switch c.Action {
		case mount.MakeReadOnly:
			there.ReadOnly = true
			s.tables[s.name] = append(s.tables[s.name], there)
		case mount.Attach, mount.Replace:
			source.Top.Point, source.Top.ReadOnly = "/", c.TopReadOnly
			for _, e := range append(mount.Table{source.Top}, source.Subs...) {
				if !c.Flat || e.Point == "/" {
					e.Point, e.ReadOnly = path.Join(c.Point, e.Point), e.ReadOnly || c.ReadOnly
					s.attach(s.name, e)
				}
			}
		case mount.Detach, mount.Restrict:
		}
	})
	if err = cmp.Or(err, stale); err == nil && s.name == "" {
		s.mountsChanged()
	}
	return err
}

func (s space) Protect(_ context.Context, protected mount.Entry) error {
	return s.call("protect", func() {
		s.tables[""] = slices.Clone(s.tables[""])
		for i, e := range s.tables[""] {
			s.tables[""][i].FileSystemReadOnly = e.FileSystemReadOnly || e.Device == protected.Device
		}
	})
}

func (m *machine) NewProber(func()) ports.Prober { return m }

func (m *machine) Probe(mounts mount.Table, _ time.Time, _ time.Duration) (answers []health.ProbeResult) {
	m.with(func() {
		for _, e := range mounts {
			answer := health.ProbeResult{Sent: time.Now(), Disconnected: m.dead[e.Device]}
			if since, frozen := m.frozen[e.Device]; frozen {
				answer = health.ProbeResult{Sent: since, Pending: time.Since(since)}
			}
			answers = append(answers, answer)
		}
	})
	return answers
}

func (m *machine) Watch(_ context.Context, dir dataset.Dir, _ string, _ func()) error {
	return m.call("watch", func() { m.dirs[dir] = true })
}

func (m *machine) MakeRoot(context.Context, dataset.Dir) error {
	return m.call("make root", func() { m.files.RootExists = true })
}

func (m *machine) Read(context.Context, dataset.Dir, string) (files ports.DatasetFiles, err error) {
	err = m.call("read dir", func() { files = m.files })
	return files, err
}

func (m *machine) WriteExit(_ context.Context, _ dataset.Dir, signal nodemount.ExitSignal) error {
	return m.call("write exit", func() { m.exit = signal })
}

func (m *machine) Remove(_ context.Context, dir dataset.Dir) error {
	return m.call("remove dir", func() {
		delete(m.dirs, dir)
		m.files = ports.DatasetFiles{}
		m.detach("", func(e mount.Entry) bool { return dataset.Within(dir.Path(), e.Point) })
	})
}

func (m *machine) List() (dirs []dataset.Dir, err error) {
	err = m.call("list dirs", func() { dirs = slices.Collect(maps.Keys(m.dirs)) })
	return dirs, err
}

func (m *machine) Prepare(mount.Publication) error { return m.call("prepare", func() {}) }

func (m *machine) Link(p mount.Publication) error {
	return m.call("link", func() {
		if p.Symlink {
			m.links[p.Target] = p.View().Point
		}
	})
}

func (m *machine) Clear(_ context.Context, target string) error {
	return m.call("clear", func() {
		delete(m.links, target)
		m.detach("", func(e mount.Entry) bool {
			return dataset.Within(target, e.Point) || dataset.Within(mount.LinkedView(mountRoot, target), e.Point)
		})
	})
}

func (m *machine) LastStart(mount.Publication) (start time.Time) {
	m.with(func() { start = m.lastStart })
	return start
}

func (m *machine) Load() (saved []mount.Publication, known mount.Origins, err error) {
	err = m.call("load", func() { saved, known = slices.Collect(maps.Values(m.saved)), m.known })
	return saved, known, err
}

func (m *machine) Save(p mount.Publication) error {
	return m.call("save", func() { m.saved[p.Target] = p })
}

func (m *machine) Erase(target string) error {
	return m.call("erase", func() { delete(m.saved, target) })
}

func (m *machine) SaveOrigins(origins mount.Origins) error {
	return m.call("save origins", func() { m.known = origins })
}

func (m *machine) HasNodeMount(context.Context, dataset.Key) (hasNodeMount bool, err error) {
	err = m.call("ask for NodeMount", func() { hasNodeMount = m.hasNodeMount })
	return hasNodeMount, err
}

func (m *machine) Uses(context.Context, dataset.Key, string) (uses []mount.Use, err error) {
	err = m.call("ask for pod", func() { uses = m.uses })
	return uses, err
}

func (m *machine) Each(podUIDs []string, visit func(podUID, name string, space ports.MountSpace)) error {
	for _, uid := range podUIDs {
		visit(uid, "app", space{m, uid})
	}
	return nil
}

func (m *machine) Clients(_, _ string, exited func()) (ports.Clients, error) {
	return m, m.call("hold clients", func() { m.clientExited = exited })
}

func (*machine) Traffic(mount.Table) health.Traffic { return health.Traffic{} }

func (*machine) Close() {}

func (m *machine) Kill() { m.with(func() { m.calls = append(m.calls, "kill") }) }

func (m *machine) KillStopped() (killed bool) {
	m.with(func() {
		for device := range m.frozen {
			m.dead[device], killed = true, true
		}
		clear(m.frozen)
	})
	return killed
}
