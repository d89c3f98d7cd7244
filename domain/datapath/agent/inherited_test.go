package agent_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/sluice/sluice/domain/datapath/agent"
	"github.com/sluice/sluice/domain/datapath/client"
)

func TestDataOnDiskCountsUntilTheMountsHaveLookedForIt(t *testing.T) {
	left, found, now := client.Unstored{Files: 9}, client.Status{Unstored: client.Unstored{Files: 2}}, time.Unix(0, 0)
	i := agent.Inherited{Left: left, Since: now}
	assert.Equal(t, client.Status{Unstored: left}, i.Add(client.Status{}, false, now.Add(time.Hour)))
	assert.Equal(t, found, i.Add(found, false, now))
	assert.Zero(t, i.Add(client.Status{}, true, now))
	assert.Zero(t, i.Add(client.Status{}, false, now), "a later edit does not bring it back")
}

func TestDataThatWentWithItsContainerIsWarnedOfForAWhile(t *testing.T) {
	i := agent.Inherited{Left: client.Unstored{Files: 9, Volatile: true}, Since: time.Unix(0, 0)}
	assert.Equal(t, client.Status{Warnings: []client.Warning{client.Abandoned(i.Left)}},
		i.Add(client.Status{}, true, i.Since))
	assert.Zero(t, i.Add(client.Status{}, false, i.Since.Add(agent.WarnFor)))
}

func TestDataInAnEmptyDirThatIsStillThereIsNotLost(t *testing.T) {
	left := client.Unstored{Files: 9, Volatile: true, EmptyDir: "/cache"}
	i := agent.Inherited{Left: left, Kept: true, Since: time.Unix(0, 0)}
	assert.Equal(t, client.Status{Unstored: left}, i.Add(client.Status{}, false, i.Since))
	assert.Zero(t, i.Add(client.Status{}, true, i.Since))
}
