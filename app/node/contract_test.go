package node_test

import (
	"testing"

	"github.com/sluice/sluice/domain/node/mount"
	"github.com/sluice/sluice/tests/contract"
)

func TestTheFakesKeepThePortsPromises(t *testing.T) {
	m := newMachine()
	m.mountsChanged = func() {}
	for i, point := range []string{"/dir/a", "/dir/b"} {
		m.attach("", mount.Entry{Device: mount.Device{Minor: 100 + i}, Root: "/", Point: point})
	}
	contract.HostMounts(t, space{m, ""}, "/dir")
	contract.Ledger(t, m)
	contract.DatasetDirs(t, m, mountRoot.Dir("thin", photos))
}
