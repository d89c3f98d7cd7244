package relay_test

import (
	"errors"
	"flag"
	"os"
	"strings"
	"testing"

	"github.com/sluice/sluice/domain/datapath/relay"
)

// TestMain fixes the default seed, so that a run is repeatable. The -rapid.seed flag still overrides it.
func TestMain(m *testing.M) {
	if err := errors.Join(flag.Set("rapid.seed", "1"), flag.Set("rapid.nofailfile", "true")); err != nil {
		panic(err)
	}
	os.Exit(m.Run())
}

// tree is a table, and a client that numbers its nodes from 101.
type tree struct {
	*relay.Table
	lastClientID uint64
}

func newTree(kind relay.Kind) *tree { return &tree{relay.NewTable(kind), 100} }

func (t *tree) root() *relay.Node { return t.Node(relay.RootID) }

// at has the kernel look up what it does not know of the path. A name with a dot is a file's.
func (t *tree) at(path string) *relay.Node {
	n := t.root()
	for name := range strings.SplitSeq(path, "/") {
		if n.Child(name) == nil {
			kind := relay.Directory
			if strings.Contains(name, ".") {
				kind = relay.Regular
			}
			t.lastClientID++
			t.Found(n, name, kind, t.lastClientID).Shown()
		}
		n = n.Child(name)
	}
	return n
}

func (t *tree) reader(path string) *relay.Handle {
	return t.Open(relay.Handle{Node: t.at(path), Linked: true})
}

func (t *tree) writer(path string) *relay.Handle {
	return t.Open(relay.Handle{Node: t.at(path), Linked: true, Writable: true})
}

func write(h *relay.Handle) *relay.Handle {
	h.Write(false)
	h.Node.File.Change = relay.Written
	return h
}

func claim(n *relay.Node, access relay.Access) relay.LockRequest {
	return relay.LockRequest{Node: n, Access: access}
}
