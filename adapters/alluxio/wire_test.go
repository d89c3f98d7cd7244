package alluxio

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestMessagesFollowTheEncodingOfProtocolBuffers(t *testing.T) {
	m := message{}.number(1, 150).bytes(2, message{}.text(1, "k").text(2, "v")).flag(3, true)
	assert.Equal(t, message("\x08\x96\x01\x12\x06\x0a\x01k\x12\x01v\x18\x01"), m)
	assert.EqualValues(t, 150, m.numberAt(1))
	assert.Equal(t, map[string]message{"k": message("v")}, m.entries(2))
	assert.Empty(t, m.all(1), "a field of another type is skipped")
}

func FuzzMessage(f *testing.F) {
	f.Add([]byte("\x08\x96\x01\x12\x06\x0a\x01k\x12\x01v"))
	f.Fuzz(func(t *testing.T, encoded []byte) {
		message(encoded).numberAt(1)
		for key, value := range message(encoded).entries(2) {
			assert.Less(t, len(key)+len(value), len(encoded))
		}
	})
}
