package client_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/sluice/sluice/domain/datapath/client"
)

func TestTheFirstHintThatFitsIsGiven(t *testing.T) {
	p := client.Process{
		Hints: []client.Hint{
			{When: "(", Say: "unreadable"}, {When: "denied", Say: "mend the key"}, {When: "access", Say: "later"},
		},
	}
	assert.Equal(t, "access denied; mend the key", p.Advise("access denied"))
	assert.Equal(t, "slow", p.Advise("slow"))
}

func TestAHiddenArgumentSurvivesExpansion(t *testing.T) {
	argument, hidden := client.Reveal(dirs.Expand([]string{client.Hidden(client.FilesDir + "/key")})[0])
	assert.Equal(t, []any{"/f/key", true}, []any{argument, hidden})
	argument, hidden = client.Reveal("hidden")
	assert.Equal(t, []any{"hidden", false}, []any{argument, hidden})
}
