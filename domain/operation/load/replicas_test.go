package load

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestAnInnerTargetRaisesOnlyItsOwnReplicas(t *testing.T) {
	l := Load{Paths: []string{"/hot", "/", "/cold"}, Replicas: []int{3, 0, 1}}
	paths, counts := l.withReplicas([]string{"/"})
	assert.Equal(t, []string{"/", "/hot"}, paths)
	assert.Equal(t, []int{1, 3}, counts)
}
