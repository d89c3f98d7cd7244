package status_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/sluice/sluice/domain/datapath/client"
	"github.com/sluice/sluice/domain/explain/status"
	"github.com/sluice/sluice/domain/mountmode"
)

func writable(f *facts) { f.Spec.AccessModes = []string{"ReadWriteMany"} }

func uploading(f *facts) { second(f).Unstored = client.Unstored{Files: 1, Bytes: 8 << 20} }

func warned(w client.Warning) func(*facts) {
	return func(f *facts) { second(f).Warnings = append(second(f).Warnings, w) }
}

func TestWritesStored(t *testing.T) {
	discard, staged := func(f *facts) { f.Discard = true }, warned(client.SetAside("/aside"))
	check(t, "WritesStored", "Stored", map[string]expectation{
		"nothing waits":                 {writable, "Stored", ""},
		"a read-only dataset has none":  {unchanged, "", ""},
		"an upload names node and size": {uploading, "Uploading", "8.00MiB on node n2"},
		"a node with no pod is stranded": {
			both(uploading, func(f *facts) { f.Nodes[1].Pod = nil }), "NoFusePod", "8.00MiB on node n2",
		},
		"a gone node's data is lost": {
			both(uploading, func(f *facts) { f.Nodes[1].Node.Gone = true }), "WritesAbandoned", "8.00MiB on node n2",
		},
		"so is what a deletion discards": {
			both(uploading, both(discard, deleting)), "WritesAbandoned", "8.00MiB on node n2",
		},
		"the annotation alone is not": {both(uploading, discard), "Uploading", ""},
		"a loss comes before an upload": {
			both(uploading, warned(client.Dropped("a", "c.pt"))), "WritesAbandoned", `on node n2, a change to "c.pt"`,
		},
		"what was set aside says where": {staged, "WritesSetAside", "/aside"},
		"an upload comes before that":   {both(uploading, staged), "Uploading", ""},
		"a self-mounting image has none": {
			both(writable, func(f *facts) { f.Container.Mounter = mountmode.Image }), "", "",
		},
	})
}

func TestOnlyAnUploadIsNoAlarm(t *testing.T) {
	assert.False(t, status.IsWarning(condition(summary(uploading).Conditions, status.WritesStored)))
	assert.True(t,
		status.IsWarning(condition(summary(warned(client.SetAside("/aside"))).Conditions, status.WritesStored)))
}

func TestAFullDiskAndADirectMountAreShownWhileTheyLast(t *testing.T) {
	direct := client.Warning{Reason: client.ReasonDirect, Message: "a variable"}
	planned := func(f *facts) {
		f.Config.Warnings = []client.Warning{{Reason: client.ReasonDirect, Message: "an option"}}
	}
	check(t, "CacheUseful", "never", map[string]expectation{
		"a full disk": {warned(client.DiskFull("/cache")), "CacheDiskFull", "on node n2, the disk of /cache is full"},
		"no warning":  {warned(direct), "", ""},
	})
	check(t, "GatewayUsed", "never", map[string]expectation{
		"by a node's word": {warned(direct), "DirectMount", "on node n2, a variable"},
		"by the plan":      {both(planned, warned(direct)), "DirectMount", "an option"},
		"not at all":       {unchanged, "", ""},
	})
}
