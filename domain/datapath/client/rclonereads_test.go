package client_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sluice/sluice/domain/datapath/client"
	"github.com/sluice/sluice/domain/datapath/relay"
)

func TestWhatIsReadWithoutRclone(t *testing.T) {
	type options = map[string]string
	usual := relay.Reads{FromStore: true, KeepsPages: true, ListedFor: 5 * time.Minute, KeepsNames: true}
	with := func(change func(*relay.Reads)) relay.Reads {
		reads := usual
		change(&reads)
		return reads
	}
	for name, tc := range map[string]struct {
		options         options
		variable        string
		writable, tier  bool
		want            relay.Reads
		opens, inPieces bool
	}{
		"read-only": {want: usual},
		"writable":  {writable: true, want: relay.Reads{FromStore: true, KeepsPages: true}, opens: true},
		"a tier": {
			tier: true, want: with(func(r *relay.Reads) { r.FromStore, r.FromTier = false, true }), inPieces: true,
		},
		"a tier whose files expire": {
			tier: true, options: options{"vfs-cache-max-age": "1d"}, inPieces: true,
			want: with(func(r *relay.Reads) { r.FromStore = false }),
		},
		"a limit on bandwidth": {
			options: options{"bwlimit": "1M"}, want: with(func(r *relay.Reads) { r.FromStore = false }),
		},
		"the same by variable": {
			variable: "RCLONE_BWLIMIT=1M", want: with(func(r *relay.Reads) { r.FromStore = false }),
		},
		"a time for attributes": {
			options: options{"attr-timeout": "1s"}, want: with(func(r *relay.Reads) { r.KeepsNames = false }),
		},
		"listings for days": {
			options: options{"dir-cache-time": "2d"}, want: with(func(r *relay.Reads) { r.ListedFor = 48 * time.Hour }),
		},
		"no listings kept": {options: options{"dir-cache-time": "0"}, want: relay.Reads{FromStore: true}, opens: true},
		"direct-io": {
			options: options{"direct-io": "true"}, want: with(func(r *relay.Reads) { r.KeepsPages = false }),
			opens: true,
		},
		"modes that nobody has checked so far": {options: options{"umask": "077"}, want: usual, opens: true},
		"no gateway":                           {options: options{"gateway": "false"}, opens: true},
	} {
		t.Run(name, func(t *testing.T) {
			defaults := client.Defaults{Profile: options{"skip-open": "true"}}
			if tc.tier {
				defaults.Disk = client.Disk{Root: "/ssd"}
			}
			source := client.Source{Name: "a", MountPoint: "s3://a", ReadOnly: !tc.writable, Options: tc.options}
			planned := client.Compile(client.Profile{Preset: "rclone"}, defaults, []client.Source{source}).Mounts[0]
			require.Empty(t, planned.Refusal)
			m := planned.Resolve(client.Container{Environ: []string{tc.variable}})
			assert.Equal(t, tc.want, m.Relay.Reads)
			assert.Equal(t, tc.opens, !m.Relay.SkipsOpen)
			assert.Equal(t, tc.inPieces, m.Gateway != nil && m.Gateway.InPieces)
			assert.Zero(t, planned.Relay.Reads, "the next agent decides for itself")
		})
	}
}

func TestThePartsOfALoadsPath(t *testing.T) {
	a, b := client.Mount{Path: "/in/a"}, client.Mount{Path: "/in/ab"}
	plan := client.Plan{Mounts: []client.Mount{a, b, {Refusal: "it has no path"}}}
	assert.Equal(t, []client.Part{{Mount: a}, {Mount: b}}, plan.PartsOf("/"))
	assert.Equal(t, []client.Part{{Mount: a}}, plan.PartsOf("/in/a"))
	assert.Equal(t, []client.Part{{Mount: a, Path: "x/y"}}, plan.PartsOf("/in/a/x/y"))
	assert.Empty(t, plan.PartsOf("/other"))
}
