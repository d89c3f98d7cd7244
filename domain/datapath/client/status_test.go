package client_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/sluice/sluice/domain/datapath/cache"
	"github.com/sluice/sluice/domain/datapath/client"
)

func TestASumNamesAnEmptyDirOnlyIfNothingWouldGoWithTheContainer(t *testing.T) {
	onNode, inContainer := client.Unstored{Files: 1}, client.Unstored{Files: 1, Volatile: true}
	inPod := client.Unstored{Files: 1, Volatile: true, EmptyDir: "/cache"}
	assert.Equal(t, "/cache", onNode.Plus(inPod).Plus(onNode).Plus(inPod).EmptyDir)
	assert.Empty(t, inPod.Plus(inContainer).Plus(inPod).EmptyDir)
}

func TestUnstoredAddsUp(t *testing.T) {
	some := client.Unstored{Files: 1, Bytes: 1 << 20}
	assert.Equal(t, some, some.Plus(client.Unstored{Volatile: true}), "an empty spool puts nothing at risk")
	assert.Equal(t, client.Unstored{Files: 3, Bytes: 1 << 20, Volatile: true},
		some.Plus(client.Unstored{Files: 2, Volatile: true}))
	assert.EqualValues(t, cache.MaxCount, some.Plus(client.Unstored{Files: 1, Bytes: cache.MaxCount}).Bytes)
	assert.Equal(t, []string{"1.00MiB", "2 files or blocks"},
		[]string{some.Amount(), client.Unstored{Files: 2}.Amount()})
}

func TestWarningsAreBoundedForEachReason(t *testing.T) {
	a := client.SetAside("/a")
	b := client.SetAside("/b")
	c := client.SetAside("/c")
	d := client.SetAside("/d")
	full := client.DiskFull("/a")
	assert.Equal(t, []client.Warning{a, b, c, full}, client.Warn([]client.Warning{a}, a, b, c, d, full))
}

func TestADroppedFilesNameIsQuotedAndCut(t *testing.T) {
	warning := client.Dropped("data", "a\n"+strings.Repeat("b", 4000))
	assert.Equal(t, client.ReasonAbandoned, warning.Reason)
	assert.Regexp(t, `^a change to "a\\nb{198}" in mount "data"`, warning.Message)
}
