package relay_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/sluice/sluice/domain/datapath/relay"
)

const usual, large = 128 << 10, 1 << 20

func TestOnlyAClientOfTheGatewayGetsLargeReads(t *testing.T) {
	wanted := map[relay.Kind]int{relay.Rclone: large, relay.S3FS: large, relay.JuiceFS: usual, relay.Other: usual}
	for kind, want := range wanted {
		assert.Equal(t, want, kind.MaxRead(true), kind)
		assert.Equal(t, usual, kind.MaxRead(false), kind)
	}
}

func TestAReadsAnswerFitsTheSocket(t *testing.T) {
	wanted := map[int]int{4 << 20: large, 1 << 20: 512 << 10, 425984: 256 << 10, 212992: usual, 0: usual}
	for buffer, want := range wanted {
		assert.Equal(t, want, relay.ReadFitting(buffer), buffer)
	}
}

func TestReadAhead(t *testing.T) {
	for name, tc := range map[string]struct{ maxRead, offered, accepted, want int }{
		"it matches a large read":               {large, usual, usual, large},
		"and one that the socket has limited":   {256 << 10, usual, usual, 256 << 10},
		"a wish for more gets no more":          {large, usual, 16 << 20, large},
		"a wish for less is respected":          {large, usual, 64 << 10, 0},
		"so is a wish for none":                 {large, usual, 0, 0},
		"usual reads keep the usual":            {usual, usual, usual, 0},
		"a kernel that reads further is let be": {large, 4 << 20, 4 << 20, 0},
	} {
		t.Run(name, func(t *testing.T) {
			assert.Equal(t, tc.want, relay.ReadAhead(tc.maxRead, tc.offered, tc.accepted))
		})
	}
}
