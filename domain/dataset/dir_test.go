package dataset_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/sluice/sluice/domain/dataset"
)

func TestRootOfTakesTheOutermost(t *testing.T) {
	const root = "/mnt/thin/lab/photos/thin-fuse"
	assert.Equal(t, root, dataset.RootOf(root))
	assert.Equal(t, root, dataset.RootOf(root+"/thin/lab/other/thin-fuse"))
	assert.Empty(t, dataset.RootOf("/mnt/thin/lab/photos"))
}
