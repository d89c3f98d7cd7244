package alluxio

import (
	"cmp"
	"context"
	"os"
	"path"
	"regexp"

	"github.com/sluice/sluice/domain/datapath/admin"
	"github.com/sluice/sluice/domain/dataset"
)

// apply also keeps the mount's own directories, in Alluxio and in the store behind its root.
func (c connection) apply(ctx context.Context, change admin.Change, own []string, rootStore string) (err error) {
	ctx, cancel := context.WithTimeout(ctx, changeLimit)
	defer cancel()
	at, options := message{}.text(1, change.Path), message{}.flag(1, change.ReadOnly).flag(3, change.Shared)
	for name, value := range dataset.Overlay(change.Options, map[string]string{
		sourceOption: change.Source, revisionOption: change.Revision,
	}) {
		options = options.bytes(2, message{}.text(1, name).text(2, value))
	}
	if err := c.probe(ctx, change.Probe, options); err != nil {
		return err
	}
	switch change.Step {
	case admin.Unmount:
		_, err = c.call(ctx, "Unmount", at)
		for _, dir := range own {
			c.forget(ctx, dir, rootStore)
		}
	case admin.Update:
		_, err = c.call(ctx, "UpdateMount", at.bytes(3, options))
	case admin.Add:
		if len(own) > 0 {
			c.forget(ctx, change.Path, rootStore) // what has failed may have left a name there
			err = os.MkdirAll(path.Join(rootStore, path.Dir(change.Path)), 0o755)
		}
		if err = cmp.Or(err, c.makeParent(ctx, path.Dir(change.Path))); err == nil {
			_, err = c.call(ctx, "Mount", at.text(2, change.URI).bytes(3, options))
		}
	}
	return plain(err)
}

// probe returns what the store has against the options.
func (c connection) probe(ctx context.Context, uri string, options message) error {
	if uri == "" {
		return nil
	}
	at := message{}.text(1, "/.sluice-probe")
	_, err := c.call(ctx, "Mount", at.text(2, uri).bytes(3, options))
	if err == nil {
		_, err = c.call(ctx, "Unmount", at)
	}
	if err = plain(err); err == nil || passedProbe.MatchString(err.Error()) {
		return nil
	}
	return err
}

// passedProbe matches the master's words for a path that is missing, or that it will not try.
var passedProbe = regexp.MustCompile(`^Ufs path .* does not exist$| is a prefix of `)

// forget removes a file or an empty directory that lies in no mount.
func (c connection) forget(ctx context.Context, name, rootStore string) {
	_ = os.Remove(path.Join(rootStore, name)) // it may be absent, or in use
	const alluxioOnly = 2
	options := message{}.flag(alluxioOnly, true)
	_, _ = c.call(ctx, "Remove", message{}.text(1, name).bytes(2, options)) // likewise
}

// makeParent makes a directory in Alluxio alone.
func (c connection) makeParent(ctx context.Context, dir string) error {
	if _, err := c.call(ctx, "GetStatus", message{}.text(1, dir)); err == nil {
		return nil
	}
	const recursive, mayExist, writeType, mustCache = 1, 2, 4, 1
	options := message{}.flag(recursive, true).flag(mayExist, true).number(writeType, mustCache)
	_, err := c.call(ctx, "CreateDirectory", message{}.text(1, dir).bytes(2, options))
	return err
}
